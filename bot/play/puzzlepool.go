package play

import (
	"context"

	"spiderbot/engine"
	"spiderbot/solver/puzzle"
	"spiderbot/storage"
)

// sparePuzzles is how many that nobody has had are kept at each difficulty and level.
const sparePuzzles = 5

// puzzleKind names a pool of puzzles.
type puzzleKind struct {
	difficulty engine.Difficulty
	level      PuzzleLevel
}

// makePuzzle looks through deals until one has a puzzle, and adds that to the pool.
func (s *Service) makePuzzle(ctx context.Context, kind puzzleKind) error {
	for {
		number := s.chance.number()
		deal, err := engine.Numbered(kind.difficulty, number)
		if err != nil {
			return err
		}
		made, found, err := puzzle.Find(ctx, deal, kind.level, s.queue.pause(ctx))
		if err != nil {
			return err
		}
		if found {
			return s.writeLocking(ctx, Actor{}, nil, func(t *txn) error {
				return t.AddPuzzle(storage.Puzzle{
					Difficulty: kind.difficulty, Number: number, Level: int(kind.level),
					Lead: made.Lead.String(), Solution: made.Solution.String(), Spare: true,
				})
			})
		}
	}
}

// addSparePuzzle adds a puzzle to the pool that has the fewest, or returns errPoolFull.
func (s *Service) addSparePuzzle(ctx context.Context) error {
	var shortest puzzleKind
	fewest := sparePuzzles
	err := s.read(ctx, Actor{}, func(t *txn) error {
		for level := EasyPuzzle; level <= HardPuzzle; level++ {
			for _, d := range engine.Difficulties() {
				have, err := t.SparePuzzles(d, int(level))
				if err != nil {
					return err
				}
				if have < fewest {
					shortest, fewest = puzzleKind{d, level}, have
				}
			}
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case fewest == sparePuzzles:
		return errPoolFull
	}
	return s.queue.whenIdle(ctx, func(ctx context.Context) error { return s.makePuzzle(ctx, shortest) })
}
