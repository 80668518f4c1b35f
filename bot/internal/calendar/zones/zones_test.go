package zones

import (
	"slices"
	"testing"
	"time"
	_ "time/tzdata"
)

func TestEveryZoneLoads(t *testing.T) {
	all := append([]string{}, names...)
	for _, e := range entries() {
		all = append(all, e.Zone)
	}
	for _, zone := range oddOffsets {
		all = append(all, zone)
	}
	for _, zone := range all {
		if _, err := time.LoadLocation(zone); err != nil {
			t.Error(err)
		}
		// What is picked from the suggestions is looked up in its turn.
		if _, ok := Find(zone, ""); !ok {
			t.Errorf("%s is not found", zone)
		}
	}
}

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		"utc": "UTC", "AMERICA/NEW_YORK": "America/New_York", " new york ": "America/New_York", "lord howe": "Australia/Lord_Howe",
		"EST": "America/New_York", "pdt": "America/Los_Angeles", "CET": "Europe/Berlin", "Eastern Standard Time": "America/New_York",
		"India": "Asia/Kolkata", "France": "Europe/Paris", "Germany": "Europe/Berlin", "U.K.": "Europe/London",
		"Mumbai": "Asia/Kolkata", "Seattle": "America/Los_Angeles", "Istanbul": "Europe/Istanbul", "São Paulo": "America/Sao_Paulo",
		"Calcutta": "Asia/Calcutta", "Buenos Aires": "America/Argentina/Buenos_Aires",
		"UTC+2": "Etc/GMT-2", "gmt -05:00": "Etc/GMT+5", "+10": "Etc/GMT-10", "UTC+0530": "Asia/Kolkata", "utc+5.5": "Asia/Kolkata", "UTC−0": "UTC",
		"Etc/GMT+2": "Etc/GMT+2", "UTC+15": "", "UTC+2:10": "", "United States": "", "Local": "", "../etc/passwd": "", "": "",
	} {
		if got, ok := Find(text, "en-US"); ok != (want != "") || ok && got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLike(t *testing.T) {
	for text, first := range map[string]Match{
		"": {"UTC", "UTC"}, "BERL": {"Europe/Berlin", "Europe/Berlin"}, "Indi": {"Asia/Kolkata", "India (Asia/Kolkata)"},
		"utc+2": {"Etc/GMT-2", "UTC+2"}, "United States": {"America/New_York", "United States (America/New_York)"},
	} {
		if got := Like(text, "en-GB"); len(got) == 0 || got[0] != first {
			t.Errorf("%q: got %v, want %v first", text, got, first)
		}
	}
	if got := Like("Istanbul", ""); len(got) != 1 {
		t.Errorf("Istanbul is offered as %v", got)
	}
}

func TestCountriesGoByTheirNamesInTheLocale(t *testing.T) {
	for _, c := range []struct{ locale, text, want string }{
		{"fr", "allemagne", "Europe/Berlin"}, {"fr", "Côte d'Ivoire", "Africa/Abidjan"}, {"ru", "Япония", "Asia/Tokyo"},
		{"es-419", "Reino Unido", "Europe/London"}, {"de", "France", "Europe/Paris"}, {"pt-BR", "Estados Unidos", ""}, {"en-US", "Allemagne", ""},
	} {
		if got, _ := Find(c.text, c.locale); got != c.want {
			t.Errorf("%q in %s: got %q, want %q", c.text, c.locale, got, c.want)
		}
	}
	for text, first := range map[string]Match{
		"Öster": {"Europe/Vienna", "Österreich (Europe/Vienna)"}, "europe/rom": {"Europe/Rome", "Italien (Europe/Rome)"},
	} {
		if got := Like(text, "de"); len(got) == 0 || got[0] != first {
			t.Errorf("%q: got %v, want %v first", text, got, first)
		}
	}
}

func TestALargeCountrySuggestsItsMainZonesFirst(t *testing.T) {
	us := []string{"America/New_York", "America/Chicago", "America/Los_Angeles"}
	for _, c := range []struct {
		locale, text string
		want         []string
	}{
		{"en-US", "USA", us}, {"en-US", "u.s.a.", us}, {"en-US", "US", us}, {"en-US", "America", us}, {"en-US", "United States", us}, {"fr", "États-Unis", us},
		{"en-US", "Canada", []string{"America/Toronto", "America/Vancouver", "America/Edmonton"}},
		{"en-US", "Australia", []string{"Australia/Sydney", "Australia/Melbourne", "Australia/Brisbane"}},
		{"pt-BR", "Brasil", []string{"America/Sao_Paulo", "America/Manaus"}},
		{"en-US", "Russia", []string{"Europe/Moscow", "Asia/Yekaterinburg"}},
	} {
		var got []string
		for _, match := range Like(c.text, c.locale) {
			got = append(got, match.Zone)
		}
		if len(got) < len(c.want) || !slices.Equal(got[:len(c.want)], c.want) || slices.Contains(got, "Asia/Jerusalem") {
			t.Errorf("%q: got %v, want %v first", c.text, got, c.want)
		}
	}
}
