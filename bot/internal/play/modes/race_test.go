package modes

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/play/race"
	"spiderbot/engine"
	"spiderbot/storage"
)

// The limits on races.
const mostRacesByPlayer, mostRacesInChannel, mostRacers = 3, 5, 1000

// firstRun is the start of the winning line, up to its first finished run.
var firstRun = func() engine.Line {
	game := engine.NewGame(dealOne().Position())
	for _, a := range winning {
		if step, _ := game.Apply(a, engine.Rules{}); step.Completed != 0 {
			break
		}
	}
	return slices.Clip(game.Log())
}()

func (m *member) startsRace(order race.Order) race.Race {
	m.t.Helper()
	r, err := m.Races.Start(m.t.Context(), m.who, order)
	must(m.t, err)
	must(m.t, m.Races.Posted(m.t.Context(), r, "message"))
	return r
}

func (m *member) joins(r race.Race) *member {
	m.t.Helper()
	return m.sees(m.Races.Join(m.t.Context(), m.who, r.Contest.ID))
}

func (m *member) closes(r race.Race) race.Race {
	m.t.Helper()
	r, err := m.Races.Close(m.t.Context(), m.who, r.Contest.ID)
	must(m.t, err)
	return r
}

func (c *club) race(r race.Race) race.Race {
	c.t.Helper()
	r, err := c.Races.Race(c.t.Context(), play.Actor{Place: clubID}, r.Contest.ID, 0)
	must(c.t, err)
	return r
}

// shown hides the made-up id of a player who has deleted their data.
func shown(player string) string {
	if storage.IsDeleted(player) {
		return "deleted"
	}
	return player
}

func ranks(r race.Race) map[string]int {
	ranks := map[string]int{}
	for _, row := range r.Standings.Rows {
		ranks[shown(row.Row.Player)] = row.Rank
	}
	return ranks
}

// winners returns whom a race's message crowns.
func winners(r race.Race) (players []string) {
	for _, row := range r.Standings.Rows {
		if r.Record.Decided && row.Rank == 1 {
			players = append(players, shown(row.Row.Player))
		}
	}
	return players
}

func TestARaceHasALeaderOnceEveryEntrantIsDone(t *testing.T) {
	c := newClub(t).stock(1)
	r := c.member("a").startsRace(race.Order{})
	a := c.member("a").joins(r).plays(firstRun)
	equal(t, "with one entrant", race.Of(a.game).Lead, race.Lead{})
	b := c.member("b").joins(r)
	equal(t, "while one races", c.race(r).Lead, race.Lead{})
	equal(t, "with a tie", race.Of(b.plays(firstRun).game).Lead, race.Lead{AllDone: true})
	gone, quitter := c.member("gone").joins(r), c.member("quitter").joins(r).deals()
	gone.forget()
	equal(t, "after others have joined", c.race(r).Lead, race.Lead{})
	quitter.givesUp()
	b.forget()
	equal(t, "once they have given up or gone", c.race(r).Lead.AllDone, true)
	equal(t, "after the close", a.closes(r).Lead, race.Lead{})
}

func TestARacersGameNamesTheRivalAndThePlaceAfterTheClose(t *testing.T) {
	c := newClub(t).stock(2)
	a, b := c.member("a"), c.member("b")
	duel := a.startsRace(race.Order{Opponent: "b"})
	equal(t, "rivals in a duel", []string{race.Of(a.joins(duel).game).Rival, race.Of(b.joins(duel).game).Rival}, []string{"b", "a"})
	r := a.startsRace(race.Order{})
	a.joins(r).plays(firstRun)
	equal(t, "the rival in a race", race.Of(b.joins(r).game).Names.Known["a"], "name of a")
	c.pass(time.Hour)
	late := contest.Of(b.plays(firstRun).game)
	equal(t, "closed, and unranked", []bool{late.Closed, late.Unranked}, []bool{true, true})
	equal(t, "rank and players", []int{late.Rank, late.Players}, []int{2, 2})
}

