package discordtest

import (
	"encoding/json"
	"math"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"
)

// Command is a slash command as the bot registered it.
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
	IntegrationTypes []int `json:"integration_types"`
}

// OptionType is Discord's number for a kind of option.
type OptionType int

// The kinds of option.
const (
	SubcommandOption OptionType = iota + 1
	GroupOption
	StringOption
	IntegerOption
	BooleanOption
	UserOption
	ChannelOption
	RoleOption
)

// Option is a subcommand, a group of them, or a value that a command takes.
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
}

// Choice is a fixed or suggested value of an option. An integer's Value is
// its decimal form.
type Choice struct {
	Name, Value string

	numeric bool
}

type wireChoice struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// UnmarshalJSON reads Discord's form, whose value is a string or a number.
func (c *Choice) UnmarshalJSON(data []byte) error {
	var wire wireChoice
	if err := json.Unmarshal(data, &wire); err != nil {
		return err
	}
	c.Name, c.numeric = wire.Name, !strings.HasPrefix(string(wire.Value), `"`)
	return json.Unmarshal(wire.Value, (*textOrNumber)(&c.Value))
}

// MarshalJSON writes Discord's form.
func (c Choice) MarshalJSON() ([]byte, error) {
	if c.numeric {
		return json.Marshal(wireChoice{c.Name, json.RawMessage(c.Value)})
	}
	return json.Marshal(wireChoice{c.Name, encode(c.Value)})
}

// Commands lists what the bot has registered. Do not write to the result.
func (s *Server) Commands() []Command {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.commands
}

func (s *Server) command(name string) (Command, bool) {
	i := slices.IndexFunc(s.commands, func(c Command) bool { return c.Name == name })
	if i < 0 {
		return Command{}, false
	}
	return s.commands[i], true
}

func (s *Server) overwriteCommands(req *request) ([]byte, *rejection) {
	if req.PathValue("application") != s.bot.ID {
		return nil, blame(http.StatusForbidden, 20012, "You are not authorized to perform this action on this application")
	}
	now := s.opts.Now()
	s.commandsCreated = slices.DeleteFunc(s.commandsCreated, func(t time.Time) bool { return now.Sub(t) >= 24*time.Hour })
	created := slices.Clone(s.commandsCreated)
	for i, c := range req.commands {
		if old, ok := s.command(c.Name); ok {
			req.commands[i].ID = old.ID
		} else {
			req.commands[i].ID = s.eventID()
			created = append(created, now)
		}
	}
	if len(created) > 200 {
		r := blame(http.StatusTooManyRequests, 30034, "Max number of daily application command creates has been reached (200)")
		r.retryAfter = created[0].Add(24 * time.Hour).Sub(now)
		return nil, r
	}
	s.commands, s.commandsCreated = req.commands, created
	return encode(s.commands), nil
}

const largestInteger = 1<<53 - 1

var namePattern = regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)

func checkCommands(commands []Command) *rejection {
	var f form
	f.count("commands", len(commands), 0, 100)
	names := map[string]bool{}
	for i, c := range commands {
		field := strconv.Itoa(i)
		size := checkNaming(&f, field, c.Name, c.Description, names) + checkOptions(&f, field, c.Options, 0)
		f.require(size <= 8000, field, "Command exceeds maximum size (8000)")
		for _, context := range c.Contexts {
			f.require(context >= 0 && context <= 2, field+".contexts", "Unknown context")
		}
		for _, install := range c.IntegrationTypes {
			f.require(install == 0, field+".integration_types", "The application has only guild installation enabled")
		}
	}
	return f.wrong
}

// checkNaming, like checkOptions and checkChoices, returns the number of
// characters that count towards a command's size.
func checkNaming(f *form, field, name, description string, taken map[string]bool) int {
	f.require(namePattern.MatchString(name) && name == strings.ToLower(name), field+".name", "Command name is invalid")
	f.require(!taken[name], field+".name", "Names must be unique")
	f.text(field+".description", description, 1, 100)
	taken[name] = true
	return utf8.RuneCountInString(name + description)
}

func checkOptions(f *form, parentField string, options []Option, parent OptionType) (size int) {
	f.count(parentField+".options", len(options), 0, 25)
	names := map[string]bool{}
	for i, o := range options {
		field := index(parentField+".options", i)
		size += checkNaming(f, field, o.Name, o.Description, names)
		f.require(o.Type >= SubcommandOption && o.Type <= RoleOption, field+".type", "Unknown or unmodelled option type")
		f.require(o.nests() == options[0].nests(), field, "Subcommands and values cannot be mixed")
		f.require(parent != GroupOption || o.Type == SubcommandOption, field, "A group holds only subcommands")
		f.require(parent != SubcommandOption || !o.nests(), field, "A subcommand holds only values")
		f.require(!o.Required || i == 0 || options[i-1].Required, field, "Required options must be placed before non-required options")
		o.checkFields(f, field)
		size += checkChoices(f, field+".choices", o.Choices) + checkOptions(f, field, o.Options, o.Type)
	}
	return size
}

func (o Option) nests() bool { return o.Type == SubcommandOption || o.Type == GroupOption }

func (o Option) checkFields(f *form, field string) {
	isString, isInteger := o.Type == StringOption, o.Type == IntegerOption
	f.require(o.nests() || len(o.Options) == 0, field, "Only subcommands and groups have options")
	f.require(!o.nests() || !o.Required, field, "A subcommand cannot be required")
	f.require(isString || isInteger || len(o.Choices) == 0 && !o.Autocomplete, field, "This type takes no choices")
	f.require(len(o.Choices) == 0 || !o.Autocomplete, field, "Choices and autocomplete are mutually exclusive")
	f.require(isInteger || o.MinValue == nil && o.MaxValue == nil, field, "This type takes no min_value or max_value")
	f.require(isString || o.MinLength == nil && o.MaxLength == nil, field, "This type takes no min_length or max_length")
	f.require(o.Type == ChannelOption || len(o.ChannelTypes) == 0, field, "This type takes no channel_types")
	least, most := o.valueRange()
	f.require(-largestInteger <= least && least <= most && most <= largestInteger, field, "Invalid min_value or max_value")
	shortest, longest := o.lengthRange()
	f.require(0 <= shortest && max(shortest, 1) <= longest && longest <= 6000, field, "Invalid min_length or max_length")
	for _, c := range o.Choices {
		f.require(c.numeric == isInteger, field+".choices", "A choice's value must have the option's type")
	}
}

func (o Option) valueRange() (least, most int64) {
	return valueOr(o.MinValue, -largestInteger), valueOr(o.MaxValue, largestInteger)
}

func (o Option) lengthRange() (shortest, longest int) {
	return valueOr(o.MinLength, 0), valueOr(o.MaxLength, 6000)
}

func valueOr[T int | int64](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func checkChoices(f *form, field string, choices []Choice) (size int) {
	f.count(field, len(choices), 0, 25)
	for i, c := range choices {
		f.text(index(field, i)+".name", c.Name, 1, 100)
		f.text(index(field, i)+".value", c.Value, 1, 100)
		if c.numeric {
			n, err := strconv.ParseFloat(c.Value, 64)
			f.require(err == nil && math.Abs(n) <= largestInteger, index(field, i)+".value", "Number out of range")
		}
		size += utf8.RuneCountInString(c.Name + c.Value)
	}
	return size
}
