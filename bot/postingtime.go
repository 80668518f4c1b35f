package bot

import (
	_ "embed" // for the list of zones
	"regexp"
	"slices"
	"strconv"
	"strings"

	"spiderbot/bot/internal/discord"
)

var timeOfDay = regexp.MustCompile(`^([0-9]{1,2})(?:[:.h]?([0-5][0-9])(?::00)?|h)?(am?|pm?)?$`)

// parseTimeOfDay reads 9, 9:00, 09:00, 0900, 9h30, 9am, 9:30 p.m., 21.30, noon
// or midnight, and returns minutes after midnight.
func parseTimeOfDay(text string) (minute int, ok bool) {
	text = strings.ToLower(strings.Join(strings.Fields(text), ""))
	text = strings.NewReplacer("a.m.", "am", "p.m.", "pm", "a.m", "am", "p.m", "pm").Replace(text)
	switch strings.TrimPrefix(strings.TrimPrefix(text, "12"), ":00") {
	case "noon":
		return 12 * 60, true
	case "midnight":
		return 0, true
	}
	m := timeOfDay.FindStringSubmatch(text)
	if m == nil {
		return 0, false
	}
	// The pattern admits only digits, or nothing for the minutes.
	hour, _ := strconv.Atoi(m[1])
	minute, _ = strconv.Atoi(m[2])
	switch {
	case m[3] == "":
		return hour%24*60 + minute, hour < 24 || hour == 24 && minute == 0
	case m[3][0] == 'p':
		minute += 12 * 60
	}
	return hour%12*60 + minute, hour >= 1 && hour <= 12
}

// The standard library can load a zone but cannot list them.
//
//go:generate sh -c "unzip -Z1 \"$(go env GOROOT)/lib/time/zoneinfo.zip\" | grep -v '^Factory' | LC_ALL=C sort > zones.txt"
//go:embed zones.txt
var zoneFile string

var zoneNames = strings.Fields(zoneFile)

// popularZones are suggested before anything is typed.
var popularZones = []string{
	"UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York", "America/Sao_Paulo",
	"Europe/London", "Europe/Berlin", "Europe/Moscow", "Africa/Lagos", "Asia/Kolkata", "Asia/Singapore", "Asia/Tokyo",
	"Australia/Sydney", "Pacific/Auckland",
}

func foldZone(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(name), "_"))
}

func city(zone string) string { return foldZone(zone[strings.LastIndex(zone, "/")+1:]) }

// findZone returns the IANA name for one in any letter case, or for a city that
// only one zone is named after.
func findZone(text string) (name string, ok bool) {
	text = foldZone(text)
	var cities []string
	for _, zone := range zoneNames {
		if foldZone(zone) == text {
			return zone, true
		}
		// Etc/GMT+2 is two hours behind Greenwich, which nobody who types GMT+2 means.
		if city(zone) == text && !strings.HasPrefix(zone, "Etc/") {
			cities = append(cities, zone)
		}
	}
	if len(cities) != 1 {
		return "", false
	}
	return cities[0], true
}

// zonesLike returns the zones whose names hold text, those that start with it first.
func zonesLike(text string) []string {
	if text = foldZone(text); text == "" {
		return popularZones
	}
	var starting, holding []string
	for _, zone := range zoneNames {
		switch folded := foldZone(zone); {
		case strings.HasPrefix(folded, "etc/") && !strings.HasPrefix(text, "etc"):
		case strings.HasPrefix(folded, text) || strings.HasPrefix(city(zone), text):
			starting = append(starting, zone)
		case strings.Contains(folded, text):
			holding = append(holding, zone)
		}
	}
	return slices.Concat(starting, holding)
}

func suggestZones(in *discord.Interaction) (reply discord.Reply) {
	_, typed := in.Focused()
	for _, zone := range zonesLike(typed) {
		reply.Choices = append(reply.Choices, discord.Choice{Name: zone, Value: zone})
	}
	return reply
}
