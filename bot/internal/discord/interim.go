package discord

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"unicode/utf16"
)

const longestContent = 2000

// Interim gives a line, such as "Searching…", to show while the handler is slow.
// It shows only once the reply has been deferred: as the text of the coming
// message, or under the text of the clicked one, whose picture and buttons stay.
// The reply replaces it. A later call replaces it too, at most once in
// Timings.Interim. It never blocks, and any goroutine may call it.
func (in *Interaction) Interim(text string) {
	if in.endTurn != nil {
		in.endTurn()
	}
	for in.interim != nil {
		select {
		case in.interim <- text:
			return
		case <-in.interim: // An earlier line that was never shown.
		}
	}
}

// textEdit changes a message's text. Discord keeps all that it leaves out.
type textEdit struct {
	Content         string          `json:"content"`
	AllowedMentions allowedMentions `json:"allowed_mentions"`
}

func (r *responder) showInterim(ctx context.Context, text string) {
	if r.foreign || r.lost != nil || text == r.interim {
		return
	}
	r.interim = text
	if r.original == clickedMessage {
		text = strings.TrimSpace(r.in.content + "\n" + text)
	}
	if len(utf16.Encode([]rune(text))) <= longestContent {
		r.editText(ctx, text)
	}
}

// removeInterim gives the clicked message its own text back, unless the reply has replaced it.
func (r *responder) removeInterim(ctx context.Context) {
	if r.interim != "" && r.original == clickedMessage && !r.replaced {
		r.editText(ctx, r.in.content)
	}
}

// editText makes one try, since nothing depends on it. It leaves alone a
// message that has been pressed again, whose text may be newer.
func (r *responder) editText(ctx context.Context, text string) {
	if latest, _ := r.client.latestPress.Load(r.in.MessageID); r.original == clickedMessage && latest != r {
		return
	}
	req := r.originalRequest("show an interim message", http.MethodPatch)
	req.body = textEdit{text, Message{}.mentions()}
	if err := r.client.send(ctx, req); err != nil {
		r.log(slog.LevelDebug, "An interim message was lost", err)
	}
}
