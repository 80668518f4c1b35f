-- Format 3. The conventions of format 1 hold.

-- +goose Up

-- Set on a contest that was open in a backup when that backup was restored.
ALTER TABLE days ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
CREATE INDEX days_by_opening ON days (opens_at);

-- Set when an admin takes an entry off its board, and on its announcements.
ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET removed = 1 WHERE listed = 0 AND frozen = 1 AND game_id <> 0 AND moves + points > 0;
ALTER TABLE notices ADD COLUMN withdrawn INTEGER NOT NULL DEFAULT 0;

-- A deleted player's listed entries and past totals stay, under an id that is nobody's.
DROP INDEX entries_forgotten;
CREATE INDEX entries_forgotten ON entries (day_id) WHERE game_id = 0 AND listed = 0;
CREATE TABLE new_totals (
    server_id TEXT NOT NULL,
    period    TEXT NOT NULL,
    player_id TEXT NOT NULL,
    merit     INTEGER NOT NULL,
    days      INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (server_id, period, player_id)
) STRICT;
INSERT INTO new_totals SELECT server_id, period, player_id, merit, days, wins FROM totals;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE INDEX totals_by_merit ON totals (server_id, period, merit DESC, player_id);
CREATE INDEX totals_by_player ON totals (player_id);

-- decided was for duels alone, and now marks every race that has a winner.
UPDATE races SET decided = 1 WHERE duel = 0 AND day_id IN (SELECT day_id FROM entries JOIN days ON days.id = day_id
    WHERE number IS NULL AND settled = 1 AND listed = 1 GROUP BY day_id HAVING COUNT(*) > 1 AND MAX(merit) > 0);
-- Set once none of a closed race's games is open.
ALTER TABLE races ADD COLUMN cleared INTEGER NOT NULL DEFAULT 0;
CREATE INDEX races_to_clear ON races (day_id) WHERE cleared = 0;

-- How many of a game's first actions came from a solution, and not from its player.
ALTER TABLE games ADD COLUMN opening INTEGER NOT NULL DEFAULT 0;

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
