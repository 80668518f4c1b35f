package play

import (
	"context"
	"errors"

	"spiderbot/bot/internal/queue"
	"spiderbot/engine"
	"spiderbot/solver"
	"spiderbot/storage"
)

// Verdict answers "Can I still win?".
type Verdict = solver.Verdict

// The verdicts. NoWayFound does not mean that the game is lost.
const (
	CanWin     = solver.Won
	CannotWin  = solver.Impossible
	NoWayFound = solver.Unknown
)

// The look back for a winnable position has a fixed budget: enough halvings for
// a path of 255 actions, which together cost about as much as one full search.
const (
	lookBackProbes = 8
	lookBackNodes  = solver.FastNodes / lookBackProbes
)

// Outlook is what the solver makes of a position.
type Outlook struct {
	Game    Game
	Verdict Verdict
	// Solution wins from the position or, if Back is above zero, from that
	// many actions earlier. It is zero if no win was found.
	Solution  int64
	Back      int
	CardMoves int
}

// Search looks for a win from the game's position, or from its opening table.
// Failing that, it looks for a late earlier position that can be won. Whatever
// it finds, the player is assisted on this deal from now on. If the game moves
// on meanwhile, the answer is for another table, and they get only [ErrStale].
func (s *Service) Search(ctx context.Context, who Actor, ref Ref, fromStart bool) (Outlook, error) {
	var look lookBack
	var status Status
	err := s.Read(ctx, who, func(t *Txn) error {
		g, err := t.Session(ref.ID)
		switch {
		case err != nil:
			return err
		case g.Policy().SolverLocked():
			return ErrLocked
		case !fromStart && g.Row.Revision != ref.Revision:
			return ErrStale
		}
		status = g.Row.Status
		if err := g.referee.Before(Act{Type: Solve}); err != nil {
			return err
		}
		var path engine.Line
		if !fromStart && !g.Game.Won() {
			path = g.Game.Path()
		}
		look, err = s.lookBackOn(g, path, g.Policy().Rules)
		return err
	})
	if err == nil {
		err = s.finishLook(ctx, who, &look)
	}
	if err != nil {
		return Outlook{}, err
	}
	outlook := Outlook{Verdict: look.verdict, CardMoves: look.line.CardMoves()}
	outlook.Game, err = s.change(ctx, who, byID(ref.ID), func(g *Session) (err error) {
		if !fromStart && (g.Row.Revision != ref.Revision || g.Row.Status != status) {
			return ErrStale
		}
		if err := g.reveal(); err != nil {
			return err
		}
		if look.from >= 0 {
			outlook.Back = len(look.path) - look.from
			outlook.Solution, err = g.Txn.keepSolution(look.deal, look.path[:look.from], look.line)
		}
		return err
	})
	return outlook, err
}

// lookBack is a search along a game's path for the latest position that can be won.
type lookBack struct {
	queue   *queue.Queue
	deal    int64
	cards   engine.Deal
	rules   engine.Rules
	path    engine.Line
	verdict Verdict // on the end of the path
	from    int     // how much of the path comes before line; -1 if there is no line
	line    engine.Line
}

// lookBackOn starts from where the player left the deal's stored line, if it has one.
func (s *Service) lookBackOn(g *Session, path engine.Line, rules engine.Rules) (lookBack, error) {
	look := lookBack{queue: s.queue, deal: g.Deal.ID, cards: g.cards, rules: rules, path: path, from: -1}
	known, err := engine.ParseLine(g.Deal.Line)
	if len(known) > 0 {
		look.from = commonPrefix(path, known)
		look.line = known[look.from:]
	}
	return look, err
}

// finishLook searches, unless the stored line wins from the end of the path.
func (s *Service) finishLook(ctx context.Context, who Actor, look *lookBack) error {
	if look.from == len(look.path) {
		look.verdict = CanWin
		return nil
	}
	return s.search(ctx, who, look.run)
}

func (look *lookBack) run(ctx context.Context) (err error) {
	if look.verdict, err = look.try(ctx, len(look.path), solver.FastNodes); err != nil {
		return err
	}
	// Every position before a winnable one is winnable, so halving finds the last one.
	failed := len(look.path)
	for probe := 0; probe < lookBackProbes && failed-look.from > 1; probe++ {
		middle := (look.from + failed) / 2
		verdict, err := look.try(ctx, middle, lookBackNodes)
		if err != nil {
			return err
		}
		if verdict != CanWin {
			failed = middle
		}
	}
	if look.from < 0 && failed > 0 { // The path is too long for the halving to have reached its start.
		_, err = look.try(ctx, 0, lookBackNodes)
	}
	return err
}

func (look *lookBack) try(ctx context.Context, from int, nodes int64) (Verdict, error) {
	game, err := engine.Replay(look.cards, look.path[:from])
	if err != nil {
		return NoWayFound, err
	}
	found, err := look.queue.Solve(ctx, game.Position(), look.rules, nodes)
	if err == nil && found.Verdict == CanWin {
		look.from, look.line = from, found.Line
	}
	return found.Verdict, err
}

func commonPrefix(a, b engine.Line) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// reveal records that the solver has looked at the game's hidden cards for the actor.
func (g *Session) reveal() error {
	if err := g.Txn.assist(g.Row.Deal, g.Row.Contest); err != nil {
		return err
	}
	if g.Row.Status == Playing || !g.owned() { // A player's finished game stays as it was.
		g.Row.Assisted = true
		if err := g.Txn.DB.SaveProgress(g.Row); err != nil {
			return err
		}
	}
	return g.referee.After(Act{Type: Solve})
}

// assist marks the player as assisted on a deal, and with it their open game on
// that deal. Finished results stay as they are.
func (t *Txn) assist(deal, contest int64) error {
	mark, err := t.DB.Mark(t.Who.Player, deal)
	if err != nil {
		return err
	}
	mark.Assisted = true
	if err := errors.Join(t.DB.PutPlayer(t.Player), t.DB.PutMark(mark)); err != nil {
		return err
	}
	row, err := t.openGameOn(deal, contest)
	if err != nil || row.ID == 0 {
		return err
	}
	row.Assisted = true
	return t.DB.SaveProgress(row)
}

// openGameOn returns the player's open game on a deal, or a zero Game.
func (t *Txn) openGameOn(deal, contest int64) (storage.Game, error) {
	row, err := t.DB.OpenGame(t.Who.Player, contest)
	if err != nil || row.Deal != deal {
		return storage.Game{}, Missing(err, nil)
	}
	return row, nil
}
