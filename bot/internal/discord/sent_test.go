package discord

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

// tracked adds an After that hands over what was sent.
func tracked(reply Reply) (Reply, <-chan Sent) {
	delivered := make(chan Sent, 1)
	reply.After = func(_ context.Context, sent Sent) { delivered <- sent }
	return reply, delivered
}

func TestAReplyKnowsItsMessageHoweverItWasDelivered(t *testing.T) {
	t.Parallel()
	lostAnswer := discordtest.Fault{Route: discordtest.Callback, Times: 1, Status: 502, AfterEffect: true}
	for name, c := range map[string]struct {
		click, update, slow, private bool
		fault                        discordtest.Fault
	}{
		"at once":                         {},
		"at once, in private":             {private: true},
		"an update":                       {click: true, update: true},
		"after a deferral":                {slow: true, private: true},
		"after the wrong deferral":        {slow: true},
		"a deferred update":               {click: true, update: true, slow: true},
		"a follow-up to a deferred click": {click: true, slow: true, private: true},
		"when the first answer is lost":   {fault: lostAnswer},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := serving(t, func(timings *Timings) {
				if c.slow {
					deferSoon(timings)
				}
			})
			first := r.show().Message
			r.outcome(1)
			if c.fault.Status != 0 {
				r.discord.Inject(c.fault)
			}
			m := board("first")
			m.Ephemeral = c.private
			reply, delivered := tracked(Reply{Message: m, Update: c.update})
			if r.replyWith(reply); c.slow {
				r.replyAfterDeferral(reply)
			}
			var shown discordtest.Message
			if c.click {
				shown = r.tap(first).Message
			} else {
				shown = r.show().Message
			}
			sent := <-delivered
			want(t, "message", fmt.Sprint(sent.MessageID, sent.Ephemeral), fmt.Sprint(shown.ID, shown.Ephemeral))
			wantNoToken(t, r.discord, fmt.Sprintf("%v %+v %#v", sent, sent, sent))

			must(t, sent.Edit(t.Context(), board("second")))
			shown, _ = r.discord.Message(shown.ID)
			want(t, "after an edit", fmt.Sprint(shown.Content, len(shown.Attachments)), "second1")
			r.discord.ExpireTokens()
			want(t, "too late", HasCode(sent.Edit(t.Context(), board("third")), CodeInvalidWebhookToken), true)
		})
	}
}

func TestAfterIsSkippedForARefusedReplyAndMayPanic(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.sinful = true
	reply, delivered := tracked(Reply{})
	r.replyWith(reply)
	want(t, "the notice", r.show().Message.Content, "sorry")
	r.replyWith(Reply{Message: board("fine"), After: func(context.Context, Sent) { panic("in After") }})
	r.show()
	r.stop()
	must(t, r.served())
	want(t, "calls for the refused reply", len(delivered), 0)
	want(t, "the panic is logged", strings.Contains(r.logged(), "in After"), true)
}

func TestAShutdownWaitsForAfter(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.replyWith(Reply{Message: board("first"), After: func(ctx context.Context, sent Sent) {
		r.stop()
		time.Sleep(50 * time.Millisecond)
		if err := sent.Edit(ctx, board("last")); err != nil {
			t.Error(err)
		}
	}})
	r.show()
	must(t, r.served())
	want(t, "content", r.channel.Messages(nil)[0].Content, "last")
}

func TestASlowReplyThatPingsAUserIsANewMessage(t *testing.T) {
	t.Parallel()
	r := servingAnywhere(t, deferSoon)
	bob := r.discord.AddUser("bob")
	r.replyAfterDeferral(Reply{Message: Message{Content: "<@" + bob.ID + "> <@" + r.ann.ID + ">", PingUser: bob.ID}})
	result, err := r.ann.Run(r.channel, "toy")
	must(t, err)
	want(t, "pinged", strings.Join(result.Message.Pinged, " "), bob.ID)
	want(t, "follow-ups", len(result.FollowUps), 1)
	want(t, "messages", len(r.channel.Messages(nil)), 1)
}