func TestARaceByTimeRunsEachClockFromJoining(t *testing.T) {
	c := newClub(t).stock(1)
	r := c.member("host").startsRace(race.Order{ByTime: true})
	slow := c.member("slow").joins(r)
	c.pass(10 * time.Minute) // A pause counts in full.
	quick, idle := c.member("quick").joins(r).plays(wasting(3)), c.member("idle").joins(r)
	slow.plays(firstRun).pass(time.Minute)
	goal := contest.Of(quick.plays(firstRun).game)
	equal(t, "the rank at the goal", goal.Rank, 1)
	equal(t, "the time", goal.Entry.PlayedFor, time.Minute)
	equal(t, "still ranking, or marked unranked", []bool{quick.game.Ranked, goal.Unranked}, []bool{false, false})
	wantErr(t, "the solver after the goal", errOf(c.Games.Search(t.Context(), quick.who, quick.game.Ref, true)), play.ErrLocked)
	slow.plays(winning[len(firstRun):])
	equal(t, "standings after playing on", ranks(c.race(r)), map[string]int{"quick": 1, "slow": 2, "idle": 3})

	c.pass(3 * oneDay) // The bot was down at the close.
	must(t, errors.Join(c.Races.SettleDue(t.Context()), c.Races.SettleDue(t.Context())))
	for m, won := range map[*member]int{quick: 1, slow: 0, idle: 0} {
		equal(t, "races", m.stats().Races, storage.RaceStats{Player: m.who.Player, Entered: 1, Won: won})
	}
	equal(t, "other games, the streak and players with points", []int{slow.played(), slow.stats().Streak.Days, c.playersIn(calendar.AllTime)}, []int{0, 0, 0})
	wantErr(t, "joining late", errOf(c.Races.Join(t.Context(), c.member("late").who, r.Contest.ID)), race.ErrClosed)
}

func TestARaceByScoreLeavesOtherGamesAlone(t *testing.T) {
	c := newClub(t).stock(2).setUp(daily.Change{})
	m := c.member("a").daily().deals().shuffles(0).deals()
	r := m.startsRace(race.Order{WholeGame: true, Hints: new(1)})
	must(t, m.joins(r).hint())
	wantErr(t, "a second hint", m.plays(winning[:1]).hint(), play.ErrNoHintsLeft)
	open, err := c.Games.OpenGames(t.Context(), m.who)
	must(t, err)
	var kinds []play.Kind
	for _, g := range open {
		kinds = append(kinds, g.Kind)
	}
	equal(t, "open games", kinds, []play.Kind{race.Kind, play.Free, daily.Kind})
	equal(t, "actions on joining again", m.joins(r).game.Revision, 1)
	c.member("b").joins(r).plays(wasting(1)).plays(winning).pass(time.Minute)
	m.plays(winning[1:])
	equal(t, "standings", ranks(c.race(r)), map[string]int{"a": 1, "b": 2})
	equal(t, "the daily's number and players", []int{c.status().Today.Number, c.playersIn(calendar.Today)}, []int{1, 1})
}

func TestADuelEndsWhenBothAreDoneAndKeepsARecord(t *testing.T) {
	c, ctx := newClub(t).stock(3), t.Context()
	a, b := c.member("a"), c.member("b")
	duel := a.startsRace(race.Order{Opponent: "b"})
	wantErr(t, "a third player", errOf(c.Races.Join(ctx, c.member("c").who, duel.Contest.ID)), race.ErrNotInDuel)
	a.joins(duel).plays(firstRun)
	b.joins(duel).deals()
	wantErr(t, "declining after joining", errOf(c.Races.Decline(ctx, b.who, duel.Contest.ID)), race.ErrCannotDecline)
	equal(t, "closed while one plays", c.race(duel).Closed, false)
	equal(t, "closed once they give up", b.givesUp().race(duel).Closed, true)
	equal(t, "the record", c.race(duel).Rivalry, storage.Rivalry{Won: 1})

	rematch, fresh, err := c.Races.Rematch(ctx, b.who, duel.Contest.ID, true)
	must(t, err)
	again, doubled, err := c.Races.Rematch(ctx, a.who, duel.Contest.ID, true)
	must(t, err)
	equal(t, "each of two rematches is new", []bool{fresh, doubled}, []bool{true, false})
	equal(t, "the second", again.Record, rematch.Record)
	equal(t, "the opponent", rematch.Record.Opponent, "a")
	equal(t, "the record for its starter", rematch.Rivalry, storage.Rivalry{Lost: 1})
	a.joins(rematch)
	equal(t, "the record after closing while ahead", b.joins(rematch).plays(firstRun).closes(rematch).Rivalry, storage.Rivalry{Lost: 1})
	equal(t, "wins", b.stats().Races.Won, 0)

	a.forget()
	equal(t, "the starter after a deletion", c.race(duel).Record.Starter, "")
	equal(t, "the standings", ranks(c.race(duel)), map[string]int{"deleted": 1, "b": 2})
	equal(t, "the winner", winners(c.race(duel)), []string{"deleted"})
}

