package play

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"spiderbot/engine"
	"spiderbot/storage"
)

// Every release must pass this as it stands. If a migration makes it fail, the
// migration has lost something.
func TestADatabaseOfFormat1OpensWhole(t *testing.T) {
	path := databaseFrom(t, "format-1.sql")
	s, ctx, now := serviceOn(t, path), t.Context(), time.Date(2027, 1, 2, 13, 0, 0, 0, time.UTC)
	s.now = func() time.Time { return now }
	const server, channel, role = "1258291200012582912", "1258291200016777216", "1258291200020971520"
	one, two := Actor{Player: "1258291200033554432", Server: server}, Actor{Player: "1258291200041943040", Server: server}
	direct, forgotten := Actor{Player: "1258291200050331648"}, Actor{Player: "1258291200058720256", Server: server}
	is := func(what, got, want string) {
		t.Helper()
		if got != want {
			t.Errorf("%s:\n got %s\nwant %s", what, got, want)
		}
	}

	var games []string
	for _, who := range []Actor{one, two, direct} {
		data, err := s.Export(ctx, who)
		must(t, err)
		var all storage.Dossier
		must(t, json.Unmarshal(data, &all))
		for _, row := range all.Games {
			g, err := s.Game(ctx, who, row.ID)
			must(t, err)
			is("a game's replay", fmt.Sprint(len(g.View.Runs), g.View.Won()), fmt.Sprint(g.Runs, g.Status == Won))
			games = append(games, fmt.Sprint(g.ID, ":", g.Status, ":", g.Score))
		}
		games = append(games, fmt.Sprint("results:", len(all.Results)))
	}
	is("games", fmt.Sprint(games), "[1:won:1214 4:lost:500 5:won:1212 6:won:1214 8:open:500 13:dropped:500 14:open:579 results:4 "+
		"2:won:1216 7:won:1216 9:open:500 11:won:1211 15:open:500 results:3 3:open:500 12:open:500 results:0]")

	game, err := s.Current(ctx, one)
	must(t, err)
	is("the open game", fmt.Sprint(game.Ref, game.Number, game.Winning, game.Relaxed, game.PublicIn == channel), "{14 22} 12 true true true")
	is("settings", fmt.Sprint(game.Settings == Settings{UnrestrictedUndo: true, TwoTap: true, Table: "dark"}), "true")
	_, err = s.Play(ctx, one, game.Ref, engine.Action{Kind: engine.Undo})
	must(t, err)

	stats, err := s.Stats(ctx, one.Player)
	must(t, err)
	l := stats.Levels[0]
	is("statistics", fmt.Sprint(l.Won, l.Lost, l.HighScore, l.FewestMoves, l.Streak, l.LongestWinning, l.LongestLosing, len(l.Recent), stats.Streak),
		"3 1 1214 86 2 2 1 4 2")
	star, err := s.Star(ctx, one, 5)
	must(t, err)
	is("the star", fmt.Sprint(star.Game.Par, star.Won, star.Scores.Own.Place, star.Scores.Own.Row.Score), "84 2 2 1212")

	lesson, err := s.Lesson(ctx, two, 1, MaxLog)
	must(t, err)
	game, err = s.Start(ctx, two, Order{Source: Replay, From: 11})
	must(t, err)
	is("a solution, its mark and the next id", fmt.Sprint(lesson.View.Won(), game.Assisted, game.ID), "true true 16")

	board, err := s.Leaderboard(ctx, one, Yesterday, 0)
	must(t, err)
	own := board.Day.Own
	is("yesterday", fmt.Sprint(board.Day.Players, own.Place, own.Row.Score, own.Row.Hints, own.Row.PlayedFor), "3 2 1214 1 1m35s")
	for _, period := range []Period{ThisWeek, ThisMonth, AllTime} {
		board, err = s.Leaderboard(ctx, one, period, 0)
		must(t, err)
		is(string(period), fmt.Sprint(board.Totals.Players, board.Totals.Own.Row.Points, board.Totals.Own.Row.Days), "3 119 2")
	}
	var ranked []bool
	for _, who := range []Actor{one, two, direct, forgotten} {
		game, err := s.Daily(ctx, who)
		must(t, err)
		ranked = append(ranked, game.Ranked)
	}
	is("whose daily ranks", fmt.Sprint(ranked), "[true false true false]")

	status, err := s.DailyStatus(ctx, server)
	must(t, err)
	is("the daily", fmt.Sprintf("%d %s %t %t", status.Minute, status.Zone, status.Role == role, status.Posted), "570 Europe/Berlin true true")
	servers, err := s.Servers(ctx)
	must(t, err)
	is("servers that have not removed the bot", fmt.Sprint(servers), "["+server+"]")
	now = status.Closes
	post, due, err := s.ClaimPost(ctx, server)
	must(t, err)
	is("the next post", fmt.Sprint(due, post.Daily, post.Channel == channel, post.Par, post.Final.Players), "true 3 true 84 1")
}

// The same holds for this one.
func TestADatabaseOfFormat2OpensWhole(t *testing.T) {
	path := databaseFrom(t, "format-2.sql")
	c, ctx := &club{Service: serviceOn(t, path), t: t}, t.Context()
	c.now = func() time.Time { return time.Date(2027, 1, 4, 12, 30, 0, 0, time.UTC) }
	const server, channel = "1258291200012582912", "1258291200016777216"
	one, two := Actor{Player: "1258291200033554432", Server: server, Channel: channel}, Actor{Player: "1258291200041943040", Server: server}

	hall, err := c.HallOfFame(ctx, one, 0)
	must(t, err)
	c.is("the champion", "«one»", hall.Names.Known[hall.Seasons[0].Podium[0].Row.Player])
	duel, err := c.Race(ctx, one, 3, 0)
	must(t, err)
	c.is("the duel", "true {1 0 0}", duel.Closed, duel.Rivalry)
	racing, err := c.JoinRace(ctx, two, 4)
	must(t, err)
	c.is("the open race", "{9 1} true 3", racing.Ref, racing.Ranked, racing.HintsLeft)
	table, fresh, err := c.Together(ctx, one, TableOrder{})
	must(t, err)
	c.is("the shared table", "false {8 2} true true", fresh, table.Ref, table.Table.Turns, table.Table.LastPlayer == two.Player)
	stats, err := c.Stats(ctx, one.Player)
	must(t, err)
	c.is("races and puzzles", "1 1", stats.Races.Won, stats.Puzzles.Solved)
	status, err := c.DailyStatus(ctx, server)
	must(t, err)
	c.is("the daily", "4 5 true true", status.Daily, status.Terms.Hints, status.Announce, status.Posted)
}

// databaseFrom loads a fixture into a new database file and returns its path.
func databaseFrom(t *testing.T, fixture string) string {
	t.Helper()
	dump, err := os.ReadFile(filepath.Join("../../storage/testdata", fixture))
	must(t, err)
	path := filepath.Join(t.TempDir(), "spider.db")
	db, err := sql.Open("sqlite", path)
	must(t, err)
	_, err = db.Exec(string(dump))
	must(t, errors.Join(err, db.Close()))
	return path
}
