package discord

import (
	"context"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func TestAReplySurvivesACallbackFault(t *testing.T) {
	t.Parallel()
	faults := map[string]discordtest.Fault{
		"429":                         {Status: 429, RetryAfter: 20 * time.Millisecond},
		"429 as a web page":           {Status: 429, NotJSON: true},
		"500":                         {Status: 500},
		"502 twice":                   {Status: 502, NotJSON: true, Times: 2},
		"502 after taking effect":     {Status: 502, AfterEffect: true},
		"hang-up":                     {HangUp: true},
		"hang-up after its effect":    {HangUp: true, AfterEffect: true},
		"a slow upload":               {Delay: never, UploadsOnly: true},
		"a slow answer to the upload": {Delay: 300 * time.Millisecond, UploadsOnly: true, AfterEffect: true},
	}
	for name, fault := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := serving(t, func(t *Timings) {
				if fault.Delay > 0 {
					t.Upload = 100 * time.Millisecond
				}
			})
			fault.Route, fault.Times = discordtest.Callback, max(fault.Times, 1)
			check := func(n int, content string) discordtest.Message {
				if outcome := r.outcome(n); outcome != Answered && outcome != Deferred {
					t.Errorf("outcome: %s", outcome)
				}
				messages := r.channel.Messages(r.ann)
				want(t, "messages", len(messages), 1)
				want(t, "content", messages[0].Content, content)
				want(t, "pictures", len(messages[0].Attachments), 1)
				want(t, "private", messages[0].Ephemeral, true)
				want(t, "calls of the handler", r.handledCount(), n)
				return messages[0]
			}
			r.discord.Inject(fault)
			r.replyWith(Reply{Message: private(board("new"))})
			r.show()
			m := check(1, "new")

			r.discord.Inject(fault)
			r.replyWith(Reply{Message: board("moved"), Update: true})
			r.tap(m)
			check(2, "moved")
		})
	}
}

func TestARateLimitedCallbackWaitsAsLongAsItIsTold(t *testing.T) {
	t.Parallel()
	r := serving(t)
	const told = 150 * time.Millisecond
	r.discord.Inject(discordtest.Fault{Route: discordtest.Callback, Times: 1, Status: 429, RetryAfter: told})
	if got := r.show().Acknowledged; got < told {
		t.Errorf("tried again after %s", got)
	}
}

func TestHopelessCallbacksAreGivenUp(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault    discordtest.Fault
		requests int
	}{
		"unknown interaction":          {discordtest.Fault{Status: 404, Code: CodeUnknownInteraction}, 1},
		"a limit that outlasts it":     {discordtest.Fault{Status: 429, RetryAfter: time.Hour}, 1},
		"an outage":                    {discordtest.Fault{Status: 503}, 1 + replyTries + 1},
		"a refusal of the failure too": {discordtest.Fault{Status: 400, Code: CodeBlockedByAutoMod}, 2},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := serving(t)
			c.fault.Route = discordtest.Callback
			r.discord.Inject(c.fault)
			before := r.discord.Requests(discordtest.AnyRoute)
			r.ann.StartRun(r.channel, "toy show")
			want(t, "outcome", r.outcome(1), Lost)
			want(t, "requests", r.discord.Requests(discordtest.AnyRoute)-before, c.requests)
		})
	}
}

func TestAnExpiredTokenIsDropped(t *testing.T) {
	t.Parallel()
	r := serving(t, deferSoon)
	r.onHandle(func(ctx context.Context, _ *Interaction) Reply {
		_ = r.discord.WaitUntil(ctx, func() bool { return len(r.channel.Messages(r.ann)) == 1 })
		r.discord.ExpireTokens()
		return Reply{Message: private(board("too late"))}
	})
	r.ann.StartRun(r.channel, "toy show")
	want(t, "outcome", r.outcome(1), Lost)
	want(t, "edits", r.discord.Requests(discordtest.ReplyEdit), 1)
	want(t, "still serving", r.client.Connected(), true)
}

