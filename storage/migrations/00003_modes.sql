-- Format 3. The conventions of format 1 hold, and an empty place_id means direct messages.

-- +goose Up

-- Set on a contest that was open in a backup when that backup was restored.
ALTER TABLE days ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;

-- Set when an admin takes an entry off its board, and on its announcements.
ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET removed = 1 WHERE listed = 0 AND frozen = 1 AND game_id <> 0 AND moves + points > 0;
ALTER TABLE notices ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- A deleted player's listed entries and past totals stay, under an id that is nobody's.
DROP INDEX entries_forgotten;
CREATE INDEX entries_forgotten ON entries (day_id) WHERE game_id = 0 AND listed = 0;
CREATE TABLE new_totals (
    place_id  TEXT NOT NULL,
    period    TEXT NOT NULL,
    player_id TEXT NOT NULL,
    merit     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (place_id, period, player_id)
) STRICT;
INSERT INTO new_totals SELECT server_id, period, player_id, merit, days, wins FROM totals;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE INDEX totals_by_merit ON totals (place_id, period, merit DESC, player_id);
CREATE INDEX totals_by_player ON totals (player_id);

-- decided was for duels alone, and now marks every race that has a winner.
UPDATE races SET decided = 1 WHERE duel = 0 AND day_id IN (SELECT day_id FROM entries JOIN days ON days.id = day_id
    WHERE number IS NULL AND settled = 1 AND listed = 1 GROUP BY day_id HAVING COUNT(*) > 1 AND MAX(merit) > 0);
-- Set once none of a closed race's games is open.
ALTER TABLE races ADD COLUMN cleared INTEGER NOT NULL DEFAULT 0;
CREATE INDEX races_to_clear ON races (day_id) WHERE cleared = 0;

ALTER TABLE players ADD COLUMN streak_reminded INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN reset_at INTEGER NOT NULL DEFAULT 0;
UPDATE players SET reset_at = COALESCE((SELECT MAX(played_at) FROM games WHERE player_id = players.id AND touch <= reset_at_touch), 0)
    WHERE reset_at_touch > 0;
ALTER TABLE players DROP COLUMN reset_at_touch;

-- Its one row is the latest time that deletions may rely on.
CREATE TABLE clock (
    name       TEXT PRIMARY KEY,
    trusted_at INTEGER NOT NULL
) STRICT;

-- The Random Shuffles of players who have been deleted.
DELETE FROM deals WHERE line = '' AND number IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM games WHERE deal_id = deals.id) AND NOT EXISTS (SELECT 1 FROM marks WHERE deal_id = deals.id);

-- A day of format 1 that is still open takes today's rules, with hints to spare.
UPDATE entries SET merit = runs * 45 WHERE won = 0 AND day_id IN (SELECT id FROM days WHERE scoring = 0 AND settled = 0 AND closes_at > unixepoch() * 1000);
UPDATE days SET scoring = 1, hints = 999 WHERE scoring = 0 AND settled = 0 AND closes_at > unixepoch() * 1000;

-- The outbox holds every message that is to be sent or edited: see storage/job.go.
CREATE TABLE outbox (
    kind       TEXT NOT NULL,
    place_id   TEXT NOT NULL,
    item_id    INTEGER NOT NULL,
    target     TEXT NOT NULL,
    due_at     INTEGER NOT NULL,
    held_until INTEGER NOT NULL DEFAULT 0,
    claimed    INTEGER NOT NULL DEFAULT 0,
    failures   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (kind, place_id, item_id, target)
) STRICT;
CREATE INDEX outbox_by_kind ON outbox (kind, held_until, due_at);
INSERT INTO outbox (kind, place_id, item_id, target, due_at, held_until, failures)
    SELECT 'daily-post', id, 0, '', MAX(due_at, 1), CASE WHEN failures > 0 THEN due_at ELSE 0 END, failures FROM servers WHERE posting = 1;
