package say

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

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
	localizer func() *i18n.Localizer // nil for English
	numbers   *message.Printer
}

// english has no messages of its own, since the code holds them. Its file is for translators.
var english = &catalogue{language: "en", tag: language.English}

// catalogues holds every language, by name. It does not change once the program has started.
var catalogues = func() map[string]*catalogue {
	all := map[string]*catalogue{english.language: english}
	files, _ := fs.Glob(catalogueFiles, "catalogues/*.json") // It fails only for a bad pattern.
	for _, file := range files {
		if name := strings.TrimSuffix(path.Base(file), ".json"); name != english.language {
			all[name] = newCatalogue(name, func() ([]byte, error) { return catalogueFiles.ReadFile(file) })
		}
	}
	return all
}()

// newCatalogue puts off reading and parsing until a message is wanted. It then
// panics on a bad file: the files are part of the build, and the tests read them all.
func newCatalogue(name string, read func() ([]byte, error)) *catalogue {
	tag := language.MustParse(name)
	localizer := sync.OnceValue(func() *i18n.Localizer {
		bundle := i18n.NewBundle(tag)
		file, err := read()
		if err == nil {
			_, err = bundle.ParseMessageFileBytes(file, name+".json")
		}
		if err != nil {
			panic(fmt.Errorf("catalogue %s.json: %w", name, err))
		}
		return i18n.NewLocalizer(bundle, name)
	})
	return &catalogue{language: name, tag: tag, localizer: localizer, numbers: message.NewPrinter(tag)}
}

// AddLanguage adds a catalogue, for the tests that walk the screens in a made-up
// language. Call it only from an init function.
func AddLanguage(name string, file []byte) error {
	if _, err := i18n.ParseMessageFileBytes(file, name+".json", nil); err != nil {
		return fmt.Errorf("catalogue %s.json: %w", name, err)
	}
	catalogues[name] = newCatalogue(name, func() ([]byte, error) { return file, nil })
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
	if n == 0 && c.language == "pt" {
		n = 2 // CLDR puts zero with one, but people write "0 dias".
	}
	return c.look(&i18n.LocalizeConfig{MessageID: id, PluralCount: n})
}

func (c *catalogue) look(wanted *i18n.LocalizeConfig) string {
	if c.localizer == nil {
		return ""
	}
	wanted.TemplateParser = template.IdentityParser{}
	// For a form that is left out, such as that of millions, the error comes with the "other" form.
	text, _ := c.localizer().Localize(wanted)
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
