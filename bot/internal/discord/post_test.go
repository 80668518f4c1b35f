package discord

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func TestAPostPingsOnlyItsRoleAndOnlyOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	c := r.connect()
	r.channel.SetBotPermissions(discordtest.DefaultPermissions | discordtest.MentionEveryone)
	fans, other := r.guild.AddRole("fans", true), r.guild.AddRole("other", true)
	noise := " @everyone <@" + r.ann.ID + "> <@&" + other.ID + ">"
	for _, role := range []string{fans.ID, r.guild.ID, ""} {
		mention := "<@&" + role + ">"
		if role == r.guild.ID {
			mention = "@everyone"
		}
		m := board(mention + noise)
		m.PingRole = role
		id, err := c.Post(t.Context(), r.channel.ID, m)
		must(t, err)
		must(t, c.Edit(t.Context(), r.channel.ID, id, m))
		posted, _ := r.discord.Message(id)
		want(t, "pinged", strings.Join(posted.Pinged, " "), role)
		want(t, "still highlighted", strings.Join(posted.Mentioned, " "), role)
		want(t, "pictures", len(posted.Attachments), 1)
	}
}

func TestAPostIsNeverDoubled(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	c := r.connect()
	r.discord.Inject(discordtest.Fault{Times: 1, Status: 502, AfterEffect: true})
	r.discord.Inject(discordtest.Fault{Times: 1, HangUp: true, AfterEffect: true})
	id, err := c.Post(t.Context(), r.channel.ID, board("no nonce given"))
	must(t, err)
	messages := r.channel.Messages(nil)
	want(t, "messages", len(messages), 1)
	want(t, "id", id, messages[0].ID)

	var ids []string
	for _, day := range []string{"01", "01", "02"} {
		id, err := c.Post(t.Context(), r.channel.ID, Message{Content: "daily", Nonce: r.guild.ID + "/2026-01-" + day})
		must(t, err)
		ids = append(ids, id)
	}
	want(t, "messages from two long nonces", len(slices.Compact(ids)), 2)
}

func TestAFailedPostSaysWhy(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		harm                   func(*rig)
		status, code, requests int
	}{
		"deleted channel": {func(r *rig) { r.channel.Delete() }, 404, CodeUnknownChannel, 1},
		"kicked":          {func(r *rig) { r.guild.RemoveBot() }, 403, CodeMissingAccess, 1},
		"muted":           {func(r *rig) { r.channel.SetBotPermissions(discordtest.ViewChannel) }, 403, CodeMissingPermissions, 1},
		"outage":          {func(r *rig) { r.guild.SetOutage(true) }, 503, 0, postTries},
		"revoked token":   {func(r *rig) { r.discord.RevokeToken() }, 401, 0, 1},
		"a long limit":    {func(r *rig) { r.discord.Inject(discordtest.Fault{Status: 429, RetryAfter: time.Hour}) }, 429, 0, 1},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, discordtest.Options{})
			client := r.connect()
			c.harm(r)
			_, err := client.Post(t.Context(), r.channel.ID, Message{Content: "daily"})
			e, ok := errors.AsType[*Error](err)
			if !ok {
				t.Fatal(err)
			}
			want(t, "status and code", [2]int{e.Status, e.Code}, [2]int{c.status, c.code})
			want(t, "a bad token", errors.Is(err, ErrBadToken), c.status == 401)
			want(t, "requests", r.discord.Requests(discordtest.ChannelPost), c.requests)
		})
	}
}

func TestAPostFallsBackToTextOnlyIfItHasOne(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	c := r.connect()
	r.channel.SetBotPermissions(discordtest.ViewChannel | discordtest.SendMessages)
	m := board("daily")
	_, err := c.Post(t.Context(), r.channel.ID, m)
	must(t, err)
	want(t, "content", r.channel.Messages(nil)[0].Content, "text daily")
	m.WithoutFile = ""
	_, err = c.Post(t.Context(), r.channel.ID, m)
	want(t, "refused", HasCode(err, CodeMissingPermissions), true)
}

