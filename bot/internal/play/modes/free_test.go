package modes

import (
	"errors"
	"testing"
	"time"

	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/storage"
)

func (m *member) star(id int64) play.Star {
	m.t.Helper()
	star, err := m.Games.Star(m.t.Context(), m.who, id)
	must(m.t, err)
	return star
}

func TestTheStarKeepsTheFewestHintsForAScore(t *testing.T) {
	m := newClub(t).member("a")
	hintsOnStar := func(hinted bool) int {
		if m.shuffles(1); hinted {
			must(t, m.hint())
		}
		return m.star(m.plays(winning).game.ID).Scores.Rows[0].Row.Hints
	}
	equal(t, "hints beside the score", []int{hintsOnStar(true), hintsOnStar(false), hintsOnStar(true)}, []int{1, 0, 0})
}

func TestTheStarInADirectMessageCountsNoSharedGame(t *testing.T) {
	m := newClub(t).knowDealOne().member("a").sitsDown(false).deals()
	m.who = play.Actor{Player: "a"}
	equal(t, "players", m.star(m.starts(play.Order{Number: 1}).deals().game.ID).Played, 1)
}

func TestAResultIsPublishedOnceItHasArrived(t *testing.T) {
	m := newClub(t).member("a").shuffles(1).plays(winning)
	publish := func() error { return errOf(m.Games.PublishResult(t.Context(), m.who, m.game.ID)) }
	must(t, publish())
	wantErr(t, "a doubled press", publish(), play.ErrJustPublished)
	m.pass(time.Hour)
	must(t, errors.Join(publish(), m.Games.ResultPublished(t.Context(), m.who, m.game.ID)))
	m.pass(time.Hour)
	wantErr(t, "from a reopened board", publish(), play.ErrJustPublished)
}

func TestAWinningDealIsNeverOneThatThePlayerHasMet(t *testing.T) {
	c := newClub(t).knowDealOne()
	starter := c.member("starter").sitsDown(false)
	asker, mover := c.member("asker"), c.member("mover")
	asker.who.Moderator, mover.game = true, starter.game
	must(t, errOf(c.Games.Search(t.Context(), asker.who, starter.game.Ref, true)))
	mover.plays(winning[:1])
	own := c.member("own").starts(play.Order{Number: 1}).deals()

	equal(t, "a stranger's deal", c.member("stranger").starts(play.Order{}).game.Number, 1)
	for i, m := range []*member{starter, asker, mover, own} {
		// Deal 1 is first in the pool, and another waits behind it.
		next := certified(dealOne(), winning)
		next.Number, next.Spare = int64(i+2), true
		c.write(func(tx *storage.Tx) error {
			met, err := tx.NumberedDeal(engine.Beginner, 1)
			met.Spare = true
			return errors.Join(err, tx.PutDeal(&met), tx.PutDeal(new(next)))
		})
		if game := m.starts(play.Order{Replace: m.game.Ref}).game; game.Number == 1 || game.Assisted {
			t.Errorf("%s is dealt #%d, assisted: %t", m.who.Player, game.Number, game.Assisted)
		}
	}
}

func TestAGameThatOnlyASolutionHasPlayedIsNoLoss(t *testing.T) {
	m := newClub(t).knowDealOne().member("a").starts(play.Order{Number: 1}).deals().givesUp()
	outlook, err := m.Games.Search(t.Context(), m.who, m.game.Ref, true)
	must(t, err)
	retry := func() *member {
		return m.starts(play.Order{Source: play.FromSolution, From: outlook.Solution, Step: 10})
	}
	losses := func() int { return m.stats().Levels[0].Totals.Lost }

	retry().shuffles(0)
	equal(t, "losses after a new game", losses(), 1)
	retry().sees(m.Games.TakeOver(t.Context(), m.who, m.game.Ref, outlook.Solution, 5)).givesUp()
	equal(t, "losses after taking over elsewhere, and giving up", losses(), 1)
	retry().plays(winning[10:11]).givesUp()
	equal(t, "losses after a move of one's own", losses(), 2)
}
