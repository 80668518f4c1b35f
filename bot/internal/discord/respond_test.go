package discord

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func deferSoon(t *Timings) { t.Defer = 20 * time.Millisecond }

func TestEveryUpdateIsComplete(t *testing.T) {
	t.Parallel()
	r := serving(t)
	m := r.show().Message
	for i := range 20 {
		r.replyWith(Reply{Message: board(strconv.Itoa(i)), Update: true})
		result := r.tap(m)
		m = result.Message
		if !result.Updated || result.Deferred || len(m.Attachments) != 1 {
			t.Fatalf("update %d: %+v", i, result)
		}
		want(t, "picture", string(m.Attachments[0].Data), strconv.Itoa(i))
		want(t, "alt text", m.Attachments[0].Description, "alt "+strconv.Itoa(i))
	}
	r.replyWith(Reply{Message: Message{Content: "Bye <@" + r.ann.ID + ">", Rows: []Row{{}}}, Update: true})
	m = r.tap(m).Message
	want(t, "rows, attachments and pings left", len(m.Rows)+len(m.Attachments)+len(m.Pinged), 0)
	want(t, "messages", len(r.channel.Messages(r.ann)), 1)
	want(t, "outcome", r.outcome(1), Answered)
}

func TestTheHandlerSeesWhatWasSent(t *testing.T) {
	t.Parallel()
	r := serving(t)
	seen := make(chan *Interaction, 1)
	r.onHandle(func(_ context.Context, in *Interaction) Reply {
		seen <- in
		menu := &Select{ID: "menu", Placeholder: "Pick", Options: []SelectOption{{Label: "A", Value: "a"}, {Label: "B", Value: "b"}}}
		return Reply{Message: private(Message{Content: "ok", Rows: []Row{{Select: menu}}})}
	})
	other, role, robot := r.guild.AddChannel("daily"), r.guild.AddRole("fans", true), r.discord.AddBotUser("robot")
	other.SetBotPermissions(discordtest.ViewChannel)
	r.guild.Grant(r.ann, discordtest.ManageServer)
	result, err := r.ann.Run(r.channel, "toy set",
		discordtest.String("zone", "UTC"), discordtest.Int("suits", 2), discordtest.Bool("public", false),
		discordtest.UserArg("player", robot), discordtest.RoleArg("role", role), discordtest.ChannelArg("channel", other))
	must(t, err)

	in := <-seen
	want(t, "command", strings.Join(in.Command, " "), "toy set")
	want(t, "place", [3]string{in.GuildID, in.ChannelID, in.UserID}, [3]string{r.guild.ID, r.channel.ID, r.ann.ID})
	want(t, "user may manage", in.Permissions.Has(ManageServer), true)
	want(t, "bot may attach but not manage", in.AppPermissions.Has(AttachFiles) && !in.AppPermissions.Has(ManageServer), true)
	want(t, "zone", fmt.Sprintln(in.String("zone")), "UTC true\n")
	want(t, "suits", fmt.Sprintln(in.Int("suits")), "2 true\n")
	want(t, "number", fmt.Sprintln(in.Int("number")), "0 false\n")
	want(t, "public", fmt.Sprintln(in.Bool("public")), "false true\n")
	gotUser, _ := in.User("player")
	want(t, "player", gotUser, User{robot.ID, "robot", true})
	gotRole, _ := in.Role("role")
	want(t, "role", gotRole, Role{ID: role.ID, Name: "fans", Mentionable: true, Position: 1})
	gotChannel, _ := in.Channel("channel")
	want(t, "the bot's permissions there", *gotChannel.AppPermissions, ViewChannel)
	wantNoToken(t, r.discord, fmt.Sprintf("%+v", *in))

	_, err = r.ann.Pick(result.Message, "menu", "b")
	must(t, err)
	in = <-seen
	want(t, "pick", fmt.Sprintln(in.Kind, in.CustomID, in.Values, in.Ephemeral), "component menu [b] true\n")
	want(t, "clicked message", in.MessageID, result.Message.ID)

	_, err = r.ann.Run(r.ann.DM(), "toy show")
	must(t, err)
	in = <-seen
	want(t, "in a DM", [2]string{in.GuildID, in.UserID}, [2]string{"", r.ann.ID})
}