func TestTheLimitsOnRaces(t *testing.T) {
	c, ctx := newClub(t).stock(10), t.Context()
	a, quiet := c.member("a"), c.member("quiet")
	refused := func(m *member, order race.Order, want error) {
		t.Helper()
		wantErr(t, fmt.Sprint(order), errOf(c.Races.Start(ctx, m.who, order)), want)
	}
	quiet.sets(func(s *play.Settings) { s.NoChallenges = true })
	refused(a, race.Order{Opponent: "quiet"}, race.ErrNoChallenges)
	refused(a, race.Order{Opponent: "a"}, race.ErrOwnOpponent)
	refused(&member{club: c, who: play.Actor{Player: "a"}}, race.Order{}, play.ErrAlone)
	for range 5 {
		duel := a.startsRace(race.Order{Opponent: "b"})
		refused(a, race.Order{Opponent: "b"}, race.ErrChallenged)
		must(t, errOf(c.Races.Decline(ctx, c.member("b").who, duel.Contest.ID)))
	}
	refused(a, race.Order{Opponent: "b"}, race.Challenges)

	var r race.Race
	for range mostRacesByPlayer {
		r = a.startsRace(race.Order{})
	}
	refused(a, race.Order{}, race.ErrOwnRacesOpen)
	for range mostRacesInChannel - mostRacesByPlayer {
		quiet.startsRace(race.Order{})
	}
	refused(quiet, race.Order{}, race.ErrChannelRacesOpen)

	c.write(func(tx *storage.Tx) (err error) {
		for i := 1; i < mostRacers && err == nil; i++ {
			err = tx.PutEntry(contest.Entry{Contest: r.Contest.ID, Player: fmt.Sprint(i), Listed: true})
		}
		return err
	})
	a.joins(r)
	wantErr(t, "one too many", errOf(c.Races.Join(ctx, quiet.who, r.Contest.ID)), race.ErrFull)
	wantErr(t, "closing another's race", errOf(c.Races.Close(ctx, quiet.who, r.Contest.ID)), race.ErrNotStarter)
	quiet.who.Moderator = true
	equal(t, "closed by a moderator", quiet.closes(r).Closed, true)
	wantErr(t, "from another place", errOf(c.Races.Race(ctx, play.Actor{Place: "elsewhere"}, r.Contest.ID, 0)), race.ErrNoRace)
}

