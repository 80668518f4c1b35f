package discordtest

import (
	"slices"
	"strings"
	"time"
)

// Message is a snapshot of one of the bot's messages. Later edits do not
// change it. Its slices are shared between snapshots: do not write to them.
type Message struct {
	ID, ChannelID string
	Content       string
	Rows          []Row
	Attachments   []Attachment
	Ephemeral     bool
	// Loading is set while a deferred reply shows "thinking".
	Loading bool
	// UserID is whose interaction made the message, and Command the command
	// they ran. Both are empty for a post; Command is empty after a click.
	UserID, Command string
	// Pinged has the ID of each user or role that the message, or an edit of
	// it, has been allowed to mention. The guild's ID stands for @everyone and
	// @here.
	Pinged  []string
	Created time.Time
	Edits   int
	// Mentioned is those of Pinged for whom the message is highlighted now.
	// Each edit of the content works it out anew.
	Mentioned []string
}

// Row holds buttons or a menu. Its JSON form is for the demo's page.
type Row struct {
	Buttons []Button `json:"buttons,omitempty"`
	Menu    *Menu    `json:"menu,omitempty"`
}

// Button is a button. Style is Discord's number: 1 primary, 2 secondary,
// 3 success, 4 danger, 5 link. A link has a URL and no ID, and cannot be pressed:
// Discord opens it without telling the bot.
type Button struct {
	ID       string `json:"id"`
	Label    string `json:"label"`
	Emoji    string `json:"emoji"`
	URL      string `json:"url,omitempty"`
	Style    int    `json:"style"`
	Disabled bool   `json:"disabled"`
}

// Menu is a string select, from which one option is picked.
type Menu struct {
	ID          string       `json:"id"`
	Placeholder string       `json:"placeholder"`
	Options     []MenuOption `json:"options"`
	Disabled    bool         `json:"disabled"`
}

// MenuOption is one line of a Menu.
type MenuOption struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description"`
	Emoji       string `json:"emoji"`
	Default     bool   `json:"default"`
}

// Attachment is an uploaded file. Every upload gets a new ID.
type Attachment struct {
	ID, Name, ContentType string
	Description           string // the alt text
	Size                  int
	Data                  []byte // nil under Options.DropAttachmentData
}

// Buttons lists the buttons in reading order.
func (m Message) Buttons() []Button {
	var buttons []Button
	for _, row := range m.Rows {
		buttons = append(buttons, row.Buttons...)
	}
	return buttons
}

// Button finds the button with this label or emoji, or failing that the first
// whose label starts so.
func (m Message) Button(label string) (Button, bool) {
	buttons := m.Buttons()
	i := slices.IndexFunc(buttons, func(b Button) bool { return b.Label == label || b.Emoji == label })
	if i < 0 {
		i = slices.IndexFunc(buttons, func(b Button) bool { return strings.HasPrefix(b.Label, label) })
	}
	if i < 0 {
		return Button{}, false
	}
	return buttons[i], true
}

// Menus lists the menus from the top.
func (m Message) Menus() []Menu {
	var menus []Menu
	for _, row := range m.Rows {
		if row.Menu != nil {
			menus = append(menus, *row.Menu)
		}
	}
	return menus
}

// Message returns a message as it is now, unless it has been deleted.
func (s *Server) Message(id string) (Message, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.messages[id]; m != nil {
		return m.Message, true
	}
	return Message{}, false
}

// DeleteMessage removes a message, as a moderator does, or as a user does by
// dismissing an ephemeral one.
func (s *Server) DeleteMessage(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if m := s.messages[id]; m != nil {
		s.remove(m)
		s.notify()
	}
}
