// Package zones finds the time zone that a person means: by its IANA name, a
// city, a country, a common abbreviation or an offset.
package zones

import (
	_ "embed" // for the lists
	"fmt"
	"iter"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/language/display"
	"golang.org/x/text/unicode/norm"
)

// The standard library can load a zone but cannot list them. The countries come
// from the tz database's tables, which are in the public domain.
//
//go:generate sh -c "unzip -Z1 \"$(go env GOROOT)/lib/time/zoneinfo.zip\" | grep -v '^Factory' | LC_ALL=C sort > zones.txt"
//go:generate awk -F "\t" -f countries.awk /usr/share/zoneinfo/iso3166.tab /usr/share/zoneinfo/zone.tab
var (
	//go:embed zones.txt
	zoneFile string
	//go:embed countries.tsv
	countryFile string
	//go:embed aliases.tsv
	aliasFile string
	//go:embed main.tsv
	mainFile string
)

// Match is a zone with the words that it was found by.
type Match struct{ Zone, Label string }

// entry is one way to name a zone.
type entry struct {
	Match
	key     string // folded
	sure    bool   // the name means this zone alone
	country string // the ISO code, if the name is a country's
}

func named(name, zone string, sure bool, country string) entry {
	return entry{Match{zone, name + " (" + zone + ")"}, fold(name), sure, country}
}

// entries lists every English name, in the order in which a typed one is looked up.
var entries = sync.OnceValue(func() (list []entry) {
	aliases := map[string]string{}
	for zone, names := range table(aliasFile) {
		for name := range strings.SplitSeq(names, ", ") {
			list, aliases[name] = append(list, named(name, zone, true, "")), zone
		}
	}
	zonesIn := map[string]int{}
	for _, country := range table(countryFile) {
		zonesIn[country]++
	}
	// The tz database lists a country's zones by geography. The main ones are put in front.
	countryOf := maps.Collect(table(countryFile))
	var ordered []string
	for _, row := range table(mainFile) {
		otherNames, zones, _ := strings.Cut(row, "\t")
		for zone := range strings.SplitSeq(zones, ", ") {
			ordered = append(ordered, zone)
			for name := range strings.SplitSeq(otherNames, ", ") {
				list = append(list, named(name, zone, false, ""))
			}
		}
	}
	for zone := range table(countryFile) {
		if !slices.Contains(ordered, zone) {
			ordered = append(ordered, zone)
		}
	}
	for _, zone := range ordered {
		code, name, _ := strings.Cut(countryOf[zone], "\t")
		list = append(list, named(name, zone, zonesIn[countryOf[zone]] == 1 || aliases[name] == zone, code))
	}
	// Where a city has two zones, the one that a country lists comes first.
	for zone := range table(countryFile) {
		list = append(list, entry{Match: Match{zone, zone}, key: fold(city(zone)), sure: true})
	}
	return list
})

// countriesIn lists the countries by their names in a locale other than English.
func countriesIn(locale string) (list []entry) {
	tag := language.Make(locale)
	if base, _ := tag.Base(); base.String() == "en" {
		return nil
	}
	regions := display.Regions(tag)
	if regions == nil {
		return nil
	}
	for _, e := range entries() {
		if region, err := language.ParseRegion(e.country); err == nil && regions.Name(region) != "" {
			list = append(list, named(regions.Name(region), e.Zone, e.sure, e.country))
		}
	}
	return list
}

// table yields the first column of each row of a file, and the rest of that row.
func table(file string) iter.Seq2[string, string] {
	return func(yield func(zone, text string) bool) {
		for line := range strings.Lines(file) {
			if zone, text, ok := strings.Cut(strings.TrimSpace(line), "\t"); ok && !yield(zone, text) {
				return
			}
		}
	}
}

var names = strings.Fields(zoneFile)

// popular are suggested before anything is typed.
var popular = []string{
	"UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo",
	"Europe/London", "Europe/Berlin", "Europe/Moscow", "Africa/Lagos", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo",
	"Australia/Sydney", "Pacific/Auckland",
}

// fold drops what people vary: letter case, accents, dots and the way words are joined.
func fold(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Mn, r) || r == '.' || r == '\'' || r == '’':
			return -1
		case r == '_':
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(name))
	return strings.Join(strings.Fields(strings.ReplaceAll(plain, "&", "and")), " ")
}

// wordsOf folds a zone's name, with its parts as words.
func wordsOf(zone string) string { return fold(strings.ReplaceAll(zone, "/", " ")) }

