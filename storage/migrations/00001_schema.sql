-- A released migration never changes: add the next file instead.
-- Times are Unix milliseconds, with 0 for "never". Spans are milliseconds.
-- Booleans are 0 or 1. An empty server_id means direct messages.

-- +goose Up
CREATE TABLE players (
    id                TEXT PRIMARY KEY,
    difficulty        INTEGER NOT NULL,
    unrestricted_deal INTEGER NOT NULL,
    unrestricted_undo INTEGER NOT NULL,
    two_tap           INTEGER NOT NULL,
    deal_unasked      INTEGER NOT NULL,
    text_board        INTEGER NOT NULL,
    deck              TEXT NOT NULL,
    table_style       TEXT NOT NULL,
    touches           INTEGER NOT NULL,
    streak            INTEGER NOT NULL,
    best_streak       INTEGER NOT NULL,
    streak_day_id     INTEGER NOT NULL,
    streak_until      INTEGER NOT NULL
) STRICT;

CREATE TABLE servers (
    id           TEXT PRIMARY KEY,
    removed_at   INTEGER NOT NULL,
    posting      INTEGER NOT NULL,
    channel_id   TEXT NOT NULL,
    role_id      TEXT NOT NULL,
    minute       INTEGER NOT NULL,
    zone         TEXT NOT NULL,
    difficulty   INTEGER NOT NULL,
    due_at       INTEGER NOT NULL,
    failures     INTEGER NOT NULL,
    problem      TEXT NOT NULL,
    problem_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX servers_due ON servers (due_at) WHERE posting = 1 AND removed_at = 0;

CREATE TABLE deals (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    difficulty INTEGER NOT NULL,
    number     INTEGER,
    cards      TEXT NOT NULL,
    line       TEXT NOT NULL,
    par        INTEGER NOT NULL,
    spare      INTEGER NOT NULL,
    UNIQUE (difficulty, number)
) STRICT;
CREATE INDEX deals_spare ON deals (spare, difficulty, number) WHERE spare = 1;

CREATE TABLE days (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  TEXT NOT NULL REFERENCES servers (id),
    number     INTEGER NOT NULL,
    deal_id    INTEGER NOT NULL UNIQUE REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    date       INTEGER NOT NULL,
    opens_at   INTEGER NOT NULL,
    closes_at  INTEGER NOT NULL,
    streak     INTEGER NOT NULL,
    channel_id TEXT NOT NULL,
    message_id TEXT NOT NULL,
    edit_at    INTEGER NOT NULL,
    UNIQUE (server_id, number)
) STRICT;
CREATE INDEX days_to_edit ON days (edit_at) WHERE edit_at > 0;

-- AUTOINCREMENT keeps a posted button from ever naming a later game.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    server_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL REFERENCES deals (id) DEFERRABLE INITIALLY DEFERRED,
    day_id     INTEGER REFERENCES days (id) ON DELETE CASCADE,
    difficulty INTEGER NOT NULL,
    winning    INTEGER NOT NULL,
    public_in  TEXT NOT NULL,
    started_at INTEGER NOT NULL,
    status     TEXT NOT NULL CHECK (status IN ('open', 'won', 'lost', 'dropped')),
    touch      INTEGER NOT NULL,
    revision   INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    runs       INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    hinted     INTEGER NOT NULL,
    relaxed    INTEGER NOT NULL,
    assisted   INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    played_at  INTEGER NOT NULL,
    shared_at  INTEGER NOT NULL,
    log        TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX games_open ON games (player_id, status, COALESCE(day_id, 0)) WHERE status = 'open';
CREATE INDEX games_by_touch ON games (player_id, touch);
CREATE INDEX games_by_deal ON games (deal_id, player_id, server_id, status);
CREATE INDEX games_by_server ON games (server_id, difficulty, winning, day_id);
CREATE INDEX games_by_day ON games (day_id) WHERE day_id IS NOT NULL;

CREATE TABLE results (
    id         INTEGER PRIMARY KEY,
    game_id    INTEGER NOT NULL UNIQUE REFERENCES games (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL,
    difficulty INTEGER NOT NULL,
    won        INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    fair       INTEGER NOT NULL,
    counted    INTEGER NOT NULL,
    ended_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX results_recent ON results (player_id, difficulty, id) WHERE counted = 1;
CREATE INDEX results_by_deal ON results (deal_id, player_id);

CREATE TABLE marks (
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    assisted  INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    PRIMARY KEY (player_id, deal_id)
) STRICT;

CREATE TABLE stats (
    player_id       TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    difficulty      INTEGER NOT NULL,
    won             INTEGER NOT NULL,
    lost            INTEGER NOT NULL,
    assisted_wins   INTEGER NOT NULL,
    high_score      INTEGER NOT NULL,
    fewest_moves    INTEGER NOT NULL,
    streak          INTEGER NOT NULL,
    longest_winning INTEGER NOT NULL,
    longest_losing  INTEGER NOT NULL,
    PRIMARY KEY (player_id, difficulty)
) STRICT;

CREATE TABLE solutions (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    deal_id   INTEGER NOT NULL,
    base      TEXT NOT NULL,
    line      TEXT NOT NULL,
    made_at   INTEGER NOT NULL
) STRICT;
CREATE INDEX solutions_by_deal ON solutions (player_id, deal_id);
CREATE INDEX solutions_by_age ON solutions (made_at);

-- The three kinds of leaderboard. Each is kept up to date as games are played,
-- and ordered by merit, so that reading one never adds up results.
CREATE TABLE bests (
    server_id  TEXT NOT NULL,
    deal_id    INTEGER NOT NULL,
    player_id  TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    PRIMARY KEY (server_id, deal_id, player_id)
) STRICT;
CREATE INDEX bests_by_merit ON bests (server_id, deal_id, merit DESC, player_id);
CREATE INDEX bests_by_player ON bests (player_id);

CREATE TABLE entries (
    day_id     INTEGER NOT NULL REFERENCES days (id) ON DELETE CASCADE,
    player_id  TEXT NOT NULL,
    game_id    INTEGER NOT NULL,
    merit      INTEGER NOT NULL,
    listed     INTEGER NOT NULL,
    frozen     INTEGER NOT NULL,
    won        INTEGER NOT NULL,
    score      INTEGER NOT NULL,
    moves      INTEGER NOT NULL,
    runs       INTEGER NOT NULL,
    hints      INTEGER NOT NULL,
    played_for INTEGER NOT NULL,
    points     INTEGER NOT NULL,
    PRIMARY KEY (day_id, player_id)
) STRICT;
CREATE INDEX entries_by_merit ON entries (day_id, merit DESC, player_id) WHERE listed = 1;
CREATE INDEX entries_by_player ON entries (player_id);
CREATE INDEX entries_forgotten ON entries (day_id) WHERE game_id = 0;

CREATE TABLE totals (
    server_id TEXT NOT NULL,
    period    TEXT NOT NULL,
    player_id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    merit     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, player_id)
) STRICT;
CREATE INDEX totals_by_merit ON totals (server_id, period, merit DESC, player_id);
CREATE INDEX totals_by_player ON totals (player_id);

CREATE TABLE requests (
    id      TEXT PRIMARY KEY,
    seen_at INTEGER NOT NULL
) STRICT;
