package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/robfig/cron/v3"

	"spiderbot/storage"
)

const (
	// backupHour is when, in UTC, each night's backup falls due. Midnight is
	// the default time of the daily post.
	backupHour = 3
	// backupTicks is when cron looks for a missing backup, and so how soon a
	// failed one is tried again.
	backupTicks = "*/15 * * * *"
)

var errNoNightly = errors.New("--backup-dir is for SQLite: back PostgreSQL up with its own tools, such as pg_dump")

type backupFlags struct {
	BackupDir  string `env:"SPIDER_BACKUP_DIR" placeholder:"PATH" help:"Make a backup in this folder each night. Off by default."`
	BackupKeep int    `env:"SPIDER_BACKUP_KEEP" default:"7" help:"How many nightly backups to keep."`
}

func (f backupFlags) check() error {
	if f.BackupKeep < 1 {
		return fmt.Errorf("--backup-keep is %d, and must be at least 1", f.BackupKeep)
	}
	if err := storage.CheckPath(f.BackupDir); err != nil {
		return fmt.Errorf("--backup-dir: %w", err)
	}
	return nil
}

// nightlyBackups is the backups of one database in one folder. Those of
// spider.db are called spider-nightly-2027-01-31.db, and no other file is touched.
type nightlyBackups struct {
	backupFlags
	database string
}

// nightlyBackup is one of them.
type nightlyBackup struct {
	path  string
	night time.Time // its date
	made  time.Time
}

// lastNight is the date of the latest backup that has fallen due.
func lastNight(now time.Time) time.Time {
	return now.UTC().Add(-backupHour * time.Hour).Truncate(24 * time.Hour)
}

func (n nightlyBackups) prefix() string {
	return strings.TrimSuffix(filepath.Base(n.database), ".db") + "-nightly-"
}

// list returns the backups, the oldest first. It leaves out any that a wrong
// clock dated in the future, which would else push out the true ones.
func (n nightlyBackups) list(now time.Time) (backups []nightlyBackup, err error) {
	entries, err := os.ReadDir(n.BackupDir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	for _, entry := range entries {
		date, ours := strings.CutPrefix(entry.Name(), n.prefix())
		night, dateErr := time.Parse(time.DateOnly+".db", date)
		info, infoErr := entry.Info()
		if ours && dateErr == nil && infoErr == nil && info.Mode().IsRegular() && !night.After(lastNight(now)) {
			backups = append(backups, nightlyBackup{filepath.Join(n.BackupDir, entry.Name()), night, info.ModTime()})
		}
	}
	return backups, err
}

// catchUp makes last night's backup if there is none, and only then deletes the
// oldest. It returns the latest backup, and whether it made it.
func (n nightlyBackups) catchUp(ctx context.Context, now time.Time) (latest nightlyBackup, made bool, err error) {
	backups, err := n.list(now)
	if len(backups) > 0 {
		latest = backups[len(backups)-1]
	}
	if err != nil {
		return latest, false, err
	}
	if night := lastNight(now); !latest.night.Equal(night) {
		if err := os.MkdirAll(n.BackupDir, 0o700); err != nil {
			return latest, false, err
		}
		path := filepath.Join(n.BackupDir, n.prefix()+night.Format(time.DateOnly)+".db")
		if err := storage.Backup(ctx, n.database, path); err != nil {
			return latest, false, err
		}
		latest, made = nightlyBackup{path, night, now}, true
		backups = append(backups, latest)
	}
	for _, old := range backups[:max(len(backups)-n.BackupKeep, 0)] {
		if removeErr := os.Remove(old.path); !errors.Is(removeErr, fs.ErrNotExist) {
			err = errors.Join(err, removeErr)
		}
	}
	return latest, made, err
}

// failureNote is the file in which the bot tells doctor why the last backup
// failed. It is beside the database, since the backups' folder may be the trouble.
func (n nightlyBackups) failureNote() string { return n.database + ".backup-failure" }

// start keeps the backups up to date, from now until stop is called. A tick
// carries no knowledge: it looks in the folder, so a night that the bot missed
// is made up when it starts.
func (n nightlyBackups) start(ctx context.Context, metrics prometheus.Registerer, log *slog.Logger) (stop func(), err error) {
	failures := prometheus.NewCounter(prometheus.CounterOpts{
		Name: "spider_backup_failures_total", Help: "Attempts at a nightly backup that failed.",
	})
	success := prometheus.NewGauge(prometheus.GaugeOpts{
		Name: "spider_backup_last_success_timestamp_seconds", Help: "When the latest nightly backup was made, or 0.",
	})
	metrics.MustRegister(failures, success)

	ctx, cancel := context.WithCancel(ctx)
	cronLog := cron.PrintfLogger(slog.NewLogLogger(log.Handler(), slog.LevelError))
	tick := cron.NewChain(cron.SkipIfStillRunning(cronLog), cron.Recover(cronLog)).Then(cron.FuncJob(func() {
		latest, made, err := n.catchUp(ctx, time.Now())
		if latest.path != "" {
			success.Set(float64(latest.made.Unix()))
		}
		if made {
			log.Info("Nightly backup written and verified", "copy", absolute(latest.path))
		}
		switch {
		case err == nil:
			_ = os.Remove(n.failureNote()) // There is seldom one.
		case ctx.Err() == nil:
			// On a full disk the note cannot be written, and doctor finds the backup missing.
			_ = os.WriteFile(n.failureNote(), []byte(err.Error()), 0o600)
			failures.Inc()
			log.Error("The nightly backup failed, and will be tried again within 15 minutes", "error", err)
		}
	}))
	schedule := cron.New(cron.WithLocation(time.UTC), cron.WithLogger(cronLog))
	if _, err := schedule.AddJob(backupTicks, tick); err != nil {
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
