package say

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/nicksnyder/go-i18n/v2/i18n"
	"github.com/nicksnyder/go-i18n/v2/i18n/template"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// catalogueFiles are in go-i18n's JSON format, each named for its language.
//
//go:embed catalogues/*.json
var catalogueFiles embed.FS

// catalogue is the messages of one language.
type catalogue struct {
	language  string
	tag       language.Tag
	localizer *i18n.Localizer
	numbers   *message.Printer
}

// english has no messages of its own, since the code holds them. Its file is for translators.
var english = &catalogue{language: "en", tag: language.English}

// catalogues holds every language, by name. It does not change once the program has started.
var catalogues = map[string]*catalogue{english.language: english}

func init() {
	names, err := fs.Glob(catalogueFiles, "catalogues/*.json")
	for _, name := range names {
		if language := strings.TrimSuffix(path.Base(name), ".json"); language != english.language {
			file, unread := catalogueFiles.ReadFile(name)
			err = errors.Join(err, unread, AddLanguage(language, file))
		}
	}
	if err != nil {
		panic(err) // The files are part of the build, so every test of this package fails too.
	}
}

// AddLanguage reads a catalogue. Call it only from an init function, as the
// tests do for their made-up language.
func AddLanguage(name string, file []byte) error {
	tag, err := language.Parse(name)
	if err != nil {
		return fmt.Errorf("catalogue %s.json is not named for a language: %w", name, err)
	}
	bundle := i18n.NewBundle(tag)
	if _, err := bundle.ParseMessageFileBytes(file, name+".json"); err != nil {
		return fmt.Errorf("catalogue %s.json: %w", name, err)
	}
	catalogues[name] = &catalogue{language: name, tag: tag, localizer: i18n.NewLocalizer(bundle, name), numbers: message.NewPrinter(tag)}
	return nil
}

// catalogueFor returns the catalogue of a locale such as es-419, or else that of
// its language, or else nil.
func catalogueFor(locale string) *catalogue {
	if c := catalogues[locale]; c != nil {
		return c
	}
	name, _, _ := strings.Cut(locale, "-")
	return catalogues[name]
}

// message returns a translation with its values still to fill in, or "" if there is none.
func (c *catalogue) message(id string) string { return c.look(&i18n.LocalizeConfig{MessageID: id}) }

// form is message for the plural form that goes with n.
func (c *catalogue) form(id string, n int) string {
	return c.look(&i18n.LocalizeConfig{MessageID: id, PluralCount: n})
}

func (c *catalogue) look(wanted *i18n.LocalizeConfig) string {
	if c.localizer == nil {
		return ""
	}
	wanted.TemplateParser = template.IdentityParser{}
	// For a form that is left out, such as that of millions, the error comes with the "other" form.
	text, _ := c.localizer.Localize(wanted)
	return text
}

// Languages returns a printer for each language, English first.
func Languages() []Printer {
	printers := []Printer{{}}
	for _, name := range slices.Sorted(maps.Keys(catalogues)) {
		if name != english.language {
			printers = append(printers, In(name))
		}
	}
	return printers
}

// LanguageName is what the printer's language calls itself.
func (p Printer) LanguageName() string { return p.text("language.name", "English") }
