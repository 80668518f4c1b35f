package modes

import (
	"bytes"
	"encoding/json"
	"errors"
	"path/filepath"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/bot/internal/play/shared"
	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// The ids in the fixtures.
const (
	oldPlace, oldChannel, oldRole = "1258291200012582912", "1258291200016777216", "1258291200020971520"
	oldOne, oldTwo                = "1258291200033554432", "1258291200041943040"
	oldAlone, oldForgotten        = "1258291200050331648", "1258291200058720256"
)

// clubFrom opens a database that a release wrote.
func clubFrom(t *testing.T, fixture string, now time.Time, more ...string) *club {
	t.Helper()
	t.Parallel()
	path := filepath.Join(t.TempDir(), "spider.db")
	storagetest.Restore(t, path, filepath.Join("../../../../storage/testdata", fixture), more...)
	return clubOn(t, path, now)
}

func (c *club) oldMember(id, place string) *member {
	return &member{club: c, who: play.Actor{Player: id, Place: place, Channel: oldChannel}}
}

// Every release must pass this. If a migration makes it fail, the migration has lost something.
func TestADatabaseOfFormat1OpensWhole(t *testing.T) {
	c, ctx := clubFrom(t, "format-1.sql", time.Date(2027, 1, 2, 13, 0, 0, 0, time.UTC)), t.Context()
	one, two, alone := c.oldMember(oldOne, oldPlace), c.oldMember(oldTwo, oldPlace), c.oldMember(oldAlone, "")

	type game struct {
		ID     int64
		Status play.Status
		Score  int
	}
	const won, lost, open, dropped = play.Won, play.Lost, play.Playing, play.Dropped
	for m, want := range map[*member]struct {
		games   []game
		results int
	}{
		one:   {[]game{{1, won, 1214}, {4, lost, 500}, {5, won, 1212}, {6, won, 1214}, {8, open, 500}, {13, dropped, 500}, {14, open, 579}}, 4},
		two:   {[]game{{2, won, 1216}, {7, won, 1216}, {9, open, 500}, {11, won, 1211}, {15, open, 500}}, 3},
		alone: {[]game{{3, open, 500}, {12, open, 500}}, 0},
	} {
		var file bytes.Buffer
		var export struct {
			Games   []game
			Results []struct{}
		}
		must(t, errors.Join(c.Games.Export(ctx, m.who, &file), json.Unmarshal(file.Bytes(), &export)))
		equal(t, "games", export.Games, want.games)
		equal(t, "results", len(export.Results), want.results)
		for _, row := range want.games {
			g := m.opens(row.ID).game
			equal(t, "a game", game{g.ID, g.Status, g.Score}, row)
			equal(t, "the runs of its replay", len(g.View.Runs), g.Runs)
			equal(t, "its replay is won", g.View.Won(), g.Status == won)
		}
	}

	g := one.sees(c.Games.Current(ctx, one.who)).game
	equal(t, "the open game's id, actions and number", []int{int(g.ID), g.Revision, g.Number}, []int{14, 22, 12})
	equal(t, "it is a Winning Deal, and relaxed", []bool{g.Winning, g.Relaxed}, []bool{true, true})
	equal(t, "its channel", g.PublicIn, oldChannel)
	equal(t, "settings", g.Settings, play.Settings{UnrestrictedUndo: true, TwoTap: true, Felt: "dark"})
	must(t, one.taps(undo))

	stats := one.stats()
	equal(t, "statistics", stats.Levels[0].Totals, storage.Stats{
		Player: oldOne, Difficulty: engine.Beginner, Won: 3, Lost: 1, HighScore: 1214, FewestMoves: 86, Streak: 2, LongestWinning: 2, LongestLosing: 1,
		BestTime: 95 * time.Second, ScoreSum: 4140, ScoredGames: 4, HintlessWins: 2,
	})
	equal(t, "recent results and the daily streak", []int{len(stats.Levels[0].Recent), stats.Streak.Days}, []int{4, 2})
	star := one.star(5)
	equal(t, "the star's par, winners, rank and score", []int{star.Game.Par, star.Won, star.Scores.Own.Rank, star.Scores.Own.Row.Score}, []int{84, 2, 2, 1212})

	lesson, err := c.Games.Lesson(ctx, two.who, 1, play.MaxLog)
	must(t, err)
	g = two.starts(play.Order{Source: play.Replay, From: 11}).game
	equal(t, "a solution wins, and has left its mark", []bool{lesson.View.Won(), g.Assisted}, []bool{true, true})
	equal(t, "the next id", g.ID, 16)

	board, err := c.Dailies.Leaderboard(ctx, one.who, calendar.Yesterday, 0)
	must(t, err)
	own := board.Entries.Own
	equal(t, "yesterday's players, rank, score and hints", []int{board.Entries.Players, own.Rank, own.Row.Score, own.Row.Hints}, []int{3, 2, 1214, 1})
	equal(t, "yesterday's time", own.Row.PlayedFor, 95*time.Second)
	for _, period := range []calendar.Period{calendar.ThisWeek, calendar.ThisMonth, calendar.AllTime} {
		board, err = c.Dailies.Leaderboard(ctx, one.who, period, 0)
		must(t, err)
		total := board.Totals.Own.Row
		equal(t, "players, points and days of "+string(period), []int{board.Totals.Players, int(total.Points), total.Days}, []int{3, 119, 2})
	}
	for m, ranked := range map[*member]bool{one: true, two: false, alone: true, c.oldMember(oldForgotten, oldPlace): false} {
		equal(t, "the daily of "+m.who.Player+" ranks", m.daily().game.Ranked, ranked)
	}

	status, err := c.Dailies.Status(ctx, oldPlace)
	must(t, err)
	equal(t, "the posting time", status.Place.Minute, 570)
	equal(t, "the zone and the role", []string{status.Place.Zone, status.Place.Role}, []string{"Europe/Berlin", oldRole})
	equal(t, "posted", status.Posted(), true)
	places, err := c.Games.MemberPlaces(ctx)
	must(t, err)
	equal(t, "places that have not removed the bot", places, []string{oldPlace})
	c.clock = status.Today.ClosesAt
	post, _ := c.post()
	equal(t, "the next post's channel", post.Record.Channel, oldChannel)
	equal(t, "its number, par and yesterday's players", []int{post.Day.Number, post.Deal.Par, post.Final.Players}, []int{3, 75, 1})
	equal(t, "its hints", one.daily().game.HintsLeft, contest.UsualHints)
}

// The same holds for this one.
func TestADatabaseOfFormat2OpensWhole(t *testing.T) {
	c, ctx := clubFrom(t, "format-2.sql", time.Date(2027, 1, 4, 12, 30, 0, 0, time.UTC)), t.Context()
	one, two := c.oldMember(oldOne, oldPlace), c.oldMember(oldTwo, oldPlace)

	hall, err := c.Dailies.HallOfFame(ctx, one.who, 0)
	must(t, err)
	equal(t, "the champion", hall.Names.Known[hall.Seasons[0].Podium[0].Row.Player], "«one»")
	duel, err := c.Races.Race(ctx, one.who, 3, 0)
	must(t, err)
	equal(t, "the duel is closed", duel.Closed, true)
	equal(t, "its record", duel.Rivalry, storage.Rivalry{Won: 1})
	g := two.sees(c.Races.Join(ctx, two.who, 4)).game
	equal(t, "the open race's game, actions and hints", []int{int(g.ID), g.Revision, g.HintsLeft}, []int{9, 1, 3})
	equal(t, "it ranks", g.Ranked, true)
	g = one.sees(c.Shared.Show(ctx, one.who, shared.Order{})).game
	equal(t, "the shared game and its actions", []int{int(g.ID), g.Revision}, []int{8, 2})
	equal(t, "it has turns", shared.Of(g).Record.Turns, true)
	equal(t, "its last player", shared.Of(g).Record.LastPlayer, oldTwo)
	stats := one.stats()
	equal(t, "races won and puzzles solved", []int{stats.Races.Won, stats.Puzzles.Solved}, []int{1, 1})
	month := one.month(0)
	equal(t, "the calendar", drawn(month, 5), "W--o.")
	equal(t, "its puzzles, and the stored wins", []int{month.Puzzles(), c.count("trophies WHERE month = '2027-01' AND wins = 1")}, []int{1, 1})
	old := one.dayPuzzle()
	equal(t, "the day's puzzle is solved, and limited", []bool{old.Solved, old.Limited}, []bool{true, false})
	status, err := c.Dailies.Status(ctx, oldPlace)
	must(t, err)
	equal(t, "the daily and its hints", []int{status.Today.Number, status.Today.Terms.Hints}, []int{4, 5})
	equal(t, "it announces, and is posted", []bool{status.Place.Announce, status.Posted()}, []bool{true, true})
}

// pastWins adds a server of format 2 in which a player won the first 9 dailies of August 2026,
// 10 of September, 20 of October and all of November. Their other wins there were assisted.
const pastWins = `
CREATE TEMP TABLE past AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 121)
	SELECT 100 + i AS id, 20666 + i AS date, i BETWEEN 9 AND 30 OR i BETWEEN 41 AND 60 OR i BETWEEN 81 AND 91 AS assisted FROM n;
INSERT INTO servers (id, removed_at, posting, channel_id, role_id, minute, zone, difficulty, due_at, failures, problem, problem_at)
	VALUES ('past', 0, 0, '', '', 0, 'UTC', 1, 0, 0, '', 0);
INSERT INTO deals SELECT id, 1, NULL, '', 'deal', 0, 0 FROM past;
INSERT INTO days (id, server_id, number, deal_id, date, opens_at, closes_at, streak, channel_id, message_id, edit_at, settled)
	SELECT id, 'past', id, id, date, date * 86400000, (date + 1) * 86400000, 0, '', '', 0, 1 FROM past;
INSERT INTO games (player_id, server_id, deal_id, day_id, difficulty, winning, public_in, started_at, status, touch,
	revision, score, moves, runs, hints, hinted, relaxed, assisted, played_for, played_at, shared_at, log)
	SELECT '` + oldOne + `', 'past', id, id, 1, 1, '', 0, 'won', 0, 1, 0, 0, 8, 0, 0, 0, assisted, 0, 0, 0, '' FROM past;`

func TestTrophiesAreWorkedOutForTheMonthsOfAnOlderDatabase(t *testing.T) {
	one := clubFrom(t, "format-2.sql", newYear, pastWins).oldMember(oldOne, "past")
	equal(t, "trophies", one.stats().Trophies, []storage.Trophy{
		{Player: oldOne, Month: "2026-11", Wins: 30, Medal: storage.Gold}, {Player: oldOne, Month: "2026-10", Wins: 20, Medal: storage.Silver},
		{Player: oldOne, Month: "2026-09", Wins: 10, Medal: storage.Bronze},
	})
	equal(t, "August", drawn(one.month(20666), 11), "WWWWWWWWWtt")
}
