package discord

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
)

var anywhereCommands = []Command{{
	Name: "toy", Description: "A toy", Descriptions: map[string]string{"fr": "Un jouet"},
	Contexts: []Context{InGuild, InBotDM, InPrivateChannel}, IntegrationTypes: []IntegrationType{GuildInstall, UserInstall},
	Options: []Option{{
		Type: IntegerOption, Name: "suits", Description: "Suits", Descriptions: map[string]string{"fr": "Couleurs"},
		Choices: []Choice{{Name: "One", Value: "1", Names: map[string]string{"fr": "Une"}}},
	}},
}, {
	Type: UserCommand, Name: "High Five", Description: "Never sent", Names: map[string]string{"fr": "Tope là"},
}}

// servingAnywhere is a rig whose user has installed the app.
func servingAnywhere(t *testing.T, adjust ...func(*Timings)) *rig {
	t.Helper()
	r := newRig(t, discordtest.Options{UserInstalls: true})
	for _, f := range adjust {
		f(&r.config.Timings)
	}
	r.public = true
	r.serve()
	must(t, r.client.Register(t.Context(), anywhereCommands))
	r.ann.InstallApp()
	r.waitOnline()
	return r
}

func TestUserInstallsMustBeEnabled(t *testing.T) {
	t.Parallel()
	for _, enabled := range []bool{false, true} {
		r := newRig(t, discordtest.Options{UserInstalls: enabled})
		r.sinful = !enabled
		c := r.connect()
		want(t, "allowed", c.AllowsUserInstall(), enabled)
		want(t, "registered", c.Register(t.Context(), anywhereCommands) == nil, enabled)
		want(t, "link", c.UserInstallURL(), authorizeURL+c.BotID()+"&scope=applications.commands&integration_type=1")
		want(t, "the invite with roles", strings.HasSuffix(c.InviteWithRolesURL(), "&permissions=275146443776"), true)
	}
}

func TestTranslationsAreRegistered(t *testing.T) {
	t.Parallel()
	commands := servingAnywhere(t).discord.Commands()
	option := commands[0].Options[0]
	want(t, "French", [4]string{commands[0].Descriptions["fr"], option.Descriptions["fr"], option.Choices[0].Names()["fr"], commands[1].Names["fr"]},
		[4]string{"Un jouet", "Couleurs", "Une", "Tope là"})
}

func TestAnInteractionSaysWhereItIs(t *testing.T) {
	t.Parallel()
	r := servingAnywhere(t)
	seen := r.record(Reply{Message: board("shared")})
	bob := r.discord.AddUser("bob")
	bare := r.discord.AddGuildWithoutBot("Bare")
	bare.InstallWithoutBot()
	r.ann.SetLocale("pt-BR")
	for channel, place := range map[*discordtest.Channel]string{
		r.channel:                  "0 true pt-BR",
		bare.AddChannel("general"): "0 true pt-BR",
		r.discord.AddGuildWithoutBot("Other").AddChannel("general"): "0 false pt-BR",
		r.ann.DM(): "1 false pt-BR",
		r.discord.AddGroupChat("friends", r.ann, bob): "2 false pt-BR",
	} {
		result, err := r.ann.Run(channel, "toy")
		must(t, err)
		in := <-seen
		want(t, "place", fmt.Sprintf("%d %t %s", in.Context, in.GuildInstalled, in.Locale), place)
		if in.GuildInstalled || in.Context == InBotDM {
			continue
		}
		_, err = bob.Run(channel, "toy")
		want(t, "a command needs an install", errors.Is(err, discordtest.ErrRefused), true)
		_, err = bob.Press(result.Message, "tap")
		must(t, err)
		want(t, "who pressed", (<-seen).UserID, bob.ID)
	}
}

func TestAMenuCommandNamesItsTarget(t *testing.T) {
	t.Parallel()
	r := servingAnywhere(t)
	seen := r.record(Reply{Message: Message{Content: "ok"}})
	bob := r.discord.AddUser("bob")
	r.guild.SetNickname(bob, "Bobby")
	_, err := r.ann.RunOn(r.channel, "High Five", bob)
	must(t, err)
	in := <-seen
	target, given := in.Target()
	want(t, "command", fmt.Sprint(in.Command, in.Menu, given), "[High Five] true true")
	want(t, "target", target, User{ID: bob.ID, Name: "Bobby"})

	_, err = r.ann.Run(r.channel, "toy")
	must(t, err)
	_, given = (<-seen).Target()
	want(t, "a slash command has a target", given, false)
	r.guild.Deny(r.ann, discordtest.SendMessages)
	_, err = r.ann.RunOn(r.channel, "High Five", bob)
	want(t, "refused where the user may not write", errors.Is(err, discordtest.ErrRefused), true)
}

func TestAReplyThatDiscordMakesPrivateIsNoticed(t *testing.T) {
	t.Parallel()
	for _, deferred := range []bool{false, true} {
		var adjust []func(*Timings)
		if deferred {
			adjust = append(adjust, deferSoon)
		}
		r := servingAnywhere(t, adjust...)
		other := r.discord.AddGuildWithoutBot("Other")
		other.Deny(r.ann, discordtest.UseExternalApps)
		reply, delivered := tracked(Reply{Message: board("for all")})
		if r.replyWith(reply); deferred {
			r.replyAfterDeferral(reply)
		}
		result, err := r.ann.Run(other.AddChannel("general"), "toy")
		must(t, err)
		sent := <-delivered
		want(t, "private", result.Message.Ephemeral && sent.Ephemeral, true)

		r.sinful = true
		for range 5 {
			must(t, sent.FollowUp(t.Context(), Message{Content: "more"}))
		}
		want(t, "a sixth follow-up", HasCode(sent.FollowUp(t.Context(), Message{Content: "more"}), 40094), true)
	}
}
