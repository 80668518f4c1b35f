package main

import (
	"context"
	"fmt"
	"strings"
)

// mustBeEmpty holds a query for each way in which the database could be wrong.
var mustBeEmpty = []struct{ what, query string }{
	{"totals that are not the sum of their entries", `
		WITH sums AS (SELECT place_id, player_id, SUM(points) AS merit, COUNT(*) AS days, SUM(won) AS wins
			FROM entries JOIN contests ON contests.id = contest_id WHERE listed = 1 GROUP BY 1, 2),
		kept AS (SELECT place_id, player_id, merit, days, wins, COUNT(*) AS periods FROM totals GROUP BY 1, 2, 3, 4, 5)
		SELECT FROM sums FULL JOIN kept USING (place_id, player_id, merit, days, wins) WHERE sums.days IS NULL OR periods IS DISTINCT FROM 3`},
	{"entries that differ from their games", `SELECT FROM entries JOIN games ON games.id = game_id
		WHERE listed = 1 AND (entries.moves, entries.score, entries.won = 1) <> (games.moves, games.score, status = 'won') OR listed = 0 AND revision > 0`},
	{"wins without one result", `SELECT FROM games WHERE status = 'won' AND (SELECT COUNT(*) FROM results WHERE game_id = games.id) <> 1`},
	{"spare deals given twice", `SELECT FROM (SELECT deal_id FROM contests UNION ALL SELECT deal_id FROM games WHERE contest_id IS NULL) AS given
		GROUP BY deal_id HAVING COUNT(*) > 1`},
	{"deals in play that are still spare", `SELECT FROM deals WHERE spare = 1 AND id IN (SELECT deal_id FROM contests UNION SELECT deal_id FROM games)`},
	{"servers with two dailies", `SELECT FROM contests GROUP BY place_id HAVING COUNT(*) > 1`},
	{"servers with no job for their next post", `SELECT FROM places WHERE posting = 1
		AND NOT EXISTS (SELECT FROM outbox WHERE kind = 'daily-post' AND place_id = id)`},
	{"shared tables whose moves are not the sum of their players'", `SELECT FROM games JOIN shared_games ON game_id = id
		WHERE revision <> (SELECT COALESCE(SUM(actions), 0) FROM seats WHERE game_id = id)`},
}

// audit checks what can be checked only at the end.
func (t *trial) audit(ctx context.Context) error {
	t.auditPosts(ctx)
	for _, check := range mustBeEmpty {
		var found int
		if err := t.db.QueryRow(ctx, `SELECT COUNT(*) FROM (`+check.query+`) AS wrong`).Scan(&found); err != nil {
			return fmt.Errorf("look for %s: %w", check.what, err)
		}
		if found > 0 {
			t.breach("there are %d %s", found, check.what)
		}
	}
	for _, violation := range t.discord.Violations() {
		// A replica that wakes from a pause cannot know that its answer has arrived, or is too late.
		if text := fmt.Sprint(violation); strings.Contains(text, "code 40060") || strings.Contains(text, "code 10062") {
			t.count("answers that Discord refused as repeated or late")
		} else {
			t.breach("Discord's rules: %s", text)
		}
	}
	return nil
}
