package demo

import (
	"context"
	"net/http"
	"slices"
	"testing"
	"time"
)

func TestNextDayPassesExactlyOnePost(t *testing.T) {
	const h = time.Hour
	for name, c := range map[string]struct {
		posts []time.Duration // from now
		want  time.Duration
	}{
		"an ordinary day":    {[]time.Duration{5 * h, 29 * h}, 24 * h},
		"a long day":         {[]time.Duration{35 * h, 59 * h}, 35 * h},
		"before a short day": {[]time.Duration{h / 2, 23*h + h/2, 47 * h}, 23*h + h/4},
	} {
		t.Run(name, func(t *testing.T) {
			start := time.Now()
			ticks := make(chan time.Duration, 100)
			v := startVisitWithin(t, time.Minute, func(chat *Chat) {
				clock := chat.config.Clock
				chat.config.ClockMoved = func(context.Context) { ticks <- clock.ahead() }
				chat.config.Daily = func(_ context.Context, guildID string) (time.Time, bool, error) {
					if guildID != chat.general.Guild.ID {
						t.Errorf("asked about guild %s, which is not on the screen", guildID)
					}
					i := slices.IndexFunc(c.posts, func(at time.Duration) bool { return start.Add(at).After(clock.Now()) })
					return start.Add(c.posts[i]), true, nil
				}
			})
			decode[view](t, post(v, "/api/1/next-day", openChannel{"general"}), http.StatusOK)
			var last time.Duration
			for len(ticks) > 0 {
				tick := <-ticks
				if tick-last > h {
					t.Errorf("the bot slept from %v to %v", last, tick)
				}
				last = tick
			}
			if last > c.want || last < c.want-time.Minute {
				t.Errorf("the bot was last woken %v ahead, want %v", last, c.want)
			}
		})
	}
}

func TestASkipReachesEveryPage(t *testing.T) {
	v := startVisit(t)
	next := v.watch("3")
	next()
	decode[view](t, post(v, "/api/1/skip", clockSkip{15}), http.StatusOK)
	if ahead := next().ClockAhead; ahead != (15 * time.Minute).Milliseconds() {
		t.Errorf("another player's clock is %d ms ahead", ahead)
	}
	if ahead := decode[view](t, post(v, "/api/1/next-day", struct{}{}), http.StatusOK).ClockAhead; ahead != (day + 15*time.Minute).Milliseconds() {
		t.Errorf("after a day more the clock is %d ms ahead", ahead)
	}
	v.wantRefusal(post(v, "/api/1/skip", clockSkip{-5}), "The clock moves on by 1 to 1440 minutes.")
}
