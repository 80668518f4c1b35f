package bot

import (
	"context"
	"net/http"
	"strings"
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/web"
	"spiderbot/bot/internal/widget"
	"spiderbot/engine"
	"spiderbot/render"
)

// CheckToken does what [Connect] does first, and needs no Store: it returns nil
// once Discord has accepted the token.
func CheckToken(ctx context.Context, c Config) error { return discord.CheckToken(ctx, c.discord()) }

// ErrAnotherBot means that an address leads to a web board with another key.
var ErrAnotherBot = web.ErrAnotherBot

// CheckWebBoard returns nil if an address leads to a web board that has this key, which is its database's.
func CheckWebBoard(ctx context.Context, address, key string) error {
	// The page's own requests would not survive a redirect to another site.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return web.Check(ctx, &http.Client{Timeout: 10 * time.Second, CheckRedirect: stay}, address, key)
}

// Finding is the result of one check of a host's set-up. It holds no secret.
type Finding struct {
	Subject, Found string
	Advice         string // how to mend it, in lines
	// Fault marks what keeps the bot, or a part of it, from working. Notice
	// marks what is only worth knowing.
	Fault, Notice bool
}

// Examine checks what Discord knows of the app, needs no Store, and is safe beside
// a running bot. Given a channel's id, it also posts a table there, changes it,
// looks for it and deletes it. The error is [ErrBadToken], or why Discord could not be asked.
func Examine(ctx context.Context, c Config, channel string) ([]Finding, error) {
	client, found, err := discord.Examine(ctx, c.discord())
	if err != nil {
		return nil, err
	}
	if channel != "" {
		first, err := trialTable(engine.Beginner)
		if err != nil {
			return nil, err
		}
		second, err := trialTable(engine.Advanced)
		if err != nil {
			return nil, err
		}
		found = append(found, client.TryChannel(ctx, channel, first, second)...)
	}
	findings := make([]Finding, len(found))
	for i, f := range found {
		findings[i] = Finding{f.Subject, f.Found, f.Advice, f.Severity == discord.Fault, f.Severity == discord.Notice}
	}
	return findings, nil
}

// DescribeProblem gives the English words for a problem that is stored with a server.
func DescribeProblem(stored string) string {
	if strings.Contains(stored, " ") {
		return stored // Format 1 stored the words themselves.
	}
	return say.In().Problem(outbox.Problem(stored))
}

// trialTable has a button for each icon, since Discord refuses a whole message
// over an emoji that it does not know. None can be pressed.
func trialTable(d engine.Difficulty) (discord.Message, error) {
	deal, err := engine.Numbered(d, 1)
	if err != nil {
		return discord.Message{}, err
	}
	game := engine.NewGame(deal.Position())
	picture, err := render.PNG(render.Scene{View: game.View(), Score: game.Score(), Difficulty: d, Words: EnglishWords()}, render.Style{})
	var samples []widget.Button
	for _, icon := range widget.Icons {
		samples = append(samples, widget.Idle("a→b").Icon(icon))
	}
	return discord.Message{
		Content: "spiderbot doctor is trying this channel, and will delete this message.",
		File:    &discord.File{Name: d.String() + ".png", ContentType: "image/png", Description: EnglishWords().Alt(game.View()), Data: picture},
		Rows:    widget.Layout(widget.Grid(widget.PerRow, samples...)...),
	}, err
}
