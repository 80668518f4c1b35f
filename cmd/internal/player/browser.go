package player

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"spiderbot/engine"
)

// Browser carries on a player's game on the web board, with the requests that its page makes.
type Browser struct {
	player *Player
	client *http.Client
	url    string
	token  string
	board  json.RawMessage // names the board as it was last seen
	// Received is the size of the last answer's body, in bytes.
	Received int
}

type webRequest struct {
	Board  json.RawMessage `json:"board,omitempty"`
	Moves  string          `json:"moves,omitempty"`
	Source string          `json:"source,omitempty"`
}

type webAnswer struct {
	Token string
	Board struct {
		Ref   json.RawMessage
		Table struct {
			Columns [engine.Columns]webColumn
			Moves   int
		}
	}
}

type webColumn struct {
	Hidden int
	Cards  string
}

// FullScreen asks the chat for a link to the player's game, and opens it. The requests
// go to url, which ends in a slash, as a proxy would pass them there.
func (p *Player) FullScreen(client *http.Client, url string) (*Browser, error) {
	const label = "Full screen"
	button, _ := p.Board.Button(label)
	answer, err := p.User.Press(p.Board, button.ID)
	if err != nil {
		return nil, fmt.Errorf("press %s: %w", label, err)
	}
	link, _ := answer.Message.Button(label)
	_, token, found := strings.Cut(link.URL, "#")
	if !found {
		return nil, fmt.Errorf("%s gave no link: %s", label, answer.Message.Content)
	}
	b := &Browser{player: p, client: client, url: url, token: token}
	return b, b.act("open", webRequest{})
}

// Play sends the next action in a request of its own.
func (b *Browser) Play() error {
	p := b.player
	if p.Won() {
		return errors.New("the game is won")
	}
	next := p.Next()
	if _, err := p.table.Apply(next, engine.Rules{}); err != nil {
		return err
	}
	p.played++
	return b.act("move", webRequest{Board: b.board, Moves: next.String()})
}

// Replay starts the same deal again.
func (b *Browser) Replay() error {
	if err := b.player.Follow(b.player.plan, 0); err != nil {
		return err
	}
	return b.act("start", webRequest{Board: b.board, Source: "replay"})
}

// act fails unless the answer shows the player's own table.
func (b *Browser) act(action string, r webRequest) error {
	body, err := b.post(action, r)
	if err != nil {
		return err
	}
	var answer webAnswer
	if err := json.Unmarshal(body, &answer); err != nil {
		return err
	}
	b.token, b.board, b.Received = cmp.Or(answer.Token, b.token), answer.Board.Ref, len(body)
	want := columnsOf(b.player.table.View())
	if shown, moves := answer.Board.Table, b.player.Played().CardMoves(); shown.Columns != want || shown.Moves != moves {
		return fmt.Errorf("the web board is wrong after %s %s.\nIt shows: %v\nExpected: %v after %d moves", action, r.Moves, shown, want, moves)
	}
	return nil
}

func (b *Browser) post(action string, r webRequest) ([]byte, error) {
	body, err := json.Marshal(r)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequest(http.MethodPost, b.url+"api/"+action, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+b.token)
	request.Header.Set("Content-Type", "application/json")
	response, err := b.client.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(response.Body); err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the web board answered %s with %s: %s", action, response.Status, body)
	}
	return body, err
}

func columnsOf(v engine.View) (columns [engine.Columns]webColumn) {
	for c, pile := range v.Columns {
		names := make([]string, len(pile.Cards))
		for i, card := range pile.Cards {
			names[i] = card.String()
		}
		columns[c] = webColumn{pile.Hidden, strings.Join(names, " ")}
	}
	return columns
}
