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
	Table            string `json:"table"`
	Remind           bool   `json:"streak_reminder"`
	NoChallenges     bool   `json:"no_challenges"`
	CardLabels       bool   `json:"card_labels"` // moves are labelled by card, and not by column
	Language         string `json:"language"`    // empty to follow their client
}

// Streak is a player's run of days with a daily move.
type Streak struct {
	Days  int       `json:"days"`
	Best  int       `json:"best"`
	DayID int64     `json:"day_id"` // the last day counted
	Until time.Time `json:"until"`  // when it was last expected to lapse without another move
	// LatestDayID is the day played that closes last. It is not DayID when it
	// is another server's, and overlaps that one too much to count.
	LatestDayID int64 `json:"latest_day_id"`
	Reminded    bool  `json:"reminded"` // a reminder has been sent since the last day played
}

// Player is what is kept about a person, apart from their games.
type Player struct {
	ID         string            `json:"id"`
	Difficulty engine.Difficulty `json:"difficulty"` // of their last free game
	Settings   Settings          `json:"settings"`
	Touches    int64             `json:"touches"` // the [Game.Touch] of the game touched last
	Streak     Streak            `json:"daily_streak"`
	ResetAt    time.Time         `json:"statistics_reset_at,omitzero"`
	RemindAt   time.Time         `json:"remind_at,omitzero"`        // when to see whether a reminder is due
	TipsShown  int               `json:"tips_shown"`                // a bit for each
	Locale     string            `json:"client_language,omitempty"` // of their client, kept for reminders only
}

var players = newTable("players", `id difficulty unrestricted_deal unrestricted_undo two_tap deal_unasked
	text_board deck table_style touches streak best_streak streak_day_id streak_until
	streak_latest_day_id streak_reminded reset_at remind remind_at no_challenges card_labels tips_shown language locale`)

func (p *Player) fields() []any {
	s, k := &p.Settings, &p.Streak
	return []any{&p.ID, &p.Difficulty, &s.UnrestrictedDeal, &s.UnrestrictedUndo, &s.TwoTap, &s.DealUnasked,
		&s.TextBoard, &s.Deck, &s.Table, &p.Touches, &k.Days, &k.Best, &k.DayID, (*instant)(&k.Until),
		&k.LatestDayID, &k.Reminded, (*instant)(&p.ResetAt), &s.Remind, (*instant)(&p.RemindAt), &s.NoChallenges, &s.CardLabels, &p.TipsShown,
		&s.Language, &p.Locale}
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

// PlayersToRemind returns the players whose RemindAt has come.
func (tx *Tx) PlayersToRemind(now time.Time, limit int) ([]Player, error) {
	return all[Player](tx, players.selectFrom()+`WHERE remind_at > 0 AND remind_at <= ? ORDER BY remind_at LIMIT ?`, (*instant)(&now), limit)
}

// RecheckReminders brings RemindAt forward to now for the players whose streak hangs on a server.
func (tx *Tx) RecheckReminders(server string, now time.Time) error {
	return tx.exec(`UPDATE players SET remind_at = ? WHERE remind_at > 0
		AND (SELECT server_id FROM days WHERE id = streak_latest_day_id) = ?`, (*instant)(&now), server)
}

// Mark is what stays true of a player and a deal across attempts.
type Mark struct {
	Player   string `json:"-"`
	Deal     int64  `json:"deal_id"`
	Assisted bool   `json:"assisted"`
	Won      bool   `json:"won"`
}

var marks = newTable("marks", `player_id deal_id assisted won`)

func (m *Mark) fields() []any { return []any{&m.Player, &m.Deal, &m.Assisted, &m.Won} }

// Mark returns a player's mark on a deal, blank if there is none.
func (tx *Tx) Mark(player string, deal int64) (Mark, error) {
	return oneOr(tx, Mark{Player: player, Deal: deal}, marks.selectFrom()+`WHERE player_id = ? AND deal_id = ?`, player, deal)
}

// PutMark stores a mark.
func (tx *Tx) PutMark(m Mark) error { return marks.put(tx, 2, m.fields()) }
