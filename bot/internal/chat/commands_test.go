package chat

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
	"spiderbot/bot/internal/play"
	"spiderbot/engine"
	"spiderbot/storage"
)

func TestNewGameDefaults(t *testing.T) {
	r := newRig(t)
	p := r.player("one")
	p = p.at(p.user.DM())
	p.run("spider resume").reads("no game").press("New game").reads("Beginner ⭐")
	p.run("spider new", discordtest.Int("difficulty", 2), discordtest.String("deal", "random")).reads("Intermediate #")
	p.run("spider new").reads("Intermediate ⭐")
	p.press("Play", "Advanced", "Random Shuffle").reads("Advanced #")
	equal(p, "results of untouched games", p.count("results"), 0)
}

func TestAWinningDealIsItsNumberWithALineThatWins(t *testing.T) {
	p := newRig(t).player("one").run("spider new", discordtest.Int("difficulty", 2))
	g := p.game()
	cards, err := engine.Numbered(engine.Intermediate, g.Number)
	must(t, err)
	p.write(func(tx *storage.Tx) error {
		deal, err := tx.NumberedDeal(engine.Intermediate, int64(g.Number))
		equal(p, "cards", deal.Cards, cards.String())
		equal(p, "par", deal.Par, g.Par)
		return err
	})
	var line string
	must(t, p.sql().QueryRow("SELECT line FROM deals").Scan(&line))
	equal(p, "moves", p.types(line).reads("You won").readsNo("relaxed").figure("Moves"), g.Par)
}

func TestADealThatOthersHerePlayedComesFirst(t *testing.T) {
	r := newRig(t)
	one, two := r.player("one").winning(12).types("deal"), r.player("two")
	two.run("spider new").reads("#12")
	two.run("spider new").readsNo("#12\n")
	one.run("spider new").press("Yes").readsNo("#12\n")
	r.player("three").at(r.discord.AddGuild("Other").AddChannel("general")).run("spider new").readsNo("#12\n")
}

func TestReplacingAGameAsksAndLeadsBack(t *testing.T) {
	p := newRig(t).player("one").shuffle(12).types("deal")
	p.shuffle(13).reads("Give up this game", "#12").press("Back").reads("#12", "Dealt")
	p.run("spider replay").press("Yes").reads("#12", "Moves 0")
	equal(p, "losses", p.stats().Lost, 1)
	p.press("More", "Give up").reads("no loss").press("Yes").reads("no loss")
	equal(p, "losses", p.stats().Lost, 1)
}

func TestTypedMovesAreAllOrNone(t *testing.T) {
	p := newRig(t).player("one")
	deal, line := staged(t, 0, 1)
	p.plant(7, deal, nil)
	before := p.shuffle(7).table()
	for moves, says := range map[string]string{
		line[0].String() + ", jj":        "move 2, `jj`. A move needs two different columns",
		line[0].String() + " undo; undo": "move 3, `undo`. There is nothing to undo",
		line[0].From.String() + " to d":  "needs a card one rank lower",
		"deal ab ab ab ab ab ab ab":      "cards that the moves before it would uncover",
		"deal deal deal deal deal deal":  "move 6, `deal`. The stock is empty",
		"deal @everyone`**":              "cannot read move 2, ` @everyone** `",
		" , ":                            "at least one move",
		line[0].String() + "9":           "Leave the number out",
		strings.Repeat("x", 4000):        "cannot read move 1",
	} {
		p.types(moves).reads(says)
		equal(p, "pings", len(p.sees.Pinged), 0)
	}
	equal(p, "table", p.run("spider resume").table(), before)
	p.types(strings.ToUpper(line[0].From.String())+" > "+line[0].To.String()+"\n"+line[1].String()).reads("Moves 2", "Played all 2")
	p.types("<" + line[2].String() + "," + line[3].String() + ">").reads("Moves 4")
}

