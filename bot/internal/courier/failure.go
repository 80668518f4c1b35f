package courier

import (
	"cmp"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
)

// Retry is an error that says when to try a job again. Any other error is sorted
// by [PostProblem].
type Retry struct {
	Cause error
	When  outbox.Failure
}

func (r *Retry) Error() string { return r.Cause.Error() }
func (r *Retry) Unwrap() error { return r.Cause }

func failureOf(err error) (f outbox.Failure) {
	if retry, ok := errors.AsType[*Retry](err); ok {
		f = retry.When
	}
	f.Problem, f.Wait = cmp.Or(f.Problem, PostProblem(err)), max(f.Wait, discord.RetryAfter(err))
	return f
}

// Refused reports whether Discord answered no, so that the same request would fail again.
func Refused(err error) bool { return discord.Status(err) != 0 && !discord.Transient(err) }

// PostProblem says why a post or an edit failed.
func PostProblem(err error) outbox.Problem {
	switch {
	case discord.HasCode(err, discord.CodeUnknownChannel, discord.CodeUnknownGuild):
		return outbox.ChannelGone
	case discord.HasCode(err, discord.CodeMissingAccess):
		return outbox.NoAccess
	case discord.HasCode(err, discord.CodeMissingPermissions):
		return outbox.CannotSend
	case discord.HasCode(err, discord.CodeThreadArchived):
		return outbox.ThreadArchived
	case discord.HasCode(err, discord.CodeThreadLocked, discord.CodeNotTextChannel):
		return outbox.ChannelClosed
	case discord.HasCode(err, discord.CodeBlockedByAutoMod):
		return outbox.AutoMod
	}
	return other(err)
}

// RoleProblem says why a server's roles could not be read or changed.
func RoleProblem(err error) outbox.Problem {
	switch {
	case discord.HasCode(err, discord.CodeUnknownRole, discord.CodeInvalidRole):
		return outbox.RoleGone
	case discord.HasCode(err, discord.CodeMissingPermissions):
		return outbox.RoleForbidden
	case discord.HasCode(err, discord.CodeMissingAccess, discord.CodeUnknownGuild, discord.CodeUnknownMember):
		return outbox.NotInvited
	case discord.HasCode(err, discord.CodeTwoFactorRequired):
		return outbox.TwoFactor
	}
	return other(err)
}

func other(err error) outbox.Problem {
	if Refused(err) {
		return outbox.Refused
	}
	return outbox.Unreachable
}
