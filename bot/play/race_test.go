package play

import (
	"fmt"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

func (m *member) startsRace(order RaceOrder) Race {
	m.t.Helper()
	race, err := m.StartRace(m.t.Context(), m.who, order)
	must(m.t, err)
	must(m.t, m.RacePosted(m.t.Context(), race.Contest, "message"))
	return race
}

func (m *member) joins(race Race) *member {
	m.t.Helper()
	return m.sees(m.JoinRace(m.t.Context(), m.who, race.Contest))
}

func (c *club) race(race Race) Race {
	c.t.Helper()
	race, err := c.Race(c.t.Context(), Actor{Server: clubID}, race.Contest, 0)
	must(c.t, err)
	return race
}

// firstRun is the start of the winning line, up to its first finished run.
func (c *club) firstRun() engine.Line {
	_, game, err := replay(easyDeal(), "")
	must(c.t, err)
	for _, a := range c.line() {
		if step, _ := game.Apply(a, engine.Rules{}); step.Completed != 0 {
			break
		}
	}
	return game.Log()
}

func places(r Race) (list []string) {
	for _, row := range r.Standings.Rows {
		list = append(list, fmt.Sprint(row.Place, ":", shown(row.Row.Player)))
	}
	return list
}

func TestARaceByTimeRunsEachClockFromJoining(t *testing.T) {
	c := newClub(t).stock(1)
	race := c.member("host").startsRace(RaceOrder{})
	slow := c.member("slow").joins(race)
	c.pass(10 * time.Minute) // A pause counts in full.
	quick, idle := c.member("quick").joins(race).wastes(3), c.member("idle").joins(race)
	slow.plays(c.firstRun())
	c.pass(time.Minute)
	quick.plays(c.firstRun())
	c.is("place, time and marks at the goal", "1 1m0s false false", quick.game.Ending.Place, quick.game.Entry.PlayedFor, quick.game.Ranked, quick.game.Unranked)
	_, err := c.Search(t.Context(), quick.who, quick.game.Ref, true)
	wantErr(t, "the solver after the goal", err, ErrLocked)
	slow.plays(c.line()[len(c.firstRun()):])
	c.is("standings after playing on", "[1:quick 2:slow 3:idle]", places(c.race(race)))

	c.pass(3 * oneDay) // The bot was down at the close.
	must(t, c.SettleRaces(t.Context()))
	must(t, c.SettleRaces(t.Context()))
	c.is("races entered and won", "1 1 1 0", quick.stats().Races.Entered, quick.stats().Races.Won, idle.stats().Races.Entered, slow.stats().Races.Won)
	c.is("other statistics, the streak and the points", "0 0 0", slow.stats().Levels[0].Played(), slow.stats().Streak, c.board(AllTime).Totals.Players)
	_, err = c.JoinRace(t.Context(), c.member("late").who, race.Contest)
	wantErr(t, "joining late", err, ErrRaceClosed)
}

func TestARaceByScoreLeavesOtherGamesAlone(t *testing.T) {
	c := newClub(t).stock(2).setUp(DailyChange{})
	m := c.member("a").daily().deals()
	m.sees(c.Start(t.Context(), m.who, Order{Source: RandomShuffle})).deals()
	race := m.startsRace(RaceOrder{WholeGame: true, ByScore: true, Hints: new(1)})
	must(t, m.joins(race).hint())
	wantErr(t, "a second hint", m.plays(c.line()[:1]).hint(), ErrNoHintsLeft)
	open, err := c.OpenGames(t.Context(), m.who)
	must(t, err)
	c.is("open games, and joining again", "3 true 1", len(open), open[0].Race, m.joins(race).game.Revision)
	c.member("b").joins(race).wastes(1).plays(c.line())
	c.pass(time.Minute)
	m.plays(c.line()[1:])
	c.is("standings, and the daily", "[1:a 2:b] 1 1", places(c.race(race)), c.status().Daily, c.board(Today).Day.Players)
}

func TestADuelEndsWhenBothAreDoneAndKeepsARecord(t *testing.T) {
	c := newClub(t).stock(3)
	a, b := c.member("a"), c.member("b")
	duel := a.startsRace(RaceOrder{Opponent: "b"})
	_, err := c.JoinRace(t.Context(), c.member("c").who, duel.Contest)
	wantErr(t, "a third player", err, ErrNotInDuel)
	a.joins(duel).plays(c.firstRun())
	b.joins(duel).deals()
	_, err = c.Decline(t.Context(), b.who, duel.Contest)
	wantErr(t, "declining after joining", err, ErrCannotDecline)
	c.is("closed while one plays", "false", c.race(duel).Closed)
	b.sees(c.GiveUp(t.Context(), b.who, b.game.Ref))
	c.is("closed, and the record", "true {1 0 0}", c.race(duel).Closed, c.race(duel).Rivalry)

	rematch, fresh, err := c.Rematch(t.Context(), b.who, duel.Contest, true)
	must(t, err)
	again, doubled, err := c.Rematch(t.Context(), a.who, duel.Contest, true)
	must(t, err)
	c.is("the rematch", "true false true a {0 1 0}", fresh, doubled, again.Contest == rematch.Contest, rematch.Opponent, rematch.Rivalry)
	a.joins(rematch)
	b.joins(rematch).plays(c.firstRun())
	closed, err := c.CloseRace(t.Context(), b.who, rematch.Contest)
	must(t, err)
	c.is("closing while ahead wins nothing", "{0 1 0} 0", closed.Rivalry, b.stats().Races.Won)

	a.forget()
	equal(t, "the starter after a deletion", c.race(duel).Starter, "")
	equal(t, "the standings", places(c.race(duel)), []string{"1:deleted", "2:b"})
	equal(t, "the winner", winners(c.race(duel)), []string{"deleted"})
}

func TestTheLimitsOnRaces(t *testing.T) {
	c := newClub(t).stock(20)
	a, quiet := c.member("a"), c.member("quiet")
	refused := func(m *member, order RaceOrder, want error) {
		t.Helper()
		_, err := c.StartRace(t.Context(), m.who, order)
		wantErr(t, fmt.Sprint(order), err, want)
	}
	_, err := c.ChangeSettings(t.Context(), quiet.who, func(s *Settings) { s.NoChallenges = true })
	must(t, err)
	refused(a, RaceOrder{Opponent: "quiet"}, ErrNoChallenges)
	refused(a, RaceOrder{Opponent: "a"}, ErrOwnOpponent)
	refused(&member{club: c, who: Actor{Player: "a"}}, RaceOrder{}, ErrAlone)
	for range 5 {
		duel := a.startsRace(RaceOrder{Opponent: "b"})
		refused(a, RaceOrder{Opponent: "b"}, ErrChallenged)
		_, err := c.Decline(t.Context(), c.member("b").who, duel.Contest)
		must(t, err)
	}
	refused(a, RaceOrder{Opponent: "b"}, ErrTooManyChallenges)

	var race Race
	for range mostRacesByPlayer {
		race = a.startsRace(RaceOrder{})
	}
	refused(a, RaceOrder{}, ErrOwnRacesOpen)
	for range mostRacesInChannel - mostRacesByPlayer {
		quiet.startsRace(RaceOrder{})
	}
	refused(quiet, RaceOrder{}, ErrChannelRacesOpen)

	c.write(func(tx *storage.Tx) (err error) {
		for i := 1; i < mostRacers && err == nil; i++ {
			err = tx.PutEntry(Entry{Day: race.Contest, Player: fmt.Sprint(i), Listed: true})
		}
		return err
	})
	a.joins(race)
	_, err = c.JoinRace(t.Context(), quiet.who, race.Contest)
	wantErr(t, "one too many", err, ErrRaceFull)
	_, err = c.CloseRace(t.Context(), quiet.who, race.Contest)
	wantErr(t, "closing another's race", err, ErrNotStarter)
	quiet.who.Moderator = true
	race, err = c.CloseRace(t.Context(), quiet.who, race.Contest)
	c.is("closed by a moderator", "true <nil>", race.Closed, err)
	_, err = c.Race(t.Context(), Actor{Server: ChatPlace("9")}, race.Contest, 0)
	wantErr(t, "from another place", err, ErrNoRace)
}

func TestARacesEditsAreGatheredAndGoOneAtATime(t *testing.T) {
	c := newClub(t).stock(1)
	race := c.member("a").startsRace(RaceOrder{})
	claim := func() []Race {
		c.pass(raceEditDelay)
		due, err := c.ClaimRaceEdits(t.Context())
		must(t, err)
		return due
	}
	for i := range 5 {
		c.member(fmt.Sprint(i)).joins(race)
	}
	first := claim()
	c.member("late").joins(race)
	c.is("the first edit, and beside it", "1 5 0 0", len(first), first[0].Standings.Players, len(claim()), len(c.edits()))
	must(t, c.RaceEdited(t.Context(), first[0], true))
	c.is("after it", "6", claim()[0].Standings.Players)
}