func TestACommandDeliveredTwiceIsCarriedOutOnce(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	who := p.actor()
	who.Request = "1234"
	_, err := p.bot.modes.Games.PlayTyped(t.Context(), who, engine.Line{dealAction})
	must(t, err)
	_, err = p.bot.modes.Games.PlayTyped(t.Context(), who, engine.Line{dealAction})
	equal(p, "second time", err, error(play.ErrStale))
	equal(p, "deals left", p.game().View.DealsLeft, 4)
}

func TestHelpTeachesAndStartsAGame(t *testing.T) {
	p := newRig(t).player("one").run("spider help").reads("King down to Ace")
	p.press("Controls").reads("Pick").press("Winning Deals").reads("par").press("The daily").reads("first attempt")
	equal(p, "Next in a chapter of one page", p.press("Together").reads("posts a race").offers("Next"), false)
	p.press("Play").reads("Moves 0").table()
	board := p.sees
	p.press("More", "Help")
	equal(p, "help replaced the board", p.sees.ID == board.ID, false)
}

func TestStatistics(t *testing.T) {
	p := newRig(t).player("one")
	_, line := easy(t, 1)
	best := line.CardMoves()
	p.loses(9).loses(9).wins(1, 200).wins(2, 200).reads("2 wins in a row")
	p.wins(1, 0).reads("won this deal before", "high score").loses(1)
	p.shuffle(1).types("deal").shuffle(2).reads("no loss").press("Yes")
	want := storage.Stats{Won: 2, Lost: 2, HighScore: 1300 - best, FewestMoves: best, Streak: 2, LongestWinning: 2, LongestLosing: 2}
	equal(p, "after replays of a won deal", p.stats(), want)

	_, line = easy(t, 3)
	p.winning(3).press("⭐", "Show Me", "Yes", "Back").types(line.String()).reads("assisted")
	want.AssistedWins, want.Streak = 1, 0
	equal(p, "after an assisted win", p.stats(), want)

	figures := "played 5 · won 2 · lost 2 · win rate 50% · assisted wins 1"
	p.run("spider stats").readsNo("played").inPicture().reads(figures, fmt.Sprintf("fewest moves %d", best))
	other := p.player("two").run("spider settings").selects("Text board: off").run("spider stats", discordtest.UserArg("player", p.user)).reads(figures)
	equal(p, "Reset on another's", other.offers("Reset"), false)
	equal(p, "pings", len(other.sees.Pinged), 0)

	p.press("Reset", "Back").inPicture().reads(figures)
	p.press("Reset", "Yes").inPicture().readsNo("played")
	p.winning(3).reads("assisted")
}

func TestARelaxedWinCountsAndSetsNoRecord(t *testing.T) {
	p := newRig(t).player("one").run("spider settings").selects("Unrestricted Undo: off")
	_, line := easy(t, 1)
	p.winning(1).types("deal undo "+line.String()).reads("You won", "relaxed").press("⭐").reads("won by 1", "neither relaxed nor assisted").readsNo("Nobody")
	equal(p, "statistics", p.stats(), storage.Stats{Won: 1, Streak: 1, LongestWinning: 1})
}

func TestTheStarShowsThisServersScores(t *testing.T) {
	r := newRig(t)
	_, line := easy(t, 1)
	top := 1300 - line.CardMoves()
	var last *player
	for i := range 12 {
		last = r.player(fmt.Sprint("player", i)).wins(1, i/2*2)
	}
	elsewhere := r.player("elsewhere").at(r.discord.AddGuild("Other").AddChannel("general")).wins(1, 0)
	r.player("loser").loses(1)
	last.press("⭐").reads("Winning Deal #1", fmt.Sprint("par ", line.CardMoves()), "Played by 13 here, won by 12", "1 attempt,",
		fmt.Sprintf("You are **11th** of 12: **%d**", top-10)).readsNo(last.name(), elsewhere.name(), "**2.**")
	equal(last, "rows", strings.Count(last.sees.Content, "«"), 10)
	last.wins(1, 0).press("⭐").reads("2 attempts", "You are **1st** of 12", last.name())
	last.at(last.user.DM()).run("spider resume").press("⭐").reads("Your best games", fmt.Sprintf("**2.** **%d**", top-10)).readsNo("<@")
}

