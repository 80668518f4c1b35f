package play

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"
)

func shown(player string) string {
	if IsDeleted(player) {
		return "deleted"
	}
	return player
}

// winners returns whom a race's message crowns.
func winners(r Race) (players []string) {
	for _, row := range r.Standings.Rows {
		if r.Decided && row.Place == 1 {
			players = append(players, shown(row.Row.Player))
		}
	}
	return players
}

func (m *member) closes(race Race) {
	m.t.Helper()
	_, err := m.CloseRace(m.t.Context(), m.who, race.Contest)
	must(m.t, err)
}

func TestWhoWinsARaceThatEnds(t *testing.T) {
	oneCard := func(m *member, r Race) { m.joins(r).plays(m.line()[:1]) }
	goal := func(m *member, r Race) { m.joins(r).plays(m.firstRun()) }
	joined := func(m *member, r Race) { m.joins(r) }
	gaveUp := func(m *member, r Race) {
		m.joins(r).plays(m.line()[:1])
		m.sees(m.GiveUp(m.t.Context(), m.who, m.game.Ref))
	}
	away := func(*member, Race) {}
	closed := func(a, _ *member, r Race) { a.closes(r) }
	timeUp := func(a, _ *member, _ Race) { a.pass(usualDuel) }
	for name, c := range map[string]struct {
		duel       bool
		a, b       func(*member, Race) // a starts it
		end        func(a, b *member, r Race)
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
		"its loser deletes their data":         {true, oneCard, goal, func(a, _ *member, _ Race) { a.forget() }, []string{"b"}},
		"deleted without joining":              {true, away, goal, func(a, _ *member, _ Race) { a.forget() }, []string{"b"}},
		"closed after the other gave up ahead": {true, joined, gaveUp, closed, []string{"b"}},
		"its winner deletes their data":        {true, away, goal, func(a, b *member, r Race) { b.forget(); timeUp(a, b, r) }, []string{"deleted"}},
		"its only rival is removed": {false, oneCard, joined, func(a, b *member, r Race) {
			timeUp(a, b, r)
			a.race(r)
			must(a.t, a.RemovePlayer(a.t.Context(), clubID, "b"))
		}, nil},
		"its opponent deletes theirs": {true, goal, away, func(_, b *member, _ Race) { b.forget() }, nil},
	} {
		t.Run(name, func(t *testing.T) {
			club := newClub(t).stock(1)
			a, b, order := club.member("a"), club.member("b"), RaceOrder{}
			if c.duel {
				order.Opponent = "b"
			}
			race := a.startsRace(order)
			c.a(a, race)
			c.b(b, race)
			c.end(a, b, race)
			equal(t, "closed", club.race(race).Closed, true)
			equal(t, "the winner", winners(club.race(race)), c.wantWinner)
			equal(t, "wins counted", a.stats().Races.Won+b.stats().Races.Won, len(slices.DeleteFunc(c.wantWinner, func(w string) bool { return w == "deleted" })))
		})
	}
}

func TestTheExportSaysWhoWonADuel(t *testing.T) {
	c := newClub(t).stock(1)
	a, b := c.member("a"), c.member("b")
	duel := a.startsRace(RaceOrder{Opponent: "b"})
	b.joins(duel).plays(c.firstRun())
	a.joins(duel).closes(duel)
	result := func(m *member) string {
		type race struct {
			Result string `json:"duel_result"`
		}
		var file bytes.Buffer
		var export struct {
			Started  []race `json:"races_started"`
			Received []race `json:"challenges_received"`
		}
		must(t, errors.Join(c.ExportTo(t.Context(), m.who, &file), json.Unmarshal(file.Bytes(), &export)))
		return append(export.Started, export.Received...)[0].Result
	}
	equal(t, "the starter's", result(a), "lost")
	a.forget()
	equal(t, "the opponent's", result(b), "won")
}

func TestARemovedWinnerLosesTheRaceToTheNext(t *testing.T) {
	c := newClub(t).stock(1)
	race := c.member("host").startsRace(RaceOrder{})
	cheat := c.member("cheat").joins(race).plays(c.firstRun())
	second, third := c.member("second").joins(race), c.member("third").joins(race)
	c.pass(time.Minute)
	second.plays(c.firstRun())
	third.deals().pass(time.Hour)
	equal(t, "the winner", winners(c.race(race)), []string{"cheat"})
	must(t, c.RemovePlayer(t.Context(), clubID, "cheat"))
	equal(t, "the winner after the removal", winners(c.race(race)), []string{"second"})
	equal(t, "wins", []int{cheat.stats().Races.Won, second.stats().Races.Won}, []int{0, 1})
	wantErr(t, "removing them again", c.RemovePlayer(t.Context(), clubID, "cheat"), ErrOnNoBoard)
}

func TestGamesLeftInAClosedRaceEnd(t *testing.T) {
	c := newClub(t).stock(1)
	race := c.member("host").startsRace(RaceOrder{})
	looked, left, playing := c.member("looked").joins(race), c.member("left").joins(race).deals(), c.member("playing").joins(race)
	c.pass(time.Hour)
	must(t, c.SettleRaces(t.Context()))
	c.pass(20 * time.Hour)
	playing.deals().tidyAfter(5 * time.Hour)
	for m, want := range map[*member]Status{looked: Dropped, left: Lost, playing: Playing} {
		equal(t, m.who.Player, m.sees(c.Game(t.Context(), m.who, m.game.ID)).game.Status, want)
	}
	equal(t, "games in the statistics", left.stats().Levels[0].Played(), 0)
	c.tidyAfter(oneDay)
	equal(t, "open games", c.count("games WHERE status = 'open'"), 0)
}

func TestARaceThatWasNeverPostedOrHasLostItsBotHoldsNoPlace(t *testing.T) {
	c := newClub(t).stock(3 * mostRacesByPlayer)
	m := c.member("a")
	must(t, c.SetMembership(t.Context(), clubID, true))
	for range mostRacesByPlayer {
		_, err := c.StartRace(t.Context(), m.who, RaceOrder{Length: oneDay})
		must(t, err)
	}
	c.pass(postingTime)
	var race Race
	for range mostRacesByPlayer {
		race = m.startsRace(RaceOrder{Live: true})
	}
	m.who.Server = "elsewhere"
	_, err := c.StartRace(t.Context(), m.who, RaceOrder{})
	wantErr(t, "a fourth", err, ErrOwnRacesOpen)
	_, err = c.JoinRace(t.Context(), m.who, race.Contest)
	wantErr(t, "joining from elsewhere", err, ErrNoRace)
	must(t, c.SetMembership(t.Context(), clubID, false))
	m.startsRace(RaceOrder{})
}
