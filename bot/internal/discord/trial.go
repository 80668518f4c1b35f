package discord

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"time"
)

// postedMessage is a message as Discord describes it after a post or an edit.
type postedMessage struct {
	ID          string `json:"id"`
	Attachments []struct {
		Name        string `json:"filename"`
		Description string `json:"description"`
	} `json:"attachments"`
	Rows []struct{} `json:"components"`
}

// differsFrom says what keeps p from being m, or "".
func (p postedMessage) differsFrom(m Message) string {
	switch {
	case len(p.Attachments) != 1:
		return fmt.Sprintf("it has %d pictures", len(p.Attachments))
	case p.Attachments[0].Name != m.File.Name:
		return "it has the wrong picture"
	case p.Attachments[0].Description == "":
		return "its picture has lost its alt text"
	case len(p.Rows) != len(m.Rows):
		return fmt.Sprintf("it has %d of %d rows of buttons", len(p.Rows), len(m.Rows))
	}
	return ""
}

// TryChannel tests in a channel what the bot assumes of Discord: it posts first,
// repeats that with the same nonce, edits it into second, reads the history, and
// deletes all that it made. Both need a file, under different names.
func (c *Client) TryChannel(ctx context.Context, channelID string, first, second Message) (found []Finding) {
	passed := func(subject, success, flaw string, err error) bool {
		f := Finding{Sound, subject, success, ""}
		if err != nil {
			f = Finding{Fault, subject, err.Error(), channelAdvice(err)}
		} else if flaw != "" {
			f = Finding{Fault, subject, "Discord took the message, but " + flaw, reportAdvice}
		}
		found = append(found, f)
		return err == nil
	}
	var posted, repeated, edited postedMessage
	// An interrupted trial must still learn what it has posted, and clear it away.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Minute)
	defer cancel()

	post := postRequest(channelID, first, fitNonce(rand.Text()))
	post.into = &posted
	err := c.retry(ctx, post, postTries)
	if !passed("Post", "A table with buttons was posted", posted.differsFrom(first), err) {
		return found
	}

	post.into = &repeated
	err, flaw := c.retry(ctx, post, postTries), ""
	if repeated.ID != posted.ID {
		flaw = "the same nonce made a second one, so a daily could be posted twice"
	}
	passed("Nonce", "Posting it again made no second message", flaw, err)

	edit := editRequest(channelID, posted.ID, second)
	edit.into = &edited
	err = c.retry(ctx, edit, postTries)
	passed("Edit", "The picture was replaced: one message with one picture is left", edited.differsFrom(second), err)

	found = append(found, c.tryHistory(ctx, channelID)...)

	for _, id := range slices.Compact([]string{posted.ID, repeated.ID}) {
		if id == "" {
			continue
		}
		err := c.retry(ctx, request{
			doing: "delete the trial message", method: http.MethodDelete, path: messagesPath(channelID) + "/" + url.PathEscape(id),
		}, postTries)
		if HasCode(err, CodeUnknownMessage) {
			err = nil
		}
		passed("Delete", "The message was deleted", "", err)
	}
	return found
}

// tryHistory lists a channel in which the bot has just posted, and tries an edit
// of its latest public reply there.
func (c *Client) tryHistory(ctx context.Context, channelID string) []Finding {
	page, err := c.listMessages(ctx, channelID, fmt.Sprint("limit=", historyPage))
	switch {
	case err != nil && !forbidden(err):
		return []Finding{{Fault, "History", err.Error(), channelAdvice(err)}}
	case len(page) == 0:
		return []Finding{{Fault, "History", "The bot cannot read the channel, so a crash could post a daily twice", "Give the bot Read Message History there."}}
	}
	return []Finding{{Sound, "History", "The bot can find what it has posted", ""}, c.tryReplyEdit(ctx, channelID, page)}
}

// tryReplyEdit checks that the bot's token can edit a reply to an interaction, as
// a race's standings need. It sets the flags that the reply has already, so
// nothing in the message changes.
func (c *Client) tryReplyEdit(ctx context.Context, channelID string, page []listedMessage) Finding {
	const subject = "Reply edit"
	i := slices.IndexFunc(page, func(m listedMessage) bool { return m.Author.ID == c.botID && m.Interaction != nil })
	if i < 0 {
		return Finding{Notice, subject, "Not checked: the bot has no recent public reply there", "Run /spider new public:True in that channel, then try again."}
	}
	type flagsEdit struct {
		Flags int `json:"flags"`
	}
	edit := editRequest(channelID, fmt.Sprint(page[i].ID), Message{})
	edit.body = flagsEdit{page[i].Flags}
	if err := c.retry(ctx, edit, postTries); err != nil {
		return Finding{Fault, subject, "A race's standings cannot be kept up to date: " + err.Error(), channelAdvice(err)}
	}
	return Finding{Sound, subject, "The bot can edit its replies, and so a race's standings", ""}
}

// channelAdvice says what a host can do about a refused trial post.
func channelAdvice(err error) string {
	switch {
	case HasCode(err, CodeUnknownChannel):
		return "Turn on Developer Mode in Discord's settings, then right-click the channel and choose Copy Channel ID."
	case HasCode(err, CodeMissingAccess):
		return "Invite the bot to that server, and let it view the channel. To a private thread it must be added."
	case HasCode(err, CodeMissingPermissions):
		return "Give the bot Send Messages and Attach Files there, or Send Messages in Threads in a thread."
	case HasCode(err, CodeNotTextChannel, CodeThreadLocked, CodeThreadArchived):
		return "Choose a text channel."
	case Transient(err), errors.Is(err, ErrBadToken):
		return outageAdvice
	}
	return reportAdvice
}
