package discordtest

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

const largestInteger = 1<<53 - 1

var namePattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-_'\p{L}\p{N}\p{Devanagari}\p{Thai}]{1,32}$`)
})

func checkCommands(commands []wireCommand, userInstalls bool) *rejection {
	var f form
	// Each kind of command has its own names, and its own limit.
	siblings := map[CommandType]*naming{SlashCommand: {}, UserCommand: {anyName: true}, entryPointCommand: {}}
	for i, c := range commands {
		field, kind := strconv.Itoa(i), cmp.Or(c.Type, SlashCommand)
		if siblings[kind] == nil {
			return invalid(field+".type", "Unknown or unmodelled command type")
		}
		size := siblings[kind].check(&f, field, c.Name, c.Names)
		if kind == UserCommand {
			f.require(c.Description == "" && len(c.Descriptions) == 0, field+".description", "Context menu commands cannot have description")
			f.require(len(c.Options) == 0, field+".options", "Context menu commands cannot have options")
		} else {
			size += checkText(&f, field+".description", c.Description, c.Descriptions, 100) + checkOptions(&f, field, c.Options, 0)
		}
		f.require(size <= 8000, field, "Command exceeds maximum size (8000)")
		for _, context := range c.Contexts {
			f.require(context >= 0 && context <= 2, field+".contexts", "Unknown context")
		}
		for _, install := range c.IntegrationTypes {
			f.require(install == guildInstall || install == userInstall && userInstalls,
				field+".integration_types", "The application does not have this installation type enabled")
		}
	}
	f.count("commands", siblings[SlashCommand].count, 0, 100)
	f.count("user commands", siblings[UserCommand].count, 0, 15)
	return f.wrong
}

// naming checks the names of a list of commands or options.
type naming struct {
	anyName    bool // capitals and spaces are allowed
	count      int
	defaults   map[string]bool
	translated map[string][]string // the locales in which each name is taken
}

// check, like checkText, checkOptions and checkChoices, returns the number of
// characters that count towards a command's size.
func (n *naming) check(f *form, field, name string, translations Translations) int {
	field += ".name"
	if n.count++; n.count == 1 {
		n.defaults, n.translated = map[string]bool{}, map[string][]string{}
	}
	valid := func(name string) bool {
		return n.anyName || namePattern().MatchString(name) && name == strings.ToLower(name)
	}
	f.require(valid(name), field, "Command name is invalid")
	f.require(!n.defaults[name] && len(n.translated[name]) == 0, field, "Names must be unique")
	for locale, text := range translations {
		f.require(valid(text), field+"_localizations."+locale, "Command name is invalid")
		f.require(!n.defaults[text] && !slices.Contains(n.translated[text], locale), field+"_localizations."+locale, "Names must be unique")
		n.translated[text] = append(n.translated[text], locale)
	}
	n.defaults[name] = true
	return checkText(f, field, name, translations, 32)
}

// checkText holds a text and its translations to one rule. The longest counts.
func checkText(f *form, field, text string, translations Translations, most int) int {
	f.text(field, text, 1, most)
	longest := utf8.RuneCountInString(text)
	for locale, text := range translations {
		f.require(slices.Contains(locales, locale), field+"_localizations", "Unknown locale "+locale)
		f.text(field+"_localizations."+locale, text, 1, most)
		longest = max(longest, utf8.RuneCountInString(text))
	}
	return longest
}

func checkOptions(f *form, parentField string, options []Option, parent OptionType) (size int) {
	f.count(parentField+".options", len(options), 0, 25)
	var names naming
	for i, o := range options {
		field := index(parentField+".options", i)
		size += names.check(f, field, o.Name, o.Names) + checkText(f, field+".description", o.Description, o.Descriptions, 100)
		f.require(o.nests() || o.Type >= StringOption && o.Type <= RoleOption, field+".type", "Unknown or unmodelled option type")
		f.require(o.nests() == options[0].nests(), field, "Subcommands and values cannot be mixed")
		f.require(parent != SubcommandOption || !o.nests(), field, "A subcommand holds only values")
		f.require(!o.Required || i == 0 || options[i-1].Required, field, "Required options must be placed before non-required options")
		o.checkFields(f, field)
		size += checkChoices(f, field+".choices", o.Choices) + checkOptions(f, field, o.Options, o.Type)
	}
	return size
}

func (o Option) nests() bool { return o.Type == SubcommandOption }

func (o Option) checkFields(f *form, field string) {
	isString, isInteger := o.Type == StringOption, o.Type == IntegerOption
	f.require(o.nests() || len(o.Options) == 0, field, "Only subcommands have options")
	f.require(!o.nests() || !o.Required, field, "A subcommand cannot be required")
	f.require(isString || isInteger || len(o.Choices) == 0 && !o.Autocomplete, field, "This type takes no choices")
	f.require(len(o.Choices) == 0 || !o.Autocomplete, field, "Choices and autocomplete are mutually exclusive")
	f.require(isInteger || o.MinValue == nil && o.MaxValue == nil, field, "This type takes no min_value or max_value")
	f.require(isString || o.MaxLength == nil, field, "This type takes no max_length")
	f.require(o.Type == ChannelOption || len(o.ChannelTypes) == 0, field, "This type takes no channel_types")
	least, most := o.valueRange()
	f.require(-largestInteger <= least && least <= most && most <= largestInteger, field, "Invalid min_value or max_value")
	f.require(o.MinLength == nil, field, "min_length is not modelled")
	f.require(1 <= o.longest() && o.longest() <= 6000, field, "Invalid max_length")
	for _, c := range o.Choices {
		f.require(c.numeric == isInteger, field+".choices", "A choice's value must have the option's type")
	}
}

func (o Option) valueRange() (least, most int64) {
	return valueOr(o.MinValue, -largestInteger), valueOr(o.MaxValue, largestInteger)
}

func (o Option) longest() int { return valueOr(o.MaxLength, 6000) }

func valueOr[T int | int64](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}

func checkChoices(f *form, field string, choices []Choice) (size int) {
	f.count(field, len(choices), 0, 25)
	for i, c := range choices {
		size += checkText(f, index(field, i)+".name", c.Name, c.Names(), 100)
		f.text(index(field, i)+".value", c.Value, 1, 100)
		if c.numeric {
			n, err := strconv.ParseFloat(c.Value, 64)
			f.require(err == nil && math.Abs(n) <= largestInteger, index(field, i)+".value", "Number out of range")
		}
		size += utf8.RuneCountInString(c.Value)
	}
	return size
}
