package storage

import (
	"time"

	"spiderbot/engine"
)

// Settings are a player's choices. The zero value is the default.
type Settings struct {
	UnrestrictedDeal bool   `json:"unrestricted_deal"`
	UnrestrictedUndo bool   `json:"unrestricted_undo"`
	TwoTap           bool   `json:"two_tap"`      // the board starts in Pick
	DealUnasked      bool   `json:"deal_unasked"` // Deal never asks first
	TextBoard        bool   `json:"text_board"`
	Deck             string `json:"deck"`
	Felt             string `json:"table"`
	Remind           bool   `json:"streak_reminder"`
	NoChallenges     bool   `json:"no_challenges"`
	CardLabels       bool   `json:"card_labels"` // moves are labelled by card, and not by column
	Language         string `json:"language"`    // empty to follow their client
}

// Streak is a player's run of days with a daily move.
type Streak struct {
	Days  int       `json:"days"`
	Best  int       `json:"best"`
	Daily int64     `json:"day_id"` // the last day counted
	Until time.Time `json:"until"`  // when it was last expected to lapse without another move
	// LatestDaily is the day played that closes last. It is not Daily when it
	// is another place's, and overlaps that one too much to count.
	LatestDaily int64 `json:"latest_day_id"`
	Reminded    bool  `json:"reminded"` // a reminder has been sent since the last day played
}

// Player is what is kept about a person, apart from their games.
type Player struct {
	ID         string            `json:"id"`
	Difficulty engine.Difficulty `json:"difficulty"` // of their last free game
	Settings   Settings          `json:"settings"`
	Touches    int64             `json:"touches"`    // the [Game.Touch] of the game touched last
	TouchedIn  string            `json:"touched_in"` // the place of their latest [Focus]
	Streak     Streak            `json:"daily_streak"`
	ResetAt    time.Time         `json:"statistics_reset_at,omitzero"`
	TipsShown  int               `json:"tips_shown"`                // a bit for each
	Locale     string            `json:"client_language,omitempty"` // of their client, kept for reminders only
	// Pass is a number that their browsers must show, or zero if none is signed in. It is no secret.
	Pass int64 `json:"browser_pass,omitzero"`
}

var players = newRelation("players", `id difficulty unrestricted_deal unrestricted_undo two_tap deal_unasked
	text_board deck felt touches streak best_streak streak_daily_id streak_until
	streak_latest_daily_id streak_reminded reset_at remind no_challenges card_labels tips_shown language locale touched_in pass`)

func (p *Player) fields() []any {
	s, k := &p.Settings, &p.Streak
	return []any{&p.ID, &p.Difficulty, &s.UnrestrictedDeal, &s.UnrestrictedUndo, &s.TwoTap, &s.DealUnasked,
		&s.TextBoard, &s.Deck, &s.Felt, &p.Touches, &k.Days, &k.Best, &k.Daily, (*instant)(&k.Until),
		&k.LatestDaily, &k.Reminded, (*instant)(&p.ResetAt), &s.Remind, &s.NoChallenges, &s.CardLabels, &p.TipsShown,
		&s.Language, &p.Locale, &p.TouchedIn, &p.Pass}
}

// Player returns a player. One who is not stored has nothing but the id.
func (tx *Tx) Player(id string) (Player, error) {
	return oneOr(tx, Player{ID: id}, players.selectFrom()+`WHERE id = ?`, id)
}

// PutPlayer stores a player.
func (tx *Tx) PutPlayer(p Player) error {
	if err := tx.needs("a player", PlayerLock(p.ID)); err != nil {
		return err
	}
	return players.put(tx, 1, p.fields())
}

// Mark is what stays true of a player and a deal across attempts.
type Mark struct {
	Player   string `json:"-"`
	Deal     int64  `json:"deal_id"`
	Assisted bool   `json:"assisted"`
	Won      bool   `json:"won"`
}

var marks = newRelation("marks", `player_id deal_id assisted won`)

func (m *Mark) fields() []any { return []any{&m.Player, &m.Deal, &m.Assisted, &m.Won} }

// Mark returns a player's mark on a deal, blank if there is none.
func (tx *Tx) Mark(player string, deal int64) (Mark, error) {
	return oneOr(tx, Mark{Player: player, Deal: deal}, marks.selectFrom()+`WHERE player_id = ? AND deal_id = ?`, player, deal)
}

// PutMark stores a mark.
func (tx *Tx) PutMark(m Mark) error { return marks.put(tx, 2, m.fields()) }

// Name is what a player is called in one place.
type Name struct {
	Place  string `json:"server_id"`
	Player string `json:"-"`
	Name   string `json:"name"` // empty if Discord was asked and gave none
}

var names = newRelation("names", `place_id player_id name`)

func (n *Name) fields() []any { return []any{&n.Place, &n.Player, &n.Name} }

// Name returns what a player is called in a place.
func (tx *Tx) Name(place, player string) (Name, error) {
	return one[Name](tx, names.selectFrom()+`WHERE place_id = ? AND player_id = ?`, place, player)
}

// PutName stores a name, unless its place or its player is not stored.
func (tx *Tx) PutName(n Name) error {
	return tx.db.ExecLater(`INSERT INTO names (place_id, player_id, name)
		SELECT places.id, players.id, ?3 FROM places, players WHERE places.id = ?1 AND players.id = ?2
		ON CONFLICT (place_id, player_id) DO UPDATE SET name = excluded.name WHERE names.name <> excluded.name`, n.fields()...)
}
