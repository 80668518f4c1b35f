package demo

import (
	"slices"
	"strings"

	"spiderbot/bot/discordtest"
)

// guildContext is Discord's number for commands that are offered in servers.
const guildContext = 0

// command is something that can be run: a command with no subcommands, or a
// subcommand under its whole name, such as "spider new".
type command struct {
	name, description string
	options           []discordtest.Option
	// barred says why the seat may not run it, if that is so.
	barred string
}

// commands lists the bot's slash commands, as seen from a seat.
func (c *Chat) commands(at seat) []command {
	var all []command
	locale, offered := at.user.Locale(), at.user.CommandsIn(at.channel)
	for _, top := range c.config.Discord.Commands() {
		if top.Type != discordtest.SlashCommand {
			continue
		}
		cmd := command{name: top.Name, description: top.Descriptions.In(locale, top.Description), options: described(top.Options, locale)}
		if !slices.ContainsFunc(offered, func(other discordtest.Command) bool { return other.ID == top.ID }) {
			cmd.barred = at.whyBarred(top)
		}
		all = append(all, cmd.runnable()...)
	}
	return all
}

func (cmd command) runnable() []command {
	var inner []command
	for _, o := range cmd.options {
		if o.Type == discordtest.SubcommandOption {
			inner = append(inner, command{cmd.name + " " + o.Name, o.Description, o.Options, cmd.barred})
		}
	}
	if inner == nil {
		return []command{cmd}
	}
	return inner
}

// whyBarred explains why Discord does not offer a command to the seat.
func (at seat) whyBarred(top discordtest.Command) string {
	switch {
	case at.channel.Type == discordtest.DMChannel:
		return "does not work in direct messages"
	case at.channel.Type == discordtest.GroupChatChannel:
		return "does not work in group chats"
	case len(top.Contexts) > 0 && !slices.Contains(top.Contexts, guildContext):
		return "does not work in servers"
	}
	return "needs a permission that " + at.user.Name + " does not have"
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
	return at.user.StartRun(at.channel, cmd.name, args...), nil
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
