package chat

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/widget"
)

// idle is the verb of a column that has no move.
var idle = widget.Idle("").ID.Verb

func isUndo(b discordtest.Button) bool {
	id := idOf(b.ID)
	return id.Verb == doMove && id.Arg == "undo"
}

// isBoard reports whether cards can be moved on a screen.
func isBoard(m discordtest.Message) bool {
	return slices.ContainsFunc(m.Buttons(), isUndo) || has(m, doPick) || has(m, doOneTap)
}

func isSettings(m discordtest.Message) bool {
	return len(m.Menus()) > 0 && idOf(m.Menus()[0].ID).Verb == doSettings
}

var (
	sentenceEnd  = regexp.MustCompile(`[.?!](\*\*)?( |$)`)
	boldQuestion = regexp.MustCompile(`^\*\*[^*]*\?\*\*`)
	endingOrder  = regexp.MustCompile(`^Play again(,Share)?(,Review|,Close)?(,Scores)?,More$`)
	// quickVerbs are those of moves, Undo and steps through a solution, hints or pages.
	quickVerbs = []widget.Verb{doMove, doPick, doStep, doMistake, doShortcut, doHint, doHelp, doLeaderboard, doRacePage, doCalendar}
)

// checkShape holds an English screen to the shape of its kind.
func checkShape(t testing.TB, name string, m discordtest.Message) {
	t.Helper()
	var labels []string
	for _, b := range m.Buttons() {
		labels = append(labels, b.Label)
	}
	want := func(holds bool, rule string) {
		t.Helper()
		if !holds {
			t.Errorf("%s: %s, but %q stand under:\n%s", name, rule, labels, m.Content)
		}
	}
	_, oneTap := m.Button("Pick")
	for y, r := range m.Rows {
		for _, b := range r.Buttons {
			id, quick := idOf(b.ID), seriesIn(b) != ""
			want(strings.Trim(b.Label, "· ") != "", "no button is a filler")
			want(id.Verb != idle || isBoard(m) && y < 2, "only a column's own place is kept for it")
			want(!isCardMove(b) || y < 2 || !b.Disabled, "the third row holds only live moves")
			want(!quick || slices.Contains(quickVerbs, id.Verb) && id.Arg != "deal", "only moves and steps count in quick succession")
			want(quick || !isUndo(b) && (!oneTap || !isCardMove(b)), "moves and Undo count in quick succession")
		}
	}
	if slices.Contains(labels, "Play again") || strings.Contains(m.Content, "Game over") {
		want(endingOrder.MatchString(strings.Join(labels, ",")), "an ending's buttons keep their order")
	}
	m.Content, _, _ = strings.Cut(m.Content, "\n-# ") // A contest's small print comes after a question.
	asks := boldQuestion.MatchString(lastLine(m))
	if asks || len(labels) > 0 && strings.HasPrefix(labels[0], "Yes") {
		want(asks && len(sentenceEnd.FindAllString(lastLine(m), -1)) <= 2, "a question has one or two sentences")
		want(len(m.Rows) == 1 && len(labels) == 2 && labels[1] == "Back" && m.Buttons()[0].Style == int(discord.Danger) &&
			(strings.HasPrefix(labels[0], "Yes, ") || labels[0] == "Deal anyway"), "a question has yes and Back")
	}
}
