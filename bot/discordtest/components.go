package discordtest

import (
	"net/url"
	"slices"
)

const linkStyle = 5

const (
	rowComponent    = 1
	buttonComponent = 2
	menuComponent   = 3
)

// wireComponent is a row, a button or a menu, in either direction.
type wireComponent struct {
	Type        int              `json:"type"`
	ID          int              `json:"id,omitempty"`
	Components  []wireComponent  `json:"components,omitempty"`
	CustomID    string           `json:"custom_id,omitempty"`
	Style       int              `json:"style,omitempty"`
	Label       string           `json:"label,omitempty"`
	Emoji       *wireEmoji       `json:"emoji,omitempty"`
	URL         string           `json:"url,omitempty"`
	Disabled    bool             `json:"disabled,omitempty"`
	Placeholder string           `json:"placeholder,omitempty"`
	Options     []wireMenuOption `json:"options,omitempty"`
	MinValues   *int             `json:"min_values,omitempty"`
	MaxValues   int              `json:"max_values,omitempty"`
}

type wireMenuOption struct {
	Label       string     `json:"label"`
	Value       string     `json:"value"`
	Description string     `json:"description,omitempty"`
	Emoji       *wireEmoji `json:"emoji,omitempty"`
	Default     bool       `json:"default,omitempty"`
}

func checkRows(f *form, rows []wireComponent) {
	f.count("components", len(rows), 0, 5)
	ids := map[string]bool{}
	for i, row := range rows {
		rowField := index("components", i) + ".components"
		f.require(row.Type == rowComponent, index("components", i), "Must be an action row")
		f.count(rowField, len(row.Components), 1, 5)
		for j, c := range row.Components {
			field := index(rowField, j)
			switch c.Type {
			case buttonComponent:
				if c.checkButton(f, field); c.Style == linkStyle {
					continue // A link has no id.
				}
			case menuComponent:
				f.require(len(row.Components) == 1, field, "A select must be alone in its row")
				c.checkMenu(f, field)
			default:
				f.require(false, field, "Must be a button or a string select")
			}
			f.text(field+".custom_id", c.CustomID, 1, 100)
			f.require(!ids[c.CustomID], field, "Component custom id cannot be duplicated")
			ids[c.CustomID] = true
		}
	}
}

func (c wireComponent) checkButton(f *form, field string) {
	f.require(c.Style >= 1 && c.Style <= linkStyle, field, "Unknown or unmodelled button style")
	if c.Style == linkStyle {
		f.text(field+".url", c.URL, 1, 512)
		u, err := url.Parse(c.URL)
		f.require(err == nil && u.Host != "" && slices.Contains([]string{"http", "https", "discord"}, u.Scheme), field+".url", "Not a well formed URL with a supported scheme")
		f.require(c.CustomID == "", field, "A link button cannot have a custom id")
	} else {
		f.require(c.URL == "", field, "Only a link button can have a url")
	}
	f.text(field+".label", c.Label, 0, 80)
	f.require(!blank(c.Label) || c.Emoji != nil, field, "A button needs a label or an emoji")
	c.Emoji.check(f, field)
}

func (c wireComponent) checkMenu(f *form, field string) {
	f.text(field+".placeholder", c.Placeholder, 0, 150)
	f.count(field+".options", len(c.Options), 1, 25)
	f.require(c.MinValues == nil && c.MaxValues == 0, field, "Only a menu of one value is modelled")
	values, defaults := map[string]bool{}, 0
	for i, o := range c.Options {
		option := index(field+".options", i)
		f.text(option+".label", o.Label, 1, 100)
		f.text(option+".value", o.Value, 1, 100)
		f.text(option+".description", o.Description, 0, 100)
		f.require(!values[o.Value], option, "The specified option value is already used")
		o.Emoji.check(f, option)
		values[o.Value] = true
		if o.Default {
			defaults++
		}
	}
	f.require(defaults <= 1, field, "More default options than max_values")
}

func rowsOf(wire []wireComponent) []Row {
	rows := make([]Row, len(wire))
	for i, row := range wire {
		for _, c := range row.Components {
			if c.Type == buttonComponent {
				rows[i].Buttons = append(rows[i].Buttons, Button{c.CustomID, c.Label, c.Emoji.name(), c.URL, c.Style, c.Disabled})
				continue
			}
			menu := &Menu{ID: c.CustomID, Placeholder: c.Placeholder, Disabled: c.Disabled}
			for _, o := range c.Options {
				menu.Options = append(menu.Options, MenuOption{o.Label, o.Value, o.Description, o.Emoji.name(), o.Default})
			}
			rows[i].Menu = menu
		}
	}
	return rows
}

// wireRows numbers the components, as Discord does in what it sends back.
func wireRows(rows []Row) []wireComponent {
	wire := make([]wireComponent, len(rows))
	id := 0
	nextID := func() int { id++; return id }
	for i, row := range rows {
		wire[i] = wireComponent{Type: rowComponent, ID: nextID(), Components: make([]wireComponent, 0, len(row.Buttons))}
		for _, b := range row.Buttons {
			wire[i].Components = append(wire[i].Components, wireComponent{
				Type: buttonComponent, ID: nextID(), CustomID: b.ID, URL: b.URL, Style: b.Style,
				Label: b.Label, Emoji: emojiNamed(b.Emoji), Disabled: b.Disabled,
			})
		}
		if m := row.Menu; m != nil {
			menu := wireComponent{
				Type: menuComponent, ID: nextID(), CustomID: m.ID, Placeholder: m.Placeholder,
				Disabled: m.Disabled, MinValues: new(1), MaxValues: 1,
			}
			for _, o := range m.Options {
				menu.Options = append(menu.Options, wireMenuOption{o.Label, o.Value, o.Description, emojiNamed(o.Emoji), o.Default})
			}
			wire[i].Components = append(wire[i].Components, menu)
		}
	}
	return wire
}
