package chat

import (
	"log/slog"
	"math"
	"strings"
	"testing"
	"time"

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
// untouched. Add to this list; never change it.
var postedIDs = []struct{ id, says string }{
	{"1:review:1:0::0", "won or given up"}, {"1:puzzle:0:0:easy:0", "Finish a run"}, {"1:daypuzzle:0:0::0", "Daily puzzle"},
	{"1:pz:0:0:9.0.move.cf:0", "no longer stored"},
	{"1:board:1:0::0", "#12"}, {"1:resume:1:0::0", "#12"}, {"1:games:1:0::0", "no other game"},
	{"1:move:1:0:deal:0", "Dealt"}, {"1:move:1:0:undo:0", "nothing to undo"}, {"1:move:1:0:aa1:0", "different columns"},
	{"1:deal:1:0::0", "Deal"}, {"1:gap:1:0::0", "Dealt"}, {"1:pick:1:0::0", "Pick"}, {"1:pick:1:0:a:0", "From column a"},
	{"1:pick:1:0:ab:0", "How many"}, {"1:taps:1:0::0", "#12"}, {"1:hint:1:0::0", "**1.**"}, {"1:finish:1:0::0", "out of date"},
	{"1:more:1:0::0", "More"}, {"1:quit:1:0::0", "Give up"}, {"1:quit!:1:0::0", "put away"}, {"1:play:1:0:4:0", "Advanced"},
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
	{"1:plan:1:0::0", "out of date"}, {"1:labels:1:0:1:0", "names its card"}, {"1:take?:1:0:9.0:0", "no longer stored"},
	{"1:deal:1:0:ask:23~4700", "Deal now?"}, {"1:gap:1:0:ask:0", "Deal although"}, {"1:share:1:0:ask:0", "Post this"},
	{"1:help:0:0:1.2:0", "Typing"},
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
	{[]string{"1:daily:0:0::0", nextDay, "1:day:0:0:1.0:0"}, "still playing"},
	{[]string{"1:daily:0:0::0", nextDay, "1:day:0:0:1.1:0"}, "Daily 1 · step 0"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:share:1:1::0"}, "played **Beginner #12**"},
	{[]string{"1:move:1:0:deal:0", "1:quit!:1:1::0", "1:watch:1:1::0"}, "move by move"},
	{[]string{aRace, "1:join:0:0:1:0"}, "Finish one run"},
	{[]string{aRace, "1:race:0:0:1:0"}, "Spider race"},
	{[]string{aRace, "1:racers:0:0:1.0:0"}, "Standings"},
	{[]string{aRace, "1:decline:0:0:1:0"}, "who was challenged"},
	{[]string{aRace, "1:close:0:0:1:0"}, "Close this now"},
	{[]string{aRace, "1:close!:0:0:1:0"}, "closed <t:"},
	{[]string{aRace, nextDay, "1:rematch:0:0:1:0"}, "Started by"},
	{[]string{aRace, "1:together:0:0:1.1:0", "t1:move:2:0:deal:0"}, "last move by"},
	{[]string{showFromStart, "1:take:1:0:1.999:0"}, "You won"},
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

func TestTheLongestIDFits(t *testing.T) {
	const game = 1e14
	order := play.Order{
		Source: play.FromSolution, Difficulty: engine.Advanced, Number: engine.MaxDealNumber, From: game, Step: math.MaxInt16,
		Public: true, Pressed: game, Replace: play.Ref{ID: game, Revision: play.MaxLog, Fingerprint: math.MaxUint32},
	}
	id, err := widget.Parse(startButton("", order).ID.String() + "24~0000")
	must(t, err)
	if got, err := parseOrder(id); err != nil || got != order {
		t.Errorf("got %+v and %v", got, err)
	}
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
