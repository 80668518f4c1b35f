package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
	"spiderbot/render"
)

// What the page and the server send each other, as JSON.

// Ref names a board as the page last heard of it.
type Ref struct {
	Puzzle      bool   `json:"puzzle,omitempty"`
	ID          int64  `json:"id"`
	Revision    int    `json:"revision"` // each move, deal and undo adds one
	Fingerprint uint32 `json:"fingerprint"`
}

func refOf(r play.Ref) Ref { return Ref{ID: r.ID, Revision: r.Revision, Fingerprint: r.Fingerprint} }

func (r Ref) inPlay() play.Ref {
	return play.Ref{ID: r.ID, Revision: r.Revision, Fingerprint: r.Fingerprint}
}

// Request is the body of an action. Each reads Board, and the fields that name it.
type Request struct {
	Board Ref `json:"board"`
	// Agreed is the [Question.Agree] of a question that the same request has raised.
	Agreed *Ref `json:"agreed"`

	Moves      string            `json:"moves"`      // move: up to [mostMoves], such as "cf ab3 undo deal"
	Source     string            `json:"source"`     // start: winning, random or replay
	Difficulty engine.Difficulty `json:"difficulty"` // start: the number of suits, or zero for the last
	Grade      string            `json:"grade"`      // start: easy, medium or hard, or empty for any
	FromStart  bool              `json:"fromStart"`  // solution
	Solution   int64             `json:"solution"`   // take-over
	Step       int               `json:"step"`       // take-over
	Settings   *Settings         `json:"settings"`   // settings

	line engine.Line // Moves, read
}

// mostMoves is how many moves, made while earlier ones were on their way, one request may hold.
const mostMoves = 20

var errBadRequest = errors.New("bad request")

// readRequest refuses whatever the page would never send.
func readRequest(body io.Reader) (r Request, err error) {
	text, err := io.ReadAll(body)
	if err != nil {
		return r, fmt.Errorf("%w: %w", errBadRequest, err)
	}
	if err := json.Unmarshal(text, &r); err != nil {
		return r, fmt.Errorf("%w: the body is not the JSON of an action", errBadRequest)
	}
	r.line, err = engine.ParseLine(r.Moves)
	switch s := r.Settings; {
	case err != nil || len(r.line) > mostMoves:
		return r, fmt.Errorf("%w: moves must be at most %d, such as \"cf deal\"", errBadRequest, mostMoves)
	case r.Difficulty != 0 && !r.Difficulty.Valid():
		return r, fmt.Errorf("%w: difficulty must be 1, 2 or 4", errBadRequest)
	case r.Grade != "" && !engine.GradeNamed(r.Grade).Valid():
		return r, fmt.Errorf("%w: grade must be easy, medium or hard", errBadRequest)
	case s != nil && (!slices.Contains(render.Felts(), s.Felt) || !slices.Contains([]render.Deck{render.AutoDeck, render.Classic, render.FourColour}, s.Deck)):
		return r, fmt.Errorf("%w: there is no such deck or felt", errBadRequest)
	}
	return r, nil
}

// Settings are those of a player's that bear on the page.
type Settings struct {
	UnrestrictedDeal bool        `json:"unrestrictedDeal"`
	UnrestrictedUndo bool        `json:"unrestrictedUndo"`
	AskBeforeDeal    bool        `json:"askBeforeDeal"`
	Deck             render.Deck `json:"deck"`
	Felt             render.Felt `json:"felt"`
}

// Text is a message in the player's language. It may have line breaks.
type Text = []say.Span

// Answer is the body of every response to an action. It holds no hidden card,
// except in a Solution, which makes the player assisted.
type Answer struct {
	Token    string    `json:"token,omitempty"` // to use from now on
	Board    *Board    `json:"board,omitempty"` // as it now stands, which may be another board
	Notice   Text      `json:"notice,omitempty"`
	Question *Question `json:"question,omitempty"`
	Hints    []Hint    `json:"hints,omitempty"`
	Scores   Text      `json:"scores,omitempty"`
	Solution *Solution `json:"solution,omitempty"`
}

