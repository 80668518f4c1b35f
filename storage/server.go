package storage

import (
	"database/sql"
	"time"

	"spiderbot/engine"
)

// Server is a place where people play, with its daily's settings and the state
// of its post. It is a Discord server or a group chat. The one with the empty
// id stands for all direct messages to the bot.
type Server struct {
	ID         string
	RemovedAt  time.Time // when the bot was removed from it
	Posting    bool
	Channel    string
	Role       string
	Minute     int    // the posting time, in minutes after midnight
	Zone       string // an IANA name
	Difficulty engine.Difficulty
	DueAt      time.Time // when its post next needs looking at
	Failures   int       // failed posts in a row
	Problem    string    // the code of the last failure
	ProblemAt  time.Time

	Hints         sql.Null[int] // the daily's hint allowance, if the admin has set one
	Announce      bool
	PrivateThread bool      // Channel is one
	Language      string    // of its posts; empty for English
	Champion      string    // the role for the week's winners
	CrownAt       time.Time // when to see who should hold it
	RoleProblem   string    // the code of why it could not be given or taken
	BotLeft       bool      // the bot was removed, and has not been seen since
	UsedAt        time.Time // to within a day
}

var servers = newTable("servers", `id removed_at posting channel_id role_id minute zone difficulty due_at
	failures problem problem_at hints announce private_thread language champion_role_id crown_at role_problem bot_left used_at`)

func (s *Server) fields() []any {
	return []any{&s.ID, (*instant)(&s.RemovedAt), &s.Posting, &s.Channel, &s.Role, &s.Minute, &s.Zone, &s.Difficulty,
		(*instant)(&s.DueAt), &s.Failures, &s.Problem, (*instant)(&s.ProblemAt), &s.Hints, &s.Announce,
		&s.PrivateThread, &s.Language, &s.Champion, (*instant)(&s.CrownAt), &s.RoleProblem, &s.BotLeft, (*instant)(&s.UsedAt)}
}

// Server returns the server with that id.
func (tx *Tx) Server(id string) (Server, error) {
	return one[Server](tx, servers.selectFrom()+`WHERE id = ?`, id)
}

// PutServer stores a server.
func (tx *Tx) PutServer(s Server) error {
	if err := tx.needs("a server", PlaceLock(s.ID)); err != nil {
		return err
	}
	return servers.put(tx, 1, s.fields())
}

// Servers returns every stored server.
func (tx *Tx) Servers() ([]Server, error) {
	return all[Server](tx, servers.selectFrom()+`WHERE id <> ''`)
}

// DueServers returns the posting servers whose DueAt has come, those that have
// been failing last.
func (tx *Tx) DueServers(now time.Time) ([]Server, error) {
	return all[Server](tx, servers.selectFrom()+`WHERE posting = 1 AND removed_at = 0 AND bot_left = 0 AND due_at <= ?
		ORDER BY failures, due_at`, (*instant)(&now))
}

// PostingServers returns the number of servers that post a daily of that difficulty.
func (tx *Tx) PostingServers(d engine.Difficulty) (int, error) {
	return tx.count(`SELECT COUNT(*) FROM servers WHERE posting = 1 AND removed_at = 0 AND bot_left = 0 AND difficulty = ?`, d)
}

// ExpiredServers returns the servers that removed the bot by one time, and the
// places without the bot that were last used by another.
func (tx *Tx) ExpiredServers(removed, used time.Time) ([]string, error) {
	return tx.words(`SELECT id FROM servers WHERE removed_at > 0 AND removed_at <= ?
		OR id <> '' AND used_at > 0 AND used_at <= ? AND (posting = 0 OR bot_left = 1) AND id NOT IN (SELECT server_id FROM memberships)`,
		(*instant)(&removed), (*instant)(&used))
}

// Memberships returns the servers that the bot is known to be in.
func (tx *Tx) Memberships() ([]string, error) {
	return tx.words(`SELECT server_id FROM memberships ORDER BY server_id`)
}

// IsMember reports whether the bot is known to be in a server.
func (tx *Tx) IsMember(server string) (bool, error) {
	n, err := tx.count(`SELECT COUNT(*) FROM memberships WHERE server_id = ?`, server)
	return n > 0, err
}

// SetMember records whether the bot is in a server.
func (tx *Tx) SetMember(server string, member bool) error {
	if member {
		return tx.exec(`INSERT INTO memberships (server_id) VALUES (?) ON CONFLICT DO NOTHING`, server)
	}
	return tx.exec(`DELETE FROM memberships WHERE server_id = ?`, server)
}
