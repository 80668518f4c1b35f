package discord

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"spiderbot/bot/discordtest"
)

func TestANameIsTheNicknameThenTheDisplayNameThenTheUsername(t *testing.T) {
	t.Parallel()
	r := serving(t)
	seen := r.record(Reply{Message: Message{Content: "ok"}})
	check := func(c *discordtest.Channel, name string) {
		t.Helper()
		_, err := r.ann.Run(c, "toy set", discordtest.UserArg("player", r.ann))
		must(t, err)
		in := <-seen
		option, _ := in.User("player")
		want(t, "names", [2]string{in.Name, option.Name}, [2]string{name, name})
		if c.Guild != nil {
			member, err := r.client.Member(t.Context(), r.guild.ID, r.ann.ID)
			must(t, err)
			want(t, "the member's name", member.Name, name)
		}
	}
	check(r.channel, "ann")
	r.ann.SetDisplayName("Ann A.")
	check(r.channel, "Ann A.")
	r.guild.SetNickname(r.ann, "Annie")
	check(r.channel, "Annie")
	check(r.ann.DM(), "Ann A.")

	r.guild.Leave(r.ann)
	_, err := r.client.Member(t.Context(), r.guild.ID, r.ann.ID)
	want(t, "a member who left", HasCode(err, CodeUnknownMember), true)
}

func TestARoleIsGivenAndTaken(t *testing.T) {
	t.Parallel()
	r := serving(t)
	role := r.guild.AddRole("champion", false)
	r.guild.Grant(r.discord.Bot(), discordtest.ManageRoles)
	r.guild.SetOwner(r.ann)
	r.discord.Inject(discordtest.Fault{Route: discordtest.RoleChange, Times: 1, Status: 502, AfterEffect: true})
	must(t, r.client.GiveRole(t.Context(), r.guild.ID, r.ann.ID, role.ID, "Победа: 100%\n"))
	want(t, "reason", r.guild.AuditLog()[0], "Победа: 100%\n")
	seen := r.record(Reply{Message: Message{Content: "ok"}})
	r.show()
	in := <-seen
	want(t, "the member's roles", strings.Join(in.Roles, " "), role.ID)
	want(t, "the bot may manage roles", in.AppPermissions.Has(ManageRoles), true)

	guild, err := r.client.Guild(t.Context(), r.guild.ID)
	must(t, err)
	bot, err := r.client.Member(t.Context(), r.guild.ID, r.client.BotID())
	must(t, err)
	want(t, "owner", guild.OwnerID, r.ann.ID)
	want(t, "the bot's role is listed", slices.Contains(guild.Roles,
		Role{ID: bot.Roles[0], Name: "Spider", Position: 2, Managed: true, Permissions: ManageRoles}), true)

	must(t, r.client.TakeRole(t.Context(), r.guild.ID, r.ann.ID, role.ID, strings.Repeat("é", 600)))
	want(t, "roles left", len(r.guild.RolesOf(r.ann)), 0)
}

func TestARefusedRoleSaysWhy(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		harm func(*rig, *discordtest.Role)
		code int
	}{
		"no permission": {func(r *rig, _ *discordtest.Role) { r.guild.Grant(r.discord.Bot(), 0) }, CodeMissingPermissions},
		"too high even for an administrator": {func(r *rig, role *discordtest.Role) {
			r.guild.Grant(r.discord.Bot(), discordtest.Administrator)
			role.MoveAbove(r.guild.BotRole())
		}, CodeMissingPermissions},
		"managed":     {func(_ *rig, role *discordtest.Role) { role.SetManaged(true) }, CodeMissingPermissions},
		"deleted":     {func(_ *rig, role *discordtest.Role) { role.Delete() }, CodeUnknownRole},
		"member gone": {func(r *rig, _ *discordtest.Role) { r.guild.Leave(r.ann) }, CodeUnknownMember},
		"bot gone":    {func(r *rig, _ *discordtest.Role) { r.guild.RemoveBot() }, CodeUnknownGuild},
		"two-factor":  {func(r *rig, _ *discordtest.Role) { r.guild.RequireTwoFactor(true) }, CodeTwoFactorRequired},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t, discordtest.Options{})
			role := r.guild.AddRole("champion", false)
			r.guild.Grant(r.discord.Bot(), discordtest.ManageRoles)
			c.harm(r, role)
			err := r.connect().GiveRole(t.Context(), r.guild.ID, r.ann.ID, role.ID, "")
			want(t, fmt.Sprint(err), HasCode(err, c.code) && !Transient(err), true)
			want(t, "requests", r.discord.Requests(discordtest.RoleChange), 1)
			want(t, "holders", len(role.Holders()), 0)
		})
	}
}
