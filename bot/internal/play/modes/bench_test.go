package modes

import (
	"database/sql"
	"testing"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/storage/storagetest"
)

// millionResults stores a million finished games, all in one place, since that
// is what makes its leaderboards longest. 20,000 players share them, but for player 0,
// who has 50,000. Half are of 1,000 dailies, today's with every player on it. The
// rest are of 1,000 numbered deals, of which deal 1001 was won by every player.
const millionResults = `
CREATE TEMP TABLE n AS WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 999999) SELECT i FROM n;
CREATE TEMP TABLE g AS SELECT i + 10 AS id, CAST(IIF(i >= 950000, 0, i % 20000) AS TEXT) AS player, 1100 + i * 7919 % 97 AS score,
	CASE WHEN i < 20000 THEN 1000 WHEN i < 500000 THEN 1 + i / 500 % 999 END AS day,
	CASE WHEN i < 20000 THEN 1000 WHEN i < 500000 THEN 1 + i / 500 % 999 WHEN i < 520000 THEN 1001 ELSE 1001 + i / 500 % 1000 END AS deal
	FROM n;
INSERT INTO players (id, difficulty, unrestricted_deal, unrestricted_undo, two_tap, deal_unasked, text_board, deck, felt,
	touches, streak, best_streak, streak_daily_id, streak_until)
	SELECT i, 1, 0, 0, 0, 0, 0, '', '', 0, 0, 0, 0, 0 FROM n WHERE i < 20000;
INSERT INTO stats SELECT id, 1, 50, 0, 0, 1196, 104, 50, 50, 0, 0, 0, 0, 0 FROM players;
INSERT INTO places (id, removed_at, posting, channel_id, role_id, minute, zone, difficulty, problem, problem_at)
	VALUES ('place', 0, 0, '', '', 0, 'UTC', 1, '', 0);
INSERT INTO deals (id, difficulty, number, cards, line, par, spare) SELECT i + 1, 1, IIF(i >= 1000, i, NULL), ?1, '', 100, 0 FROM n WHERE i < 2000;
INSERT INTO contests (id, place_id, number, deal_id, date, opens_at, closes_at, streak)
	SELECT i + 1, 'place', i + 1, i + 1, 19820 + i, (19820 + i) * 86400000, (19821 + i) * 86400000, 0 FROM n WHERE i < 1000;
INSERT INTO games (id, player_id, place_id, deal_id, contest_id, difficulty, winning, public_in, started_at, status, touch, revision,
	score, moves, runs, hints, posted, relaxed, assisted, played_for, played_at, posted_at, hinted_tables, plans_shown, plan_rest, opening, kind, log)
	SELECT id, player, 'place', deal, day, 1, 1, '', 0, 'won', id, 110, score, 1300 - score, 8, 0, 0, 0, 0, 0, 0, 0,
	'', '', '', 0, IIF(day IS NULL, 'free', 'daily'), printf('%.*c', 330, 'x') FROM g;
INSERT INTO games (id, player_id, place_id, deal_id, contest_id, difficulty, winning, public_in, started_at, status, touch, revision,
	score, moves, runs, hints, posted, relaxed, assisted, played_for, played_at, posted_at, hinted_tables, plans_shown, plan_rest, opening, kind, log)
	VALUES (1, '0', 'place', 1001, NULL, 1, 1, '', 0, 'dropped', 0, 0, 500, 0, 0, 0, 0, 0, 0, 0, 0, 0, '', '', '', 0, 'free', '');
INSERT INTO results (id, game_id, player_id, deal_id, difficulty, won, score, moves, played_for, fair, counted, ended_at)
	SELECT id, id, player, deal, 1, 1, score, 1300 - score, 0, 1, 1, 0 FROM g;
INSERT INTO entries (contest_id, player_id, game_id, merit, listed, frozen, won, score, moves, runs, hints, played_for, points)
	SELECT day, player, id, score, 1, 0, 1, score, 1300 - score, 8, 0, 0, 90 FROM g WHERE day IS NOT NULL;
INSERT INTO puzzle_entries SELECT day, player, id, 1, 1 + id % 6, 30 - id % 6 * 5, 0 FROM g WHERE day IS NOT NULL;
INSERT INTO games (player_id, place_id, deal_id, contest_id, difficulty, winning, public_in, started_at, status, touch, revision,
	score, moves, runs, hints, posted, relaxed, assisted, played_for, played_at, posted_at, hinted_tables, plans_shown, plan_rest, opening, kind, log)
	SELECT '0', 'place', deal_id, id, 1, 1, '', 0, 'won', 0, 110, 1196, 104, 8, 0, 0, 0, 0, 0, closes_at, 0, '', '', '', 0, 'daily', '' FROM contests;
INSERT INTO bests (place_id, deal_id, player_id, merit, moves, played_for)
	SELECT 'place', deal, player, MAX(score), 100, 0 FROM g WHERE day IS NULL GROUP BY deal, player;
INSERT INTO totals SELECT 'place', period, player_id, SUM(score), COUNT(*), COUNT(*)
	FROM entries, (SELECT 'all' AS period UNION SELECT '2027-01' UNION SELECT '2026-W53' UNION SELECT '2026-W52' UNION SELECT '2026-12')
	GROUP BY period, player_id;
INSERT INTO totals SELECT 'place', strftime(IIF(i % 8 = 0, '%Y-%m', '%G-W%V'), (19820 + i / 500 * 7) * 86400, 'unixepoch'), i % 500, 1 + i % 700, 1, 1
	FROM n WHERE i < 500 * 138 ON CONFLICT DO NOTHING;
INSERT INTO names SELECT 'place', id, 'Player ' || id FROM players;`

