package discord

import "cmp"

const (
	flagEphemeral  = 1 << 6
	longestAltText = 1024
)

// messagePayload always names content, components, attachments and mentions.
// Discord keeps what an edit leaves out or sends as null, so old buttons would
// stay and pictures would pile up; and mentions would fall back to pinging.
type messagePayload struct {
	Content         string              `json:"content"`
	Components      []componentPayload  `json:"components"`
	Attachments     []attachmentPayload `json:"attachments"`
	AllowedMentions allowedMentions     `json:"allowed_mentions"`
	Flags           int                 `json:"flags,omitempty"`
	Nonce           string              `json:"nonce,omitempty"`
	EnforceNonce    bool                `json:"enforce_nonce,omitempty"`
}

type allowedMentions struct {
	Parse []string `json:"parse"`
	Roles []string `json:"roles,omitempty"`
	Users []string `json:"users,omitempty"`
}

type attachmentPayload struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
}

const (
	rowComponent    = 1
	buttonComponent = 2
	selectComponent = 3
)

type componentPayload struct {
	Type        int                `json:"type"`
	Components  []componentPayload `json:"components,omitempty"`
	CustomID    string             `json:"custom_id,omitempty"`
	URL         string             `json:"url,omitempty"`
	Style       Style              `json:"style,omitempty"`
	Label       string             `json:"label,omitempty"`
	Emoji       emojiPayload       `json:"emoji,omitzero"`
	Disabled    bool               `json:"disabled,omitempty"`
	Placeholder string             `json:"placeholder,omitempty"`
	Options     []SelectOption     `json:"options,omitempty"`
}

type emojiPayload struct {
	Name string `json:"name"`
}

// payload is the message as an edit, which sets no flags.
func (m Message) payload() messagePayload {
	p := messagePayload{
		Content:         m.Content,
		Components:      make([]componentPayload, 0, len(m.Rows)),
		Attachments:     []attachmentPayload{},
		AllowedMentions: m.mentions(),
	}
	for _, row := range m.Rows {
		// Discord refuses the whole message for one empty row.
		if inner := row.components(); len(inner) > 0 {
			p.Components = append(p.Components, componentPayload{Type: rowComponent, Components: inner})
		}
	}
	if m.File != nil {
		// The id is the n of the upload's files[n].
		p.Attachments = append(p.Attachments, attachmentPayload{"0", m.File.Name, clip(m.File.Description, longestAltText)})
	}
	return p
}

// replyPayload is the message as a new reply to an interaction.
func (m Message) replyPayload() messagePayload {
	p := m.payload()
	if m.Ephemeral {
		p.Flags = flagEphemeral
	}
	return p
}

func (r Row) components() []componentPayload {
	components := make([]componentPayload, 0, len(r.Buttons))
	for _, b := range r.Buttons {
		if b.URL != "" {
			b.ID, b.Style = "", linkStyle
		}
		components = append(components, componentPayload{
			Type: buttonComponent, CustomID: b.ID, URL: b.URL, Style: cmp.Or(b.Style, Secondary),
			Label: b.Label, Emoji: emojiPayload{b.Emoji}, Disabled: b.Disabled,
		})
	}
	if s := r.Select; s != nil {
		components = append(components, componentPayload{
			Type: selectComponent, CustomID: s.ID, Placeholder: s.Placeholder, Options: s.Options,
		})
	}
	return components
}

func clip(text string, most int) string {
	if len(text) > most {
		if runes := []rune(text); len(runes) > most {
			return string(runes[:most-1]) + "…"
		}
	}
	return text
}
