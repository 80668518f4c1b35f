package say

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/feature/plural"
	"golang.org/x/text/number"
)

// number groups digits as the language does. English has no groups, since
// scripts read its scores. Some languages begin only at five digits, which their
// catalogues say by how they write a thousand.
func (p Printer) number(n int) string {
	c, size := p.catalogue(), max(n, -n)
	if c == english || size < 1000 || size < 10_000 && p.text("format.thousand", "1000") == "1000" {
		return strconv.Itoa(n)
	}
	return c.numbers.Sprint(number.Decimal(n))
}

// ordinal writes a rank, such as "3rd", by CLDR's rules for ordinals.
func (p Printer) ordinal(n int) string {
	switch digits := p.number(n); plural.Ordinal.MatchPlural(p.catalogue().tag, n, 0, 0, 0, 0) {
	case plural.One:
		return p.text("ordinal.one", "{{.Number}}st", "Number", digits)
	case plural.Two:
		return p.text("ordinal.two", "{{.Number}}nd", "Number", digits)
	case plural.Few:
		return p.text("ordinal.few", "{{.Number}}rd", "Number", digits)
	case plural.Many:
		return p.text("ordinal.many", "{{.Number}}th", "Number", digits)
	default:
		return p.text("ordinal.other", "{{.Number}}th", "Number", digits)
	}
}

// list gives "a", "a and b" or "a, b and c".
func (p Printer) list(items []string) string {
	if len(items) < 2 {
		return strings.Join(items, "")
	}
	others, last := items[0], len(items)-1
	for _, item := range items[1:last] {
		others = p.text("list.more", "{{.Others}}, {{.Next}}", "Others", others, "Next", item)
	}
	return p.text("list.and", "{{.Others}} and {{.Last}}", "Others", others, "Last", items[last])
}

// date gives a calendar date, which is the same in every reader's time zone.
func (p Printer) date(t time.Time) string {
	return p.text("format.date", "{{.Day}} {{.Month}} {{.Year}}", "Day", strconv.Itoa(t.Day()), "Month", p.monthInDate(t), "Year", strconv.Itoa(t.Year()))
}

// shortDate is date without the year.
func (p Printer) shortDate(t time.Time) string {
	return p.text("format.shortDate", "{{.Day}} {{.Month}}", "Day", strconv.Itoa(t.Day()), "Month", p.monthInDate(t))
}

func (p Printer) monthInDate(t time.Time) string {
	return monthIn(p.text("format.monthsInDate", "Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec"), t)
}

func (p Printer) month(t time.Time) string {
	names := p.text("format.months", "January, February, March, April, May, June, July, August, September, October, November, December")
	return p.text("format.month", "{{.Month}} {{.Year}}", "Month", monthIn(names, t), "Year", strconv.Itoa(t.Year()))
}

// monthIn picks from twelve names with commas between them.
func monthIn(names string, t time.Time) string {
	if list := strings.Split(names, ","); len(list) == 12 {
		return strings.TrimSpace(list[t.Month()-1])
	}
	return strconv.Itoa(int(t.Month()))
}

func clock(d time.Duration) string {
	s := int(d.Seconds())
	if s >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
	}
	return fmt.Sprintf("%d:%02d", s/60, s%60)
}

func (p Printer) percent(n int) string {
	return p.text("card.percent", "{{.Percent}}%", "Percent", p.number(n))
}
