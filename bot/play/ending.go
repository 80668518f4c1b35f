package play

import (
	"context"

	"spiderbot/storage"
)

// Ending is what a win did for the player. Only the place is known afterwards.
type Ending struct {
	HighScore      bool // it beat an earlier high score
	Streak         int  // wins in a row, if it counted as one
	Repeat         bool // they had won the deal before, so no count changed
	Place, Players int  // on the contest's board, if it ranked
}

// GiveUp ends a game. It is a loss unless nothing was played. An untouched
// ranked attempt stays open, so that it is not thrown away for nothing.
func (s *Service) GiveUp(ctx context.Context, who Actor, ref Ref) (Game, error) {
	return s.onGame(ctx, who, at(ref), func(g *session) error {
		if g.policy().ranked && g.row.Revision == 0 {
			return ErrUntouched
		}
		if err := g.consent(ToGiveUp); err != nil {
			return err
		}
		if err := g.abandon(); err != nil || g.table == nil {
			return err
		}
		return g.describeTable()
	})
}

func (g *session) abandon() error {
	if !g.row.Untouched() {
		if err := g.closeEntry(false); err != nil {
			return err
		}
		return g.end(Lost)
	}
	g.row.Status = Dropped
	return g.SaveStanding(g.row)
}

// end records a win or a loss. It needs only an outline.
func (g *session) end(status Status) error {
	row := &g.row
	row.Status = status
	if err := g.SaveStanding(*row); err != nil {
		return err
	}
	mark, p := g.mark, g.policy()
	result := storage.Result{
		Game: row.ID, Player: row.Player, Deal: row.Deal, Difficulty: row.Difficulty, Won: status == Won,
		Score: row.Score, Moves: row.Moves, PlayedFor: row.PlayedFor,
		Fair: !row.Relaxed && !row.Assisted, Counted: p.inStatistics && !mark.Won, EndedAt: g.now,
		Hints: row.Hints, Assisted: row.Assisted,
	}
	if err := g.AddResult(result); err != nil {
		return err
	}
	if p.inStatistics {
		if err := g.tally(result); err != nil {
			return err
		}
	}
	if !result.Won {
		return nil
	}
	if g.table != nil {
		return g.describeTable()
	}
	g.ending.Repeat, mark.Won = p.inStatistics && mark.Won, true
	if err := g.PutMark(mark); err != nil {
		return err
	}
	if !result.Fair || !p.onStar {
		return g.findPlace()
	}
	return g.OfferBest(storage.Best{
		Server: row.Server, Deal: row.Deal, Player: row.Player, Score: row.Score, Moves: row.Moves, PlayedFor: row.PlayedFor,
		Hints: row.Hints,
	})
}

// findPlace looks up where a game that reached its goal stands: in a race, or on
// a day that is still open.
func (g *session) findPlace() error {
	if e := g.ownEntry(); !e.Won || !e.Listed || !isRace(g.contest) && !g.policy().ranked {
		return nil
	}
	board, err := g.DayBoard(g.contest.ID, storage.Window{Size: 1, Player: g.row.Player})
	g.ending.Place, g.ending.Players = board.Own.Place, board.Players
	return err
}

// tally adds a result to the player's statistics.
func (g *session) tally(r storage.Result) error {
	stats, err := g.Stats(r.Player, r.Difficulty)
	if err != nil {
		return err
	}
	switch {
	case !r.Counted:
	case r.Won && g.row.Assisted:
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
	if first := stats.FewestMoves == 0; r.Won && r.Fair && (first || r.Moves < stats.FewestMoves) {
		stats.HighScore, stats.FewestMoves, g.ending.HighScore = r.Score, r.Moves, !first
	}
	return g.PutStats(stats)
}
