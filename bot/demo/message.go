package demo

import "spiderbot/bot/discordtest"

type messageView struct {
	ID          string           `json:"id"`
	Content     string           `json:"content"`
	Created     int64            `json:"created"` // Unix milliseconds
	Edits       int              `json:"edits"`
	Private     bool             `json:"private"`
	Thinking    bool             `json:"thinking"`
	User        string           `json:"user,omitempty"`
	Command     string           `json:"command,omitempty"`
	Attachments []attachmentView `json:"attachments,omitempty"`
	Rows        []rowView        `json:"rows,omitempty"`
}

type rowView struct {
	Buttons []buttonView `json:"buttons,omitempty"`
	Menu    *menuView    `json:"menu,omitempty"`
}

type buttonView struct {
	ID       string `json:"id"`
	Label    string `json:"label"`
	Emoji    string `json:"emoji"`
	URL      string `json:"url"`
	Style    int    `json:"style"`
	Disabled bool   `json:"disabled"`
}

type menuView struct {
	ID          string           `json:"id"`
	Placeholder string           `json:"placeholder"`
	Disabled    bool             `json:"disabled"`
	Options     []menuOptionView `json:"options"`
}

type menuOptionView struct {
	Label       string `json:"label"`
	Value       string `json:"value"`
	Description string `json:"description"`
	Emoji       string `json:"emoji"`
	Default     bool   `json:"default"`
}

func viewMessage(m discordtest.Message) messageView {
	v := messageView{
		ID: m.ID, Content: m.Content, Created: m.Created.UnixMilli(), Edits: m.Edits,
		Private: m.Ephemeral, Thinking: m.Loading, User: m.UserID, Command: m.Command,
	}
	for _, a := range m.Attachments {
		v.Attachments = append(v.Attachments, viewAttachment(m, a))
	}
	for _, row := range m.Rows {
		v.Rows = append(v.Rows, viewRow(row))
	}
	return v
}

func viewRow(row discordtest.Row) rowView {
	var v rowView
	for _, b := range row.Buttons {
		v.Buttons = append(v.Buttons, buttonView(b))
	}
	if menu := row.Menu; menu != nil {
		v.Menu = &menuView{ID: menu.ID, Placeholder: menu.Placeholder, Disabled: menu.Disabled}
		for _, o := range menu.Options {
			v.Menu.Options = append(v.Menu.Options, menuOptionView(o))
		}
	}
	return v
}