INSERT INTO outbox (kind, place_id, item_id, target, due_at)
    SELECT CASE WHEN number IS NOT NULL THEN 'daily-edit' WHEN live = 1 THEN 'race-edit' ELSE 'race-refresh' END,
        server_id, days.id, posts.channel_id, MAX(held_until, 1)
    FROM posts JOIN days ON days.id = posts.day_id LEFT JOIN races ON races.day_id = days.id
    WHERE posts.message_id <> '' AND (version > shown OR edit_at > 0)
    UNION ALL SELECT 'announcement', server_id, notices.id, '', due_at FROM notices JOIN days ON days.id = day_id WHERE due_at > 0
    UNION ALL SELECT 'roles', id, 0, '', crown_at FROM servers WHERE crown_at > 0
    UNION ALL SELECT 'reminder', '', 0, id, remind_at FROM players WHERE remind_at > 0
    UNION ALL SELECT 'shared-edit', server_id, game_id, '', edit_at FROM shared_tables WHERE edit_at > 0;

-- A post's id is stored here alone. A race has its row before it has its message.
DROP INDEX posts_out_of_date;
DROP INDEX posts_by_message;
ALTER TABLE posts ADD COLUMN deleted INTEGER NOT NULL DEFAULT 0;
UPDATE posts SET deleted = 1 WHERE message_id = '';
INSERT INTO posts SELECT id, channel_id, message_id, '', 0, 0, 0, 0, 0 FROM days
    WHERE channel_id <> '' AND NOT EXISTS (SELECT 1 FROM posts WHERE day_id = days.id AND posts.channel_id = days.channel_id);
ALTER TABLE posts DROP COLUMN version;
ALTER TABLE posts DROP COLUMN shown;
ALTER TABLE posts DROP COLUMN held_until;
ALTER TABLE posts DROP COLUMN failures;

ALTER TABLE notices RENAME TO announcements;
DROP INDEX notices_due;
DROP INDEX notices_by_day;
DROP INDEX notices_by_player;
ALTER TABLE announcements RENAME COLUMN due_at TO made_at;
UPDATE announcements SET made_at = (SELECT opens_at FROM days WHERE id = day_id);

ALTER TABLE days RENAME TO contests;
DROP INDEX days_to_edit;
DROP INDEX days_to_settle;
ALTER TABLE contests ADD COLUMN kind TEXT NOT NULL DEFAULT 'daily';
UPDATE contests SET kind = 'race' WHERE number IS NULL;
ALTER TABLE contests DROP COLUMN channel_id;
ALTER TABLE contests DROP COLUMN message_id;
ALTER TABLE contests DROP COLUMN edit_at;
CREATE INDEX contests_to_settle ON contests (closes_at) WHERE settled = 0;
CREATE INDEX contests_by_opening ON contests (opens_at);

-- member is set while the bot is in a place, and removed_at once it has been removed.
-- A place whose used_at is later has been played in since, and so is not purged for the removal.
ALTER TABLE servers RENAME TO places;
DROP INDEX servers_due;
DROP INDEX servers_to_crown;
UPDATE places SET used_at = removed_at WHERE removed_at > 0 AND used_at > removed_at;
UPDATE places SET removed_at = 1 WHERE bot_left = 1 AND removed_at = 0;
ALTER TABLE places DROP COLUMN due_at;
ALTER TABLE places DROP COLUMN failures;
ALTER TABLE places DROP COLUMN crown_at;
ALTER TABLE places DROP COLUMN bot_left;
ALTER TABLE places ADD COLUMN member INTEGER NOT NULL DEFAULT 0;
INSERT INTO places (id, removed_at, posting, channel_id, role_id, minute, zone, difficulty, problem, problem_at)
    SELECT server_id, 0, 0, '', '', 0, 'UTC', 2, '', 0 FROM memberships WHERE server_id NOT IN (SELECT id FROM places);
UPDATE places SET member = 1, removed_at = 0 WHERE id IN (SELECT server_id FROM memberships);
DROP TABLE memberships;

ALTER TABLE requests RENAME TO once_keys;
DELETE FROM once_keys WHERE id LIKE 'attempt %';

DROP INDEX players_to_remind;
ALTER TABLE players DROP COLUMN remind_at;
ALTER TABLE players RENAME COLUMN table_style TO felt;
ALTER TABLE players RENAME COLUMN streak_day_id TO streak_daily_id;
ALTER TABLE players RENAME COLUMN streak_latest_day_id TO streak_latest_daily_id;

