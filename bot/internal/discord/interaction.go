package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
)

// Kind is a kind of interaction.
type Kind int

// The kinds of interaction, with Discord's numbers.
const (
	KindCommand      Kind = 2
	KindComponent    Kind = 3
	KindAutocomplete Kind = 4
)

func (k Kind) String() string {
	switch k {
	case KindCommand:
		return "command"
	case KindComponent:
		return "component"
	case KindAutocomplete:
		return "autocomplete"
	}
	return "kind " + strconv.Itoa(int(k))
}

// Interaction is something that a user did. It holds no token, so it is safe
// to log. Do not write to it: the responder reads it while the handler runs.
type Interaction struct {
	// ID is the same each time that Discord delivers this interaction.
	ID   string
	Kind Kind
	// GuildID is empty in a DM.
	GuildID, ChannelID, UserID string
	// Permissions are the user's in this channel, and zero in a DM.
	// AppPermissions are the bot's.
	Permissions, AppPermissions Permissions
	// Command is the command with its subcommands, such as {"spider", "new"}.
	Command []string
	// CustomID is the button or select that was used; Values, what was picked.
	CustomID string
	Values   []string
	// MessageID is the clicked message, and Ephemeral whether it is private.
	MessageID string
	Ephemeral bool

	options  []optionValue
	resolved resolved
}

// User is the value of a user option.
type User struct {
	ID   string `json:"id"`
	Name string `json:"username"`
	Bot  bool   `json:"bot"`
}

// Role is the value of a role option.
type Role struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Mentionable bool   `json:"mentionable"`
}

// Channel is the value of a channel option.
type Channel struct {
	ID   string      `json:"id"`
	Name string      `json:"name"`
	Type ChannelType `json:"type"`
	// AppPermissions are the bot's there, or nil if Discord did not say.
	AppPermissions *Permissions `json:"app_permissions"`
}

type resolved struct {
	Users    map[string]User    `json:"users"`
	Roles    map[string]Role    `json:"roles"`
	Channels map[string]Channel `json:"channels"`
}

type optionValue struct {
	Name    string          `json:"name"`
	Type    OptionType      `json:"type"`
	Value   json.RawMessage `json:"value"`
	Options []optionValue   `json:"options"`
	Focused bool            `json:"focused"`
}

func option[T string | int64 | bool](in *Interaction, name string) (value T, given bool) {
	for _, o := range in.options {
		if o.Name == name {
			err := json.Unmarshal(o.Value, &value)
			return value, err == nil
		}
	}
	return value, false
}

// String returns a string option, and whether it was given.
func (in *Interaction) String(name string) (string, bool) { return option[string](in, name) }

// Int returns an integer option, and whether it was given.
func (in *Interaction) Int(name string) (int64, bool) { return option[int64](in, name) }

// Bool returns a boolean option, and whether it was given.
func (in *Interaction) Bool(name string) (value, given bool) { return option[bool](in, name) }

// User returns a user option, and whether it was given. During autocomplete
// this and the next two may know only the ID.
func (in *Interaction) User(name string) (User, bool) {
	id, given := in.String(name)
	return cmp.Or(in.resolved.Users[id], User{ID: id}), given
}

// Role returns a role option, and whether it was given.
func (in *Interaction) Role(name string) (Role, bool) {
	id, given := in.String(name)
	return cmp.Or(in.resolved.Roles[id], Role{ID: id}), given
}

// Channel returns a channel option, and whether it was given.
func (in *Interaction) Channel(name string) (Channel, bool) {
	id, given := in.String(name)
	return cmp.Or(in.resolved.Channels[id], Channel{ID: id}), given
}

// Focused returns the option that an autocomplete is for, and its text so far.
func (in *Interaction) Focused() (name, typed string) {
	o := in.focused()
	if json.Unmarshal(o.Value, &typed) != nil {
		typed = string(o.Value)
	}
	return o.Name, typed
}

func (in *Interaction) focused() optionValue {
	for _, o := range in.options {
		if o.Focused {
			return o
		}
	}
	return optionValue{}
}

// ticket is what it takes to answer an interaction.
type ticket struct {
	ID    string `json:"id"`
	Token string `json:"token"`
}

// decodeInteraction reads the raw event, because discordgo's types lack newer
// fields and come out empty for a message with a component they do not know.
func decodeInteraction(raw []byte) (*Interaction, ticket, error) {
	var event struct {
		ticket
		Type           Kind        `json:"type"`
		GuildID        string      `json:"guild_id"`
		ChannelID      string      `json:"channel_id"`
		Channel        Channel     `json:"channel"`
		AppPermissions Permissions `json:"app_permissions"`
		User           User        `json:"user"`
		Member         struct {
			User        User        `json:"user"`
			Permissions Permissions `json:"permissions"`
		} `json:"member"`
		Message struct {
			ID    string `json:"id"`
			Flags int    `json:"flags"`
		} `json:"message"`
		Data struct {
			Name     string        `json:"name"`
			Options  []optionValue `json:"options"`
			Resolved resolved      `json:"resolved"`
			CustomID string        `json:"custom_id"`
			Values   []string      `json:"values"`
		} `json:"data"`
	}
	if err := json.Unmarshal(raw, &event); err != nil {
		return nil, ticket{}, err
	}
	if event.Type < KindCommand || event.Type > KindAutocomplete {
		return nil, ticket{}, errors.New("an interaction of " + event.Type.String())
	}
	in := &Interaction{
		ID:             event.ID,
		Kind:           event.Type,
		GuildID:        event.GuildID,
		ChannelID:      cmp.Or(event.Channel.ID, event.ChannelID),
		UserID:         cmp.Or(event.Member.User.ID, event.User.ID),
		Permissions:    event.Member.Permissions,
		AppPermissions: event.AppPermissions,
		CustomID:       event.Data.CustomID,
		Values:         event.Data.Values,
		MessageID:      event.Message.ID,
		Ephemeral:      event.Message.Flags&flagEphemeral != 0,
		options:        event.Data.Options,
		resolved:       event.Data.Resolved,
	}
	if in.Kind != KindComponent {
		in.Command = []string{event.Data.Name}
	}
	for len(in.options) == 1 && (in.options[0].Type == SubcommandOption || in.options[0].Type == GroupOption) {
		in.Command = append(in.Command, in.options[0].Name)
		in.options = in.options[0].Options
	}
	return in, event.ticket, nil
}
