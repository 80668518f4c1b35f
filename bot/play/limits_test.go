package play

import "testing"

// With an empty pool, each of these transactions runs three times.
func TestARequestPaysOnceAndARefusedOneMakesNoDeal(t *testing.T) {
	c := newClub(t)
	a, b := c.member("a"), c.member("b")
	for range allowances[challenges].burst {
		_, err := c.Decline(t.Context(), b.who, a.startsRace(RaceOrder{Opponent: "b"}).Contest)
		must(t, err)
	}
	for _, spent := range []allowance{newGames, publicPosts} {
		for range allowances[spent].burst {
			must(t, c.limits.spend(a.who.Player, spent, c.clock))
		}
	}
	ctx := WhenWaiting(t.Context(), func(Work) { t.Error("the solver was set to work") })
	_, err := c.StartRace(ctx, a.who, RaceOrder{Opponent: "b"})
	wantErr(t, "a challenge", err, ErrTooManyChallenges)
	_, err = c.Start(ctx, a.who, Order{})
	wantErr(t, "a game", err, ErrTooManyGames)
	_, _, err = c.Together(ctx, a.who, TableOrder{})
	wantErr(t, "a shared table", err, ErrTooManyPosts)
}

func TestUnrankedDailiesAfterADeletionCountAsNewGames(t *testing.T) {
	m := newClub(t).stock(1).setUp(DailyChange{}).member("a").daily()
	m.forget()
	for range allowances[newGames].burst {
		m.sees(m.GiveUp(t.Context(), m.who, m.daily().game.Ref))
	}
	_, err := m.Daily(t.Context(), m.who)
	wantErr(t, "one more", err, ErrTooManyGames)
}

func TestDeletingOnesDataIsLimited(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	for range allowances[deletions].burst {
		m.forget()
	}
	_, err := m.Forget(t.Context(), m.who)
	wantErr(t, "one more", err, ErrTooManyDeletions)
	c.pass(allowances[deletions].every)
	m.forget()
}
