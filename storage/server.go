package storage

import (
	"time"

	"spiderbot/engine"
)

// Server is a Discord server's daily settings and the state of its post. The
// server with the empty id stands for all direct messages.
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
	Problem    string    // the last failure
	ProblemAt  time.Time
}

var servers = newTable("servers", `id removed_at posting channel_id role_id minute zone difficulty due_at
	failures problem problem_at`)

func (s *Server) fields() []any {
	return []any{&s.ID, (*instant)(&s.RemovedAt), &s.Posting, &s.Channel, &s.Role, &s.Minute, &s.Zone, &s.Difficulty,
		(*instant)(&s.DueAt), &s.Failures, &s.Problem, (*instant)(&s.ProblemAt)}
}

// Server returns the server with that id.
func (tx *Tx) Server(id string) (Server, error) {
	return one[Server](tx, servers.selectFrom()+`WHERE id = ?`, id)
}

// PutServer stores a server.
func (tx *Tx) PutServer(s Server) error { return servers.put(tx, 1, s.fields()) }

// Servers returns every stored server.
func (tx *Tx) Servers() ([]Server, error) {
	return all[Server](tx, servers.selectFrom()+`WHERE id <> ''`)
}

// DueServers returns the posting servers whose DueAt has come, those that have
// been failing last.
func (tx *Tx) DueServers(now time.Time) ([]Server, error) {
	return all[Server](tx, servers.selectFrom()+`WHERE posting = 1 AND removed_at = 0 AND due_at <= ?
		ORDER BY failures, due_at`, (*instant)(&now))
}

// PostingServers returns the number of servers that post a daily of that difficulty.
func (tx *Tx) PostingServers(d engine.Difficulty) (int, error) {
	return tx.count(`SELECT COUNT(*) FROM servers WHERE posting = 1 AND removed_at = 0 AND difficulty = ?`, d)
}
