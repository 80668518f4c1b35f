package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/url"

	"spiderbot/bot"
	"spiderbot/storage/upkeep"
)

// checkWebBoard asks the public address, and if that fails the bot's own port, to tell whose fault it is.
func (c *doctorCmd) checkWebBoard(ctx context.Context, r *report, given settings, database upkeep.Condition) {
	const subject = "Web board"
	board, err := c.parseWeb(c.Interactions, c.Listen)
	switch {
	case err != nil:
		r.fail(subject, given.trace(err).Error(), "Mend that setting.")
		return
	case board.Web == "":
		return
	case database.Unusable != nil:
		r.note(subject, "Not checked, since its key is in the database", "")
		return
	}
	key := cmp.Or(database.WebKey, "none yet") // No bot has that key, but the way in which it fails still tells something.
	public := bot.CheckWebBoard(ctx, board.WebURL, key)
	if public == nil {
		r.ok(subject, board.WebURL+" reaches this bot")
		return
	}
	own, direct := reachable(board.Web)
	if direct == nil {
		direct = bot.CheckWebBoard(ctx, "http://"+own, key)
	}
	advice := webAdvice(public, direct, own)
	if failure, ok := errors.AsType[*url.Error](public); ok {
		public = failure.Err
	}
	r.fail(subject, fmt.Sprintf("%s does not reach this bot: %v", board.WebURL, public), advice)
}

// webAdvice names the likely cause, from the errors of the public address and of the bot's own.
func webAdvice(public, direct error, own string) string {
	_, noAnswer := errors.AsType[*url.Error](public)
	_, noName := errors.AsType[*net.DNSError](public)
	_, badCertificate := errors.AsType[*tls.CertificateVerificationError](public)
	_, notListening := errors.AsType[*url.Error](direct)
	switch {
	case noName:
		return "Check the name in SPIDER_WEB_URL, and its DNS record. A new one can take some minutes."
	case badCertificate:
		return "Browsers will refuse its certificate too. See the proxy's log: to get one, it needs the right name, and ports 80 and 443."
	case errors.Is(public, bot.ErrAnotherBot) && direct == nil:
		return "The bot answers at " + own + ". Point the proxy there, and not at the other bot."
	case errors.Is(public, bot.ErrAnotherBot):
		return "Give doctor the same SPIDER_DB as the bot, and check the clock."
	case notListening:
		return "Nothing answers at " + own + " either. Start the bot, or restart it if SPIDER_WEB is new."
	case direct != nil:
		return "Something other than this bot's web board has " + own + ". Restart the bot if SPIDER_WEB is new, or choose another port."
	case noAnswer:
		return "The bot answers at " + own + ". Check that the HTTPS proxy runs, and that the firewall lets it be reached.\n" +
			"Some home routers hide their public address from inside: try it from a phone's own network."
	}
	return "The bot answers at " + own + ". Have the proxy pass everything under that address there, with no redirect or login of its own."
}
