package chat

import (
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/engine"
)

// laysTable starts a shared table on Beginner deal 1.
func (p *player) laysTable(more ...discordtest.Arg) discordtest.Message {
	p.t.Helper()
	m := p.run("spider together", append(more, discordtest.Int("number", 1))...).reads("Anyone can play").sees
	p.eventually("the table's message is recorded", func() bool { return p.count("shared_games WHERE message_id = ?", m.ID) == 1 })
	return m
}

func TestAChannelWinsATableTogether(t *testing.T) {
	if testing.Short() {
		t.Skip("plays a whole game, a tap at a time")
	}
	r := newRig(t)
	players := []*player{r.player("one"), r.player("two"), r.player("three")}
	table := players[0].laysTable(discordtest.Bool("turns", true))
	_, line := easy(t, 1)
	players[2].latest(table).tap(line[0]).reads("last move by " + players[2].name())
	equal(players[2], "refused privately", players[2].latest(table).press("Undo").reads("someone else's turn").sees.Ephemeral, true)
	for i, a := range line[1:] {
		p := players[i%2]
		if a.Kind == engine.DealRow {
			players[0].latest(table).tap(a)
			continue
		}
		if p.latest(table).tap(a); i == 20 {
			r.restart()
		}
	}
	end := players[2].latest(table).reads("won together", players[0].name(), players[1].name(), players[2].name()+" (1)")
	equal(end, "public messages", len(r.channel.Messages(nil)), 1)
	equal(end, "statistics", r.count("stats"), 0)
	end.press("New table").reads("in turns", "Moves 0")
}

func TestTwoPressesAtOnceMakeOneMoveAndTheLatestTableStays(t *testing.T) {
	r := newRig(t)
	one, two := r.player("one"), r.player("two")
	table := one.laysTable()
	_, line := easy(t, 1)
	move := one.button(line[0].From.String() + "→").ID
	first, second := one.user.StartPress(table, move), two.user.StartPress(table, move)
	for _, press := range []*discordtest.Pending{first, second} {
		_, err := press.Wait()
		must(t, err)
	}
	r.eventually("the loser is told", func() bool {
		return len(r.channel.Messages(one.user))+len(r.channel.Messages(two.user)) == 3
	})
	table = one.latest(table).reads("Moves 1").sees

	// One's reply is slow, and lands after that of a later move.
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, UserID: one.user.ID, Times: 1, Delay: time.Second})
	slow := one.user.StartPress(table, one.looking(table).button("Undo").ID)
	r.eventually("the undo", func() bool { drawn := r.bot.chat.drawnShared.Values(); return drawn[0].revision == 2 })
	r.bot.chat.drawnShared.Purge()
	two.looking(table).press("Undo").reads("Moves 2").tap(line[0]).reads("Moves 3")
	_, err := slow.Wait()
	must(t, err)
	r.eventually("the latest position", func() bool { return strings.Contains(one.latest(table).sees.Content, "Moves 3") })
}

func TestALatePressAtATableIsToldWhoMovedFirst(t *testing.T) {
	r := newRig(t)
	one, two := r.player("one"), r.player("two")
	table := one.laysTable()
	_, line := easy(t, 1)
	move := one.button(line[0].From.String() + "→").ID
	one.tap(line[0]).reads("Moves 1")
	one.got(one.user.StartPress(table, move).Wait()).reads("You had already moved")
	two.got(two.user.StartPress(table, move).Wait()).reads("Someone else moved first")
	one.latest(table).reads("Moves 1")
}

func TestWhatCouldSpoilATableNeedsAgreement(t *testing.T) {
	r := newRig(t)
	starter, stranger, second := r.player("one"), r.player("two"), r.player("three")
	table := starter.laysTable()
	stranger.latest(table).tap(dealAction).reads(stranger.name() + " wants to deal").press("Agree").reads("wants to deal").button("Deal (5)")
	second.latest(table).press("Agree").readsNo("wants").button("Deal (4)")

	stranger.latest(table).press("More", "Can I still win?").reads("wants to ask the solver")
	second.latest(table).press("Agree").reads("assisted")
	answer := stranger.latest(table).press("More", "Can I still win?").reads("hidden cards").press("Yes")
	equal(stranger, "private", answer.sees.Ephemeral, true)
	equal(stranger, "Go back", answer.offers("Go back"), false)
	answer.press("Back").reads("played on its message")

	stranger.latest(table).press("Back", "More", "Give up").reads("wants to give up")
	starter.latest(table).press("More", "Give up").reads("for everyone").press("Yes").reads("given up", second.name())
}

func TestATableComesBackToTheFootAndOutlivesItsStarter(t *testing.T) {
	r := newRig(t)
	starter, other := r.player("one"), r.player("two")
	_, line := easy(t, 1)
	old := starter.latest(starter.laysTable()).tap(line[0]).sees
	table := other.run("spider together").reads("Moves 1", starter.name()).sees
	r.eventually("the old message says so", func() bool { return strings.Contains(other.latest(old).sees.Content, "further down") })
	other.looking(old).press("Undo").reads("further down")

	starter.run("spider privacy").press("Delete", "Yes")
	r.tick(time.Second)
	equal(other, "traces", r.traces(starter.user.ID), 0)
	table = other.latest(table).readsNo(starter.name()).tap(line[1]).reads("Moves 2").sees
	other.looking(table).press("Bump").reads("Moves 2")
	other.looking(table).press("Bump").reads("further down")
	equal(other, "public messages", len(r.channel.Messages(nil)), 3)
}

func TestAnOnlookerCanOpenTheStarAndPlayTheSameDeal(t *testing.T) {
	r := newRig(t)
	board := r.player("one").winning(1, discordtest.Bool("public", true)).sees
	onlooker := r.player("two").looking(board).press("⭐").reads("Winning Deal #1", "0 attempts")
	equal(onlooker, "private", onlooker.sees.Ephemeral, true)
	onlooker.press("Play this deal").reads("#1", "Moves 0")
	r.player("three").looking(board).press("Hint").reads("another player's").press("Play this deal").reads("#1")
}

func TestABumpThatIsRefusedLeavesTheButtonToOthers(t *testing.T) {
	r := newRig(t)
	eager, other := r.player("one"), r.player("two")
	table := eager.laysTable()
	for range 4 {
		table = eager.laysTable()
	}
	eager.press("Bump").reads("posted a lot")
	equal(other, "the table is posted", other.looking(table).press("Bump").reads("Moves 0").sees.Ephemeral, false)
}

func TestAskingForAnotherTableSaysWhichIsInPlay(t *testing.T) {
	r := newRig(t)
	r.player("one").laysTable()
	p := r.player("two").run("spider together", discordtest.Int("difficulty", 4)).reads("has a table in play", "Beginner", "#1")
	equal(p, "public messages", len(r.channel.Messages(nil)), 1)
	p.press("Show the table").reads("Anyone can play", "Beginner")
}
