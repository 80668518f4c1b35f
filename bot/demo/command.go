package demo

import (
	"slices"
	"strings"

	"spiderbot/bot/discordtest"
)

// Discord's numbers for the places where a command is offered.
const (
	guildContext = 0
	dmContext    = 1
)

// command is something that can be run: a command with no subcommands, or a
// subcommand under its whole name, such as "spider new".
type command struct {
	name, description string
	options           []discordtest.Option
	// barred says why the seat may not run it, if that is so.
	barred string
}

// commands lists what the bot has registered, as seen from a seat.
func (c *Chat) commands(at seat) []command {
	var all []command
	for _, top := range c.config.Discord.Commands() {
		all = append(all, command{top.Name, top.Description, top.Options, at.barredFrom(top)}.runnable()...)
	}
	return all
}

func (cmd command) runnable() []command {
	var inner []command
	for _, o := range cmd.options {
		if o.Type == discordtest.SubcommandOption || o.Type == discordtest.GroupOption {
			inner = append(inner, command{cmd.name + " " + o.Name, o.Description, o.Options, cmd.barred}.runnable()...)
		}
	}
	if inner == nil {
		return []command{cmd}
	}
	return inner
}

func (at seat) barredFrom(top discordtest.Command) string {
	offeredIn := func(place int) bool { return len(top.Contexts) == 0 || slices.Contains(top.Contexts, place) }
	inGuild, needed := at.channel.Guild != nil, top.DefaultMemberPermissions
	switch {
	case !inGuild && !offeredIn(dmContext):
		return "does not work in direct messages"
	case inGuild && !offeredIn(guildContext):
		return "works only in direct messages"
	// An empty set of permissions means administrators only.
	case inGuild && needed != nil && (*needed == 0 || at.permissions&*needed != *needed):
		return "needs a permission that " + at.Name + " does not have"
	}
	return ""
}

// find returns the command that a line starts with, and the rest of the line.
func find(commands []command, line string) (cmd command, rest string, ok bool) {
	rest, slash := strings.CutPrefix(strings.TrimLeft(line, " "), "/")
	if !slash {
		return command{}, "", false
	}
	for name := ""; rest != ""; name += " " {
		rest = strings.TrimLeft(rest, " ")
		word, _, _ := strings.Cut(rest, " ")
		name, rest = name+strings.ToLower(word), rest[len(word):]
		if i := slices.IndexFunc(commands, func(cmd command) bool { return cmd.name == name }); i >= 0 {
			return commands[i], rest, true
		}
	}
	return command{}, "", false
}

// start runs a command line.
func (c *Chat) start(at seat, line string) (*discordtest.Pending, error) {
	line = strings.Join(strings.Fields(line), " ")
	commands := c.commands(at)
	cmd, rest, ok := find(commands, line)
	switch {
	case !ok:
		return nil, unknownCommand(commands, line)
	case cmd.barred != "":
		return nil, problemf("/%s %s.", cmd.name, cmd.barred)
	}
	args, err := c.args(at, cmd, rest)
	if err != nil {
		return nil, err
	}
	return at.StartRun(at.channel, cmd.name, args...), nil
}

func unknownCommand(commands []command, line string) error {
	name, slash := strings.CutPrefix(line, "/")
	if !slash {
		return problem("The bot reads only commands. Type / to see them.")
	}
	first, _, _ := strings.Cut(strings.ToLower(name), " ")
	var subcommands []string
	for _, cmd := range commands {
		if sub, ok := strings.CutPrefix(cmd.name, first+" "); ok {
			subcommands = append(subcommands, sub)
		}
	}
	if subcommands == nil {
		return problemf("There is no command /%s. Type / to see the commands.", first)
	}
	return problemf("After /%s comes %s.", first, oneOf(subcommands))
}

// oneOf writes "a, b or c".
func oneOf(words []string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