-- A game has a kind. A shared one has no player, and its place and channel are
-- stored with it alone. opening counts the first actions that came from a solution,
-- and taken_over lists the later ones.
CREATE TABLE new_games (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id     TEXT REFERENCES players (id) ON DELETE CASCADE,
    place_id      TEXT NOT NULL,
    deal_id       INTEGER NOT NULL REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    contest_id    INTEGER REFERENCES contests (id) ON DELETE CASCADE,
    difficulty    INTEGER NOT NULL,
    winning       INTEGER NOT NULL,
    public_in     TEXT NOT NULL,
    started_at    INTEGER NOT NULL,
    status        TEXT NOT NULL CHECK (status IN ('open', 'won', 'lost', 'dropped')),
    touch         INTEGER NOT NULL,
    revision      INTEGER NOT NULL,
    score         INTEGER NOT NULL,
    moves         INTEGER NOT NULL,
    runs          INTEGER NOT NULL,
    hints         INTEGER NOT NULL,
    relaxed       INTEGER NOT NULL,
    assisted      INTEGER NOT NULL,
    played_for    INTEGER NOT NULL,
    played_at     INTEGER NOT NULL,
    posted_at     INTEGER NOT NULL,
    log           TEXT NOT NULL,
    hinted_tables TEXT NOT NULL,
    posted        INTEGER NOT NULL,
    plans_shown   TEXT NOT NULL,
    plan_rest     TEXT NOT NULL,
    kind          TEXT NOT NULL,
    opening       INTEGER NOT NULL,
    taken_over    TEXT NOT NULL DEFAULT ''
) STRICT;
-- The highest id ever used comes along, so that no id is used twice.
INSERT INTO sqlite_sequence (name, seq) SELECT 'new_games', seq FROM sqlite_sequence WHERE name = 'games';
INSERT INTO new_games SELECT id, player_id, server_id, deal_id, day_id, difficulty, winning, public_in, started_at, status, touch,
    revision, score, moves, runs, hints, relaxed, assisted, played_for, played_at, shared_at, log, hinted_tables, shared,
    plans_shown, plan_rest, 'free', 0, '' FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE UNIQUE INDEX games_open ON games (player_id, status, COALESCE(contest_id, 0)) WHERE status = 'open';
CREATE INDEX games_by_touch ON games (player_id, touch);
CREATE INDEX games_by_deal ON games (deal_id, player_id, place_id, status);
CREATE INDEX games_by_place ON games (place_id, difficulty, winning, contest_id);
CREATE INDEX games_by_contest ON games (contest_id) WHERE contest_id IS NOT NULL;
CREATE INDEX games_dropped ON games (started_at) WHERE status = 'dropped';
UPDATE games SET kind = (SELECT kind FROM contests WHERE id = contest_id) WHERE contest_id IS NOT NULL;
UPDATE games SET kind = 'shared', player_id = NULL, place_id = (SELECT server_id FROM shared_tables WHERE game_id = games.id)
    WHERE id IN (SELECT game_id FROM shared_tables);
CREATE INDEX games_of_channels ON games (public_in) WHERE player_id IS NULL AND status = 'open';
-- Format 2 gave each shared game a made-up player.
DELETE FROM results WHERE player_id LIKE 'table:%';
DELETE FROM players WHERE id LIKE 'table:%';

ALTER TABLE shared_tables RENAME TO shared_games;
DROP INDEX shared_tables_by_channel;
DROP INDEX shared_tables_by_starter;
DROP INDEX shared_tables_to_edit;
ALTER TABLE shared_games DROP COLUMN server_id;
ALTER TABLE shared_games DROP COLUMN channel_id;
ALTER TABLE shared_games DROP COLUMN edit_at;
CREATE INDEX shared_games_by_starter ON shared_games (starter_id);

