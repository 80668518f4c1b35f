package discordtest

import (
	"errors"
	"testing"
	"time"
)

func TestAnInteractionTakesOneFittingAnswer(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	const body = `{"content":"x"}`
	_, e := b.run()
	b.followUp(e, body).wantStatus(404, 10015)
	b.answer(e, `{"type":7,"data":`+body+`}`).wantStatus(400, 50035)
	b.answer(e, `{"type":4,"data":`+body+`}`).wantStatus(204, 0)
	b.answer(e, `{"type":4,"data":`+body+`}`).wantStatus(400, 40060)
	want(t, "violations", len(b.server.Violations()), 3)
	b.advance(14 * time.Minute)
	b.editReply(e, body).wantStatus(200, 0)
	b.advance(time.Minute)
	b.editReply(e, body).wantStatus(401, 50027)
}

func TestALateAnswerIsRefused(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{AnswerWithin: time.Millisecond})
	pending, e := b.run()
	_, err := pending.Wait()
	want(t, "the user's error", err, ErrNoAnswer)
	b.answer(e, `{"type":5}`).wantStatus(404, 10062)
	want(t, "violations", len(b.server.Violations()), 1)
}

func TestADeferralMustBeFinished(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{SettleWithin: time.Millisecond})
	pending, e := b.run()
	b.answer(e, `{"type":5}`)
	_, err := pending.Wait()
	want(t, "the user's error", err, ErrUnsettled)
	want(t, "still thinking", b.channel.Messages(nil)[0].Loading, true)
}

func TestAFollowUpTakesTheAudienceOfALoadingMessage(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	pending, e := b.run()
	b.answer(e, `{"type":5}`)
	b.followUp(e, `{"content":"secret","flags":64}`)
	result, err := pending.Wait()
	must(t, err)
	want(t, "deferred", result.Deferred, true)
	want(t, "in public", b.channel.Messages(nil)[0].Content, "secret")
}

func TestAnEphemeralMessageIsItsUsersAlone(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	bob := b.server.AddUser("bob")
	pending, e := b.run()
	b.answer(e, `{"type":4,"data":{"flags":64,`+tapRow+`}}`, "png")
	result, _ := pending.Wait()
	m := result.Message
	want(t, "messages seen", [2]int{len(b.channel.Messages(b.ann)), len(b.channel.Messages(bob))}, [2]int{1, 0})
	_, err := bob.Press(m, "tap")
	want(t, "a stranger is refused", errors.Is(err, ErrRefused), true)
	b.edit(m.ID, `{"content":"x"}`).wantStatus(404, 10008)

	// The second press is on a button that only the snapshot still has.
	for range 2 {
		button, _ := m.Button("Ta")
		pending = b.ann.StartPress(m, button.ID)
		b.answer(b.await("INTERACTION_CREATE"), `{"type":7,"data":{"content":"x","components":[]}}`)
		result, _ = pending.Wait()
		want(t, "an update that stays private", result.Updated && result.Message.Ephemeral, true)
	}
	want(t, "pictures after an update that names none", len(result.Message.Attachments), 0)
}

func TestACommandIsCheckedBeforeTheBotHearsOfIt(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{})
	text := String("text", "x")
	check := func(allowed bool, c *Channel, command string, args ...Arg) {
		t.Helper()
		pending := b.ann.StartRun(c, command, args...)
		if allowed {
			must(t, pending.err)
			b.await("INTERACTION_CREATE")
		} else if !errors.Is(pending.err, ErrRefused) {
			t.Errorf("%s %v: %v", command, args, pending.err)
		}
	}
	check(true, b.channel, "toy set", text, Int("suits", 1), Int("number", 9), ChannelArg("channel", b.channel))
	check(true, b.ann.DM(), "toy show")
	for _, command := range []string{"nothing", "toy", "toy nothing", "toy set", "admin"} {
		check(false, b.channel, command)
	}
	check(false, b.channel, "toy set", String("text", "toolong"))
	for _, arg := range []Arg{
		text, Int("suits", 2), Int("number", 10), String("number", "1"), Bool("nothing", true),
		ChannelArg("channel", b.guild.AddChannelOfType("voice", VoiceChannel)),
	} {
		check(false, b.channel, "toy set", text, arg)
	}
	b.guild.OverrideCommand("admin", b.ann, true)
	check(true, b.channel, "admin")
	check(false, b.ann.DM(), "admin")
	b.guild.OverrideCommand("admin", b.ann, false)
	b.guild.Grant(b.ann, ManageServer)
	check(false, b.channel, "admin")
	b.guild.Grant(b.ann, Administrator)
	check(true, b.channel, "admin")
	_, err := b.ann.Autocomplete(b.channel, "toy set", "text", "x")
	want(t, "autocomplete where none is offered", errors.Is(err, ErrRefused), true)
}

func TestOldInteractionsAreForgotten(t *testing.T) {
	t.Parallel()
	b := newRawBot(t, Options{AnswerWithin: time.Nanosecond})
	b.server.DropGateway()
	for range rememberedInteractions + 100 {
		<-b.ann.StartRun(b.channel, "toy show").Done()
	}
	want(t, "remembered", len(b.server.interactions), rememberedInteractions)
}
