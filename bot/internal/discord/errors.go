package discord

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
	"time"
)

// ErrBadToken means that the bot's token is wrong or has been reset.
var ErrBadToken = errors.New("the bot token was not accepted by Discord")

// Discord's error codes.
const (
	CodeUnknownChannel        = 10003
	CodeUnknownGuild          = 10004
	CodeUnknownMember         = 10007
	CodeUnknownMessage        = 10008
	CodeUnknownRole           = 10011
	CodeUnknownUser           = 10013
	CodeUnknownWebhook        = 10015
	CodeUnknownInteraction    = 10062
	CodeAnnouncementEditLimit = 20022
	CodeChannelWriteLimit     = 20028
	CodeTooManyCommands       = 30034
	CodeOpeningDMsTooFast     = 40003
	CodeRequestTooLarge       = 40005
	CodeAlreadyAcknowledged   = 40060
	CodeMissingAccess         = 50001
	CodeCannotMessageUser     = 50007
	CodeNotTextChannel        = 50008
	CodeMissingPermissions    = 50013
	CodeInvalidWebhookToken   = 50027
	CodeInvalidRole           = 50028
	CodeFileTooLarge          = 50045
	CodeThreadArchived        = 50083
	codeEntryPointLeftOut     = 50240
	CodeNoMutualGuilds        = 50278
	CodeTwoFactorRequired     = 60003
	CodeThreadLocked          = 160005
	CodeBlockedByAutoMod      = 200000
	CodeUploadsLimited        = 400001
)

// Error is a refusal from Discord.
type Error struct {
	Status int // the HTTP status
	Code   int // Discord's own code, or 0
	// Message is Discord's text; Details, its tree of invalid fields as JSON.
	Message, Details string
	// RetryAfter is how long a rate limit has left to run.
	RetryAfter time.Duration

	global bool // the limit covers every request by the bot's token
	banned bool // the host's address is banned for a while
}

func (e *Error) Error() string {
	text := fmt.Sprintf("HTTP %d %s", e.Status, e.Message)
	if e.Code != 0 {
		text += fmt.Sprintf(" (code %d)", e.Code)
	}
	if e.RetryAfter > 0 {
		text += fmt.Sprintf(", retry after %s", e.RetryAfter.Round(time.Millisecond))
	}
	if e.Details != "" {
		text += ": " + e.Details
	}
	return text
}

// Is matches ErrBadToken. An expired interaction token is a 401 too, but says
// nothing about the bot's.
func (e *Error) Is(target error) bool {
	return target == ErrBadToken && e.Status == http.StatusUnauthorized && e.Code != CodeInvalidWebhookToken
}

// HasCode reports whether err is a refusal with one of these codes.
func HasCode(err error, codes ...int) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && slices.Contains(codes, e.Code)
}

// Status is the HTTP status of a refusal, and 0 for any other error.
func Status(err error) int {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Status
	}
	return 0
}

// RetryAfter is how long the rate limit behind err has left to run, or 0.
func RetryAfter(err error) time.Duration {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.RetryAfter
	}
	return 0
}

// Gone reports whether err says that a message, or the channel or server that
// held it, has been deleted.
func Gone(err error) bool {
	return HasCode(err, CodeUnknownMessage, CodeUnknownChannel, CodeUnknownGuild)
}

// Unreachable reports whether a direct message was refused because of its
// recipient. Any other refusal concerns the bot.
func Unreachable(err error) bool {
	return HasCode(err, CodeCannotMessageUser, CodeNoMutualGuilds, CodeUnknownUser)
}

// forbidden reports whether err says that the bot lacks a permission.
func forbidden(err error) bool { return HasCode(err, CodeMissingAccess, CodeMissingPermissions) }

// networkError is a request that got no answer.
type networkError struct{ error }

func (e networkError) Unwrap() error { return e.error }

// Transient reports whether the same call might succeed later with nothing
// mended: it met an outage or a rate limit, or was cut short.
func Transient(err error) bool {
	return worthRepeating(err) || HasCode(err, CodeOpeningDMsTooFast) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// worthRepeating reports whether the same request might succeed in a moment.
func worthRepeating(err error) bool {
	_, unanswered := errors.AsType[networkError](err)
	return unanswered || Status(err) >= http.StatusInternalServerError || Status(err) == http.StatusTooManyRequests
}

// mayHaveLanded reports whether a failed request may still have taken effect.
func mayHaveLanded(err error) bool {
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "dial" {
		return false
	}
	return worthRepeating(err) && Status(err) != http.StatusTooManyRequests
}

// refusedUpload reports whether a message with a file might pass without it.
func refusedUpload(err error) bool {
	return Status(err) == http.StatusRequestEntityTooLarge ||
		HasCode(err, CodeRequestTooLarge, CodeFileTooLarge, CodeMissingPermissions, CodeUploadsLimited)
}
