package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/robfig/cron/v3"

	"spiderbot/storage"
	"spiderbot/storage/upkeep"
)

// upkeepTicks is when cron looks for a missing backup or an old copy, and so how
// soon a failure is tried again.
const upkeepTicks = "*/15 * * * *"

// caretaker makes a running bot's nightly backups, and deletes its old copies. It
// keeps no state: each run looks in the folders, so a night that the bot missed
// is made up when it starts.
type caretaker struct {
	copies
	store    *storage.Store
	trueTime func(context.Context) (time.Time, error)
	log      *slog.Logger
}

// run does what is due, and returns the latest nightly backup. Its error says
// why there is none of last night. now is by this machine's clock, which may have
// jumped, so it goes by the earlier of that and trueTime. Without an answer from
// trueTime it deletes nothing.
func (u caretaker) run(ctx context.Context, now time.Time) (latest nightlyBackup, err error) {
	backups, err := u.nightly(ctx, now)
	if err = errors.Join(err, u.store.Lost()); err != nil {
		return backups.latest(), err
	}
	if !u.backupDue(backups, now) && len(backups.surplus(u.BackupKeep)) == 0 && len(u.expiredLeftovers(ctx, now)) == 0 {
		return backups.latest(), nil
	}
	trueNow, clockErr := u.trueTime(ctx)
	if clockErr == nil && trueNow.Before(now) {
		now = trueNow
		if backups, err = u.nightly(ctx, now); err != nil {
			return backups.latest(), err
		}
	}
	if u.backupDue(backups, now) {
		made, err := u.backUp(ctx, now)
		if err != nil {
			return backups.latest(), err
		}
		u.log.Info("Nightly backup written and verified", "copy", absolute(made.path))
		backups.ours = append(backups.ours, made)
	}
	if clockErr != nil {
		err = fmt.Errorf("ask Discord for the time: %w", clockErr)
	} else {
		err = errors.Join(u.deleteBackups(backups.surplus(u.BackupKeep)), u.deleteLeftovers(ctx, now))
	}
	if err != nil && ctx.Err() == nil {
		u.log.Warn("Old copies of the database are kept for now", "error", err)
	}
	return backups.latest(), nil
}

func (u caretaker) backupDue(backups nightlyBackups, now time.Time) bool {
	return u.BackupDir != "" && !backups.latest().night.Equal(lastNight(now))
}

func (u caretaker) deleteBackups(surplus []nightlyBackup) (err error) {
	for _, old := range surplus {
		if removeErr := os.Remove(old.path); !errors.Is(removeErr, fs.ErrNotExist) {
			err = errors.Join(err, removeErr)
		}
	}
	return err
}

// deleteLeftovers first reads the whole database, since one of them may be the only good copy.
func (u caretaker) deleteLeftovers(ctx context.Context, now time.Time) (err error) {
	expired := u.expiredLeftovers(ctx, now)
	if len(expired) == 0 {
		return nil
	}
	if err := errors.Join(upkeep.VerifyBackup(ctx, u.database), u.store.Lost()); err != nil {
		return err
	}
	for _, old := range expired {
		if removeErr := old.files.Remove(); removeErr != nil {
			err = errors.Join(err, removeErr)
		} else {
			u.log.Info("Deleted an old copy of the database", "copy", old.files.Path)
		}
	}
	return err
}

// start runs now and at every tick, until stop is called.
func (u caretaker) start(ctx context.Context, metrics prometheus.Registerer) (stop func(), err error) {
	failures := prometheus.NewCounter(prometheus.CounterOpts{
		Name: "spider_backup_failures_total", Help: "Attempts at a nightly backup that failed.",
	})
	success := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "spider_backup_last_success_timestamp_seconds", Help: "When the latest nightly backup was made, or 0.",
	})
	if u.BackupDir != "" {
		metrics.MustRegister(failures, success)
	}

	ctx, cancel := context.WithCancel(ctx)
	cronLog := cron.PrintfLogger(slog.NewLogLogger(u.log.Handler(), slog.LevelError))
	tick := cron.NewChain(cron.SkipIfStillRunning(cronLog), cron.Recover(cronLog)).Then(cron.FuncJob(func() {
		latest, err := u.run(ctx, time.Now())
		if latest.path != "" {
			success.Set(float64(latest.made.Unix()))
		}
		switch {
		case u.BackupDir == "":
		case err == nil:
			_ = os.Remove(u.failureNote()) // There is seldom one.
		case ctx.Err() == nil:
			// On a full disk the note cannot be written, and doctor finds the backup missing.
			_ = os.WriteFile(u.failureNote(), []byte(err.Error()), 0o600)
			failures.Inc()
			u.log.Error("The nightly backup failed, and will be tried again within 15 minutes", "error", err)
		}
	}))
	schedule := cron.New(cron.WithLocation(time.UTC), cron.WithLogger(cronLog))
	if _, err := schedule.AddJob(upkeepTicks, tick); err != nil {
		cancel()
		return nil, err
	}
	schedule.Start()
	firstTick := inBackground(tick.Run)
	return func() {
		cancel()
		<-schedule.Stop().Done()
		<-firstTick
	}, nil
}

// inBackground runs work on a goroutine, and closes the channel when it is done.
func inBackground(work func()) <-chan struct{} {
	done := make(chan struct{})
	go func() {
		defer close(done)
		work()
	}()
	return done
}
