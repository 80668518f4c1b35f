package discord

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"spiderbot/bot/discordtest"
)

func TestAnEntryPointCommandIsKept(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.SetPortal(discordtest.Portal{Activities: true})
	must(t, r.connect().Register(t.Context(), testCommands))
	want(t, "commands", len(r.discord.Commands()), len(testCommands))
	if !strings.Contains(r.logged(), "entry-point command") {
		t.Error("the log does not tell of it")
	}
}

func TestAHeartbeatIsSentWheneverItIsAskedFor(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{HeartbeatInterval: 1000 * time.Hour})
	r.discord.FailHandshakes(discordtest.HeartbeatBeforeReady, 1)
	r.serve()
	r.waitOnline()
	r.show()
	// The first of its own is a random part of 1,000 hours away.
	if stats := r.discord.Gateway(); stats.Connections != 1 || stats.Heartbeats != 1 {
		t.Errorf("after one request before READY: %+v", stats)
	}
	r.discord.RequestHeartbeat()
	eventually(t, "a second heartbeat", func() bool { return r.discord.Gateway().Heartbeats == 2 })
}

func TestTheTrialNoticesADiscordThatIsNotAsAssumed(t *testing.T) {
	t.Parallel()
	// On this clock, every nonce has been forgotten by the time that it is repeated.
	now := time.Now()
	r := newRig(t, discordtest.Options{UnlimitedOldEdits: true, Now: func() time.Time { now = now.Add(5 * time.Minute); return now }})
	second := board("second")
	second.File.Name = "second.png"
	var got string
	for _, f := range r.connect().TryChannel(t.Context(), r.channel.ID, board("first"), second) {
		got += fmt.Sprint(f.Subject, " ", f.Severity == Sound, ", ")
	}
	want(t, "findings", got, "Post true, Nonce false, Edit true, History true, Reply edit false, Delete true, Delete true, ")
	want(t, "messages left", len(r.channel.Messages(nil)), 0)
}

func TestAPortalThatIsSetUpAsAdvisedDrawsNoRemark(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.SetPortal(discordtest.Portal{
		InstallScopes:      []string{"applications.commands", "bot"},
		InstallPermissions: discordtest.InvitedPermissions &^ discordtest.EmbedLinks,
		PrivacyPolicyURL:   "https://bot.example/privacy",
	})
	must(t, r.connect().Register(t.Context(), testCommands))
	_, findings, err := Examine(t.Context(), r.config)
	must(t, err)
	want(t, "some findings", len(findings) > 0, true)
	for _, f := range findings {
		want(t, f.Found, f.Severity, Sound)
	}
}

func TestTheTrialChecksTheHistoryAndAnEditOfAReply(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct {
		options discordtest.Options
		lacking discordtest.Permissions
		subject string
		found   Severity
	}{
		"as assumed":          {subject: "Reply edit", found: Sound},
		"no edits of replies": {options: discordtest.Options{NoChannelEditsOfReplies: true}, subject: "Reply edit", found: Fault},
		"no history":          {lacking: discordtest.ReadMessageHistory, subject: "History", found: Fault},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, tc.options)
			r.serve()
			r.waitOnline()
			r.channel.SetBotPermissions(discordtest.InvitedPermissions &^ tc.lacking)
			before := r.show().Message
			second := board("second")
			second.File.Name = "second.png"
			findings := r.client.TryChannel(t.Context(), r.channel.ID, board("first"), second)
			i := slices.IndexFunc(findings, func(f Finding) bool { return f.Subject == tc.subject })
			if i < 0 || findings[i].Severity != tc.found {
				t.Errorf("findings: %v", findings)
			}
			after, _ := r.discord.Message(before.ID)
			want(t, "the reply's text", after.Content, before.Content)
			want(t, "its buttons", slices.Equal(after.Buttons(), before.Buttons()), true)
			want(t, "its pictures", len(after.Attachments), 1)
		})
	}
}

func TestAnInstallLinkWithoutTheHistoryDrawsARemark(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.SetPortal(discordtest.Portal{
		InstallScopes: []string{"bot"}, InstallPermissions: discordtest.InvitedPermissions &^ discordtest.ReadMessageHistory,
	})
	r.connect()
	want(t, "the log names it", strings.Contains(r.logged(), "Read Message History"), true)
}