func TestARacesEditsAreGatheredAndGoOneAtATime(t *testing.T) {
	c, ctx := newClub(t).stock(1), t.Context()
	r := c.member("a").startsRace(race.Order{Live: true})
	// edits returns how many players each edit shows.
	edits := func(kind outbox.Kind) []int {
		c.pass(2 * time.Second)
		return deliver(c, kind, func(job outbox.Key) (int, bool, error) {
			r, shown, err := c.Races.ToShow(ctx, job.Item)
			return r.Standings.Players, shown, err
		})
	}
	for _, m := range c.members(5) {
		m.joins(r)
	}
	equal(t, "edits at once", c.claim(race.EditJob), nil)
	equal(t, "the first edit", edits(race.EditJob), []int{5})
	must(t, c.Races.Outdated(ctx, r))
	sending := c.claim(race.EditJob)[0]
	c.member("late").joins(r)
	equal(t, "beside another", edits(race.EditJob), nil)
	equal(t, "edits of dailies", c.edits(), nil)
	must(t, c.Outbox.Done(ctx, sending))
	equal(t, "after it", edits(race.EditJob), []int{6})

	must(t, c.Races.OutOfReach(ctx, r))
	c.member("later").joins(r)
	equal(t, "edits of a message that is out of reach", edits(race.EditJob), nil)
	equal(t, "its refreshes", edits(race.RefreshJob), []int{7})
	must(t, errors.Join(c.Races.Outdated(ctx, r), c.Contests.PostGone(ctx, c.race(r).Post)))
	equal(t, "once it is deleted", edits(race.RefreshJob), nil)
}

func TestWhoWinsARaceThatEnds(t *testing.T) {
	oneCard := func(m *member, r race.Race) { m.joins(r).plays(winning[:1]) }
	goal := func(m *member, r race.Race) { m.joins(r).plays(firstRun) }
	joined := func(m *member, r race.Race) { m.joins(r) }
	gaveUp := func(m *member, r race.Race) { m.joins(r).plays(winning[:1]).givesUp() }
	away := func(*member, race.Race) {}
	closed := func(a, _ *member, r race.Race) { a.closes(r) }
	timeUp := func(a, _ *member, _ race.Race) { a.pass(oneDay) }
	club := newClub(t)
	for name, c := range map[string]struct {
		duel       bool
		a, b       func(*member, race.Race) // a starts it
		end        func(a, b *member, r race.Race)
		wantWinner []string
	}{
		"closed one card ahead":                {false, oneCard, joined, closed, nil},
		"closed after the goal":                {false, oneCard, goal, closed, []string{"b"}},
		"one card ahead at its time":           {false, oneCard, joined, timeUp, []string{"a"}},
		"alone":                                {false, goal, away, timeUp, nil},
		"a lost duel is closed":                {true, oneCard, goal, closed, []string{"b"}},
		"closed without joining":               {true, away, goal, closed, []string{"b"}},
		"its starter stays away":               {true, away, goal, timeUp, []string{"b"}},
		"its opponent stays away":              {true, goal, away, timeUp, nil},
		"closed by the one at the goal":        {true, goal, oneCard, closed, nil},
		"closed with nobody there":             {true, oneCard, joined, closed, nil},
		"its loser deletes their data":         {true, oneCard, goal, func(a, _ *member, _ race.Race) { a.forget() }, []string{"b"}},
		"deleted without joining":              {true, away, goal, func(a, _ *member, _ race.Race) { a.forget() }, []string{"b"}},
		"closed after the other gave up ahead": {true, joined, gaveUp, closed, []string{"b"}},
		"its winner deletes their data":        {true, away, goal, func(a, b *member, r race.Race) { b.forget(); timeUp(a, b, r) }, []string{"deleted"}},
		"its only rival is removed": {false, oneCard, joined, func(a, b *member, r race.Race) {
			timeUp(a, b, r)
			a.race(r)
			must(a.t, a.Contests.RemovePlayer(a.t.Context(), clubID, b.who.Player))
		}, nil},
		"its opponent deletes theirs": {true, goal, away, func(_, b *member, _ race.Race) { b.forget() }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			club.t = t
			a, b, order := club.stock(1).member(name+"a"), club.member(name+"b"), race.Order{}
			if c.duel {
				order.Opponent = b.who.Player
			}
			r := a.startsRace(order)
			c.a(a, r)
			c.b(b, r)
			c.end(a, b, r)
			r = club.race(r)
			equal(t, "closed", r.Closed, true)
			won := winners(r)
			for i := range won {
				won[i] = strings.TrimPrefix(won[i], name)
			}
			equal(t, "the winner", won, c.wantWinner)
			equal(t, "wins counted", a.stats().Races.Won+b.stats().Races.Won, len(slices.DeleteFunc(won, func(w string) bool { return w == "deleted" })))
		})
	}
	club.t = t
}

