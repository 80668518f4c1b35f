package discord

import (
	"strings"
	"time"
)

// Message is the whole of a message. Whatever it leaves out, an update removes.
type Message struct {
	Content string
	Rows    []Row
	File    *File
	// Ephemeral makes a new reply private. An update cannot change who sees a
	// message, and ignores it.
	Ephemeral bool
	// PingRole is the only role that a new message may ping. Content must
	// mention it, as <@&ID>. The guild's own id means @everyone, spelt out.
	// An edit notifies nobody, but keeps the highlight only if it has this too.
	PingRole string
	// PingUser is the same for one user, whom Content mentions as <@ID>.
	PingUser string
	// Nonce makes a Post that is repeated within a few minutes return the first
	// message. It may be of any length.
	Nonce string
	// InDoubtSince, if set, has Post first look for this message among those that
	// the bot has posted in the channel since then, and return that one if it can.
	InDoubtSince time.Time
	// KnownBy is the start of a button's id, by which that search knows the
	// message. If it is empty, the whole of Content must be the same.
	KnownBy string
	// OrKnownBy is another such start, for a message whose buttons change.
	OrKnownBy string
	// WithoutFile is the content to send in place of Content and File when the
	// upload is refused. If it is empty, the refusal stands.
	WithoutFile string
}

// File is an attachment.
type File struct {
	Name        string
	Description string // the alt text; cut to Discord's 1,024 characters
	ContentType string
	Data        []byte
}

// Row holds up to five buttons, or one select.
type Row struct {
	Buttons []Button
	Select  *Select
}

// Button is a button. Emoji must be a true emoji; other symbols go in Label.
type Button struct {
	ID, Label, Emoji string
	// URL, of at most 512 characters, makes it a link, which has no ID or Style.
	// The bot is not told when that is pressed.
	URL      string
	Style    Style
	Disabled bool
}

// Style is a button's colour.
type Style int

// The styles. The zero value is shown as Secondary.
const (
	Primary Style = iota + 1
	Secondary
	Success
	Danger
	linkStyle
)

// Select is a menu from which one option is picked.
type Select struct {
	ID, Placeholder string
	Options         []SelectOption
}

// SelectOption is one line of a Select.
type SelectOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description,omitempty"`
	Default     bool   `json:"default,omitempty"`
}

// mentions allows a message its pings. A post knows its channel but not
// its guild, so it is the content that tells @everyone from another role.
func (m Message) mentions() allowedMentions {
	allowed := allowedMentions{Parse: []string{}}
	if m.PingUser != "" {
		allowed.Users = []string{m.PingUser}
	}
	switch {
	case m.PingRole == "":
	case strings.Contains(m.Content, "<@&"+m.PingRole+">"):
		allowed.Roles = []string{m.PingRole}
	case strings.Contains(m.Content, "@everyone"):
		allowed.Parse = []string{"everyone"}
	}
	return allowed
}

// deliver sends the message, and then its text form if the file was refused.
func (m Message) deliver(send func(Message) error) error {
	err := send(m)
	if m.File == nil || m.WithoutFile == "" || !refusedUpload(err) {
		return err
	}
	m.Content, m.File = m.WithoutFile, nil
	return send(m)
}
