package discord

import (
	"cmp"
	"encoding/json"
	"errors"
	"strconv"
	"time"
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
	case 0:
		return "unread"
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
	ID string
	// At is when it happened, by Discord's own clock.
	At   time.Time
	Kind Kind
	// GuildID is empty in a DM.
	GuildID, ChannelID, UserID string
	// ParentID is the channel that ChannelID is a thread of, if it is one.
	ParentID string
	// Name is the user's nickname in the guild, else their display name, else
	// their username. It is raw text, and may hold markdown.
	Name string
	// Roles are the user's in the guild, without @everyone.
	Roles []string
	// Locale is the language of the user's client, such as "pt-BR".
	Locale  string
	Context Context
	// GuildInstalled is set when this guild has installed the app. It may have
	// done so without the bot's user.
	GuildInstalled bool
	// Permissions are the user's in this channel, and zero in a DM.
	// AppPermissions are the bot's.
	Permissions, AppPermissions Permissions
	// Command is the command with its subcommands, such as {"spider", "new"}.
	Command []string
	// Menu is set when Command was picked from the menu on a user: see Target.
	Menu bool
	// CustomID is the button or select that was used; Values, what was picked.
	CustomID string
	Values   []string
	// MessageID is the clicked message, and Ephemeral whether it is private.
	MessageID string
	Ephemeral bool

	options  []optionValue
	resolved resolved
	targetID string
	content  string      // the clicked message's
	interim  chan string // holds the latest interim message that is yet to be shown
	endTurn  func()      // lets another handler start while this one waits
}

// User is the value of a user option, or the target of a menu command.
type User struct {
	ID string
	// Name is chosen as Interaction.Name is.
	Name string
	Bot  bool
}

// Channel is the value of a channel option.
type Channel struct {
	ID   string      `json:"id"`
	Type ChannelType `json:"type"`
	// ParentID is a thread's channel, or any other channel's category.
	ParentID string `json:"parent_id"`
	// AppPermissions are the bot's there, or nil if Discord did not say.
	AppPermissions *Permissions `json:"app_permissions"`
}

type resolved struct {
	Users    map[string]account    `json:"users"`
	Members  map[string]membership `json:"members"`
	Roles    map[string]Role       `json:"roles"`
	Channels map[string]Channel    `json:"channels"`
}

func (r resolved) user(id string) User {
	named := r.Users[id]
	return User{ID: id, Name: named.shownAs(r.Members[id].Nick), Bot: named.Bot}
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

// OptionCount returns how many options the command was given.
func (in *Interaction) OptionCount() int { return len(in.options) }

// User returns a user option, and whether it was given. During autocomplete,
// User, Role and Channel may know only the ID.
func (in *Interaction) User(name string) (User, bool) {
	id, given := in.String(name)
	return in.resolved.user(id), given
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

// Target returns the user on whose menu the command was picked, if it was.
func (in *Interaction) Target() (User, bool) { return in.resolved.user(in.targetID), in.Menu }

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
		Type           Kind                       `json:"type"`
		GuildID        string                     `json:"guild_id"`
		ChannelID      string                     `json:"channel_id"`
		Channel        Channel                    `json:"channel"`
		AppPermissions Permissions                `json:"app_permissions"`
		User           account                    `json:"user"`
		Member         membership                 `json:"member"`
		Locale         string                     `json:"locale"`
		Context        Context                    `json:"context"`
		Owners         map[IntegrationType]string `json:"authorizing_integration_owners"`
		Message        struct {
			ID      string `json:"id"`
			Flags   int    `json:"flags"`
			Content string `json:"content"`
		} `json:"message"`
		Data struct {
			Type     CommandType   `json:"type"`
			TargetID string        `json:"target_id"`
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
	user := cmp.Or(event.Member.User, event.User)
	in := &Interaction{
		ID:             event.ID,
		At:             timeOfID(event.ID),
		Kind:           event.Type,
		GuildID:        event.GuildID,
		ChannelID:      cmp.Or(event.Channel.ID, event.ChannelID),
		ParentID:       event.Channel.threadOf(),
		UserID:         user.ID,
		Name:           user.shownAs(event.Member.Nick),
		Roles:          event.Member.Roles,
		Locale:         event.Locale,
		Context:        event.Context,
		GuildInstalled: event.GuildID != "" && event.Owners[GuildInstall] == event.GuildID,
		Menu:           event.Type == KindCommand && event.Data.Type == UserCommand,
		Permissions:    event.Member.Permissions,
		AppPermissions: event.AppPermissions,
		CustomID:       event.Data.CustomID,
		Values:         event.Data.Values,
		MessageID:      event.Message.ID,
		Ephemeral:      event.Message.Flags&flagEphemeral != 0,
		content:        event.Message.Content,
		interim:        make(chan string, 1),
		options:        event.Data.Options,
		resolved:       event.Data.Resolved,
		targetID:       event.Data.TargetID,
	}
	// The context is optional, and its absence reads as InGuild.
	if in.GuildID == "" && in.Context == InGuild {
		in.Context = InBotDM
	}
	if in.Kind != KindComponent {
		in.Command = []string{event.Data.Name}
	}
	if len(in.options) == 1 && in.options[0].Type == SubcommandOption {
		in.Command = append(in.Command, in.options[0].Name)
		in.options = in.options[0].Options
	}
	return in, event.ticket, nil
}
