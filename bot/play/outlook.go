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
// it finds, the player is assisted on this deal from now on.
func (s *Service) Search(ctx context.Context, who Actor, ref Ref, fromStart bool) (Outlook, error) {
	var h hunt
	err := s.read(ctx, who, func(t *txn) error {
		g, err := t.session(ref.ID)
		switch {
		case err != nil:
			return err
		case g.locked():
			return ErrLocked
		case !fromStart && g.row.Revision != ref.Revision:
			return ErrStale
		}
		h = hunt{queue: s.queue, deal: g.deal.ID, cards: g.cards, rules: g.rules()}
		if !fromStart && !g.game.Won() {
			h.path = g.game.Path()
		}
		h.known, err = engine.ParseLine(g.deal.Line)
		return err
	})
	if err != nil {
		return Outlook{}, err
	}
	if h.useKnownLine(); h.from != len(h.path) {
		if err := s.search(ctx, who, h.run); err != nil {
			return Outlook{}, err
		}
	}
	outlook := Outlook{Verdict: h.verdict, CardMoves: h.line.CardMoves()}
	outlook.Game, err = s.onGame(ctx, who, func(t *txn) (*session, error) {
		if err := t.assist(h.deal); err != nil {
			return nil, err
		}
		return t.session(ref.ID)
	}, func(g *session) (err error) {
		if h.from >= 0 {
			outlook.Back = len(h.path) - h.from
			outlook.Solution, err = g.keepSolution(h.deal, h.path[:h.from], h.line)
		}
		return err
	})
	return outlook, err
}

// hunt is a search along a game's path for the latest position that can be won.
type hunt struct {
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
func (h *hunt) useKnownLine() {
	if h.from = -1; len(h.known) == 0 {
		return
	}
	h.from = sharedPrefix(h.path, h.known)
	h.line = h.known[h.from:]
	if h.from == len(h.path) {
		h.verdict = CanWin
	}
}

func (h *hunt) run(ctx context.Context) (err error) {
	if h.verdict, err = h.try(ctx, len(h.path), solver.FastNodes); err != nil {
		return err
	}
	// Every position before a winnable one is winnable, so halving finds the turning point.
	failed := len(h.path)
	for probe := 0; probe < lookBackProbes && failed-h.from > 1; probe++ {
		middle := (h.from + failed) / 2
		verdict, err := h.try(ctx, middle, lookBackNodes)
		if err != nil {
			return err
		}
		if verdict != CanWin {
			failed = middle
		}
	}
	return nil
}

func (h *hunt) try(ctx context.Context, from int, nodes int64) (Verdict, error) {
	game, err := engine.Replay(h.cards, h.path[:from])
	if err != nil {
		return NoWayFound, err
	}
	found, err := h.queue.solve(ctx, game.Position(), h.rules, nodes)
	if err == nil && found.Verdict == CanWin {
		h.from, h.line = from, found.Line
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