func TestADeferredCommandKeepsItsAudience(t *testing.T) {
	t.Parallel()
	for _, guessPublic := range []bool{false, true} {
		for _, ephemeral := range []bool{false, true} {
			t.Run(fmt.Sprintf("public guess %t, private reply %t", guessPublic, ephemeral), func(t *testing.T) {
				t.Parallel()
				r := newRig(t, discordtest.Options{})
				r.public = guessPublic
				deferSoon(&r.config.Timings)
				r.serve()
				r.waitOnline()
				m := board("late")
				m.Ephemeral = ephemeral
				r.replyAfterDeferral(Reply{Message: m})
				result := r.show()
				want(t, "deferred", result.Deferred, true)
				want(t, "content", result.Message.Content, "late")
				want(t, "ephemeral", result.Message.Ephemeral, ephemeral)
				want(t, "pictures", len(result.Message.Attachments), 1)
				want(t, "messages", len(r.channel.Messages(r.ann)), 1)
				want(t, "outcome", r.outcome(1), Deferred)
			})
		}
	}
}

func TestADeferredClick(t *testing.T) {
	t.Parallel()
	r := serving(t, deferSoon)
	m := r.show().Message

	r.replyAfterDeferral(Reply{Message: board("moved"), Update: true})
	result := r.tap(m)
	want(t, "deferred update", result.Deferred && result.Updated, true)
	want(t, "pictures", len(result.Message.Attachments), 1)

	r.replyAfterDeferral(Reply{Message: private(Message{Content: "not yours"})})
	result = r.tap(m)
	want(t, "a private follow-up", len(result.FollowUps) == 1 && result.Message.Ephemeral && !result.Updated, true)
	public := r.channel.Messages(nil)
	want(t, "public messages", len(public), 1)
	want(t, "the board", public[0].Content, "moved")
}

func TestAPrivateReplyIsWithheldIfThePublicDeferralCannotBeEnded(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.public = true
	deferSoon(&r.config.Timings)
	r.serve()
	r.waitOnline()
	r.discord.Inject(discordtest.Fault{Route: discordtest.ReplyEdit, Status: 500})
	r.replyAfterDeferral(Reply{Message: private(board("secret"))})
	r.ann.StartRun(r.channel, "toy show")
	want(t, "outcome", r.outcome(1), Lost)
	want(t, "follow-ups", r.discord.Requests(discordtest.FollowUp), 0)
	want(t, "public content", r.channel.Messages(nil)[0].Content, "")
}

func TestAutocomplete(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.onHandle(func(_ context.Context, in *Interaction) (reply Reply) {
		name, typed := in.Focused()
		for i := range 30 {
			reply.Choices = append(reply.Choices, Choice{Name: name, Value: typed + strconv.Itoa(i)})
		}
		return reply
	})
	for option, typed := range map[string]string{"zone": "Eur", "number": "1"} {
		choices, err := r.ann.Autocomplete(r.channel, "toy set", option, typed)
		must(t, err)
		want(t, "choices", len(choices), 25)
		want(t, "last choice", choices[24].Name+" "+choices[24].Value, option+" "+typed+"24")
	}

	r.replyWith(Reply{Choices: []Choice{{Name: "Not a number", Value: "x"}}})
	choices, err := r.ann.Autocomplete(r.channel, "toy set", "number", "")
	must(t, err)
	want(t, "choices that cannot be sent", len(choices), 0)
}

func TestASlowAutocompleteGetsAnEmptyList(t *testing.T) {
	t.Parallel()
	r := serving(t, deferSoon)
	r.replyAfterDeferral(Reply{Choices: []Choice{{Name: "Late", Value: "late"}}})
	choices, err := r.ann.Autocomplete(r.channel, "toy set", "zone", "")
	must(t, err)
	want(t, "choices", len(choices), 0)
}

