package player

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
)

// Button returns the button of the player's board that leads towards the next
// action: its own if it has one, and otherwise the next step through Pick.
func (p *Player) Button() (discordtest.Button, error) {
	if p.Won() {
		return discordtest.Button{}, errors.New("the game is won")
	}
	buttons := slices.DeleteFunc(p.Board.Buttons(), func(b discordtest.Button) bool { return b.Disabled })
	for _, label := range p.labels(buttons) {
		// A label may go on with a remark in brackets, as "Deal (5)" does.
		i := slices.IndexFunc(buttons, func(b discordtest.Button) bool {
			return b.Label == label || strings.HasPrefix(b.Label, label+" (")
		})
		if i >= 0 {
			return buttons[i], nil
		}
	}
	return discordtest.Button{}, fmt.Errorf("no button leads to %s:\n%s", p.Next(), p.Board.Content)
}

// labels lists the labels that would help, the most direct first.
func (p *Player) labels(buttons []discordtest.Button) []string {
	next := p.Next()
	if next.Kind == engine.DealRow {
		return []string{"Deal anyway", "Deal"}
	}
	arrow := next.From.String() + "→" + next.To.String()
	labels := []string{arrow + strconv.Itoa(len(p.table.View().Moving(next)))}
	// Until a source is picked, the bare arrow would take the whole run.
	picked := slices.ContainsFunc(buttons, func(b discordtest.Button) bool { return b.Label == "Cancel" })
	if next.Count == 0 || picked {
		labels = append(labels, arrow)
	}
	return append(labels, next.From.String(), "Pick")
}

// Figure returns the number that follows a word, such as Score or Moves, in a
// message's text. It is -1 if there is none.
func Figure(m discordtest.Message, word string) int {
	_, rest, _ := strings.Cut(m.Content, word)
	var n int
	if _, err := fmt.Sscanf(rest, "%d", &n); err != nil {
		return -1
	}
	return n
}
