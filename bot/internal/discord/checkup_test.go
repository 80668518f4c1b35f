package discord

import (
	"fmt"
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
	want(t, "findings", got, "Post true, Nonce false, Edit true, Delete true, Delete true, ")
	want(t, "messages left", len(r.channel.Messages(nil)), 0)
}

func TestAPortalThatIsSetUpAsAdvisedDrawsNoRemark(t *testing.T) {
	t.Parallel()
	r := newRig(t, discordtest.Options{})
	r.discord.SetPortal(discordtest.Portal{
		InstallScopes:      []string{"applications.commands", "bot"},
		InstallPermissions: discordtest.ViewChannel | discordtest.SendMessages | discordtest.SendMessagesInThreads | discordtest.AttachFiles,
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
