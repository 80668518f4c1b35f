package engine

import "fmt"

// Rules holds the two options. The zero value is the standard game.
type Rules struct {
	UnrestrictedDeal bool // deal even while a column is empty
	UnrestrictedUndo bool // undo past deals and finished runs
}

// Violation names the rule that an action breaks.
type Violation uint8

// The ways in which an action can be refused.
const (
	BadAction     Violation = iota + 1 // no such kind or column
	SameColumn                         // source and destination are one column
	EmptySource                        // the source has no card
	NoFit                              // no card of the run fits the destination
	WrongCount                         // the run is shorter than the count, or another count fits
	StockEmpty                         // no deal is left
	EmptyColumns                       // a deal while a column is empty
	NothingToUndo                      // an undo at the start
	UndoPastDeal                       // a restricted undo of a deal
	UndoPastRun                        // a restricted undo of a finished run
	GameWon                            // any action after the win
)

// RuleError says why an action was refused.
type RuleError struct {
	Action    Action
	Violation Violation
	Run       []Card    // NoFit, WrongCount: the source's movable run
	Target    Card      // NoFit, WrongCount: the destination's exposed card, if any
	Empty     ColumnSet // EmptyColumns: which
	Under     Card      // NoFit, WrongCount: the face-up card that Run lies on, if any
}

func (e *RuleError) Error() string {
	switch e.Violation {
	case SameColumn:
		return "a move needs two different columns"
	case EmptySource:
		return fmt.Sprintf("column %s is empty", e.Action.From)
	case NoFit:
		return fmt.Sprintf("nothing that can move from column %s fits on the %s in column %s",
			e.Action.From, e.Target, e.Action.To)
	case WrongCount:
		return fmt.Sprintf("a run of %d cannot move from column %s to column %s",
			e.Action.Count, e.Action.From, e.Action.To)
	case StockEmpty:
		return "the stock is empty"
	case EmptyColumns:
		text := "no deal while a column is empty:"
		for _, c := range e.Empty.List() {
			text += " " + c.String()
		}
		return text
	case NothingToUndo:
		return "there is nothing to undo"
	case UndoPastDeal:
		return "a deal cannot be undone"
	case UndoPastRun:
		return "a finished run cannot be undone"
	case GameWon:
		return "the game is already won"
	default:
		return "not an action"
	}
}

// LineError says which action of a line was refused.
type LineError struct {
	Number int // from 1
	Rule   *RuleError
}

func (e *LineError) Error() string {
	return fmt.Sprintf("move %d (%s): %v", e.Number, e.Rule.Action, e.Rule)
}

func (e *LineError) Unwrap() error { return e.Rule }

// fit returns how many cards a move takes from one pile to another, or the rule
// that it breaks. asked is the action's Count.
func fit(from, to Pile, asked int) (int, Violation) {
	run := from.Run()
	switch {
	case len(run) == 0:
		return 0, EmptySource
	case to.Empty() && asked > len(run):
		return 0, WrongCount
	case to.Empty() && asked > 0:
		return asked, 0
	case to.Empty():
		return len(run), 0
	}
	count := int(to.Top().Rank()) - int(from.Top().Rank())
	switch {
	case count < 1 || count > len(run):
		return 0, NoFit
	case asked > 0 && asked != count:
		return 0, WrongCount
	}
	return count, 0
}