func TestARateLimitHoldsBackOnlyWhatItCovers(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault  discordtest.Fault
		global bool
	}{
		"one channel's": {discordtest.Fault{}, false},
		"the bot's":     {discordtest.Fault{Global: true}, true},
		"the proxy's":   {discordtest.Fault{NotJSON: true}, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := serving(t)
			c.fault.Times, c.fault.Status, c.fault.RetryAfter = 1, 429, time.Hour
			r.discord.Inject(c.fault)
			for range 2 {
				_, err := r.client.Post(t.Context(), r.channel.ID, board("daily"))
				want(t, "told to come back later", RetryAfter(err) > 59*time.Minute, true)
			}
			want(t, "requests", r.discord.Requests(discordtest.ChannelPost), 1)
			_, err := r.client.Post(t.Context(), r.guild.AddChannel("other").ID, board("daily"))
			want(t, "another channel is held back", err != nil, c.global)
			want(t, "replies go on", r.show().Message.Content, "command")
		})
	}
}

func TestAnEmptiedBucketIsHeededBeforeA429(t *testing.T) {
	t.Parallel()
	p := newPacer(1000, time.Second)
	header := http.Header{}
	header.Set("X-RateLimit-Remaining", "0")
	header.Set("X-RateLimit-Reset-After", "3600.5")
	p.learn(limits{bucket: "1"}, header, nil)
	_, err := p.admit(t.Context(), limits{bucket: "1"})
	want(t, "status", Status(err), 429)
	_, err = p.admit(t.Context(), limits{bucket: "2"})
	must(t, err)
}

func TestPostsStayUnderTheGlobalLimit(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	// Half of the limit, so that a stall of a busy machine cannot bunch them past it.
	r.config.PostsPerSecond = 25
	c := r.connect()
	var posts sync.WaitGroup
	for range 60 {
		posts.Go(func() {
			if _, err := c.Post(t.Context(), r.channel.ID, Message{Content: "daily"}); err != nil {
				t.Error(err)
			}
		})
	}
	posts.Wait()
	want(t, "requests", r.discord.Requests(discordtest.ChannelPost), 60)
}

func TestALongLimitOnOneMessageHoldsBackNothingElse(t *testing.T) {
	t.Parallel()
	inject := func(code int) func(*rig, string) {
		return func(r *rig, _ string) {
			r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelEdit, Times: 1, Status: 429, Code: code, RetryAfter: time.Hour})
		}
	}
	for name, limit := range map[string]func(r *rig, id string){
		"published": func(r *rig, id string) {
			must(r.t, r.discord.Publish(id))
			for range 3 {
				must(r.t, r.client.Edit(r.t.Context(), r.channel.ID, id, board("edited")))
			}
		},
		"an announcement": inject(CodeAnnouncementEditLimit),
		"an old message":  inject(30046),
		"with no code":    inject(0),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, discordtest.Options{})
			r.channel = r.guild.AddChannelOfType("news", discordtest.AnnouncementChannel)
			c := r.connect()
			held, err := c.Post(t.Context(), r.channel.ID, board("today"))
			must(t, err)
			limit(r, held)
			before := r.discord.Requests(discordtest.ChannelEdit)
			for range 2 {
				err := c.Edit(t.Context(), r.channel.ID, held, board("late"))
				want(t, "told the true wait", Transient(err) && RetryAfter(err) > 58*time.Minute, true)
			}
			want(t, "requests", r.discord.Requests(discordtest.ChannelEdit)-before, 1)
			next, err := c.Post(t.Context(), r.channel.ID, board("tomorrow"))
			must(t, err)
			must(t, c.Edit(t.Context(), r.channel.ID, next, board("edited")))
		})
	}
}

