package chat

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"spiderbot/bot/internal/courier"
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
)

// hierarchy is a server's roles, with those that the bot has.
type hierarchy struct {
	guild    discord.Guild
	server   string
	botRoles []string
}

func (c *Chat) hierarchy(ctx context.Context, server string) (hierarchy, error) {
	guild, err := c.Client.Guild(ctx, server)
	if err != nil {
		return hierarchy{}, err
	}
	bot, err := c.Client.Member(ctx, server, c.Client.BotID())
	return hierarchy{guild, server, bot.Roles}, err
}

func (h hierarchy) role(id string) (discord.Role, bool) {
	i := slices.IndexFunc(h.guild.Roles, func(r discord.Role) bool { return r.ID == id })
	if i < 0 {
		return discord.Role{}, false
	}
	return h.guild.Roles[i], true
}

// outranks reports whether any of a member's roles is above a role. Of two with
// the same position, the older is higher.
func (h hierarchy) outranks(held []string, role discord.Role) bool {
	return slices.ContainsFunc(held, func(id string) bool {
		own, found := h.role(id)
		return found && cmp.Or(own.Position-role.Position, len(role.ID)-len(own.ID), cmp.Compare(role.ID, own.ID)) > 0
	})
}

// check says why the bot may not hand a role to whoever wins, if it may not.
func (h hierarchy) check(id string) outbox.Problem {
	var may discord.Permissions
	for _, r := range h.guild.Roles {
		if r.ID == h.server || slices.Contains(h.botRoles, r.ID) {
			may |= r.Permissions
		}
	}
	switch role, found := h.role(id); {
	case id == h.server:
		return outbox.RoleEveryone
	case !found:
		return outbox.RoleGone
	case role.Managed:
		return outbox.RoleManaged
	case role.Permissions != 0:
		return outbox.RolePowerful
	case !may.Has(discord.ManageRoles):
		return outbox.NoManageRoles
	case !h.outranks(h.botRoles, role):
		return outbox.RoleTooHigh
	}
	return ""
}

// checkChampion says why the admin may not make a role the champion's, if they
// may not. Discord checks only the bot's rank, so the admin's is checked here.
func checkChampion(r *request, id string) outbox.Problem {
	if !r.in.Permissions.Has(discord.ManageRoles) {
		return outbox.AdminCannotSet
	}
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	h, err := r.chat.hierarchy(asking, r.who.Place)
	if err != nil {
		return courier.RoleProblem(err)
	}
	if why := h.check(id); why != "" {
		return why
	}
	if role, _ := h.role(id); h.guild.OwnerID != r.who.Player && !h.outranks(r.in.Roles, role) {
		return outbox.AdminTooLow
	}
	return ""
}

// crown moves a server's champion role, and records how far it got.
func (c *Chat) crown(ctx context.Context, job outbox.Job) error {
	due, err := c.Modes.Dailies.DueCrowning(ctx, job.Place)
	if err != nil || len(due.Give)+len(due.Take) == 0 {
		return err
	}
	sending, cancel := courier.Sending(ctx)
	defer cancel()
	reason := say.In(due.Language).Say(say.ChampionReason)
	taken, whyNotTaken := c.takeRoles(sending, due.Take, reason)
	given, whyNotGiven := c.giveRoles(sending, due.Give, reason)
	why := cmp.Or(whyNotGiven, whyNotTaken)
	// A role that is to be taken back is never given up on.
	retry := &courier.Retry{
		Cause: fmt.Errorf("the champion's role cannot be moved: %s", why), When: outbox.Failure{Problem: why, Expires: c.Modes.Games.Now().Add(time.Hour)},
	}
	if sending.Err() != nil && len(taken)+len(given) > 0 {
		why = "" // Time ran out on a long list, which is no problem for the admin.
	}
	if err := c.Modes.Dailies.Crowned(context.WithoutCancel(ctx), daily.Crowning{Place: job.Place, Give: given, Take: taken}, why); err != nil || retry.When.Problem == "" {
		return err
	}
	return retry
}

// hasLeft reports a member who is gone, and whose role went with them.
func hasLeft(err error) bool {
	return discord.HasCode(err, discord.CodeUnknownMember, discord.CodeUnknownUser)
}

func (c *Chat) takeRoles(ctx context.Context, from []daily.Champion, reason string) (done []daily.Champion, why outbox.Problem) {
	for _, champion := range from {
		err := c.Client.TakeRole(ctx, champion.Place, champion.Player, champion.Role, reason)
		if err != nil && !hasLeft(err) && courier.RoleProblem(err) != outbox.RoleGone {
			return done, courier.RoleProblem(err)
		}
		done = append(done, champion)
	}
	return done, ""
}

// giveRoles checks the role first, since it may have gained permissions after set-up.
func (c *Chat) giveRoles(ctx context.Context, to []daily.Champion, reason string) (done []daily.Champion, why outbox.Problem) {
	if len(to) == 0 {
		return nil, ""
	}
	h, err := c.hierarchy(ctx, to[0].Place)
	if err != nil {
		return nil, courier.RoleProblem(err)
	}
	if why := h.check(to[0].Role); why != "" {
		return nil, why
	}
	for _, champion := range to {
		if err := c.Client.GiveRole(ctx, champion.Place, champion.Player, champion.Role, reason); err != nil && !hasLeft(err) {
			return done, courier.RoleProblem(err)
		}
		done = append(done, champion)
	}
	return done, ""
}
