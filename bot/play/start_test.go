package play

import (
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// spareNumbered puts Beginner deal 1 in the pool of Winning Deals.
func (c *club) spareNumbered() {
	c.write(func(tx *storage.Tx) error {
		deal, err := tx.NumberedDeal(engine.Beginner, 1)
		must(c.t, err)
		deal.Spare = true
		return tx.PutDeal(&deal)
	})
}

func TestAWinningDealIsNeverOneThatThePlayerHasMet(t *testing.T) {
	c := newClub(t)
	starter := c.member("starter").sitsDown(false)
	asker, mover := c.member("asker"), c.member("mover")
	asker.who.Moderator, mover.who.AtTable, mover.game = true, true, starter.game
	_, err := c.Search(t.Context(), asker.who, starter.game.Ref, true)
	must(t, err)
	mover.plays(c.line()[:1])
	own := c.member("own")
	own.sees(c.Start(t.Context(), own.who, Order{Number: 1})).deals()

	stranger := c.member("stranger")
	equal(t, "a stranger's deal", stranger.sees(c.Start(t.Context(), stranger.who, Order{})).game.Number, 1)
	for _, m := range []*member{starter, asker, mover, own} {
		c.spareNumbered()
		m.who.Channel = m.who.Player
		if game := m.sees(c.Start(t.Context(), m.who, Order{Replace: m.game.Ref})).game; game.Number == 1 || game.Assisted {
			t.Errorf("%s is dealt #%d, assisted: %t", m.who.Player, game.Number, game.Assisted)
		}
	}
}

func TestAGameThatOnlyASolutionHasPlayedIsNoLoss(t *testing.T) {
	c := newClub(t)
	m := c.member("a")
	m.sees(c.Start(t.Context(), m.who, Order{Number: 1})).deals()
	outlook, err := c.Search(t.Context(), m.who, m.sees(c.GiveUp(t.Context(), m.who, m.game.Ref)).game.Ref, true)
	must(t, err)
	retry := func() *member {
		return m.sees(c.Start(t.Context(), m.who, Order{Source: FromSolution, From: outlook.Solution, Step: 10}))
	}
	losses := func() int { return m.stats().Levels[0].Lost }

	retry().sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle}))
	equal(t, "losses after a new game", losses(), 1)
	retry().sees(c.TakeOver(t.Context(), m.who, m.game.Ref, outlook.Solution, 5))
	m.sees(c.GiveUp(t.Context(), m.who, m.game.Ref))
	equal(t, "losses after taking over elsewhere, and giving up", losses(), 1)
	retry().plays(c.line()[10:11]).sees(c.GiveUp(t.Context(), m.who, m.game.Ref))
	equal(t, "losses after a move of one's own", losses(), 2)
}

func TestAfterAResetAnOldDailyCountsOnlyOnceItIsPlayed(t *testing.T) {
	c := newClub(t).stock(2).setUp(DailyChange{})
	m := c.member("a")
	old := m.daily().deals().game
	c.nextDay()
	must(t, c.ResetStats(t.Context(), m.daily().who))
	c.pass(time.Minute)
	m.sees(c.Game(t.Context(), m.who, old.ID))
	equal(t, "games after opening it", m.stats().Levels[0].Played(), 0)
	equal(t, "games after a move in it", m.deals().stats().Levels[0].Played(), 1)
}

func TestTheStarInADirectMessageCountsNoTable(t *testing.T) {
	c := newClub(t)
	m := c.member("a").sitsDown(false).deals()
	m.who = Actor{Player: "a"}
	star, err := c.Star(t.Context(), m.who, m.sees(c.Start(t.Context(), m.who, Order{Number: 1})).deals().game.ID)
	must(t, err)
	equal(t, "players", star.Played, 1)
}
