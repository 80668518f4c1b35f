package chat

import (
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/say"
	"spiderbot/engine"
)

// laysTable starts a shared table on Beginner deal 1.
func (p *player) laysTable(more ...discordtest.Arg) discordtest.Message {
	p.t.Helper()
	m := p.run("spider together", append(more, discordtest.Int("number", 1))...).reads("Anyone can play").sees
	p.eventually("the table's message is recorded", func() bool {
		return slices.ContainsFunc(p.bot.chat.drawnShared.Values(), func(d drawn) bool { return d.sent.MessageID == m.ID })
	})
	return m
}

// awaits waits until a table's message has those words. It may be edited after the reply to a request.
func (p *player) awaits(table discordtest.Message, words string) *player {
	p.t.Helper()
	p.eventually("the table shows "+words, func() bool { return strings.Contains(p.latest(table).sees.Content, words) })
	return p.latest(table)
}

// awaitsDeletion waits until the message in front of the player has gone.
func (p *player) awaitsDeletion() {
	p.t.Helper()
	p.eventually("the private copy goes", func() bool { _, there := p.discord.Message(p.sees.ID); return !there })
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
	equal(players[2], "refused privately", players[2].latest(table).tap(line[1]).reads("someone else's turn").sees.Ephemeral, true)
	for i, a := range line[1:] {
		p := players[i%2]
		if a.Kind == engine.DealRow {
			p = players[0]
		}
		p.latest(table).tap(a)
		g := p.game()
		r.eventually("the table is drawn", func() bool { return p.latest(table).table() == say.In().TableWords().Alt(g.View) })
		if i == 20 {
			r.restart()
		}
	}
	end := players[2].latest(table).reads("won together", players[0].name(), players[1].name(), players[2].name()+" (1 move)")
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
	r.eventually("the undo", func() bool { return r.bot.chat.drawnShared.Values()[0].state.revision == 2 })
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
	stranger.latest(table).tap(dealAction)
	own := stranger.awaits(table, stranger.name()+" wants to deal").press("Agree").reads("takes another player")
	equal(own, "the answer to one's own Agree is private", own.sees.Ephemeral, true)
	second.latest(table).press("Agree").readsNo("wants").button("Deal (4)")

	stranger.latest(table).press("More", "Can I still win?")
	second.awaits(table, "wants to ask the solver").press("Agree").reads("assisted")
	answer := stranger.latest(table).press("More", "Can I still win?").reads("hidden cards").readsNo("streak").press("Yes")
	equal(stranger, "private", answer.sees.Ephemeral, true)
	equal(stranger, "Go back", answer.offers("Go back"), false)
	answer.press("Back").awaitsDeletion()

	stranger.latest(table).press("More", "Give up")
	second.awaits(table, "wants to give up").press("Agree").reads("for everyone").press("Yes")
	starter.awaits(table, "given up").reads(second.name() + " (1 move)")
}

func TestATablesMessageChangesOnlyWhenTheTableDoes(t *testing.T) {
	r := newRig(t)
	starter, other := r.player("one"), r.player("two")
	table := starter.laysTable(discordtest.Bool("turns", true))
	_, line := easy(t, 1)
	table = other.latest(table).tap(line[0]).sees
	for _, path := range [][]string{{"Pick", line[1].From.String(), "Cancel"}, {"Pick", oneTapLabel}, {"Hint", "Hint"}, {"More", "Help"}, {"More", "Back"}, {"⭐"}} {
		for _, p := range []*player{starter.looking(table), other.looking(table)} {
			for _, label := range path {
				equal(p, label+" is private", p.press(label).sees.Ephemeral, true)
			}
		}
	}
	starter.looking(table).press("More", "Give up", "Back").awaitsDeletion()
	equal(starter, "edits", starter.latest(table).sees.Edits, table.Edits)

	picker := starter.looking(table).press("Pick", line[1].From.String(), say.In().Action(line[1]))
	picker.awaitsDeletion()
	other.awaits(table, "Moves 2")
	equal(other, "public messages", len(r.channel.Messages(nil)), 1)
}

func TestTypedCommandsAtATable(t *testing.T) {
	r := newRig(t)
	starter, p := r.player("one"), r.player("two").shuffle(12)
	own, table := p.game(), starter.laysTable()
	_, line := easy(t, 1)
	p.looking(table).press("Hint")
	equal(p, "the reply is private", p.types(line[:2].String()).reads("up to date").sees.Ephemeral, true)
	p.awaits(table, "Moves 2").reads("last move by " + p.name())
	r.restart() // The edit now needs the bot's own token.
	p.run("spider undo").awaits(table, "Took back")
	equal(p, "the hint is private", p.run("spider hint").reads("💡", "Anyone can play").sees.Ephemeral, true)
	p.types("aa").reads("two different columns")
	p.run("spider replay").reads("cannot be replayed")
	p.types(line[1].String() + " deal").reads("nothing was played")
	p.run("spider solution").awaits(table, p.name()+" wants to ask the solver")
	p.types("deal").awaits(table, p.name()+" wants to deal")
	p.types("deal").reads("takes another player")
	second := r.player("three").latest(table).press("More")
	second.types("deal").awaits(table, "Dealt a row")
	equal(starter, "the solution is private", starter.run("spider solution").press("Yes").reads("step 0").sees.Ephemeral, true)
	equal(p, "public messages", len(r.channel.Messages(nil)), 1)
	equal(p, "their own game", p.run("spider resume").game().Summary, own.Summary)
}

func TestTypedMovesKeepToTheTurns(t *testing.T) {
	p := newRig(t).player("one")
	table := p.laysTable(discordtest.Bool("turns", true))
	_, line := easy(t, 1)
	p.types(line[:2].String()).reads("one move at a time")
	p.types(line[0].String()).types(line[1].String()).reads("someone else's turn")
	p.run("spider undo").awaits(table, "Took back")
}

func TestATableInAChatWithoutTheBot(t *testing.T) {
	r := installableRig(t)
	p, friend := r.player("one"), r.player("two")
	p.user.InstallApp()
	p = p.at(r.discord.AddGroupChat("Friends", p.user, friend.user))
	table := p.laysTable()
	_, line := easy(t, 1)
	p.types(line[0].String()).awaits(table, "Moves 1")

	r.restart() // Nothing can edit that message now.
	p.latest(table).press("More", "Back").awaitsDeletion()
	equal(p, "public messages after a look", len(p.in.Messages(nil)), 1)
	equal(p, "the table is posted anew", p.types(line[1].String()).reads("Moves 2", "Anyone can play").sees.Ephemeral, false)
	r.eventually("the new message is recorded", func() bool { return r.count("shared_games WHERE message_id = ?", p.sees.ID) == 1 })
	friend.at(p.in).latest(table).press("Undo").reads("further down")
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
