package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/errgroup"

	"spiderbot/cmd/internal/botprocess"
	"spiderbot/cmd/internal/player"
)

// surfer is a member who has gone over to the web board.
type surfer struct {
	*member
	browser *player.Browser
	answers *sizes
}

// tap makes one move. After a win it first starts the deal again, which counts as no move.
func (s *surfer) tap() error {
	if s.Won() {
		if err := s.browser.Replay(); err != nil {
			return err
		}
	}
	err := s.browser.Play()
	if err == nil {
		s.answers.add(s.browser.Received)
	}
	return err
}

// goFullScreen has every member get a link in the chat, and open it.
func (c *crowd) goFullScreen(ctx context.Context, client *http.Client, url string, answers *sizes) ([]*surfer, error) {
	surfers := make([]*surfer, len(c.members))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(inFlight)
	for i, m := range c.members {
		group.Go(func() (err error) {
			switch _, offered := m.Board.Button("Full screen"); {
			case ctx.Err() != nil:
				return context.Cause(ctx)
			case m.Won():
				err = m.knownGame()
			case !offered:
				err = m.resume()
			}
			if surfers[i] = (&surfer{member: m, answers: answers}); err == nil {
				surfers[i].browser, err = m.FullScreen(client, url)
			}
			return err
		})
	}
	return surfers, group.Wait()
}

// webReport is the figures of the moves on the web board.
type webReport struct {
	*report
	answers sizes
	costs   string // to PostgreSQL
}

// measureWeb has the same players make as many moves on the web board as they made taps in the chat.
func (s scenario) measureWeb(ctx context.Context, bot *botprocess.Process, people *crowd, postgres *meteredPostgres, chat *report) (*webReport, error) {
	url, err := bot.WebBoard(ctx)
	if err != nil {
		return nil, err
	}
	// A few connections are kept alive, as a proxy's are.
	client := &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 4 * inFlight}, Timeout: time.Minute}
	defer client.CloseIdleConnections()
	fmt.Fprintln(chat.out, "\nOpening every player's game on the web board.")
	w := new(webReport)
	surfers, err := people.goFullScreen(ctx, client, url, &w.answers)
	if err != nil {
		return nil, err
	}
	var profiling errgroup.Group
	if s.Profile != "" {
		profiling.Go(func() error { return saveProfile(ctx, bot, s.Profile) })
	}
	var costs func(taps int) string
	if postgres != nil {
		costs = postgres.meter()
	}
	w.report = newReport(s.Taps, chat.gauge, chat.out)
	if s.Rate == 0 {
		flatOut(ctx, surfers, s.Taps, w.add)
	} else {
		onSchedule(ctx, surfers, s.Taps, s.Rate, w.add)
	}
	if w.last = w.read(); costs != nil {
		w.costs = costs(max(len(w.taps.answered), 1))
	}
	return w, errors.Join(w.unread, profiling.Wait())
}

func (w *webReport) print(out io.Writer, chat *report) {
	fmt.Fprintf(out, "\nWeb moves  %d answered and %d failed in %.1f s: %.1f a second, %.1f times the chat's taps\n",
		len(w.taps.answered), w.taps.failed, w.elapsed().Seconds(), w.rate(), w.rate()/chat.rate())
	w.printLatency(out)
	fmt.Fprintf(out, "Answers    %.0f bytes on average, and %d at most\n", 1000*w.answers.meanKB(), w.answers.largest.Load())
	w.printUse(out)
	if w.costs != "" {
		fmt.Fprintln(out, w.costs)
	}
}
