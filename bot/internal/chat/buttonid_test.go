package chat

import (
	"log/slog"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/modes"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/storage"
	"spiderbot/storage/storagetest"
)

// postedIDs are buttons as released versions have posted them, with words of the
// reply that each must still get from the owner of game 1: Beginner deal 12,
// untouched. Add to this list; never change an id.
var postedIDs = []struct{ id, says string }{
	{"1:review:1:0::0", "won or given up"}, {"1:puzzle:0:0:easy:0", "Finish a run"}, {"1:daypuzzle:0:0::0", "Daily puzzle"},
	{"1:pz:0:0:9.0.move.cf:0", "no longer stored"},
	{"1:board:1:0::0", "#12"}, {"1:resume:1:0::0", "#12"}, {"1:games:1:0::0", "no other game"},
	{"1:move:1:0:deal:0", "Dealt"}, {"1:move:1:0:undo:0", "nothing to undo"}, {"1:move:1:0:aa1:0", "different columns"},
	{"1:deal:1:0::0", "Deal"}, {"1:gap:1:0::0", "Dealt"}, {"1:pick:1:0::0", "Pick"}, {"1:pick:1:0:a:0", "From column a"},
	{"1:pick:1:0:ab:0", "How many"}, {"1:taps:1:0::0", "#12"}, {"1:hint:1:0::0", "💡"}, {"1:finish:1:0::0", "out of date"},
	{"1:more:1:0::0", "#12"}, {"1:quit:1:0::0", "Give up"}, {"1:quit!:1:0::0", "put away"}, {"1:play:1:0:4:0", "Advanced"},
	{"1:new:1:0:1.2.77.0.0.0.1:0", "Intermediate #77"}, {"1:new:0:0:0.1.77.0.0.0.0:0", "⭐ #77"}, {"1:new:0:0:2.0.0.1.0.0.1:0", "#12"},
	{"1:new:0:0:3.0.0.9.5.0.0:0", "no longer stored"}, {"1:share:1:0::0", "won or given up"}, {"1:watch:1:0::0", "won or given up"},
	{"1:star:1:0::0", "Played by"}, {"1:show:1:0::0", "hidden cards"}, {"1:show!:1:0:1:0", "step 0"}, {"1:check:1:0::0", "hidden cards"},
	{"1:check!:1:0::0", "Yes"}, {"1:step:1:0:9.0:0", "no longer stored"}, {"1:take:1:0:9.0:0", "no longer stored"},
	{"1:film:0:0:9:0", "no longer stored"}, {"1:daily:0:0::0", "Daily 1"}, {"1:day:0:0:9.0:0", "no longer stored"},
	{"1:top:0:0:week.0:0", "This week"}, {"1:stats:0:0::0", "Statistics"}, {"1:reset:0:0::0", "Reset"}, {"1:reset!:0:0::0", "been reset"},
	{"1:set:1:0:text=1:0", "**a:**"}, {"1:help:0:0:1:0", "controls"}, {"1:privacy:0:0::0", "store"}, {"1:export:0:0::0", "everything"},
	{"1:delete:0:0::0", "Delete all"}, {"1:delete!:0:0::0", "deleted"},
	{"1:unranked!:1:0::0", "frozen"}, {"1:hidden:0:0::0", "stays hidden"}, {"1:quiet:0:0::0", "reminders are off"},
	{"1:top:0:0:hall.0:0", "Hall of fame"}, {"1:top:0:0:1.0:0", "Daily 1"}, {"1:top!:0:0:last-week.0:0", "Last week"},
	{"1:stats!:0:0::0", "Statistics"},
	{"1:month:0:0:0:0", "bronze"}, {"1:earlier:0:0:1:0", "Daily 1"}, {"1:winner:0:0:9.0:0", "takes other people"},
	{"1:recent:0:0::0", "Recent games"}, {"1:recent!:0:0::0", "do not know"}, {"1:top:0:0:puzzle-1.0:0", "Daily puzzle 1"},
	{"1:plan:1:0::0", "out of date"}, {"1:labels:1:0:1:0", "takes that card"}, {"1:take?:1:0:9.0:0", "no longer stored"},
	{"1:deal:1:0:ask:23~4700", "Deal now?"}, {"1:gap:1:0:ask:0", "Deal although"}, {"1:share:1:0:ask:0", "won or given up"},
	{"1:help:0:0:1.2:0", "Typing"}, {"1:hint:1:0:ask:17~3511", "💡"}, {"1:games:1:0:25:0", "no other game"}, {"1:resume:0:0::0", "#12"},
	{"1:set:1:0::0", "Settings"}, {"1:set:0:0:languages:0", "Settings"}, {"1:set:1:0:cards=1:0", "Card labels: on"},
	{"1:set:0:0:twotap=1:0", "Two-tap moves: on"}, {"1:set:0:0:unasked=1:0", "Ask before dealing: off"},
	{"1:set:0:0:deal=1:0", "Unrestricted Deal: on"}, {"1:set:0:0:undo=1:0", "Unrestricted Undo: on"},
	{"1:set:0:0:remind=1:0", "Streak reminder: on"}, {"1:set:0:0:quiet=1:0", "Challenges: off"},
	{"1:gap?:1:0::0", "Deal although"}, {"1:hint:1:0:1:17+s1b4@2ab-1a2b3c-jg", "💡"},
	{"1:open:0:0::0", "stays open"}, {"1:together:0:0:1.0:0", "takes other people"}, {"1:solver!:1:0::0", "no game"},
	{"2:board:1:0::0", "do not know"}, {"1:dance:1:0::0", "do not know"}, {"1:board:-1:0::0", "do not know"},
}

