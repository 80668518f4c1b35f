package discordtest

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Arg is a value given to an option of a command.
type Arg struct {
	name    string
	kind    OptionType
	text    string // the value, or the ID of one of the three below
	number  int64
	user    *User
	channel *Channel
	role    *Role
	focused bool
}

// String fills in a string option.
func String(name, value string) Arg { return Arg{name: name, kind: StringOption, text: value} }

// Int fills in an integer option.
func Int(name string, value int64) Arg {
	return Arg{name: name, kind: IntegerOption, text: strconv.FormatInt(value, 10), number: value}
}

// Bool fills in a boolean option.
func Bool(name string, value bool) Arg {
	return Arg{name: name, kind: BooleanOption, text: strconv.FormatBool(value)}
}

// UserArg fills in a user option.
func UserArg(name string, u *User) Arg { return Arg{name: name, kind: UserOption, text: u.ID, user: u} }

// ChannelArg fills in a channel option.
func ChannelArg(name string, c *Channel) Arg {
	return Arg{name: name, kind: ChannelOption, text: c.ID, channel: c}
}

// RoleArg fills in a role option.
func RoleArg(name string, r *Role) Arg { return Arg{name: name, kind: RoleOption, text: r.ID, role: r} }

// invocation checks a command against the registered ones, as Discord does
// before the bot hears of it.
type invocation struct {
	user    *User
	channel *Channel
	partial bool // still being typed, so required options may be missing
}

func (v invocation) encode(line string, args []Arg) (Command, wireInteractionData, error) {
	name, rest, _ := strings.Cut(strings.TrimPrefix(line, "/"), " ")
	command, ok := v.user.server.command(SlashCommand, name)
	if !ok {
		return command, wireInteractionData{}, refused("there is no command /%s", name)
	}
	if err := v.permitted(command); err != nil {
		return command, wireInteractionData{}, err
	}
	options, err := v.descend(command.Options, strings.Fields(rest), args)
	return command, wireInteractionData{ID: command.ID, Name: name, Type: SlashCommand, Options: options, Resolved: v.resolve(args)}, err
}

func (v invocation) encodeOn(name string, target *User) (Command, wireInteractionData, error) {
	command, ok := v.user.server.command(UserCommand, name)
	switch {
	case !ok:
		return command, wireInteractionData{}, refused("there is no user command %q", name)
	case !v.user.maySendIn(v.channel):
		return command, wireInteractionData{}, refused("%s may not send messages here", v.user.Name)
	}
	return command, wireInteractionData{
		ID: command.ID, Name: name, Type: UserCommand, TargetID: target.ID, Resolved: v.resolve([]Arg{UserArg("", target)}),
	}, v.permitted(command)
}

func (v invocation) permitted(c Command) error {
	if len(c.Contexts) > 0 && !slices.Contains(c.Contexts, v.channel.context()) {
		return refused("/%s is not offered here", c.Name)
	}
	if v.user.authorizationFor(c, v.channel) == (authorization{}) {
		return refused("the bot is not here, and %s has not installed /%s", v.user.Name, c.Name)
	}
	g := v.channel.Guild
	if g == nil {
		return nil
	}
	held := g.permissionsOf(v.user)
	allowed, overridden := g.overrides[commandOverride{c.Name, v.user}]
	if !overridden {
		// An empty set of required permissions means administrators only.
		needed := c.DefaultMemberPermissions
		allowed = needed == nil || *needed != 0 && held.has(*needed)
	}
	if !allowed && !held.has(Administrator) {
		return refused("%s lacks the permissions for /%s", v.user.Name, c.Name)
	}
	return nil
}

func (v invocation) descend(options []Option, path []string, args []Arg) ([]wireOption, error) {
	if len(path) == 0 {
		if len(options) > 0 && options[0].nests() {
			return nil, refused("a subcommand is needed")
		}
		return v.values(options, args)
	}
	i := slices.IndexFunc(options, func(o Option) bool { return o.nests() && o.Name == path[0] })
	if i < 0 {
		return nil, refused("there is no subcommand %q", path[0])
	}
	inner, err := v.descend(options[i].Options, path[1:], args)
	return []wireOption{{Name: path[0], Type: options[i].Type, Options: inner}}, err
}

func (v invocation) values(options []Option, args []Arg) ([]wireOption, error) {
	values := []wireOption{}
	given := map[string]bool{}
	for _, arg := range args {
		i := slices.IndexFunc(options, func(o Option) bool { return o.Name == arg.name })
		if i < 0 || given[arg.name] {
			return nil, refused("the option %q is unknown or repeated", arg.name)
		}
		given[arg.name] = true
		if problem := v.problem(options[i], arg); problem != "" {
			return nil, refused("the option %q %s", arg.name, problem)
		}
		value := json.RawMessage(arg.text)
		if arg.kind != IntegerOption && arg.kind != BooleanOption {
			value = encode(arg.text)
		}
		values = append(values, wireOption{Name: arg.name, Type: options[i].Type, Value: value, Focused: arg.focused})
	}
	for _, o := range options {
		if o.Required && !given[o.Name] && !v.partial {
			return nil, refused("the option %q is required", o.Name)
		}
	}
	return values, nil
}

func (v invocation) problem(o Option, arg Arg) string {
	least, most := o.valueRange()
	length := utf8.RuneCountInString(arg.text)
	here := v.channel.Guild
	switch {
	case arg.focused && !o.Autocomplete:
		return "has no autocomplete"
	case arg.focused:
		return ""
	case arg.kind != o.Type:
		return "takes another type of value"
	case len(o.Choices) > 0 && !slices.ContainsFunc(o.Choices, func(c Choice) bool { return c.Value == arg.text }):
		return "has no such choice"
	case o.Type == IntegerOption && (arg.number < least || arg.number > most):
		return "is out of range"
	case o.Type == StringOption && (length == 0 || length > o.longest()):
		return "is too short or too long"
	case arg.role != nil && (arg.role.guild != here || arg.role.position() < 0),
		arg.channel != nil && (arg.channel.Guild != here || arg.channel.deleted):
		return "names something that is not in this server"
	case arg.channel != nil && len(o.ChannelTypes) > 0 && !slices.Contains(o.ChannelTypes, arg.channel.Type):
		return "takes another type of channel"
	}
	return ""
}

// resolve describes the users, channels and roles that the options name.
// Autocomplete gets only their ids.
func (v invocation) resolve(args []Arg) *wireResolved {
	if v.partial || !slices.ContainsFunc(args, func(a Arg) bool { return a.kind >= UserOption }) {
		return nil
	}
	resolved := &wireResolved{
		Users: map[string]wireUser{}, Members: map[string]wireMember{},
		Channels: map[string]wireChannel{}, Roles: map[string]wireRole{},
	}
	for _, arg := range args {
		switch {
		case arg.user != nil:
			resolved.Users[arg.text] = arg.user.wire()
			if g := v.channel.Guild; g != nil && !g.member(arg.user).left {
				resolved.Members[arg.text] = g.wireMember(arg.user)
			}
		case arg.channel != nil:
			channel := arg.channel.wireFor(v.user)
			channel.AppPermissions = arg.channel.appPermissions(v.user).wire()
			resolved.Channels[arg.text] = channel
		case arg.role != nil:
			resolved.Roles[arg.text] = arg.role.wire()
		}
	}
	return resolved
}