func BenchmarkAMillionResults(b *testing.B) {
	path := storagetest.SQLite(b)
	s, ctx := clubOn(b, path, newYear), b.Context()
	db, err := sql.Open("sqlite", path+"?_pragma=synchronous(0)&_pragma=cache_size(-1000000)")
	must(b, err)
	_, err = db.Exec(millionResults, dealOne().String())
	must(b, err)
	must(b, db.Close())

	who := play.Actor{Player: "0", Place: "place"}
	// A page is read from the nearer end, so the middle one is the slowest.
	for _, period := range []calendar.Period{
		calendar.Today, calendar.DayNumber(1000), calendar.ThisWeek, calendar.LastWeek, calendar.ThisMonth, calendar.LastMonth, calendar.AllTime,
	} {
		b.Run("middle page of "+string(period), func(b *testing.B) {
			for b.Loop() {
				board, err := s.Dailies.Leaderboard(ctx, who, period, 1000)
				if err != nil || board.Entries.Players+board.Totals.Players != 20000 {
					b.Fatal(board, err)
				}
			}
		})
	}
	b.Run("middle page of the puzzle", func(b *testing.B) {
		for b.Loop() {
			if board, err := s.Dailies.PuzzleLeaderboard(ctx, who, 1000, 1000); err != nil || board.Solvers.Players != 20000 {
				b.Fatal(board, err)
			}
		}
	})
	b.Run("calendar", func(b *testing.B) {
		for b.Loop() {
			if month, err := s.Dailies.Calendar(ctx, who, calendar.DateOf(newYear)-1); err != nil || month.Wins() != 31 {
				b.Fatal(month, err)
			}
		}
	})
	b.Run("recent games", func(b *testing.B) {
		for b.Loop() {
			if games, err := s.Games.RecentGames(ctx, who); err != nil || len(games) == 0 {
				b.Fatal(games, err)
			}
		}
	})
	b.Run("hall of fame", func(b *testing.B) {
		for b.Loop() {
			if hall, err := s.Dailies.HallOfFame(ctx, who, 0); err != nil || hall.Pages < 15 {
				b.Fatal(hall, err)
			}
		}
	})
	b.Run("statistics", func(b *testing.B) {
		for b.Loop() {
			if stats, err := s.Stats(ctx, who.Player); err != nil || len(stats.Levels[0].Recent) != 30 {
				b.Fatal(stats, err)
			}
		}
	})
	b.Run("star", func(b *testing.B) {
		for b.Loop() {
			if star, err := s.Games.Star(ctx, who, 1); err != nil || star.Scores.Players != 20000 {
				b.Fatal(star, err)
			}
		}
	})
}