func TestAnEditIsRepeatedButAFollowUpOnlyWhenSafe(t *testing.T) {
	t.Parallel()
	r := serving(t)
	m := r.show().Message
	r.stop()
	must(t, r.served())
	deferSoon(&r.config.Timings)
	r.serve()
	r.waitOnline()

	r.discord.Inject(discordtest.Fault{Route: discordtest.ReplyEdit, Times: 2, Status: 503})
	r.replyAfterDeferral(Reply{Message: board("moved"), Update: true})
	want(t, "the board", r.tap(m).Message.Content, "moved")
	want(t, "outcome", r.outcome(2), Deferred)

	r.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Times: 1, Status: 429, RetryAfter: time.Millisecond})
	r.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Times: 1, Status: 502, AfterEffect: true})
	r.replyAfterDeferral(Reply{Message: Message{Content: "shared"}})
	r.tap(m)
	want(t, "outcome", r.outcome(3), Lost)
	want(t, "follow-up requests", r.discord.Requests(discordtest.FollowUp), 2)
	want(t, "messages", len(r.channel.Messages(r.ann)), 2)
}

func TestARefusedUploadFallsBackToText(t *testing.T) {
	t.Parallel()
	for name, refuse := range map[string]func(*rig){
		"too large": func(r *rig) {
			r.discord.Inject(discordtest.Fault{UploadsOnly: true, Status: 413, Code: CodeRequestTooLarge})
		},
		"too large for the proxy": func(r *rig) {
			r.discord.Inject(discordtest.Fault{UploadsOnly: true, Status: 413, NotJSON: true})
		},
		"no permission": func(r *rig) { r.channel.SetBotPermissions(discordtest.ViewChannel | discordtest.SendMessages) },
	} {
		for _, deferred := range []bool{false, true} {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				r := serving(t, func(t *Timings) {
					if deferred {
						deferSoon(t)
					}
				})
				m := r.show().Message
				refuse(r)
				reply := Reply{Message: board("moved"), Update: true}
				if deferred {
					r.replyAfterDeferral(reply)
				} else {
					r.replyWith(reply)
				}
				m = r.tap(m).Message
				want(t, "content", m.Content, "text moved")
				want(t, "pictures", len(m.Attachments), 0)
				want(t, "buttons", len(m.Buttons()), 1)
			})
		}
	}
}

func TestASecondBotNeverMakesAPrivateReplyPublic(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.serve()
	eventually(t, "both are online", func() bool { return r.client.Connected() })
	// Whichever copy comes first answers at once, and the other after it.
	race := func(first, second Message) {
		turn := make(chan Message, 1)
		turn <- first
		before := len(r.channel.Messages(r.ann))
		r.onHandle(func(ctx context.Context, _ *Interaction) Reply {
			select {
			case m := <-turn:
				return Reply{Message: m}
			default:
				_ = r.discord.WaitUntil(ctx, func() bool { return len(r.channel.Messages(r.ann)) > before })
				return Reply{Message: second}
			}
		})
		r.show()
	}
	race(board("public"), private(board("secret")))
	r.outcome(2)
	want(t, "the public message", r.channel.Messages(nil)[0].Content, "public")

	race(board("first"), board("second"))
	r.outcome(4)
	messages := r.channel.Messages(r.ann)
	want(t, "messages", len(messages), 2)
	want(t, "a reply for the same audience", messages[1].Content, "second")
	want(t, "the host is told", strings.Contains(r.logged(), "second copy"), true)
}

func TestAReplyThatMustBeAFollowUpWaitsOutTheChannelsLimit(t *testing.T) {
	t.Parallel()
	r := serving(t, deferSoon, func(t *Timings) { t.RateLimit = time.Millisecond })
	m := r.show().Message
	r.discord.Inject(discordtest.Fault{Route: discordtest.FollowUp, Times: 1, Status: 429, RetryAfter: 100 * time.Millisecond})
	r.replyAfterDeferral(Reply{Message: private(board("late"))})
	want(t, "the reply", r.tap(m).Message.Content, "late")
}

func TestFollowUpsStopAtTheChannelsLimit(t *testing.T) {
	t.Parallel()
	r := serving(t)
	reply, delivered := tracked(Reply{Message: board("first")})
	r.replyWith(reply)
	r.show()
	sent, refused := <-delivered, 0
	for range 35 {
		if RetryAfter(sent.FollowUp(t.Context(), private(Message{Content: "more"}))) > 0 {
			refused++
		}
	}
	want(t, "refused", refused, 5)
	want(t, "requests", r.discord.Requests(discordtest.FollowUp), 31)
}
