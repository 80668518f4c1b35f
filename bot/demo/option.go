package demo

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"spiderbot/bot/discordtest"
)

// field is an option as typed. Its text runs up to the next option's name, so
// it may hold spaces, and it keeps the spaces at its end.
type field struct {
	option discordtest.Option
	text   string
}

var optionName = regexp.MustCompile(` (\pL[\pL\pN_-]*):`)

// fields splits what follows a command's name, as in " size:2 note:two words".
func (cmd command) fields(rest string) ([]field, error) {
	var fields []field
	names := optionName.FindAllStringSubmatchIndex(rest, -1)
	upTo := func(i int) int {
		if i < len(names) {
			return names[i][0]
		}
		return len(rest)
	}
	if bare := strings.TrimLeft(rest[:upTo(0)], " "); bare != "" {
		// As in Discord, an option that the command plainly wants needs no name.
		if len(cmd.options) == 0 || len(cmd.options) > 1 && !cmd.options[0].Required {
			return nil, cmd.unknownOption(strings.TrimSpace(bare))
		}
		fields = append(fields, field{cmd.options[0], bare})
	}
	for i, at := range names {
		name := strings.ToLower(rest[at[2]:at[3]])
		known := slices.IndexFunc(cmd.options, func(o discordtest.Option) bool { return o.Name == name })
		last := len(fields) - 1
		switch {
		case known >= 0 && filled(fields, name):
			return nil, problemf("The option %s is given twice.", name)
		case known >= 0:
			fields = append(fields, field{cmd.options[known], strings.TrimLeft(rest[at[1]:upTo(i+1)], " ")})
		case last >= 0 && isFreeText(fields[last].option):
			fields[last].text += rest[at[0]:upTo(i+1)]
		default:
			return nil, cmd.unknownOption(name)
		}
	}
	return fields, nil
}

func filled(fields []field, name string) bool {
	return slices.ContainsFunc(fields, func(f field) bool { return f.option.Name == name })
}

func isFreeText(o discordtest.Option) bool {
	return o.Type == discordtest.StringOption && len(o.Choices) == 0
}

func (cmd command) unknownOption(text string) error {
	if len(cmd.options) == 0 {
		return problemf("/%s takes no options.", cmd.name)
	}
	var names []string
	for _, o := range cmd.options {
		names = append(names, o.Name)
	}
	return problemf("/%s has no option %q. Write name:value, where the name is %s.", cmd.name, text, oneOf(names))
}

// args reads what follows a command's name.
func (c *Chat) args(at seat, cmd command, rest string) ([]discordtest.Arg, error) {
	fields, err := cmd.fields(rest)
	if err != nil {
		return nil, err
	}
	var args []discordtest.Arg
	for _, f := range fields {
		arg, err := c.arg(at, f)
		if err != nil {
			return nil, err
		}
		args = append(args, arg)
	}
	for _, o := range cmd.options {
		if o.Required && !filled(fields, o.Name) {
			return nil, problemf("/%s needs the option %s: %s", cmd.name, o.Name, o.Description)
		}
	}
	return args, nil
}

func (c *Chat) arg(at seat, f field) (discordtest.Arg, error) {
	o, text := f.option, strings.TrimSpace(f.text)
	values, closed := c.values(at, o)
	switch {
	case text == "":
		return discordtest.Arg{}, problemf("The option %s needs a value.", o.Name)
	case closed:
		return choose(o, values, text)
	case o.Type == discordtest.IntegerOption:
		return integer(o, text)
	case o.MaxLength != nil && utf8.RuneCountInString(text) > *o.MaxLength:
		return discordtest.Arg{}, problemf("The option %s takes at most %d characters.", o.Name, *o.MaxLength)
	}
	return discordtest.String(o.Name, text), nil
}

func integer(o discordtest.Option, text string) (discordtest.Arg, error) {
	n, err := strconv.ParseInt(strings.TrimPrefix(text, "#"), 10, 64) // A bot may write its numbers as #12.
	switch {
	case err != nil:
		return discordtest.Arg{}, problemf("The option %s takes a whole number, not %q.", o.Name, text)
	case o.MinValue != nil && n < *o.MinValue:
		return discordtest.Arg{}, problemf("The option %s must be at least %d.", o.Name, *o.MinValue)
	case o.MaxValue != nil && n > *o.MaxValue:
		return discordtest.Arg{}, problemf("The option %s must be at most %d.", o.Name, *o.MaxValue)
	}
	return discordtest.Int(o.Name, n), nil
}

// value is something that an option may be set to, by its label or its alias.
type value struct {
	label, alias string
	// untranslated is a choice's label as the bot registered it.
	untranslated string
	arg          discordtest.Arg
}

func choose(o discordtest.Option, values []value, text string) (discordtest.Arg, error) {
	var labels []string
	for _, v := range values {
		if strings.EqualFold(text, v.label) || strings.EqualFold(text, v.alias) || strings.EqualFold(text, v.untranslated) {
			return v.arg, nil
		}
		labels = append(labels, v.label)
	}
	if labels == nil {
		return discordtest.Arg{}, problemf("There is nothing here that the option %s could name.", o.Name)
	}
	return discordtest.Arg{}, problemf("The option %s takes %s, not %q.", o.Name, oneOf(labels), text)
}

// values lists what an option may be set to, if that is a closed set.
func (c *Chat) values(at seat, o discordtest.Option) (values []value, closed bool) {
	guild := at.channel.Guild
	add := func(label, alias string, arg discordtest.Arg) {
		values = append(values, value{label: label, alias: alias, arg: arg})
	}
	switch o.Type {
	case discordtest.BooleanOption:
		add("True", "yes", discordtest.Bool(o.Name, true))
		add("False", "no", discordtest.Bool(o.Name, false))
	case discordtest.UserOption:
		for _, p := range c.players {
			if at.sees(p) {
				add("@"+p.user.Name, p.user.Name, discordtest.UserArg(o.Name, p.user))
			}
		}
		bot := c.config.Discord.Bot()
		add("@"+bot.Name, bot.Name, discordtest.UserArg(o.Name, bot))
	case discordtest.ChannelOption:
		for _, channel := range c.channelsOf(at.player) {
			if guild != nil && channel.Guild == guild && (len(o.ChannelTypes) == 0 || slices.Contains(o.ChannelTypes, channel.Type)) {
				add("#"+channel.Name, channel.Name, discordtest.ChannelArg(o.Name, channel))
			}
		}
	case discordtest.RoleOption:
		for _, role := range c.roles[guild] {
			name := strings.TrimPrefix(role.Name, "@")
			add("@"+name, name, discordtest.RoleArg(o.Name, role))
		}
	default:
		for _, choice := range o.Choices {
			arg := discordtest.String(o.Name, choice.Value)
			if n, err := strconv.ParseInt(choice.Value, 10, 64); err == nil && o.Type == discordtest.IntegerOption {
				arg = discordtest.Int(o.Name, n)
			}
			values = append(values, value{choice.Names().In(at.user.Locale(), choice.Name), choice.Value, choice.Name, arg})
		}
		return values, values != nil
	}
	return values, true
}