// Question comes before what cannot be taken back. For yes, the request is sent again with Agreed.
type Question struct {
	Text  Text   `json:"text"`
	Yes   string `json:"yes"` // the label
	Agree Ref    `json:"agree"`
}

// Hint is a plan of one move or more, or a deal, with its reason.
type Hint struct {
	Moves string `json:"moves"`
	Text  Text   `json:"text"`
}

// Table is the cards that a player can see.
type Table struct {
	Columns   [engine.Columns]Column `json:"columns"`
	DealsLeft int                    `json:"dealsLeft"`
	Runs      string                 `json:"runs"` // the suits of the finished ones, such as "♠♥"
	Score     int                    `json:"score"`
	Moves     int                    `json:"moves"`
}

// Column is a pile.
type Column struct {
	Hidden int    `json:"hidden"`
	Cards  string `json:"cards"` // from buried to exposed, such as "K♠ 10♥"
}

// Status says whether a board can be played.
type Status string

// The statuses.
const (
	Playing Status = "playing"
	Won     Status = "won"    // or solved
	Lost    Status = "lost"   // given up or put away, or a puzzle with no try left
	Missed  Status = "missed" // a try at a puzzle has run out of moves
)

// Board is a game or a puzzle.
type Board struct {
	Ref        Ref               `json:"ref"`
	Status     Status            `json:"status"`
	Difficulty engine.Difficulty `json:"difficulty"`
	Table      Table             `json:"table"`

	Title  Text `json:"title"`
	Terms  Text `json:"terms,omitempty"`  // a contest's goal and close
	News   Text `json:"news,omitempty"`   // what must be read just now, such as a puzzle's task
	Ending Text `json:"ending,omitempty"` // once it is not being played

	Last    string `json:"last,omitempty"` // the latest action, such as "deal"
	CanUndo bool   `json:"canUndo,omitempty"`
	// The rules of this board, which in a contest are not those of the settings.
	UnrestrictedDeal bool `json:"unrestrictedDeal,omitempty"`
	UnrestrictedUndo bool `json:"unrestrictedUndo,omitempty"`
	// DealQuestion must be answered before a deal. If Unfillable, yes is the action unrestricted-deal.
	DealQuestion Text   `json:"dealQuestion,omitempty"`
	Unfillable   bool   `json:"unfillable,omitempty"`
	DealBuries   string `json:"dealBuries,omitempty"` // the good move that the question names

	HintsLeft *int   `json:"hintsLeft,omitempty"` // of an allowance
	MovesLeft *int   `json:"movesLeft,omitempty"` // of a try at a puzzle
	TriesLeft *int   `json:"triesLeft,omitempty"` // after this one, in a puzzle that limits them and has no Undo
	Following string `json:"following,omitempty"` // the rest of a hinted plan that has been begun
	Finish    string `json:"finish,omitempty"`    // the moves that win, once Finish is on offer

	ChosenGrade string `json:"chosenGrade,omitempty"` // the grade that the player asked for, which Play again keeps to

	Star   bool `json:"star,omitempty"`   // it is a Winning Deal, and has scores
	Locked bool `json:"locked,omitempty"` // its solution is still secret
	Ranked bool `json:"ranked,omitempty"` // it must end before it can be replayed

	// ClockFrom is when the clock of a race by time started, for as long as it runs.
	ClockFrom int64 `json:"clockFrom,omitempty"`
	Reached   bool  `json:"reached,omitempty"` // its contest's goal

	Language string   `json:"language"`
	Settings Settings `json:"settings"`
	// Now is the server's time, in seconds since 1970, from which a [say.Span]'s time is counted.
	Now int64 `json:"now"`
}

// Solution is a way to win, to be played out on the table.
type Solution struct {
	ID      int64  `json:"id,omitempty"`      // for take-over; zero if that cannot be
	Partway bool   `json:"partway,omitempty"` // it starts in the middle of the game
	Steps   []Step `json:"steps"`
}

// Step is a table of a solution, with the action to play there. The last has none.
type Step struct {
	Table Table  `json:"table"`
	Move  string `json:"move,omitempty"`
	Text  Text   `json:"text,omitempty"`
}