func city(zone string) string { return zone[strings.LastIndex(zone, "/")+1:] }

// Find returns the IANA name of the zone that text means. An abbreviation such
// as EST means the place that uses it, summer time included. A country may be
// named in English or in the locale.
func Find(text, locale string) (zone string, ok bool) { return find(text, countriesIn(locale)) }

// find tries the local names last, so that an English one means the same to everyone.
func find(text string, local []entry) (zone string, ok bool) {
	if zone, ok := offsetZone(text); ok {
		return zone, true
	}
	key := fold(text)
	bare := strings.TrimSuffix(strings.TrimSuffix(key, " time"), " standard")
	for _, e := range entries() {
		if e.sure && (e.key == key || e.key == bare) {
			return e.Zone, true
		}
	}
	for _, zone := range names {
		// Older names, such as Asia/Calcutta, still work.
		if fold(zone) == key || fold(city(zone)) == key && !strings.HasPrefix(zone, "Etc/") {
			return zone, true
		}
	}
	for _, e := range local {
		if e.sure && e.key == key {
			return e.Zone, true
		}
	}
	return "", false
}

// Like returns the zones that text may be the start of, each once, the likeliest
// first. Their labels name countries in the locale.
func Like(text, locale string) (matches []Match) {
	key := fold(text)
	if key == "" {
		for _, zone := range popular {
			matches = append(matches, Match{zone, zone})
		}
		return matches
	}
	add := func(m Match) {
		if !slices.ContainsFunc(matches, func(have Match) bool { return have.Zone == m.Zone }) {
			matches = append(matches, m)
		}
	}
	local := countriesIn(locale)
	if zone, ok := find(text, local); ok {
		add(Match{zone, Label(zone)})
	}
	for _, fits := range []func(entry) bool{
		func(e entry) bool { return e.key == key },
		func(e entry) bool { return len(key) > 1 && strings.HasPrefix(e.key, key) },
		func(e entry) bool { return strings.Contains(" "+wordsOf(e.Zone), " "+wordsOf(key)) },
	} {
		for _, e := range slices.Concat(local, entries()) {
			if fits(e) {
				add(e.Match)
			}
		}
	}
	return matches
}

var offset = regexp.MustCompile(`^(?:utc|gmt)?([+-])([0-9]{1,2}?)(?:[:.]?([0-5][0-9]))?$`)

// oddOffsets are the zones whose offset is not whole hours.
var oddOffsets = map[string]string{
	"-9:30": "Pacific/Marquesas", "-3:30": "America/St_Johns", "-2:30": "America/St_Johns", "+3:30": "Asia/Tehran", "+4:30": "Asia/Kabul",
	"+5:30": "Asia/Kolkata", "+5:45": "Asia/Kathmandu", "+6:30": "Asia/Yangon", "+8:45": "Australia/Eucla", "+9:30": "Australia/Darwin",
	"+10:30": "Australia/Adelaide", "+12:45": "Pacific/Chatham", "+13:45": "Pacific/Chatham",
}

// offsetZone reads UTC+2, GMT-05:00 or +5:30.
func offsetZone(text string) (zone string, ok bool) {
	text = strings.NewReplacer(" ", "", "−", "-", "–", "-").Replace(strings.ToLower(text))
	if whole, half := strings.CutSuffix(text, ".5"); half {
		text = whole + ":30"
	}
	m := offset.FindStringSubmatch(text)
	if m == nil {
		return "", false
	}
	hours, _ := strconv.Atoi(m[2]) // The pattern admits only digits.
	switch {
	case m[3] != "" && m[3] != "00":
		zone, ok = oddOffsets[fmt.Sprintf("%s%d:%s", m[1], hours, m[3])]
		return zone, ok
	case hours == 0:
		return "UTC", true
	}
	zone = "Etc/GMT" + oppositeSign(m[1]) + strconv.Itoa(hours)
	return zone, slices.Contains(names, zone)
}

// oppositeSign is needed because Etc/GMT+2 is two hours behind Greenwich.
func oppositeSign(sign string) string {
	if sign == "+" {
		return "-"
	}
	return "+"
}

// Label is a zone's name for showing: its own, or UTC+2 for a fixed offset.
func Label(zone string) string {
	if rest, fixed := strings.CutPrefix(zone, "Etc/GMT"); fixed && len(rest) > 1 {
		return "UTC" + oppositeSign(rest[:1]) + rest[1:]
	}
	return zone
}
