package discordtest

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"time"
)

// CommandType is Discord's number for a kind of command.
type CommandType int

// The kinds of command.
const (
	SlashCommand CommandType = 1
	UserCommand  CommandType = 2 // in the menu that opens on a user
)

// Command is a command as the bot registered it.
type Command struct {
	ID          string   `json:"id"`
	Name        string   `json:"name"`
	Description string   `json:"description"`
	Options     []Option `json:"options,omitempty"`
	// DefaultMemberPermissions is nil when everyone may run the command.
	DefaultMemberPermissions *Permissions `json:"default_member_permissions,string"`
	// Contexts: 0 guilds, 1 the bot's DMs, 2 other DMs. Empty means all.
	Contexts []int `json:"contexts"`
	// IntegrationTypes: 0 installed in a guild, 1 installed by a user.
	IntegrationTypes []int        `json:"integration_types"`
	Type             CommandType  `json:"type"`
	Names            Translations `json:"name_localizations,omitempty"`
	Descriptions     Translations `json:"description_localizations,omitempty"`
}

// wireCommand is a command in either direction, which may be an entry point.
type wireCommand struct {
	Command
	// Handler says who answers an entry point: 1 the app, 2 Discord.
	Handler int `json:"handler,omitempty"`
}

// OptionType is Discord's number for a kind of option.
type OptionType int

// The kinds of option.
const (
	SubcommandOption OptionType = iota + 1
	_                           // a group of subcommands, which is not modelled
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	RoleOption
)

// Option is a subcommand, or a value that a command takes.
type Option struct {
	Type         OptionType    `json:"type"`
	Name         string        `json:"name"`
	Description  string        `json:"description"`
	Required     bool          `json:"required,omitempty"`
	Autocomplete bool          `json:"autocomplete,omitempty"`
	Choices      []Choice      `json:"choices,omitempty"`
	Options      []Option      `json:"options,omitempty"`
	ChannelTypes []ChannelType `json:"channel_types,omitempty"`
	MinValue     *int64        `json:"min_value,omitempty"`
	MaxValue     *int64        `json:"max_value,omitempty"`
	MinLength    *int          `json:"min_length,omitempty"`
	MaxLength    *int          `json:"max_length,omitempty"`
	Names        Translations  `json:"name_localizations,omitempty"`
	Descriptions Translations  `json:"description_localizations,omitempty"`
}

// Choice is a fixed or suggested value of an option. An integer's Value is
// its decimal form.
type Choice struct {
	Name, Value string

	numeric bool
	names   *Translations // a pointer, so that choices stay comparable
}

// Names are the translations of the choice's name.
func (c Choice) Names() Translations {
	if c.names == nil {
		return nil
	}
	return *c.names
}

type wireChoice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
	Names *Translations   `json:"name_localizations,omitempty"`
}

// UnmarshalJSON reads Discord's form, whose value is a string or a number.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var wire wireChoice
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	c.Name, c.names, c.numeric = wire.Name, wire.Names, !strings.HasPrefix(string(wire.Value), `"`)
	return json.Unmarshal(wire.Value, (*textOrNumber)(&c.Value))
}

// MarshalJSON writes Discord's form.
func (c Choice) MarshalJSON() ([]byte, error) {
	if c.numeric {
		return json.Marshal(wireChoice{c.Name, json.RawMessage(c.Value), c.names})
	}
	return json.Marshal(wireChoice{c.Name, encode(c.Value), c.names})
}

// Commands lists what the bot has registered. Do not write to the result.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

func (s *Server) command(kind CommandType, name string) (Command, bool) {
	i := slices.IndexFunc(s.commands, func(c Command) bool { return c.Type == kind && c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	return s.commands[i], true
}

func (s *Server) overwriteCommands(req *request) ([]byte, *rejection) {
	if req.PathValue("application") != s.bot.ID {
		return nil, blame(http.StatusForbidden, 20012, "You are not authorized to perform this action on this application")
	}
	if r := s.takeEntryPoint(req); r != nil {
		return nil, r
	}
	now := s.opts.Now()
	s.commandsCreated = slices.DeleteFunc(s.commandsCreated, func(t time.Time) bool { return now.Sub(t) >= 24*time.Hour })
	created := slices.Clone(s.commandsCreated)
	commands := make([]Command, len(req.commands))
	for i, c := range req.commands {
		c.Type = cmp.Or(c.Type, SlashCommand)
		if old, ok := s.command(c.Type, c.Name); ok {
			c.ID = old.ID
		} else {
			c.ID = s.eventID()
			created = append(created, now)
		}
		commands[i] = c.Command
	}
	if len(created) > 200 {
		r := blame(http.StatusTooManyRequests, 30034, "Max number of daily application command creates has been reached (200)")
		r.retryAfter = created[0].Add(24 * time.Hour).Sub(now)
		return nil, r
	}
	s.commands, s.commandsCreated = commands, created
	return encode(s.commands), nil
}
