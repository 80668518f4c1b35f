package demo

import (
	"context"
	"slices"
	"strings"

	"spiderbot/bot/discordtest"
)

// completion is what the picker shows for a line that is being typed.
type completion struct {
	Title string `json:"title"`
	Help  string `json:"help"`
	// Unfinished is set when the line cannot be sent as it stands, so that
	// Enter should take the first suggestion.
	Unfinished  bool         `json:"unfinished"`
	Suggestions []suggestion `json:"suggestions,omitempty"`
}

type suggestion struct {
	Label string `json:"label"`
	Help  string `json:"help"`
	Line  string `json:"line"` // the whole line, once this is taken
}

func (c *Chat) complete(_ context.Context, p player, t commandLine) (completion, error) {
	at, err := c.seat(p, t.Channel)
	if err != nil {
		return completion{}, err
	}
	commands := slices.DeleteFunc(c.commands(at), func(cmd command) bool { return cmd.barred != "" })
	cmd, rest, ok := find(commands, t.Line)
	switch {
	case !ok:
		return completeCommand(commands, t.Line), nil
	case rest == "":
		return cmd.completeName(nil, t.Line+" ", ""), nil
	}

	// The last word may be the start of an option's name, unless a value is due.
	cut := strings.LastIndex(rest, " ") + 1
	word := rest[cut:]
	if before, err := cmd.fields(rest[:cut]); err == nil && !c.awaitsValue(at, before) {
		if names := cmd.completeName(before, strings.TrimSuffix(t.Line, word), word); names.Suggestions != nil {
			_, invalid := c.args(at, cmd, rest)
			names.Unfinished = invalid != nil
			return names, nil
		}
	}
	fields, err := cmd.fields(rest)
	switch {
	case err != nil:
		return completion{Title: "/" + cmd.name, Help: explain(err)}, nil
	case len(fields) == 0:
		return completion{Title: "/" + cmd.name, Help: cmd.description}, nil
	}
	return c.completeValue(at, cmd, fields, t.Line)
}

func (c *Chat) awaitsValue(at seat, fields []field) bool {
	if len(fields) == 0 {
		return false
	}
	_, invalid := c.arg(at, fields[len(fields)-1])
	return invalid != nil
}

func completeCommand(commands []command, line string) completion {
	name, slash := strings.CutPrefix(strings.ToLower(strings.TrimSpace(line)), "/")
	if !slash {
		return completion{}
	}
	words := strings.Fields(name)
	done := completion{Title: "Commands", Unfinished: true}
	for _, cmd := range commands {
		if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(cmd.name, word) }) {
			continue
		}
		next := "/" + cmd.name + " "
		if len(cmd.options) > 0 && cmd.options[0].Required {
			next += cmd.options[0].Name + ":"
		}
		done.Suggestions = append(done.Suggestions, suggestion{"/" + cmd.name, cmd.description, next})
	}
	if done.Suggestions == nil {
		done.Help = "None matches."
	}
	return done
}

// completeName offers the unused options that start with word, which follows stem.
func (cmd command) completeName(given []field, stem, word string) completion {
	done := completion{Title: "/" + cmd.name, Help: cmd.description}
	for _, o := range cmd.options {
		if !filled(given, o.Name) && strings.HasPrefix(o.Name, strings.ToLower(word)) {
			done.Suggestions = append(done.Suggestions, suggestion{o.Name + ":", o.Description, stem + o.Name + ":"})
		}
	}
	return done
}

// completeValue offers values for the last of the fields.
func (c *Chat) completeValue(at seat, cmd command, fields []field, line string) (completion, error) {
	last := fields[len(fields)-1]
	stem, text := strings.TrimSuffix(line, last.text), strings.ToLower(strings.TrimSpace(last.text))
	_, invalid := c.arg(at, last)
	done := completion{Title: last.option.Name, Help: last.option.Description, Unfinished: invalid != nil}
	if invalid == nil && strings.HasSuffix(line, " ") && !last.option.Autocomplete {
		return done, nil // the value has just been taken
	}
	if !last.option.Autocomplete {
		values, _ := c.values(at, last.option)
		for _, v := range values {
			if strings.Contains(strings.ToLower(v.label), text) || strings.EqualFold(v.alias, text) {
				done.Suggestions = append(done.Suggestions, suggestion{Label: v.label, Line: stem + v.label + " "})
			}
		}
		return done, nil
	}

	var others []discordtest.Arg
	for _, f := range fields[:len(fields)-1] {
		if arg, err := c.arg(at, f); err == nil {
			others = append(others, arg)
		}
	}
	choices, err := at.user.Autocomplete(at.channel, cmd.name, last.option.Name, strings.TrimSpace(last.text), others...)
	for _, choice := range choices {
		done.Suggestions = append(done.Suggestions, suggestion{Label: choice.Names().In(at.user.Locale(), choice.Name), Line: stem + choice.Value + " "})
	}
	return done, err
}
