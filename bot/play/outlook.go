package play

import (
	"context"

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
	err := s.read(ctx, who, func(t *txn) error {
		g, err := t.session(ref.ID)
		switch {
		case err != nil:
			return err
		case g.policy().solverLocked:
			return ErrLocked
		case !fromStart && g.row.Revision != ref.Revision:
			return ErrStale
		}
		status = g.row.Status
		if err := g.consent(ToSolve); err != nil {
			return err
		}
		look = lookBack{queue: s.queue, deal: g.deal.ID, cards: g.cards, rules: g.policy().rules}
		if !fromStart && !g.game.Won() {
			look.path = g.game.Path()
		}
		look.known, err = engine.ParseLine(g.deal.Line)
		return err
	})
	if err != nil {
		return Outlook{}, err
	}
	if look.useKnownLine(); look.from != len(look.path) {
		if err := s.search(ctx, who, look.run); err != nil {
			return Outlook{}, err
		}
	}
	outlook := Outlook{Verdict: look.verdict, CardMoves: look.line.CardMoves()}
	outlook.Game, err = s.onGame(ctx, who, func(t *txn) (*session, error) {
		if err := t.assist(look.deal); err != nil {
			return nil, err
		}
		return t.session(ref.ID)
	}, func(g *session) (err error) {
		if !fromStart && (g.row.Revision != ref.Revision || g.row.Status != status) {
			return ErrStale // This takes back the assisted mark too.
		}
		if g.table != nil {
			g.row.Assisted = true
			if err := g.SaveProgress(g.row); err != nil {
				return err
			}
		}
		if look.from >= 0 {
			outlook.Back = len(look.path) - look.from
			outlook.Solution, err = g.keepSolution(look.deal, look.path[:look.from], look.line)
		}
		return err
	})
	return outlook, err
}

// lookBack is a search along a game's path for the latest position that can be won.
type lookBack struct {
	queue   *queue
	deal    int64
	cards   engine.Deal
	rules   engine.Rules
	path    engine.Line
	known   engine.Line // the deal's stored line
	verdict Verdict     // on the end of the path
	from    int         // how much of the path comes before line; -1 if there is no line
	line    engine.Line
}

// useKnownLine starts from where the player left the stored line.
func (look *lookBack) useKnownLine() {
	if look.from = -1; len(look.known) == 0 {
		return
	}
	look.from = sharedPrefix(look.path, look.known)
	look.line = look.known[look.from:]
	if look.from == len(look.path) {
		look.verdict = CanWin
	}
}

func (look *lookBack) run(ctx context.Context) (err error) {
	if look.verdict, err = look.try(ctx, len(look.path), solver.FastNodes); err != nil {
		return err
	}
	// Every position before a winnable one is winnable, so halving finds the turning point.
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
	return nil
}

func (look *lookBack) try(ctx context.Context, from int, nodes int64) (Verdict, error) {
	game, err := engine.Replay(look.cards, look.path[:from])
	if err != nil {
		return NoWayFound, err
	}
	found, err := look.queue.solve(ctx, game.Position(), look.rules, nodes)
	if err == nil && found.Verdict == CanWin {
		look.from, look.line = from, found.Line
	}
	return found.Verdict, err
}

func sharedPrefix(a, b engine.Line) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// assist marks the player as assisted on a deal, and with it their open game on
// that deal. Finished results stay as they are.
func (t *txn) assist(deal int64) error {
	if err := t.closeForGood(deal); err != nil {
		return err
	}
	mark, err := t.Mark(t.who.Player, deal)
	if err != nil {
		return err
	}
	mark.Assisted = true
	if err := t.PutPlayer(t.player); err != nil {
		return err
	}
	if err := t.PutMark(mark); err != nil {
		return err
	}
	row, err := t.openGameOn(deal)
	if err != nil || row.ID == 0 {
		return err
	}
	row.Assisted = true
	return t.SaveProgress(row)
}

// openGameOn returns the player's open game on a deal, or a zero Game.
func (t *txn) openGameOn(deal int64) (storage.Game, error) {
	day, err := t.DayOfDeal(deal)
	if err != nil {
		return storage.Game{}, err
	}
	row, err := t.OpenGame(t.who.Player, day.ID)
	if err != nil || row.Deal != deal {
		return storage.Game{}, missing(err, nil)
	}
	return row, nil
}
