-- Format 3, as in SQLite's migration of the same name.

-- +goose Up

ALTER TABLE days ADD COLUMN restored BIGINT NOT NULL DEFAULT 0;
CREATE INDEX days_by_opening ON days (opens_at);

ALTER TABLE entries ADD COLUMN removed BIGINT NOT NULL DEFAULT 0;
UPDATE entries SET removed = 1 WHERE listed = 0 AND frozen = 1 AND game_id <> 0 AND moves + points > 0;
ALTER TABLE notices ADD COLUMN withdrawn BIGINT NOT NULL DEFAULT 0;

DROP INDEX entries_forgotten;
CREATE INDEX entries_forgotten ON entries (day_id) WHERE game_id = 0 AND listed = 0;
CREATE TABLE new_totals (
    server_id TEXT COLLATE "C" NOT NULL,
    period    TEXT COLLATE "C" NOT NULL,
    player_id TEXT COLLATE "C" NOT NULL,
    merit     BIGINT NOT NULL,
    days      BIGINT NOT NULL,
    wins      BIGINT NOT NULL,
    PRIMARY KEY (server_id, period, player_id)
);
INSERT INTO new_totals SELECT server_id, period, player_id, merit, days, wins FROM totals;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE INDEX totals_by_merit ON totals (server_id, period, merit DESC, player_id);
CREATE INDEX totals_by_player ON totals (player_id);

UPDATE races SET decided = 1 WHERE duel = 0 AND day_id IN (SELECT day_id FROM entries JOIN days ON days.id = day_id
    WHERE number IS NULL AND settled = 1 AND listed = 1 GROUP BY day_id HAVING COUNT(*) > 1 AND MAX(merit) > 0);
ALTER TABLE races ADD COLUMN cleared BIGINT NOT NULL DEFAULT 0;
CREATE INDEX races_to_clear ON races (day_id) WHERE cleared = 0;

ALTER TABLE games ADD COLUMN opening BIGINT NOT NULL DEFAULT 0;

ALTER TABLE players ADD COLUMN streak_reminded BIGINT NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN reset_at BIGINT NOT NULL DEFAULT 0;
UPDATE players SET reset_at = COALESCE((SELECT MAX(played_at) FROM games WHERE player_id = players.id AND touch <= reset_at_touch), 0)
    WHERE reset_at_touch > 0;
ALTER TABLE players DROP COLUMN reset_at_touch;

CREATE TABLE clock (
    name       TEXT COLLATE "C" PRIMARY KEY,
    trusted_at BIGINT NOT NULL
);

DELETE FROM deals WHERE line = '' AND number IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM games WHERE deal_id = deals.id) AND NOT EXISTS (SELECT 1 FROM marks WHERE deal_id = deals.id);

-- PostgreSQL alone has what follows.

-- Its one row says where the bot last found this data, or is empty before the
-- first start. Data that turns up anywhere else has been restored.
CREATE TABLE home (
    place TEXT COLLATE "C" NOT NULL
);
INSERT INTO home VALUES ('');
