package storage_test

import (
	"cmp"
	"database/sql"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"spiderbot/storage"
	"spiderbot/storage/internal/sqlite"
	"spiderbot/storage/internal/txn"
	"spiderbot/storage/migrations"
	"spiderbot/storage/storagetest"
)

// The files in testdata are dumps of each released format. For a new one, run
// "go test ./bot/internal/chat -run EveryTable -fixture FILE", move FILE to PostgreSQL
// with "spiderbot copy", and dump both as plain SQL ("pg_dump --inserts --no-owner").

// The ids in the fixtures of format 2.
const (
	server    = "1258291200012582912"
	channel   = "1258291200016777216"
	playerOne = "1258291200033554432"
	playerTwo = "1258291200041943040"
)

// inProgress gives a fixture of format 2 a message of every kind that is still to be sent.
const inProgress = `
	UPDATE servers SET due_at = 1000, failures = 3, crown_at = 6000;
	UPDATE posts SET version = version + 1, held_until = 2000 WHERE day_id = 1;
	UPDATE days SET edit_at = 3000 WHERE id IN (2, 3, 4);
	UPDATE races SET live = 0 WHERE day_id = 3;
	UPDATE notices SET due_at = 5000;
	UPDATE players SET remind_at = 7000 WHERE remind = 1;
	UPDATE shared_tables SET edit_at = 8000;`

func at(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }

func sqliteFixtures() (names []string) {
	for format := 1; format <= migrations.Latest; format++ {
		names = append(names, fmt.Sprintf("testdata/format-%d.sql", format))
	}
	return names
}

// restoreDump makes a SQLite database from a dump and any further statements.
func restoreDump(t *testing.T, name, more string) (path string) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "spider.db")
	storagetest.Restore(t, path, name, more)
	return path
}

// restorePostgres is restoreDump for PostgreSQL.
func restorePostgres(t *testing.T, name, more string) (url string) {
	t.Helper()
	url = storagetest.Postgres(t)
	storagetest.Restore(t, url, name, more)
	return url
}

// row is a row's values by column. NULL is "NULL".
type row map[string]string