func TestTheExportSaysWhoWonADuel(t *testing.T) {
	c := newClub(t).stock(1)
	a, b := c.member("a"), c.member("b")
	duel := a.startsRace(race.Order{Opponent: "b"})
	b.joins(duel).plays(firstRun)
	a.joins(duel).closes(duel)
	result := func(m *member) string {
		type duel struct {
			Result string `json:"duel_result"`
		}
		var file bytes.Buffer
		var export struct {
			Started  []duel `json:"races_started"`
			Received []duel `json:"challenges_received"`
		}
		must(t, errors.Join(c.Games.Export(t.Context(), m.who, &file), json.Unmarshal(file.Bytes(), &export)))
		return append(export.Started, export.Received...)[0].Result
	}
	equal(t, "the starter's", result(a), "lost")
	a.forget()
	equal(t, "the opponent's", result(b), "won")
}

func TestARemovedWinnerLosesTheRaceToTheNext(t *testing.T) {
	c := newClub(t).stock(1)
	r := c.member("host").startsRace(race.Order{ByTime: true})
	cheat := c.member("cheat").joins(r).plays(firstRun)
	second, third := c.member("second").joins(r), c.member("third").joins(r)
	c.pass(time.Minute)
	second.plays(firstRun)
	third.deals().pass(time.Hour)
	equal(t, "the winner", winners(c.race(r)), []string{"cheat"})
	must(t, c.Contests.RemovePlayer(t.Context(), clubID, "cheat"))
	equal(t, "the winner after the removal", winners(c.race(r)), []string{"second"})
	equal(t, "wins", []int{cheat.stats().Races.Won, second.stats().Races.Won}, []int{0, 1})
	wantErr(t, "removing them again", c.Contests.RemovePlayer(t.Context(), clubID, "cheat"), contest.ErrOnNoBoard)
}

func TestGamesLeftInAClosedRaceEnd(t *testing.T) {
	c := newClub(t).stock(1)
	r := c.member("host").startsRace(race.Order{})
	looked, left, playing := c.member("looked").joins(r), c.member("left").joins(r).deals(), c.member("playing").joins(r)
	c.pass(time.Hour)
	must(t, c.Races.SettleDue(t.Context()))
	c.pass(20 * time.Hour)
	playing.deals().tidyAfter(5 * time.Hour)
	for m, want := range map[*member]play.Status{looked: play.Dropped, left: play.Lost, playing: play.Playing} {
		equal(t, m.who.Player, m.opens(m.game.ID).game.Status, want)
	}
	equal(t, "games in the statistics", left.played(), 0)
	c.tidyAfter(oneDay)
	c.tidyAfter(time.Minute)
	equal(t, "open games and jobs", []int{c.count("games WHERE status = 'open'"), c.count("outbox")}, []int{0, 0})
}

func TestARaceThatWasNeverPostedOrHasLostItsBotIsInNobodysWay(t *testing.T) {
	c, ctx := newClub(t).stock(3*mostRacesByPlayer), t.Context()
	m := c.member("a")
	must(t, c.Games.SetMembership(ctx, clubID, true))
	for range mostRacesByPlayer {
		must(t, errOf(c.Races.Start(ctx, m.who, race.Order{Length: oneDay})))
	}
	c.pass(time.Minute)
	var r race.Race
	for range mostRacesByPlayer {
		r = m.startsRace(race.Order{Live: true})
	}
	m.who.Place = "elsewhere"
	wantErr(t, "a fourth", errOf(c.Races.Start(ctx, m.who, race.Order{})), race.ErrOwnRacesOpen)
	wantErr(t, "joining from elsewhere", errOf(c.Races.Join(ctx, m.who, r.Contest.ID)), race.ErrNoRace)
	must(t, c.Games.SetMembership(ctx, clubID, false))
	m.startsRace(race.Order{})
}