func TestAPanicHarmsOnlyItsInteraction(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.onHandle(func(context.Context, *Interaction) Reply { panic("boom") })
	want(t, "reply", r.show().Message.Content, "sorry")
	want(t, "outcome", r.outcome(1), Failed)
	want(t, "logged", strings.Contains(r.logged(), "boom"), true)
	r.onHandle(nil)
	want(t, "the next reply", r.show().Message.Content, "command")
}

func TestAHandlerThatNeverReturnsIsAnsweredFor(t *testing.T) {
	t.Parallel()
	r := serving(t, deferSoon, func(t *Timings) { t.Handle = 100 * time.Millisecond })
	r.onHandle(func(context.Context, *Interaction) Reply {
		<-t.Context().Done()
		return Reply{}
	})
	want(t, "reply", r.show().Message.Content, "sorry")
}

func TestARefusedReplyBecomesAFailure(t *testing.T) {
	t.Parallel()
	r := serving(t)
	r.sinful = true
	r.replyWith(Reply{Message: Message{Content: strings.Repeat("x", 2001)}})
	want(t, "reply", r.show().Message.Content, "sorry")
	want(t, "the invalid field is logged", strings.Contains(r.logged(), "content"), true)
}

func TestShutdownFinishesWorkInFlight(t *testing.T) {
	t.Parallel()
	r := serving(t, func(t *Timings) { t.Drain = never })
	started := make(chan struct{})
	r.onHandle(func(ctx context.Context, _ *Interaction) Reply {
		close(started)
		if err := r.discord.WaitOffline(ctx); err != nil {
			return Reply{Message: Message{Content: err.Error()}}
		}
		return Reply{Message: board("finished")}
	})
	pending := r.ann.StartRun(r.channel, "toy show")
	<-started
	r.stop()
	must(t, r.served())
	select {
	case <-pending.Done():
	default:
		t.Fatal("Serve returned before the reply was sent")
	}
	result, _ := pending.Wait()
	want(t, "reply", result.Message.Content, "finished")
	want(t, "connected", r.client.Connected(), false)
}

func TestShutdownDoesNotWaitForEver(t *testing.T) {
	t.Parallel()
	r := serving(t, func(t *Timings) { t.Drain = 10 * time.Millisecond })
	release := make(chan struct{})
	defer close(release)
	r.onHandle(func(context.Context, *Interaction) Reply {
		r.stop()
		<-release
		return Reply{}
	})
	want(t, "reply", r.show().Message.Content, "sorry")
	must(t, r.served())
}

func TestAnIgnoredPressIsOnlyAcknowledged(t *testing.T) {
	t.Parallel()
	r := serving(t)
	m := r.show().Message
	seen := r.record(Reply{Ignore: true})
	var at [2]time.Time
	for i := range at {
		result, err := r.ann.PressAfter(250*time.Millisecond, m, "tap")
		must(t, err)
		want(t, "ignored", result.Ignored, true)
		at[i] = (<-seen).At
	}
	want(t, "time between the presses", at[1].Sub(at[0]), 250*time.Millisecond)
	want(t, "outcome", r.outcome(3), Answered)
	want(t, "edits and follow-ups", r.discord.Requests(discordtest.ReplyEdit)+r.discord.Requests(discordtest.FollowUp), 0)
}

func TestAPressThatIsIgnoredAfterADeferralLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	for _, opens := range []bool{false, true} {
		r := serving(t, deferSoon)
		m := r.show().Message
		r.mu.Lock()
		r.opens = opens
		r.mu.Unlock()
		r.replyAfterDeferral(Reply{Ignore: true})
		r.ann.StartPress(m, "tap")
		want(t, "outcome", r.outcome(2), Deferred)
		left := r.channel.Messages(r.ann)
		want(t, "messages", len(left), 1)
		want(t, "edits", left[0].Edits, m.Edits)
	}
}
