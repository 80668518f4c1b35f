package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/botprocess"
)

// run sets the scene, measures, and prints the report. It fails if a tap did,
// or if the bot sent anything that Discord would reject.
func (s scenario) run(ctx context.Context, out io.Writer) error {
	if s.Against != "" {
		return s.compare(ctx, out)
	}
	_, err := s.once(ctx, out)
	return err
}

func (s scenario) once(ctx context.Context, out io.Writer) (*report, error) {
	ctx, cancel := context.WithTimeoutCause(ctx, s.Limit, fmt.Errorf("stopped by --limit after %s", s.Limit))
	defer cancel()
	dir, err := os.MkdirTemp(s.Dir, "spiderload-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	if s.Binary == "" {
		if s.Binary, err = botprocess.Build(ctx, dir); err != nil {
			return nil, err
		}
	}
	if s.Kills > 0 {
		return nil, s.runKills(ctx, dir, out)
	}
	discord, err := discordtest.Start(discordtest.Options{DropAttachmentData: true})
	if err != nil {
		return nil, err
	}
	defer discord.Close()

	deals, err := solveBook(ctx, s.Players)
	if err != nil {
		return nil, err
	}
	file := filepath.Join(dir, "spider.db")
	database := file
	var postgres *meteredPostgres
	if s.Postgres {
		if postgres, err = s.startPostgres(ctx); err != nil {
			return nil, err
		}
		defer postgres.close()
		database = postgres.url
	}
	people := newCrowd(discord, deals, s.Players)
	if s.PlayIn {
		people.playIn()
	} else {
		fmt.Fprintf(out, "Storing %d games in progress and %d finished ones.\n", s.Players, s.Finished)
		if err := people.store(ctx, database, s.Finished); err != nil {
			return nil, err
		}
	}
	env := []string{"SPIDER_DB=" + database, "SPIDER_PPROF=" + strconv.FormatBool(s.Profile != "")}
	if s.HTTP {
		env = append(env, botprocess.ByHTTP)
	}
	if s.Web {
		env = append(env, botprocess.WithWebBoard...)
	}
	bot, err := botprocess.Start(botprocess.Config{Binary: s.Binary, Database: file, Discord: discord, Env: env})
	if err != nil {
		return nil, err
	}
	defer bot.Kill()
	if err := s.connect(ctx, bot, discord); err != nil {
		return nil, err
	}

	fmt.Fprintln(out, "Bringing up every player's board.")
	if err := people.sitDown(ctx); err != nil {
		return nil, fmt.Errorf("%w\nThe bot's log:\n%s", err, bot.Log())
	}
	var costs func(taps int) string
	if postgres != nil {
		costs = postgres.meter()
	}
	r, err := s.measure(ctx, bot, discord, people, out)
	if err != nil {
		return nil, err
	}
	var chatCosts string
	if costs != nil {
		chatCosts = costs(max(len(r.taps.answered), 1)) + "\n"
	}
	var web *webReport
	var webFailure error
	if s.Web && ctx.Err() == nil {
		web, webFailure = s.measureWeb(ctx, bot, people, postgres, r)
	}
	// Even a run that was cut short gets its report.
	closing, done := context.WithTimeout(context.WithoutCancel(ctx), time.Minute)
	defer done()
	stopped := bot.Stop(closing)
	if r.stored, err = people.takeStock(closing, database); err != nil {
		return nil, err
	}
	r.violations = discord.Violations()
	r.print(out)
	fmt.Fprint(out, chatCosts)
	if web != nil {
		web.print(out, r)
		webFailure = errors.Join(webFailure, web.taps.verdict("moves on the web board"))
	}
	return r, errors.Join(context.Cause(ctx), stopped, r.verdict(), webFailure)
}

// connect returns once taps can reach the bot.
func (s scenario) connect(ctx context.Context, bot *botprocess.Process, discord *discordtest.Server) error {
	if err := bot.WaitHealthy(ctx); err != nil || !s.HTTP {
		return err
	}
	starting, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	url, err := bot.Endpoint(starting)
	if err != nil {
		return fmt.Errorf("--http: this spiderbot does not take interactions by HTTP: %w", err)
	}
	return errors.Join(discord.WaitReady(ctx), discord.SetEndpoint(ctx, url))
}

func (s scenario) measure(ctx context.Context, bot *botprocess.Process, discord *discordtest.Server, people *crowd, out io.Writer) (*report, error) {
	gauge, err := newGauge(bot.PID())
	if err != nil {
		return nil, err
	}
	if s.Stall > 0 {
		if err := s.stall(ctx, people, gauge, out); err != nil {
			return nil, fmt.Errorf("after the stall: %w", err)
		}
	}
	if s.Delay+s.Jitter > 0 {
		defer discord.Inject(discordtest.Fault{Delay: s.Delay, Jitter: s.Jitter})()
	}
	people.pictures.reset()
	r := newReport(s.Taps, gauge, out)

	aside, dismiss := context.WithCancel(ctx)
	defer dismiss()
	var others errgroup.Group
	for range s.Thinkers {
		others.Go(func() error {
			r.thoughts.think(aside, discord)
			return nil
		})
	}
	if s.Profile != "" && !s.Web {
		others.Go(func() error { return saveProfile(ctx, bot, s.Profile) })
	}

	tapping, halt := context.WithCancel(ctx)
	defer halt()
	go func() {
		select {
		case <-bot.Exited():
			halt()
		case <-tapping.Done():
		}
	}()
	if s.Rate == 0 {
		flatOut(tapping, people.members, s.Taps, r.add)
	} else {
		onSchedule(tapping, people.members, s.Taps, s.Rate, r.add)
	}
	select {
	case <-bot.Exited():
		// Ctrl-C reaches the bot too, and is then the better explanation.
		err = cmp.Or(context.Cause(ctx), fmt.Errorf("the bot ended during the run:\n%s", bot.Log()))
	default:
		err = r.finish(people)
	}
	dismiss()
	return r, errors.Join(err, others.Wait())
}

func saveProfile(ctx context.Context, bot *botprocess.Process, path string) error {
	status, profile, err := bot.Get(ctx, "/debug/pprof/profile?seconds=10")
	if err != nil {
		return fmt.Errorf("profile the bot: %w", err)
	}
	if status != http.StatusOK {
		return fmt.Errorf("profile the bot: HTTP %d %s", status, profile)
	}
	return os.WriteFile(path, profile, 0o666)
}
