package discord

import (
	"context"
	"encoding/json"
	"net/http"
	"strings"
)

// Command is a slash command, or an entry in the menu that opens on a user.
type Command struct {
	Type        CommandType `json:"type,omitempty"`
	Name        string      `json:"name"`
	Description string      `json:"description,omitempty"`
	Options     []Option    `json:"options,omitempty"`
	// Names and Descriptions are translations, by Discord's locale.
	Names        map[string]string `json:"name_localizations,omitempty"`
	Descriptions map[string]string `json:"description_localizations,omitempty"`
	// Contexts says where the command is offered; empty is everywhere.
	Contexts []Context `json:"contexts,omitempty"`
	// IntegrationTypes says how the bot must have been installed.
	IntegrationTypes []IntegrationType `json:"integration_types,omitempty"`
	// DefaultMemberPermissions hides the command from members who lack them. A
	// server's admins can override that, so check Interaction.Permissions too.
	DefaultMemberPermissions Permissions `json:"default_member_permissions,string,omitempty"`
}

// MarshalJSON leaves out a user command's description, which Discord refuses.
func (c Command) MarshalJSON() ([]byte, error) {
	type plain Command
	if c.Type == UserCommand {
		c.Description, c.Descriptions = "", nil
	}
	return json.Marshal(plain(c))
}

// CommandType is a kind of command. The zero value is a slash command.
type CommandType int

// UserCommand is an entry in the menu that opens on a user.
const UserCommand CommandType = 2

// Context is a kind of place where a command can be run.
type Context int

// The contexts.
const (
	InGuild Context = 0
	InBotDM Context = 1
	// InPrivateChannel is a chat between people: two of them, or a group.
	InPrivateChannel Context = 2
)

// IntegrationType is a way of installing the bot.
type IntegrationType int

// The ways of installing: in a server, or on a user's own account.
const (
	GuildInstall IntegrationType = 0
	UserInstall  IntegrationType = 1
)

// OptionType is a kind of option.
type OptionType int

// The kinds of option.
const (
	SubcommandOption OptionType = iota + 1
	_                           // a group of subcommands
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	RoleOption
)

// ChannelType is a kind of channel.
type ChannelType int

// The kinds of channel that take posts.
const (
	TextChannel         ChannelType = 0
	AnnouncementChannel ChannelType = 5
	AnnouncementThread  ChannelType = 10
	PublicThread        ChannelType = 11
	PrivateThread       ChannelType = 12
)

// Option is a subcommand, or a value that a command takes.
type Option struct {
	Type         OptionType    `json:"type"`
	Name         string        `json:"name"`
	Description  string        `json:"description"`
	Required     bool          `json:"required,omitempty"`
	Autocomplete bool          `json:"autocomplete,omitempty"`
	Choices      []Choice      `json:"-"`
	Options      []Option      `json:"options,omitempty"`
	Min          *int64        `json:"min_value,omitempty"`
	Max          *int64        `json:"max_value,omitempty"`
	MaxLength    int           `json:"max_length,omitempty"`
	ChannelTypes []ChannelType `json:"channel_types,omitempty"`
	// Descriptions are translations, by Discord's locale.
	Descriptions map[string]string `json:"description_localizations,omitempty"`
}

// MarshalJSON gives the choices the option's type.
func (o Option) MarshalJSON() ([]byte, error) {
	type plain Option
	return json.Marshal(struct {
		plain
		Choices []choicePayload `json:"choices,omitempty"`
	}{plain(o), choicePayloads(o.Choices, o.Type)})
}

// Choice is a fixed or suggested value. For an integer option, Value is the
// number in decimal.
type Choice struct {
	Name, Value string
	// Names are translations, by Discord's locale.
	Names map[string]string
}

type choicePayload struct {
	Name  string            `json:"name"`
	Value json.RawMessage   `json:"value"`
	Names map[string]string `json:"name_localizations,omitempty"`
}

func choicePayloads(choices []Choice, kind OptionType) []choicePayload {
	payloads := make([]choicePayload, len(choices))
	for i, c := range choices {
		payloads[i] = choicePayload{c.Name, json.RawMessage(c.Value), c.Names}
		if kind != IntegerOption {
			payloads[i].Value, _ = json.Marshal(c.Value) // A string always marshals.
		}
	}
	return payloads
}

// entryPointCommand is the kind of command that Discord makes when Activities
// are turned on in the developer portal.
const entryPointCommand CommandType = 4

// registeredCommand is a command as Discord lists it, with what it takes to
// send an entry point back unchanged.
type registeredCommand struct {
	ID               string            `json:"id,omitempty"`
	Type             CommandType       `json:"type"`
	Name             string            `json:"name"`
	Description      string            `json:"description"`
	Names            map[string]string `json:"name_localizations,omitempty"`
	Descriptions     map[string]string `json:"description_localizations,omitempty"`
	Handler          int               `json:"handler,omitempty"`
	Contexts         []Context         `json:"contexts,omitempty"`
	IntegrationTypes []IntegrationType `json:"integration_types,omitempty"`
	Permissions      *string           `json:"default_member_permissions,omitempty"`
}

func (c *Client) commandsPath() string { return "/applications/" + c.applicationID + "/commands" }

func (c *Client) listCommands(into *[]registeredCommand) request {
	return request{doing: "list the commands", method: http.MethodGet, path: c.commandsPath() + "?with_localizations=true", into: into}
}

// Register replaces all of the bot's commands but an entry point, which Discord
// does not allow to be left out. Like Connect, it waits out an outage.
func (c *Client) Register(ctx context.Context, commands []Command) error {
	all := make([]any, len(commands))
	for i, command := range commands {
		all[i] = command
	}
	overwrite := request{doing: "register the commands", method: http.MethodPut, path: c.commandsPath(), body: &all}
	if err := c.persist(ctx, overwrite, refusedForGood); !HasCode(err, codeEntryPointLeftOut) {
		return err
	}
	var registered []registeredCommand
	if err := c.persist(ctx, c.listCommands(&registered), refusedForGood); err != nil {
		return err
	}
	for _, command := range registered {
		if command.Type == entryPointCommand {
			c.warn(entryPointFinding(command.Name))
			all = append(all, command)
		}
	}
	return c.persist(ctx, overwrite, refusedForGood)
}

// Locales returns the languages that a client can be set to. They are the only
// keys that a command's translations may have.
func Locales() []string {
	return strings.Fields(`bg cs da de el en-GB en-US es-419 es-ES fi fr hi hr hu id it ja ko lt nl no pl
		pt-BR ro ru sv-SE th tr uk vi zh-CN zh-TW`)
}
