package play

import (
	"context"

	"spiderbot/storage"
)

// Ending is what a win did for the player's statistics.
type Ending struct {
	HighScore bool // it beat an earlier high score
	Streak    int  // wins in a row, if it counted as one
	Repeat    bool // they had won the deal before, so no count changed

	Trophy storage.Trophy // the one that it earned, or else one with no medal
}

// AnnounceTrophy makes a trophy part of the ending of a game that is being won.
func (g *Session) AnnounceTrophy(t storage.Trophy) { g.ending.Trophy = t }

// GiveUp ends a game. It is a loss unless nothing was played.
func (s *Service) GiveUp(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.change(ctx, who, at(ref), func(g *Session) error {
		if err := mayGiveUp(g.Policy().Ranked, g.Row.Untouched()); err != nil {
			return err
		}
		return g.giveUp()
	})
}

// giveUp abandons the game at the actor's wish, if its referee allows that.
func (g *Session) giveUp() error {
	if err := g.referee.Before(Act{Type: GiveUp}); err != nil {
		return err
	}
	return g.abandon()
}

// Abandon ends an open game, whoever's it is, as if its player had given up.
func (t *Txn) Abandon(row storage.Game) error {
	g, err := t.outline(row)
	if err != nil {
		return err
	}
	return g.abandon()
}

func (g *Session) abandon() error {
	if g.Row.Untouched() {
		return g.end(Dropped)
	}
	if err := g.referee.After(Act{Type: GiveUp}); err != nil {
		return err
	}
	return g.end(Lost)
}

// end records how a game ended. It needs only an outline.
func (g *Session) end(status Status) error {
	db, row, mark, p := g.Txn.DB, &g.Row, g.mark, g.Policy()
	row.Status = status
	if err := db.SaveStatus(*row); err != nil || status == Dropped || !g.owned() {
		return err
	}
	result := storage.Result{
		Game: row.ID, Player: row.Player, Deal: row.Deal, Difficulty: row.Difficulty, Won: status == Won,
		Score: row.Score, Moves: row.Moves, PlayedFor: row.PlayedFor,
		Fair: !row.Relaxed && !row.Assisted, Counted: p.InStatistics && !mark.Won, EndedAt: g.Txn.Now,
		Hints: row.Hints, Assisted: row.Assisted,
	}
	err := db.AddResult(result)
	if err == nil && p.InStatistics {
		err = g.tally(result)
	}
	if err != nil || !result.Won {
		return err
	}
	g.ending.Repeat, mark.Won = p.InStatistics && mark.Won, true
	if err := db.PutMark(mark); err != nil || !result.Fair || !p.OnStar {
		return err
	}
	return db.OfferBest(storage.Best{
		Place: row.Place, Deal: row.Deal, Player: row.Player, Score: row.Score, Moves: row.Moves, PlayedFor: row.PlayedFor, Hints: row.Hints,
	})
}

// tally adds a result to the player's statistics.
func (g *Session) tally(r storage.Result) error {
	stats, err := g.Txn.DB.Stats(r.Player, r.Difficulty)
	if err != nil {
		return err
	}
	switch {
	case !r.Counted:
	case r.Won && g.Row.Assisted:
		stats.AssistedWins++
		stats.Streak = min(stats.Streak, 0)
	case r.Won:
		stats.Won++
		stats.Streak = max(stats.Streak, 0) + 1
		stats.LongestWinning = max(stats.LongestWinning, stats.Streak)
		g.ending.Streak = stats.Streak
	default:
		stats.Lost++
		stats.Streak = min(stats.Streak, 0) - 1
		stats.LongestLosing = max(stats.LongestLosing, -stats.Streak)
	}
	if r.Counted {
		stats.ScoreSum, stats.ScoredGames = stats.ScoreSum+int64(r.Score), stats.ScoredGames+1
	}
	if r.Counted && r.Won && !r.Assisted && r.Hints == 0 {
		stats.HintlessWins++
	}
	if r.Won && r.Fair && r.PlayedFor > 0 && (stats.BestTime == 0 || r.PlayedFor < stats.BestTime) {
		stats.BestTime = r.PlayedFor
	}
	if first := stats.FewestMoves == 0; r.Won && r.Fair && (first || r.Moves < stats.FewestMoves) {
		stats.HighScore, stats.FewestMoves, g.ending.HighScore = r.Score, r.Moves, !first
	}
	return g.Txn.DB.PutStats(stats)
}
