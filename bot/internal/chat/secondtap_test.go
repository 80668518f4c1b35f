package chat

import (
	"fmt"
	"regexp"
	"slices"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/widget"
)

// The second tap of a double tap comes between these times after the first.
const quickestTap, slowestTap = 100 * time.Millisecond, 600 * time.Millisecond

var seriesMark = regexp.MustCompile(`\+\w`)

// seriesIn names the buttons that may be pressed in quick succession with b. For most it is empty.
func seriesIn(b discordtest.Button) string { return seriesMark.FindString(b.ID) }

// standing lists, row by row, the buttons that are in no series.
func standing(m discordtest.Message) string {
	rows := make([][]widget.Verb, len(m.Rows))
	for y, r := range m.Rows {
		for _, b := range r.Buttons {
			if verb := idOf(b.ID).Verb; seriesIn(b) == "" && verb != idle {
				rows[y] = append(rows[y], verb)
			}
		}
	}
	return fmt.Sprint(rows)
}

// tapAgain follows a use of the screen old with a second tap on the same button, and on
// each button of the answer that p sees. Only a further move or step may count.
func (w *walk) tapAgain(name string, old discordtest.Message, u use, p *player) {
	var first discordtest.Button // stays zero for a pick from a menu
	if buttons := old.Rows[u.row].Buttons; buttons != nil {
		first = buttons[u.index]
	}
	series, key := seriesIn(first), fmt.Sprint(u.verb, old.Ephemeral, shape(p.sees))
	if series != "" {
		key += series + standing(old) + standing(p.sees)
	}
	if w.tappedTwice[key] {
		return
	}
	w.tappedTwice[key] = true

	var ignored, counted []discordtest.Button
	for _, b := range p.sees.Buttons() {
		switch {
		case b.Disabled || b.URL != "" || b.ID == first.ID:
		case series != "" && seriesIn(b) == series:
			counted = append(counted, b)
		case series == "" || standing(old) != standing(p.sees):
			ignored = append(ignored, b)
		}
	}
	// Each gap adds to those before it, so the taps are spread from the quickest to the slowest.
	gap, before := quickestTap, w.holdings()
	tap := func(m discordtest.Message, b discordtest.Button, wantIgnored bool) {
		result, err := p.user.PressAfter(gap, m, b.ID)
		must(w.t, err)
		if gap = (slowestTap - quickestTap) / time.Duration(len(ignored)+1); result.Ignored != wantIgnored {
			w.t.Errorf("%s, then at once %s: ignored is %v, and the answer is %q", name, b.Label, result.Ignored, result.Message.Content)
		}
	}
	// A private copy of a shared table is deleted once it has been played on.
	if first.ID != "" && (idOf(first.ID).Scope != widget.Shared || len(p.sees.Rows) > 0) {
		tap(old, first, true)
	}
	for _, b := range ignored {
		tap(p.sees, b, true)
	}
	if after := w.holdings(); after != before {
		w.t.Errorf("%s: second taps changed %s into %s", name, before, after)
	}
	// A step that leads back to where the player was is the first tap's own button.
	if counted = slices.DeleteFunc(counted, func(b discordtest.Button) bool { return slices.Contains(old.Buttons(), b) }); len(counted) > 0 {
		tap(p.sees, counted[len(counted)-1], false)
		w.changed = true
	}
}