func TestEditsAtOnceStayInsideTheChannelsLimit(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{EditLimit: 2, EditWindow: 150 * time.Millisecond})
	c := r.connect()
	id, err := c.Post(t.Context(), r.channel.ID, board("standings"))
	must(t, err)
	r.discord.Inject(discordtest.Fault{Route: discordtest.ChannelEdit, Delay: 40 * time.Millisecond, AfterEffect: true})
	var edits sync.WaitGroup
	for range 7 {
		edits.Go(func() {
			if err := c.Edit(t.Context(), r.channel.ID, id, board("edited")); err != nil {
				t.Error(err)
			}
		})
	}
	edits.Wait()
	want(t, "requests", r.discord.Requests(discordtest.ChannelEdit), 7)
}

func TestADirectMessageArrivesOnceOrSaysWhyNot(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	c := r.connect()
	send := func(userID, nonce string) error {
		_, err := c.DirectMessage(t.Context(), userID, Message{Content: "reminder", Nonce: nonce})
		return err
	}
	must(t, send(r.ann.ID, "monday"))
	must(t, send(r.ann.ID, "monday"))
	want(t, "messages", len(r.ann.DM().Messages(r.ann)), 1)

	r.discord.Inject(discordtest.Fault{Route: discordtest.OpenDM, Times: 1, Status: 400, Code: CodeOpeningDMsTooFast})
	want(t, "too fast is worth another try", Transient(send(r.ann.ID, "tuesday")), true)
	refused := func(userID string, code int) {
		t.Helper()
		err := send(userID, "tuesday")
		want(t, "refused for good", HasCode(err, code) && !Transient(err), true)
	}
	refused("1", CodeUnknownUser)
	r.guild.Leave(r.ann)
	refused(r.ann.ID, CodeNoMutualGuilds)
	r.ann.RefuseDMs(true)
	refused(r.ann.ID, CodeCannotMessageUser)
}

func TestChatsAreOpenedAtAPace(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.config.Timings.OpenChat = time.Hour
	c := r.connect()
	ctx, cancel := context.WithTimeout(t.Context(), never)
	defer cancel()
	for range chatsAtOnce {
		_, err := c.DirectMessage(ctx, r.ann.ID, Message{Content: "reminder"})
		must(t, err)
	}
	_, err := c.DirectMessage(ctx, r.ann.ID, Message{Content: "reminder"})
	want(t, "one more is left for later", Transient(err), true)
	want(t, "chats opened", r.discord.Requests(discordtest.OpenDM), chatsAtOnce)
}

func TestABanOfTheAddressStopsEveryPost(t *testing.T) {
	t.Parallel()
	for name, fault := range map[string]discordtest.Fault{
		"with no wait":            {AddressBan: true},
		"with a wait in a header": {AddressBan: true, RetryAfter: time.Hour},
		"as a web page":           {NotJSON: true, RetryAfter: time.Hour},
		"met by a reply":          {AddressBan: true, Route: discordtest.Callback},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := serving(t)
			fault.Status, fault.Route = 429, cmp.Or(fault.Route, discordtest.ChannelPost)
			r.discord.Inject(fault)
			before := r.discord.Requests(discordtest.AnyRoute)
			if fault.Route == discordtest.Callback {
				r.ann.StartRun(r.channel, "toy show")
				want(t, "outcome", r.outcome(1), Lost)
			}
			for _, channel := range []*discordtest.Channel{r.channel, r.guild.AddChannel("other")} {
				_, err := r.client.Post(t.Context(), channel.ID, Message{Content: "daily"})
				want(t, "worth trying later", Transient(err), true)
				want(t, "the wait is the ban's", RetryAfter(err) > max(fault.RetryAfter, banPause)/2, true)
			}
			want(t, "requests", r.discord.Requests(discordtest.AnyRoute)-before, 1)
		})
	}
}

func TestRepeatingADeletedPostMakesNoMessageAndNoError(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	c, m := r.connect(), Message{Content: "daily", Nonce: "monday"}
	id, err := c.Post(t.Context(), r.channel.ID, m)
	must(t, err)
	r.discord.DeleteMessage(id)
	id, err = c.Post(t.Context(), r.channel.ID, m)
	must(t, err)
	want(t, "the id", id, "")
	want(t, "messages", len(r.channel.Messages(nil)), 0)
}
