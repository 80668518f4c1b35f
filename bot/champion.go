package bot

import (
	"cmp"
	"context"
	"slices"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/problem"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// crowningTimeout bounds one server's crowning, so that it is over before its claim is.
const crowningTimeout = 2 * time.Minute

// hierarchy is a server's roles, with those that the bot has.
type hierarchy struct {
	discord.Guild
	server   string
	botRoles []string
}

func (b *Bot) hierarchy(ctx context.Context, server string) (hierarchy, error) {
	guild, err := b.client.Guild(ctx, server)
	if err != nil {
		return hierarchy{}, err
	}
	bot, err := b.client.Member(ctx, server, b.client.BotID())
	return hierarchy{guild, server, bot.Roles}, err
}

func (h hierarchy) role(id string) (discord.Role, bool) {
	i := slices.IndexFunc(h.Roles, func(r discord.Role) bool { return r.ID == id })
	if i < 0 {
		return discord.Role{}, false
	}
	return h.Roles[i], true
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
func (h hierarchy) check(id string) problem.Code {
	var may discord.Permissions
	for _, r := range h.Roles {
		if r.ID == h.server || slices.Contains(h.botRoles, r.ID) {
			may |= r.Permissions
		}
	}
	switch role, found := h.role(id); {
	case id == h.server:
		return problem.RoleEveryone
	case !found:
		return problem.RoleGone
	case role.Managed:
		return problem.RoleManaged
	case role.Permissions != 0:
		return problem.RolePowerful
	case !may.Has(discord.ManageRoles):
		return problem.NoManageRoles
	case !h.outranks(h.botRoles, role):
		return problem.RoleTooHigh
	}
	return ""
}

// checkChampion says why the admin may not make a role the champion's, if they
// may not. Discord checks only the bot's rank, so the admin's is checked here.
func (r *request) checkChampion(id string) problem.Code {
	if !r.in.Permissions.Has(discord.ManageRoles) {
		return problem.AdminCannotSet
	}
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	h, err := r.hierarchy(asking, r.who.Server)
	if err != nil {
		return problem.OfRole(err)
	}
	if why := h.check(id); why != "" {
		return why
	}
	if role, _ := h.role(id); h.OwnerID != r.who.Player && !h.outranks(r.in.Roles, role) {
		return problem.AdminTooLow
	}
	return ""
}

// crown moves a server's champion role, and records how far it got.
func (b *Bot) crown(ctx context.Context, c play.Crowning) {
	working, cancel := context.WithTimeout(ctx, crowningTimeout)
	defer cancel()
	reason := say.In(c.Language).Say(say.ChampionReason)
	taken, whyNotTaken := b.takeRoles(working, c.Take, reason)
	given, whyNotGiven := b.giveRoles(working, c.Give, reason)
	why := cmp.Or(whyNotGiven, whyNotTaken)
	if why != "" {
		b.log.Warn("A champion's role could not be moved", "server", c.Server, "problem", why)
	}
	ctx = context.WithoutCancel(ctx)
	done := play.Crowning{Server: c.Server, Give: given, Take: taken}
	b.report(ctx, "Cannot record a champion's role", c.Server, b.play.Crowned(ctx, done, string(why), why.Lasting()))
}

// hasLeft reports a member who is gone, and whose role went with them.
func hasLeft(err error) bool {
	return discord.HasCode(err, discord.CodeUnknownMember, discord.CodeUnknownUser)
}

func (b *Bot) takeRoles(ctx context.Context, from []play.Champion, reason string) (done []play.Champion, why problem.Code) {
	for _, c := range from {
		err := b.client.TakeRole(ctx, c.Server, c.Player, c.Role, reason)
		if err != nil && !hasLeft(err) && problem.OfRole(err) != problem.RoleGone {
			return done, problem.OfRole(err)
		}
		done = append(done, c)
	}
	return done, ""
}

// giveRoles checks the role first, since it may have gained permissions after set-up.
func (b *Bot) giveRoles(ctx context.Context, to []play.Champion, reason string) (done []play.Champion, why problem.Code) {
	if len(to) == 0 {
		return nil, ""
	}
	h, err := b.hierarchy(ctx, to[0].Server)
	if err != nil {
		return nil, problem.OfRole(err)
	}
	if why := h.check(to[0].Role); why != "" {
		return nil, why
	}
	for _, c := range to {
		if err := b.client.GiveRole(ctx, c.Server, c.Player, c.Role, reason); err != nil && !hasLeft(err) {
			return done, problem.OfRole(err)
		}
		done = append(done, c)
	}
	return done, ""
}
