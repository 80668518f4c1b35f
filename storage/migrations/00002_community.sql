-- Format 2. The conventions of format 1 hold. Foreign keys are off while this
-- runs, and are checked before it commits.

-- +goose Up

-- A row of days is now any contest: a daily has a number, and a race has none.
CREATE TABLE new_days (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  TEXT NOT NULL REFERENCES servers (id),
    number     INTEGER,
    deal_id    INTEGER NOT NULL UNIQUE REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    date       INTEGER NOT NULL,
    opens_at   INTEGER NOT NULL,
    closes_at  INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    edit_at    INTEGER NOT NULL,
    scoring    INTEGER NOT NULL DEFAULT 0,
    hints      INTEGER NOT NULL DEFAULT 0,
    first_run  INTEGER NOT NULL DEFAULT 0,
    by_time    INTEGER NOT NULL DEFAULT 0,
    settled    INTEGER NOT NULL DEFAULT 0,
    UNIQUE (server_id, number)
) STRICT;
-- The highest id ever used comes along, so that no id is used twice.
INSERT INTO sqlite_sequence (name, seq) SELECT 'new_days', seq FROM sqlite_sequence WHERE name = 'days';
-- Format 1 marked a post as closed only when the very next day opened.
INSERT INTO new_days SELECT *, 0, 0, 0, 0,
    EXISTS (SELECT 1 FROM days AS next WHERE next.server_id = days.server_id AND next.number = days.number + 1)
    FROM days;
DROP TABLE days;
ALTER TABLE new_days RENAME TO days;
CREATE INDEX days_to_edit ON days (edit_at) WHERE edit_at > 0;
CREATE INDEX days_to_settle ON days (closes_at) WHERE settled = 0;

-- Every message that shows a contest. It is out of date while version > shown.
CREATE TABLE posts (
    day_id     INTEGER NOT NULL REFERENCES days (id) ON DELETE CASCADE,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    role_id    TEXT NOT NULL,
    version    INTEGER NOT NULL,
    shown      INTEGER NOT NULL,
    held_until INTEGER NOT NULL,
    failures   INTEGER NOT NULL,
    PRIMARY KEY (day_id, channel_id)
) STRICT;
CREATE INDEX posts_out_of_date ON posts (day_id) WHERE version > shown;
CREATE INDEX posts_by_message ON posts (message_id);
INSERT INTO posts SELECT days.id, days.channel_id, message_id, role_id, 0, 0, 0, 0
    FROM days JOIN servers ON servers.id = server_id WHERE days.channel_id <> '';

ALTER TABLE entries ADD COLUMN turned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entries ADD COLUMN done INTEGER NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN hinted_tables TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN shared INTEGER NOT NULL DEFAULT 0;
UPDATE games SET shared = 1 WHERE shared_at > 0;
CREATE INDEX games_dropped ON games (started_at) WHERE status = 'dropped';
CREATE INDEX marks_by_deal ON marks (deal_id);

ALTER TABLE results ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN assisted INTEGER NOT NULL DEFAULT 0;
UPDATE results SET hints = games.hints, assisted = games.assisted
    FROM games WHERE games.id = results.game_id AND (games.hints > 0 OR games.assisted = 1);

ALTER TABLE bests ADD COLUMN hints INTEGER NOT NULL DEFAULT 0;
UPDATE bests SET hints = COALESCE((SELECT MIN(hints) FROM games
    WHERE deal_id = bests.deal_id AND player_id = bests.player_id AND server_id = bests.server_id
    AND status = 'won' AND score = bests.merit AND relaxed = 0 AND assisted = 0), 0);

ALTER TABLE players ADD COLUMN streak_latest_day_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN reset_at_touch INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN remind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN remind_at INTEGER NOT NULL DEFAULT 0;
UPDATE players SET streak_latest_day_id = COALESCE((SELECT day_id FROM entries JOIN days ON days.id = day_id
    WHERE player_id = players.id AND listed = 1 ORDER BY closes_at DESC LIMIT 1), 0) WHERE streak > 0;
CREATE INDEX players_to_remind ON players (remind_at) WHERE remind_at > 0;

ALTER TABLE servers ADD COLUMN hints INTEGER;
ALTER TABLE servers ADD COLUMN announce INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN private_thread INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN champion_role_id TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN crown_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN role_problem TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE servers ADD COLUMN bot_left INTEGER NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN used_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX servers_to_crown ON servers (crown_at) WHERE crown_at > 0;
UPDATE servers SET bot_left = removed_at > 0, used_at = unixepoch() * 1000, problem = CASE
    WHEN problem = '' THEN ''
    WHEN problem LIKE 'The channel has been deleted%' THEN 'channel-gone'
    WHEN problem LIKE 'I lack the View Channel%' THEN 'no-access'
    WHEN problem LIKE 'I lack the Send Messages%' THEN 'cannot-send'
    WHEN problem LIKE 'That channel or thread takes no posts%' THEN 'channel-closed'
    WHEN problem LIKE '%AutoMod%' THEN 'automod'
    ELSE 'unreachable' END;

-- The servers that the bot is a member of. A place can be played in without it.
CREATE TABLE memberships (
    server_id TEXT PRIMARY KEY
) STRICT;
INSERT INTO memberships SELECT id FROM servers WHERE id <> '' AND removed_at = 0;

-- An empty name means that Discord was asked and gave none.
CREATE TABLE names (
    server_id TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    name      TEXT NOT NULL,
    PRIMARY KEY (server_id, player_id)
) STRICT;
CREATE INDEX names_by_player ON names (player_id);