// postedSequences are posted buttons that need something to exist first. The
// last of each must get those words; those before it set the scene.
var postedSequences = []struct {
	ids  []string
	says string
}{
	{[]string{showFromStart, "1:step:1:0:1.7:0"}, "step 7 of"},
	{[]string{showFromStart, "1:take:1:0:1.7:0"}, "Over to you"},
	{[]string{showFromStart, "1:film:0:0:1:0"}, "move by move"},
	{[]string{showFromStart, "1:quit!:1:0::0", "1:new:0:0:3.0.0.1.1.0.0:0"}, "assisted"},
	{[]string{"1:daily:0:0::0", nextDay, "1:day:0:0:1.0:0"}, "Show how to win?"},
	{[]string{"1:daily:0:0::0", nextDay, "1:day:0:0:1.1:0"}, "Daily 1 · step 0"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:share:1:1::0"}, "played **Beginner #12**"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:watch:1:1::0"}, "move by move"},
	{[]string{aRace, "1:join:0:0:1:0"}, "best score at the first run"},
	{[]string{aRace, "1:podium:0:0:1.0:0"}, "Standings"},
	{[]string{"1:streak:0:0:0:0"}, "Daily 1"},
	{[]string{"1:streakpuzzle:0:0:0:0"}, "Daily puzzle 1"},
	{[]string{aRace, "1:race:0:0:1:0"}, "Spider race"},
	{[]string{aRace, "1:racers:0:0:1.0:0"}, "Standings"},
	{[]string{aRace, "1:decline:0:0:1:0"}, "who was challenged"},
	{[]string{aRace, "1:close:0:0:1:0"}, "Close this now"},
	{[]string{aRace, "1:close!:0:0:1:0"}, "closed <t:"},
	{[]string{aRace, nextDay, "1:rematch:0:0:1:0"}, "Started by"},
	{[]string{aRace, "1:together:0:0:1.1:0", "t1:move:2:0:deal:0"}, "last move by"},
	{[]string{showFromStart, "1:take:1:0:1.999:0"}, "You won"},
	{[]string{"1:move:1:0:deal:0", "1:show!:1:1:0:0"}, "step 0"},
	{[]string{"1:hint:1:0::0", "1:plan:1:0::0"}, "Moves 1"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:share:1:1:ask:0"}, "played **Beginner #12**"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:review:1:1:yes:0", "1:review:1:1:0:0"}, "Your choices"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:review:1:1:yes:0", "1:review:1:1:turn:0"}, "Look back for a way"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:mistake:1:1:0.0:0"}, "Better: "},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:short:1:1:0.0:0"}, "Your choices"},
	{[]string{aRace, "1:together:0:0:1.1:0", "t1:pick:2:0:a:0"}, "From column a"},
	{[]string{aRace, "1:together:0:0:1.1:0", "t1:quit:2:0::0"}, "for everyone"},
	{[]string{"1:puzzle:0:0:easy:0", "1:pz:0:0:1.0.pick.:0", "1:pz:0:0:1.0.taps.:0", "1:pz:0:0:1.0.show.:0"}, "See the solution?"},
	{[]string{"1:web:1:0::0"}, "turned the web board off"},
	{[]string{"1:puzzle:0:0:easy:0", "1:pz:0:0:1.0.web.:0"}, "turned the web board off"},
	{[]string{"1:signout:0:0::0"}, "signed out"},
	{[]string{"1:puzzle:0:0:easy:0", "1:pz:0:0:1.0.show!.:0", "1:pz:0:0:1.1.step.1:0"}, "**2/"},
}

const (
	showFromStart = "1:show!:1:0:1:0"
	aRace         = "a race starts, in a group chat"
	nextDay       = "a day passes"
)

// offline is a bot with no Discord, which is pressed through its router.
func offline(t testing.TB) (press func(id string) discord.Reply) {
	store, err := storage.Open(t.Context(), storagetest.Location(t))
	must(t, err)
	t.Cleanup(func() { must(t, store.Close()) })
	// Each look at the clock is a minute later, so that no limit on rates is met.
	now := newYear
	b := wireTo(nil, modes.New(store, modes.Options{Now: func() time.Time {
		now = now.Add(time.Minute)
		return now
	}}), slog.New(slog.DiscardHandler))
	_, err = b.modes.Games.Start(t.Context(), play.Actor{Player: "1"}, play.Order{Source: play.RandomShuffle, Number: 12})
	must(t, err)
	ctx, where := t.Context(), discord.InBotDM
	return func(id string) discord.Reply {
		if id == aRace {
			where = discord.InPrivateChannel
			_, err := b.modes.Races.Start(ctx, play.Actor{Player: "1", Place: "chat:" + "2", Channel: "2"}, race.Order{Length: day})
			must(t, err)
		}
		if id == nextDay {
			now = now.Add(day)
		}
		in := &discord.Interaction{Kind: discord.KindComponent, UserID: "1", ChannelID: "2", MessageID: "3", Ephemeral: true, CustomID: id, Context: where}
		return b.chat.Handle(ctx, in)
	}
}

func TestPostedButtonsKeepWorking(t *testing.T) {
	t.Parallel()
	covered := map[widget.Verb]bool{}
	for _, posted := range postedIDs {
		press := offline(t)
		if reply := press(posted.id); !strings.Contains(reply.Message.Content, posted.says) {
			t.Errorf("%s: %q is not in %q", posted.id, posted.says, reply.Message.Content)
		}
		id, _ := widget.Parse(posted.id)
		covered[id.Verb] = true
	}
	for _, posted := range postedSequences {
		var reply discord.Reply
		press := offline(t)
		for _, id := range posted.ids {
			reply = press(id)
			parsed, _ := widget.Parse(id)
			covered[parsed.Verb] = true
		}
		if !strings.Contains(reply.Message.Content, posted.says) {
			t.Errorf("%v: %q is not in %q", posted.ids, posted.says, reply.Message.Content)
		}
	}
	for key := range routes {
		if v := key.verb; !covered[v] {
			t.Errorf("no posted id has the verb %q", v)
		}
	}
}

func TestPostedMenusKeepWorking(t *testing.T) {
	p := newRig(t).player("one")
	for id, value := range map[string]string{"1:set:0:0:deck:10": "classic", "1:set:0:0:table:15": "dark", "1:set:0:0:language:5": "de"} {
		p.bot.chat.Handle(t.Context(), &discord.Interaction{Kind: discord.KindComponent, UserID: p.user.ID, CustomID: id, Values: []string{value}})
	}
	equal(p, "settings", p.shuffle(12).game().Settings, play.Settings{Deck: "classic", Felt: "dark", Language: "de"})
}

// A restore moves ids on to the milliseconds since 2026, which have 14 digits for 3,000 years.
func TestTheLongestIDsFit(t *testing.T) {
	const id = 1e14 - 1
	ref := play.Ref{ID: id, Revision: play.MaxLog, Fingerprint: math.MaxUint32}
	fits := func(scope widget.Scope, b widget.Button) widget.ID {
		t.Helper()
		rows := scope.Layout(widget.Grid(widget.PerRow, slices.Repeat([]widget.Button{b}, 25)...)...)
		widget.Guard(rows, widget.Press{Player: "1", At: time.UnixMilli(36*36*36*36*36*36 - 1)}, 15*time.Minute)
		text := rows[4].Buttons[4].ID
		read, err := widget.Parse(text)
		if err != nil || len(text) > 100 {
			t.Errorf("%s has %d characters: %v", text, len(text), err)
		}
		return read
	}
	for _, order := range []play.Order{
		{Source: play.WinningDeal, Difficulty: engine.Advanced, Number: engine.MaxDealNumber, Pressed: id},
		{Source: play.WinningDeal, Difficulty: engine.Advanced, Grade: engine.Hard, Pressed: id},
		{Source: play.Replay, From: id, Pressed: id},
		{Source: play.FromSolution, From: id, Step: play.MaxLog},
	} {
		order.Public, order.Replace = true, ref
		if got, err := parseOrder(fits(widget.Shared, startButton("", order))); err != nil || got != order {
			t.Errorf("got %+v and %v", got, err)
		}
	}
	for _, scope := range []widget.Scope{widget.Usual, widget.Shared, widget.InPuzzle} {
		fits(scope, widget.New("", doMove, ref, "ab12").In(widget.Moves))
	}
	fits(widget.Usual, widget.New("", doAskTakeOver, ref, widget.Numbers(id, play.MaxLog)).In(widget.Steps))
	fits(widget.Usual, leaderboardButton("", ref, calendar.LastMonth, math.MaxInt32).In(widget.Steps))
}

// Whatever the id, there is no panic, and the reply is one that a player can use.
func FuzzButtonID(f *testing.F) {
	for _, posted := range postedIDs {
		f.Add(posted.id)
	}
	press := offline(f)
	f.Fuzz(func(t *testing.T, text string) {
		if id, err := widget.Parse(text); err == nil {
			if again, err := widget.Parse(id.String()); err != nil || again != id {
				t.Fatalf("%q does not read back: %v", id, err)
			}
		}
		if got := press(text).Message.Content; got == "" || got == say.In().Say(say.Failure) {
			t.Fatalf("%q got %q", text, got)
		}
	})
}