func TestShareIsPublicSpoilerFreeAndPlayable(t *testing.T) {
	p := newRig(t).player("one").wins(1, 2)
	board := p.sees
	p.press("Share").reads(p.name()+" won", "2 over par", "0 hints", "1 undo").readsNo("♠", "→")
	shared := p.sees
	equal(p, "private", shared.Ephemeral, false)
	equal(p, "pictures and pings", len(shared.Attachments)+len(shared.Pinged), 0)
	p.looking(board).press("Share").reads("shared that already")
	equal(p, "public messages", len(p.channel.Messages(nil)), 1)
	friend := p.player("two").looking(shared).press("Play this deal").reads("Beginner ⭐ #1 · easy deal\n", "Moves 0")
	equal(p, "the friend's board is private", friend.sees.Ephemeral, true)

	// An untouched game of that deal from another server would take the score there.
	visitor := p.player("three")
	visitor.at(visitor.user.DM()).winning(1)
	equal(p, "the visitor's server", visitor.looking(shared).press("Play this deal").game().Place, p.guild.ID)
}

func TestLimits(t *testing.T) {
	p := newRig(t).player("one").shuffle(12)
	_, line := easy(t, 12)
	pair := detour(line, 2)[slices.IndexFunc(line, func(a engine.Action) bool { return a.Kind == engine.Move }):][:2]
	p.rush(line[:slices.Index(line, pair[0])])
	thousand := slices.Repeat(pair, 500).String()
	for p.game().Revision+1000 <= play.MaxLog {
		p.types(thousand)
	}
	p.types(thousand).reads("5000 moves, deals and undos at most")

	taps := 0
	for ; ; taps++ {
		done, err := p.bot.modes.Games.Admit(p.actor())
		if err != nil {
			break
		}
		done()
	}
	if taps < 300 {
		t.Errorf("a burst of only %d taps", taps)
	}
	p.run("spider resume").reads("too many taps")
	p.player("two").run("spider help").reads("How to play")
	p.advance(time.Second)
	for range 5 {
		p.run("spider help").reads("How to play")
	}
	p.run("spider help").reads("too many taps")

	eager := p.player("three")
	for i := range 60 {
		_, err := p.bot.modes.Games.Start(t.Context(), eager.actor(), play.Order{Source: play.RandomShuffle, Number: 100 + i})
		must(t, err)
	}
	before := eager.game().ID
	eager.shuffle(1).reads("too many new games")
	equal(p, "game after the refusal", eager.game().Ref, play.Ref{ID: before})
	equal(p, "status after the refusal", eager.game().Status, play.Playing)
}

func TestAnUnreadableGameHarmsOnlyItself(t *testing.T) {
	r := newRig(t)
	p, other := r.player("one").shuffle(12).types("deal"), r.player("two").shuffle(12)
	_, err := r.sql().Exec("UPDATE games SET log = 'jj ??' WHERE player_id = $1", p.user.ID)
	must(t, err)
	p.press("Hint").reads("damaged")
	other.types("deal").reads("Dealt")
	p.run("spider stats").run("spider privacy").press("Export").reads("everything")
	p.run("spider resume").reads("damaged").press("New game", "Yes").reads("Moves 0")
}

func TestASlowRequestIsDeferredAndStaysPrivate(t *testing.T) {
	r := deferringRig(t)
	p := r.player("one").shuffle(12)
	held, release := make(chan struct{}), make(chan struct{})
	go func() {
		_ = r.store.WriteAlone(t.Context(), func(*storage.Tx) error { close(held); <-release; return nil })
	}()
	<-held
	answers := r.discord.Requests(discordtest.Callback)
	pending := p.user.StartRun(p.in, "spider move", discordtest.String("moves", "deal"))
	r.eventually("the deferral", func() bool { return r.discord.Requests(discordtest.Callback) > answers })
	close(release)
	result, err := pending.Wait()
	p.got(result, err).reads("Dealt").table()
	equal(p, "deferred and private", result.Deferred && result.Message.Ephemeral, true)
}
