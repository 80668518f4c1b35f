package storage

import "math"

const (
	ofServer     = `server_id = ?1`
	onServerDay  = `day_id IN (SELECT id FROM days WHERE server_id = ?1)`
	onServerDeal = `deal_id IN (SELECT deal_id FROM days WHERE server_id = ?1)`
)

// purgeSteps clear, in order, the tables in which a server can have many rows.
// Each changes at most ?2 rows of server ?1. A table with only a few can leave
// them to a cascade from days or servers.
var purgeSteps = []string{
	deleteSome("entries", "day_id, player_id", onServerDay),
	deleteSome("games", "id", onServerDay),
	`DELETE FROM players WHERE id IN (SELECT player_id FROM games JOIN shared_tables ON game_id = games.id
		WHERE shared_tables.server_id = ?1 LIMIT ?2)`, // Each shared table's game has a player of its own.
	deleteSome("marks", "player_id, deal_id", onServerDeal),
	`UPDATE games SET server_id = '', public_in = '' WHERE id IN (SELECT id FROM games WHERE server_id = ?1 LIMIT ?2)`,
	deleteSome("bests", "server_id, deal_id, player_id", ofServer),
	deleteSome("totals", "server_id, period, player_id", ofServer),
	deleteSome("names", "server_id, player_id", ofServer),
	deleteSome("solutions", "id", onServerDeal), // last, since it reads its whole table
}

func deleteSome(table, key, where string) string {
	return `DELETE FROM ` + table + ` WHERE (` + key + `) IN (SELECT ` + key + ` FROM ` + table + ` WHERE ` + where + ` LIMIT ?2)`
}

// DeleteServer removes a server with its days, their games and its leaderboards.
// Free games that started there stay with their players, and forget the server.
func (tx *Tx) DeleteServer(server string) error {
	_, err := tx.PurgeServer(server, math.MaxInt32)
	return err
}

// PurgeServer does a part of [Tx.DeleteServer], of about that many rows, so that
// a large server need not hold the writer for long. Call it, in a new
// transaction each time, until it is done.
func (tx *Tx) PurgeServer(server string, rows int) (done bool, err error) {
	for _, step := range purgeSteps {
		changed, err := tx.change(step, server, rows)
		if rows -= changed; err != nil || rows <= 0 {
			return false, err
		}
	}
	err = tx.each([]string{
		`DELETE FROM deals WHERE id IN (SELECT deal_id FROM days WHERE server_id = ?1)`,
		`DELETE FROM days WHERE server_id = ?1`,
		`DELETE FROM servers WHERE id = ?1`,
	}, server)
	return err == nil, err
}