-- Who holds a champion's role, or may: the row is written before the role is
-- given. It outlives its player's deletion until the role has been taken back.
CREATE TABLE champions (
    server_id TEXT NOT NULL REFERENCES servers (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL,
    role_id   TEXT NOT NULL,
    given     INTEGER NOT NULL,
    PRIMARY KEY (server_id, player_id, role_id)
) STRICT;
CREATE INDEX champions_by_player ON champions (player_id);

-- A day's announcements. One with a due_at is still to be sent, or edited.
CREATE TABLE notices (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    day_id     INTEGER NOT NULL REFERENCES days (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    first_win  INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    due_at     INTEGER NOT NULL
) STRICT;
CREATE INDEX notices_by_day ON notices (day_id);
CREATE INDEX notices_by_player ON notices (player_id);
CREATE INDEX notices_due ON notices (due_at) WHERE due_at > 0;

ALTER TABLE players ADD COLUMN card_labels INTEGER NOT NULL DEFAULT 0;
-- A bit for each tip. Those who played before there were tips need none of the five.
ALTER TABLE players ADD COLUMN tips_shown INTEGER NOT NULL DEFAULT 0;
UPDATE players SET tips_shown = 31;

ALTER TABLE games ADD COLUMN plans_shown TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN plan_rest TEXT NOT NULL DEFAULT '';

-- A player's id in these two tables is emptied when they delete their data.
CREATE TABLE races (
    day_id      INTEGER PRIMARY KEY REFERENCES days (id) ON DELETE CASCADE,
    starter_id  TEXT NOT NULL,
    duel        INTEGER NOT NULL,
    opponent_id TEXT NOT NULL,
    length      INTEGER NOT NULL,
    language    TEXT NOT NULL,
    live        INTEGER NOT NULL,
    early_end   TEXT NOT NULL,
    decided     INTEGER NOT NULL,
    winner_id   TEXT NOT NULL,
    rematch_id  INTEGER NOT NULL
) STRICT;
CREATE INDEX races_by_starter ON races (starter_id, opponent_id);
CREATE INDEX races_by_opponent ON races (opponent_id);

CREATE TABLE shared_tables (
    game_id        INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    server_id      TEXT NOT NULL REFERENCES servers (id),
    channel_id     TEXT NOT NULL,
    message_id     TEXT NOT NULL,
    starter_id     TEXT NOT NULL,
    turns          INTEGER NOT NULL,
    language       TEXT NOT NULL,
    last_player_id TEXT NOT NULL,
    turn_at        INTEGER NOT NULL,
    motion         TEXT NOT NULL,
    proposer_id    TEXT NOT NULL,
    edit_at        INTEGER NOT NULL
) STRICT;
CREATE INDEX shared_tables_by_channel ON shared_tables (server_id, channel_id);
CREATE INDEX shared_tables_by_starter ON shared_tables (starter_id);
CREATE INDEX shared_tables_to_edit ON shared_tables (edit_at) WHERE edit_at > 0;

CREATE TABLE seats (
    game_id   INTEGER NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    actions   INTEGER NOT NULL,
    PRIMARY KEY (game_id, player_id)
) STRICT;
CREATE INDEX seats_by_player ON seats (player_id);

CREATE TABLE race_stats (
    player_id TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    entered   INTEGER NOT NULL,
    won       INTEGER NOT NULL
) STRICT;

ALTER TABLE players ADD COLUMN no_challenges INTEGER NOT NULL DEFAULT 0;

-- The language that a player has chosen, and that of their client while they want reminders.
ALTER TABLE players ADD COLUMN language TEXT NOT NULL DEFAULT '';
ALTER TABLE players ADD COLUMN locale TEXT NOT NULL DEFAULT '';

CREATE TABLE reviews (
    game_id  INTEGER PRIMARY KEY REFERENCES games (id) ON DELETE CASCADE,
    findings TEXT NOT NULL
) STRICT;

-- A puzzle holds its own moves, and outlives the day that it was set for.
CREATE TABLE puzzles (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    level      INTEGER NOT NULL,
    lead       TEXT NOT NULL,
    solution   TEXT NOT NULL,
    spare      INTEGER NOT NULL,
    daily      INTEGER NOT NULL,
    day_id     INTEGER UNIQUE REFERENCES days (id) ON DELETE SET NULL,
    UNIQUE (difficulty, number)
) STRICT;
CREATE INDEX puzzles_by_kind ON puzzles (daily, difficulty, level, id);
CREATE INDEX puzzles_spare ON puzzles (spare, difficulty, level, id) WHERE spare = 1;

CREATE TABLE puzzle_attempts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    puzzle_id  INTEGER NOT NULL REFERENCES puzzles (id),
    started_at INTEGER NOT NULL,
    chosen     INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    line       TEXT NOT NULL,
    misses     INTEGER NOT NULL,
    solved     INTEGER NOT NULL,
    shown      INTEGER NOT NULL,
    UNIQUE (player_id, puzzle_id)
) STRICT;
CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (puzzle_id, solved);

CREATE TABLE puzzle_stats (
    player_id   TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    solved      INTEGER NOT NULL,
    first_try   INTEGER NOT NULL,
    streak      INTEGER NOT NULL,
    best_streak INTEGER NOT NULL,
    form        INTEGER NOT NULL,
    latest_id   INTEGER NOT NULL
) STRICT;
