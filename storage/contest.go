package storage

import "time"

// Scoring is a version of the rules by which a contest ranks its entries.
type Scoring int

// The versions. Their values are stored.
const (
	// ByRuns is for closed dailies of format 1, in which those who did not win
	// ranked by finished runs alone.
	ByRuns Scoring = iota
	// ByCards ranks them by runs, and then by cards turned up.
	ByCards
)

// Terms are the rules of one contest.
type Terms struct {
	Scoring  Scoring
	Hints    int  // the allowance of a ranked attempt
	FirstRun bool // the goal is one finished run, not the whole game
	ByTime   bool // those who reach the goal rank by the wall clock, not by score
}

// Contest is a secret deal in one place, with a closing time and one ranked
// attempt for each player.
type Contest struct {
	ID       int64
	Kind     Kind // of its games
	Place    string
	Deal     int64
	OpensAt  time.Time
	ClosesAt time.Time
	Terms    Terms
	Settled  bool // it has closed for good, whatever a clock says
	// Restored is set if the contest was open in a backup that has been restored.
	// What was played or shown after that backup is lost, so nothing more can rank.
	Restored bool

	// Only a daily has these.
	Number int
	Date   int // the local date on which it opened, in days since 1970
	Streak int // days in a row, up to the one before, on which someone won or solved the puzzle
}

var contests = newRelation("contests", `id kind place_id deal_id opens_at closes_at scoring hints first_run by_time settled restored
	number date streak`)

func (c *Contest) fields() []any {
	return []any{&c.ID, &c.Kind, &c.Place, &c.Deal, (*instant)(&c.OpensAt), (*instant)(&c.ClosesAt),
		&c.Terms.Scoring, &c.Terms.Hints, &c.Terms.FirstRun, &c.Terms.ByTime, &c.Settled, &c.Restored,
		orNull(&c.Number), &c.Date, &c.Streak}
}

// PutContest stores a contest, and gives a new one its id.
func (tx *Tx) PutContest(c *Contest) error {
	if err := tx.needs("a contest", PlaceLock(c.Place), ContestLock(c.ID)); err != nil {
		return err
	}
	return contests.save(tx, c.ID, c.fields())
}

// Contest returns the contest with that id.
func (tx *Tx) Contest(id int64) (Contest, error) {
	return one[Contest](tx, contests.selectFrom()+`WHERE id = ?`, id)
}

// ContestOfDeal returns the contest that has a deal, or a zero Contest.
func (tx *Tx) ContestOfDeal(deal int64) (Contest, error) {
	return oneOr(tx, Contest{}, contests.selectFrom()+`WHERE deal_id = ?`, deal)
}

// ContestsToSettle returns contests that are not yet settled, and whose time is
// up. With restored set, so are those that were open in a restored backup.
func (tx *Tx) ContestsToSettle(kind Kind, now time.Time, restored bool, limit int) ([]Contest, error) {
	return all[Contest](tx, contests.selectFrom()+`WHERE settled = 0 AND kind = ? AND (closes_at <= ? OR restored = 1 AND restored = ?) LIMIT ?`,
		kind, (*instant)(&now), restored, limit)
}

// ContestsOpeningAfter returns the contests that say they opened after t.
func (tx *Tx) ContestsOpeningAfter(t time.Time) ([]Contest, error) {
	return all[Contest](tx, contests.selectFrom()+`WHERE opens_at > ?`, (*instant)(&t))
}

// Post is a message that shows a contest. A daily that has changed channels has
// one in each.
type Post struct {
	Contest int64
	Channel string
	Message string // empty while it is not known
	Role    string // the role that it pinged, if any
	Deleted bool   // or nobody else can see it
}

var posts = newRelation("posts", `contest_id channel_id message_id role_id deleted`)

func (p *Post) fields() []any { return []any{&p.Contest, &p.Channel, &p.Message, &p.Role, &p.Deleted} }

// Posts returns a contest's posts.
func (tx *Tx) Posts(contest int64) ([]Post, error) {
	return all[Post](tx, posts.selectFrom()+`WHERE contest_id = ?`, contest)
}

// Post returns a contest's post in a channel, or a zero Post.
func (tx *Tx) Post(contest int64, channel string) (Post, error) {
	return oneOr(tx, Post{}, posts.selectFrom()+`WHERE contest_id = ? AND channel_id = ?`, contest, channel)
}

// PutPost stores a post.
func (tx *Tx) PutPost(p Post) error {
	if err := tx.needs("a post", ContestLock(p.Contest)); err != nil {
		return err
	}
	return posts.put(tx, 2, p.fields())
}