// contents returns the rows of each table that both databases have.
func contents(t *testing.T, tx *txn.Tx, onPostgres bool) map[string][]row {
	t.Helper()
	listing := `SELECT name FROM sqlite_schema WHERE type = 'table'`
	if onPostgres {
		listing = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	tables, err := tx.Words(listing)
	must(t, err)
	all := map[string][]row{}
	for _, table := range tables {
		if slices.Contains([]string{"goose_db_version", "sqlite_sequence", "receipts", "election", "home"}, table) {
			continue
		}
		all[table] = nil
		must(t, tx.Rows(`SELECT * FROM `+table, nil, func(rows *sql.Rows) error {
			columns, err := rows.Columns()
			must(t, err)
			values, into := make([]sql.NullString, len(columns)), make([]any, len(columns))
			for i := range values {
				into[i] = &values[i]
			}
			must(t, rows.Scan(into...))
			r := row{}
			for i, name := range columns {
				if r[name] = values[i].String; !values[i].Valid {
					r[name] = "NULL"
				}
			}
			all[table] = append(all[table], r)
			return nil
		}))
		slices.SortFunc(all[table], func(a, b row) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
	}
	return all
}

func contentsOfFile(t *testing.T, path string) (all map[string][]row) {
	t.Helper()
	must(t, sqlite.Peek(t.Context(), path, func(tx *txn.Tx) error { all = contents(t, tx, false); return nil }))
	return all
}

func jobs(t *testing.T, s *storage.Store) (list []storage.Job) {
	t.Helper()
	must(t, s.Read(t.Context(), func(tx *storage.Tx) (err error) { list, err = tx.Jobs(); return err }))
	return list
}

// inFormat3 gives the name that format 3 has for a table, a column or a table's column.
// It is empty for a column whose meaning went elsewhere, which other tests follow.
var inFormat3 = map[string]string{
	"days": "contests", "servers": "places", "notices": "announcements", "requests": "once_keys", "shared_tables": "shared_games",
	"memberships": "places", "memberships.server_id": "id",
	"server_id": "place_id", "day_id": "contest_id", "table_style": "felt", "shared": "posted", "shared_at": "posted_at",
	"streak_day_id": "streak_daily_id", "streak_latest_day_id": "streak_latest_daily_id",
	"edit_at": "", "due_at": "", "failures": "", "crown_at": "", "remind_at": "", "version": "", "posts.shown": "", "held_until": "",
	"days.channel_id": "", "days.message_id": "", "shared_tables.server_id": "", "shared_tables.channel_id": "",
	"bot_left": "", "reset_at_touch": "", "hinted": "",
}

// asFormat3 returns what must be left of an older row, and in which table.
func asFormat3(table string, old row) (string, row) {
	want := row{}
	for column, value := range old {
		name, changed := inFormat3[table+"."+column]
		if !changed {
			name, changed = inFormat3[column]
		}
		if !changed || table == "totals" && column == "days" {
			name = column
		}
		if name != "" {
			want[name] = value
		}
	}
	if strings.HasPrefix(old["player_id"], "table:") {
		want["player_id"], want["place_id"], want["kind"] = "NULL", server, "shared"
	}
	return cmp.Or(inFormat3[table], table), want
}

func holds(got, want row) bool {
	for column, value := range want {
		if got[column] != value {
			return false
		}
	}
	return true
}

// This also fails if a released migration is edited.
func TestEveryRowOfEachFormatArrivesWhole(t *testing.T) {
	const schema = `SELECT sql FROM sqlite_schema WHERE sql IS NOT NULL ORDER BY name`
	fresh := column(t, openAt(t, newFile(t)), schema)
	for i, fixture := range sqliteFixtures() {
		t.Run(fixture, func(t *testing.T) {
			// A day of format 1 that is open by the clock changes its rules, which is tested below.
			path := restoreDump(t, fixture, []string{`UPDATE days SET closes_at = closes_at / 2;`, "", ""}[i])
			before, s := contentsOfFile(t, path), openAt(t, path)
			after := contentsOfFile(t, path)
			for table, rows := range before {
				if i+1 == migrations.Latest {
					equal(t, table, after[table], rows)
					continue
				}
				kept := 0
				for _, old := range rows {
					if strings.HasPrefix(old["id"], "table:") {
						continue // A shared game's made-up player.
					}
					name, want := asFormat3(table, old)
					if kept++; !slices.ContainsFunc(after[name], func(got row) bool { return holds(got, want) }) {
						t.Errorf("%s lacks %v, and has %v", name, want, after[name])
					}
				}
				equal(t, "the rows of "+table, len(after[cmp.Or(inFormat3[table], table)]), kept)
			}
			equal(t, "the schema", column(t, s, schema), fresh)
			wantColumn(t, s, `SELECT * FROM pragma_integrity_check`, "ok")
			wantColumn(t, s, `SELECT "table" FROM pragma_foreign_key_check`)
		})
	}
}

// The two fixtures of a format hold the same play, so each is the other's check.
func TestPostgresFixturesArriveAsSQLitesDo(t *testing.T) {
	t.Parallel()
	for format := 2; format <= migrations.Latest; format++ {
		more := map[int]string{2: inProgress + oddities}[format]
		onServer := openAt(t, restorePostgres(t, fmt.Sprintf("testdata/postgres-%d.sql", format), more))
		path := restoreDump(t, fmt.Sprintf("testdata/format-%d.sql", format), more)
		inFile := openAt(t, path)
		want := contentsOfFile(t, path)
		must(t, onServer.Read(t.Context(), func(tx *storage.Tx) error {
			for table, rows := range contents(t, tx.SQL(), true) {
				equal(t, fmt.Sprint(table, " from format ", format), rows, want[table])
			}
			return nil
		}))
		equal(t, "the next deal's id", addDeal(t, onServer), addDeal(t, inFile))
	}
}

func job(kind storage.JobKind, place string, item int64, target string, due int64) storage.Job {
	return storage.Job{JobKey: storage.JobKey{Kind: kind, Place: place, Item: item, Target: target}, DueAt: at(due)}
}

func TestWhatWasDueBecomesAJob(t *testing.T) {
	failing := job("daily-post", server, 0, "", 1000)
	failing.HeldUntil, failing.Failures = at(1000), 3
	equal(t, "from format 2", jobs(t, populated(t, inProgress)), []storage.Job{
		job("announcement", server, 1, "", 5000),
		job("daily-edit", server, 1, channel, 2000),
		job("daily-edit", server, 2, channel, 1),
		failing,
		job("race-edit", server, 4, channel, 1),
		job("race-refresh", server, 3, channel, 1),
		job("reminder", "", 0, playerOne, 7000),
		job("roles", server, 0, "", 6000),
		job("shared-edit", server, 8, "", 8000),
	})
	equal(t, "from format 1", jobs(t, openAt(t, restoreDump(t, "testdata/format-1.sql", ""))), []storage.Job{
		job("daily-edit", server, 1, channel, 1),
		job("daily-edit", server, 2, channel, 1),
		job("daily-post", server, 0, "", 1798965000000),
	})
}

// oddities gives a fixture of format 2 the states that it lacks.
const oddities = `
	UPDATE posts SET message_id = '' WHERE day_id = 2;
	UPDATE days SET message_id = '' WHERE id IN (2, 4);
	DELETE FROM posts WHERE day_id = 4;
	UPDATE days SET scoring = 0, settled = 0, closes_at = 9000000000000 WHERE id = 1;
	UPDATE entries SET runs = 2, merit = 2 WHERE day_id = 1 AND won = 0;
	INSERT INTO memberships VALUES ('joined');
	INSERT INTO servers (id, removed_at, bot_left, used_at, posting, channel_id, role_id, minute, zone, difficulty, due_at, failures, problem, problem_at)
		VALUES ('left', 50, 1, 60, 0, '', '', 0, 'UTC', 2, 0, 0, '', 0), ('left, and used since', 0, 1, 60, 0, '', '', 0, 'UTC', 2, 0, 0, '', 0);
	UPDATE games SET status = 'won' WHERE id = 8;
	INSERT INTO results SELECT 9, id, player_id, deal_id, 1, 1, 1200, 99, 0, 1, 0, 0, 0, 0 FROM games WHERE id = 8;
	UPDATE players SET reset_at_touch = 3 WHERE remind = 1;`

func TestFormat3KeepsWhatFormat2Meant(t *testing.T) {
	s := populated(t, oddities)
	must(t, s.Read(t.Context(), func(tx *storage.Tx) error {
		deleted, err := tx.Posts(2)
		must(t, err)
		equal(t, "a deleted post", deleted, []storage.Post{{Contest: 2, Channel: channel, Deleted: true}})
		unposted, err := tx.Posts(4)
		must(t, err)
		equal(t, "a race whose message is not known", unposted, []storage.Post{{Contest: 4, Channel: channel}})
		day, err := tx.Contest(1)
		must(t, err)
		equal(t, "an open day that was ranked by runs", day.Terms, storage.Terms{Scoring: storage.ByCards, Hints: 999})
		entry, err := tx.Entry(1, playerTwo)
		must(t, err)
		equal(t, "the merit of two runs there", entry.Merit, 90)
		player, err := tx.Player(playerOne)
		must(t, err)
		equal(t, "when statistics were reset", player.ResetAt, at(1798804800000))
		members, err := tx.MemberPlaces()
		must(t, err)
		equal(t, "the places that the bot is in", members, []string{server, "joined"})
		expired, err := tx.ExpiredPlaces(at(100), at(1))
		equal(t, "the places to purge for a removal", expired, []string{"left"})
		return err
	}))
	wantColumn(t, s, `SELECT id FROM places WHERE removed_at > 0 ORDER BY id`, "left", "left, and used since")
	wantColumn(t, s, `SELECT kind FROM contests ORDER BY id`, "daily", "daily", "race", "race")
	wantColumn(t, s, `SELECT kind FROM games ORDER BY id`, "daily", "free", "daily", "free", "free", "race", "race", "shared", "race")
	wantColumn(t, s, `SELECT game_id FROM results ORDER BY id`, "1", "2", "4", "7")
	wantPlayers(t, s, playerOne, playerTwo)
}

func TestFormat1GetsWhatFormat2Added(t *testing.T) {
	s := openAt(t, restoreDump(t, "testdata/format-1.sql", `
		UPDATE servers SET problem = 'I lack the View Channel permission there.' WHERE posting = 1;
		UPDATE games SET hints = 7 WHERE id = 5;`))
	wantColumn(t, s, `SELECT problem FROM places WHERE posting = 1`, "no-access")
	wantColumn(t, s, `SELECT hints FROM bests ORDER BY merit`, "7", "0", "0")
	wantColumn(t, s, `SELECT game_id FROM results WHERE assisted OR hints ORDER BY 1`, "1", "5", "11")
	wantColumn(t, s, `SELECT message_id FROM posts ORDER BY contest_id`, "1585877757986865152", "1585877762076311552")
	wantColumn(t, s, `SELECT id FROM contests WHERE settled = 0 ORDER BY id`, "2", "3", "4")
}

func TestEverySequenceSurvivesTheMigrations(t *testing.T) {
	for fixture, want := range map[string][]string{
		"testdata/format-1.sql": {"contests", "deals", "games", "progress", "solutions"},
		"testdata/format-2.sql": {"announcements", "contests", "deals", "games", "progress", "puzzle_attempts", "puzzles", "solutions"},
	} {
		s := openAt(t, restoreDump(t, fixture, `INSERT INTO sqlite_sequence VALUES ('progress', 0);
			UPDATE sqlite_sequence SET seq = 4000 WHERE name <> 'goose_db_version';`))
		wantColumn(t, s, `SELECT name FROM sqlite_sequence WHERE seq = 4000 ORDER BY name`, want...)
		wantColumn(t, s, `SELECT name FROM sqlite_sequence GROUP BY name HAVING COUNT(*) > 1`)
	}
}

// migrateFurther applies this release's migrations and one more.
func migrateFurther(t *testing.T, path, statements string) error {
	t.Helper()
	files := fstest.MapFS{"99999_later.sql": {Data: []byte(statements)}}
	names, err := fs.Glob(migrations.SQLite, "*.sql")
	must(t, err)
	for _, name := range names {
		data, err := migrations.SQLite.ReadFile(name)
		must(t, err)
		files[name] = &fstest.MapFile{Data: data}
	}
	file, err := sqlite.Open(t.Context(), path, files)
	if err != nil {
		return err
	}
	return file.Close()
}

func TestAMigrationIsWholeOrNothingAndCopiesFirst(t *testing.T) {
	path := restoreDump(t, "testdata/format-2.sql", "")
	must(t, openAt(t, path).Close())
	before := contentsOfFile(t, path)
	wantError(t, migrateFurther(t, path, `DELETE FROM players; NOT SQL;`), "syntax error")
	wantError(t, migrateFurther(t, path, `DELETE FROM players;`), "no row of players")
	equal(t, "after two that failed", contentsOfFile(t, path), before)

	must(t, migrateFurther(t, path, `CREATE TABLE rebuilt AS SELECT * FROM players;
		DROP TABLE players; ALTER TABLE rebuilt RENAME TO players; CREATE UNIQUE INDEX players_id ON players (id); DELETE FROM seats;`))
	equal(t, "the copy", contentsOfFile(t, fmt.Sprint(path, ".format-", migrations.Latest)), before)
	before["seats"] = nil
	equal(t, "after one that rebuilds a table that others refer to", contentsOfFile(t, path), before)
	refusedUntouched(t, path, "a newer release")
}