ALTER TABLE contests RENAME COLUMN server_id TO place_id;
ALTER TABLE bests RENAME COLUMN server_id TO place_id;
ALTER TABLE names RENAME COLUMN server_id TO place_id;
ALTER TABLE champions RENAME COLUMN server_id TO place_id;
ALTER TABLE posts RENAME COLUMN day_id TO contest_id;
ALTER TABLE announcements RENAME COLUMN day_id TO contest_id;
ALTER TABLE entries RENAME COLUMN day_id TO contest_id;
ALTER TABLE races RENAME COLUMN day_id TO contest_id;
ALTER TABLE puzzles RENAME COLUMN day_id TO contest_id;
CREATE INDEX announcements_by_contest ON announcements (contest_id);
CREATE INDEX announcements_by_player ON announcements (player_id);

-- The board that each player last saw or played in each place.
CREATE TABLE focuses (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    place_id  TEXT NOT NULL,
    kind      TEXT NOT NULL,
    item_id   INTEGER NOT NULL,
    turned_at INTEGER NOT NULL,
    PRIMARY KEY (player_id, place_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX focuses_by_place ON focuses (place_id);
ALTER TABLE players ADD COLUMN touched_in TEXT NOT NULL DEFAULT '';
-- So no game counts as in view yet, not even in direct messages, whose place is empty.
UPDATE players SET touched_in = 'nowhere';

-- The web board: the key that signs its tokens, and the pass that each player's must hold.
CREATE TABLE signing_keys (
    name   TEXT NOT NULL PRIMARY KEY,
    secret TEXT NOT NULL
) STRICT, WITHOUT ROWID;
ALTER TABLE players ADD COLUMN pass INTEGER NOT NULL DEFAULT 0;

-- A day's puzzle comes from a secret shuffle: it has cards, and no number.
CREATE TABLE new_puzzles (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER,
    level      INTEGER NOT NULL,
    lead       TEXT NOT NULL,
    solution   TEXT NOT NULL,
    spare      INTEGER NOT NULL,
    daily      INTEGER NOT NULL,
    contest_id INTEGER UNIQUE REFERENCES contests (id) ON DELETE SET NULL,
    cards      TEXT NOT NULL DEFAULT '',
    UNIQUE (difficulty, number)
) STRICT;
INSERT INTO sqlite_sequence (name, seq) SELECT 'new_puzzles', seq FROM sqlite_sequence WHERE name = 'puzzles';
INSERT INTO new_puzzles SELECT *, '' FROM puzzles;
DROP TABLE puzzles;
ALTER TABLE new_puzzles RENAME TO puzzles;
CREATE INDEX puzzles_by_kind ON puzzles (daily, difficulty, level, id);
CREATE INDEX puzzles_spare ON puzzles (spare, daily, difficulty, level, id) WHERE spare = 1;

-- A player's one go at the points of a day's puzzle. Like entries, it outlives a deletion without a name.
CREATE TABLE puzzle_entries (
    contest_id INTEGER NOT NULL REFERENCES contests (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    attempt_id INTEGER NOT NULL,
    listed     INTEGER NOT NULL,
    tries      INTEGER NOT NULL,
    merit      INTEGER NOT NULL,
    removed    INTEGER NOT NULL,
    PRIMARY KEY (contest_id, player_id)
) STRICT;
CREATE INDEX puzzle_entries_by_merit ON puzzle_entries (contest_id, merit DESC, player_id) WHERE listed = 1;
CREATE INDEX puzzle_entries_by_player ON puzzle_entries (player_id);
CREATE INDEX puzzle_entries_forgotten ON puzzle_entries (contest_id) WHERE attempt_id = 0 AND listed = 0;
ALTER TABLE puzzle_attempts ADD COLUMN missed_lines TEXT NOT NULL DEFAULT '';
-- Set by a move in a day's puzzle while that day is open. Earlier moves have no time, so all of them count.
ALTER TABLE puzzle_attempts ADD COLUMN moved_in_time INTEGER NOT NULL DEFAULT 0;
UPDATE puzzle_attempts SET moved_in_time = 1 WHERE (line <> '' OR misses > 0) AND puzzle_id IN (SELECT id FROM puzzles WHERE daily = 1);

-- A solution that is a contest's winning game goes when that game does.
ALTER TABLE solutions ADD COLUMN game_id INTEGER REFERENCES games (id) ON DELETE CASCADE;
CREATE INDEX solutions_by_game ON solutions (game_id) WHERE game_id IS NOT NULL;

-- A player's best calendar of each month. It names no place, and so outlives a purge.
CREATE TABLE trophies (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    month     TEXT NOT NULL,
    wins      INTEGER NOT NULL,
    medal     INTEGER NOT NULL,
    PRIMARY KEY (player_id, month)
) STRICT;
INSERT INTO trophies SELECT player_id, month, MAX(wins),
    CASE WHEN MAX(wins) >= CAST(strftime('%d', month || '-01', '+1 month', '-1 day') AS INTEGER) THEN 3 WHEN MAX(wins) >= 20 THEN 2 WHEN MAX(wins) >= 10 THEN 1 ELSE 0 END
    FROM (SELECT player_id, strftime('%Y-%m', contests.date * 86400, 'unixepoch') AS month, COUNT(DISTINCT contests.id) AS wins
        FROM games JOIN contests ON contests.id = contest_id WHERE number IS NOT NULL AND status = 'won' AND assisted = 0
        GROUP BY 1, 2, contests.place_id) AS calendars
    GROUP BY player_id, month;

ALTER TABLE stats ADD COLUMN best_time INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN score_sum INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN scored_games INTEGER NOT NULL DEFAULT 0;
ALTER TABLE stats ADD COLUMN hintless_wins INTEGER NOT NULL DEFAULT 0;
UPDATE stats SET best_time = past.best_time, score_sum = past.score_sum, scored_games = past.scored_games, hintless_wins = past.hintless_wins
    FROM (SELECT r.player_id, r.difficulty, COALESCE(MIN(r.played_for) FILTER (WHERE r.won = 1 AND r.fair = 1 AND r.played_for > 0), 0) AS best_time,
        SUM(r.score * r.counted) AS score_sum, SUM(r.counted) AS scored_games,
        COUNT(*) FILTER (WHERE r.counted = 1 AND r.won = 1 AND r.assisted = 0 AND r.hints = 0) AS hintless_wins
        FROM results AS r JOIN games ON games.id = r.game_id JOIN players ON players.id = r.player_id
        WHERE r.counted = 1 OR games.kind <> 'race' AND r.ended_at > players.reset_at GROUP BY r.player_id, r.difficulty) AS past
    WHERE past.player_id = stats.player_id AND past.difficulty = stats.difficulty;

-- A server's weekly race, and the one channel to which its public games are kept.
CREATE TABLE weekly_races (
    place_id   TEXT NOT NULL PRIMARY KEY REFERENCES places (id) ON DELETE CASCADE,
    running    INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    role_id    TEXT NOT NULL,
    weekday    INTEGER NOT NULL,
    minute     INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    length     INTEGER NOT NULL,
    first_run  INTEGER NOT NULL,
    by_time    INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    -- The time for which the latest was opened. The next comes at least half a week after this.
    last_at    INTEGER NOT NULL,
    latest_id  INTEGER NOT NULL,
    problem    TEXT NOT NULL,
    problem_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
ALTER TABLE races ADD COLUMN weekly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN podium_message_id TEXT NOT NULL DEFAULT '';
ALTER TABLE places ADD COLUMN play_channel_id TEXT NOT NULL DEFAULT '';

-- A grade is 1 to 3, from easy to hard. A Winning Deal that was stored without one has 0 until the dealer has graded it.
ALTER TABLE deals ADD COLUMN grade INTEGER NOT NULL DEFAULT 0;
CREATE INDEX deals_to_grade ON deals (id) WHERE grade = 0 AND line <> '';
DROP INDEX deals_spare;
CREATE INDEX deals_spare ON deals (spare, difficulty, grade, number) WHERE spare = 1;
ALTER TABLE games ADD COLUMN grade_chosen INTEGER NOT NULL DEFAULT 0;
-- With 0, a place's dailies rise through the week.
ALTER TABLE places ADD COLUMN grade INTEGER NOT NULL DEFAULT 0;

-- A game's accuracy is a percentage, or 0 until the game has been reviewed by the chance of winning.
ALTER TABLE results ADD COLUMN accuracy INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_reviewed ON results (player_id, difficulty, id) WHERE counted = 1 AND accuracy > 0;
CREATE INDEX results_by_player ON results (player_id, id);
