package storage

import "time"

// Post is a message that shows a contest. A daily that has changed channels has
// one in each.
type Post struct {
	Day     int64
	Channel string
	Message string // empty once it has been deleted
	Role    string // the role that it pinged, if any
	// Version goes up whenever what the post should show changes. Shown is the
	// version that Discord is known to have.
	Version, Shown int
	HeldUntil      time.Time // no edit starts before this: one is on its way, or has failed
	Failures       int       // failed edits in a row
}

var posts = newTable("posts", `day_id channel_id message_id role_id version shown held_until failures`)

func (p *Post) fields() []any {
	return []any{&p.Day, &p.Channel, &p.Message, &p.Role, &p.Version, &p.Shown, (*instant)(&p.HeldUntil), &p.Failures}
}

// Post returns a contest's post in a channel, or a zero Post.
func (tx *Tx) Post(day int64, channel string) (Post, error) {
	return oneOr(tx, Post{}, posts.selectFrom()+`WHERE day_id = ? AND channel_id = ?`, day, channel)
}

// PostOfMessage returns the post that a message is, or a zero Post.
func (tx *Tx) PostOfMessage(message string) (Post, error) {
	return oneOr(tx, Post{}, posts.selectFrom()+`WHERE message_id = ? AND message_id <> ''`, message)
}

// PutPost stores a post.
func (tx *Tx) PutPost(p Post) error {
	if err := tx.needs("a post", ContestLock(p.Day)); err != nil {
		return err
	}
	return posts.put(tx, 2, p.fields())
}

// OutdatePosts raises the Version of a contest's posts, and clears its EditAt.
func (tx *Tx) OutdatePosts(contest int64) error {
	if err := tx.Lock(ContestLock(contest)); err != nil {
		return err
	}
	return tx.each([]string{
		`UPDATE posts SET version = version + 1 WHERE message_id <> '' AND day_id = ?1`,
		`UPDATE days SET edit_at = 0 WHERE id = ?1`,
	}, contest)
}

// PostsToEdit returns the dailies' posts that are out of date and not held,
// the newest first.
func (tx *Tx) PostsToEdit(now time.Time, limit int) ([]Post, error) {
	return all[Post](tx, posts.selectFrom()+`WHERE version > shown AND held_until <= ?
		AND (SELECT number FROM days WHERE id = day_id) IS NOT NULL ORDER BY day_id DESC, channel_id LIMIT ?`, (*instant)(&now), limit)
}

// Notice is an announcement that a player has won a daily first, or taken its lead.
type Notice struct {
	ID       int64     `json:"-"`
	Day      int64     `json:"day_id"`
	Player   string    `json:"-"` // empty once they have deleted their data
	FirstWin bool      `json:"first_win"`
	Score    int       `json:"score"`
	Channel  string    `json:"channel_id"`
	Message  string    `json:"message_id"` // empty until it has been sent
	DueAt    time.Time `json:"-"`          // when to send or edit it; zero if there is no need
	// Withdrawn is set, and Player emptied, when an admin removes the entry.
	Withdrawn bool `json:"-"`
}

var notices = newTable("notices", `id day_id player_id first_win score channel_id message_id due_at withdrawn`)

func (n *Notice) fields() []any {
	return []any{&n.ID, &n.Day, &n.Player, &n.FirstWin, &n.Score, &n.Channel, &n.Message, (*instant)(&n.DueAt), &n.Withdrawn}
}

// PutNotice stores a notice, and gives a new one its id.
func (tx *Tx) PutNotice(n *Notice) error {
	if err := tx.needs("a notice", ContestLock(n.Day)); err != nil {
		return err
	}
	if n.ID == 0 {
		return notices.add(tx, n.fields())
	}
	return notices.put(tx, 1, n.fields())
}

// WithdrawNotices has a day's announcements of a player edited to say that they no longer stand.
func (tx *Tx) WithdrawNotices(day int64, player string, now time.Time) error {
	if err := tx.Lock(ContestLock(day)); err != nil {
		return err
	}
	return tx.exec(`UPDATE notices SET player_id = '', score = 0, withdrawn = 1, due_at = ? WHERE day_id = ? AND player_id = ?`,
		(*instant)(&now), day, player)
}

// Notice returns the notice with that id.
func (tx *Tx) Notice(id int64) (Notice, error) {
	return one[Notice](tx, notices.selectFrom()+`WHERE id = ?`, id)
}

// Notices returns how many notices a day has had.
func (tx *Tx) Notices(day int64) (int, error) {
	return tx.count(`SELECT COUNT(*) FROM notices WHERE day_id = ?`, day)
}

// DueNotices returns the notices whose DueAt has come, oldest first.
func (tx *Tx) DueNotices(now time.Time, limit int) ([]Notice, error) {
	return all[Notice](tx, notices.selectFrom()+`WHERE due_at > 0 AND due_at <= ? ORDER BY id LIMIT ?`, (*instant)(&now), limit)
}
