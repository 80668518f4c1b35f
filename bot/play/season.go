package play

import (
	"cmp"
	"context"
	"slices"
	"time"

	"spiderbot/storage"
)

// podiumSize is the most players that a podium names, however many have tied.
const podiumSize = 5

// Season is a week or a month that has ended, with its best players.
type Season struct {
	Monthly bool
	Starts  time.Time // its first date, at midnight UTC
	Podium  []storage.Placed[Total]
	MoreTie bool // others share the podium's last place
}

func (s Season) ends() time.Time {
	if s.Monthly {
		return s.Starts.AddDate(0, 1, 0)
	}
	return s.Starts.AddDate(0, 0, 7)
}

func (s Season) kind() Period {
	if s.Monthly {
		return ThisMonth
	}
	return ThisWeek
}

func (s Season) players() (ids []string) {
	for _, row := range s.Podium {
		ids = append(ids, row.Row.Player)
	}
	return ids
}

// pastSeasons lists, without their podiums, the weeks and months that had ended
// by a date and in which someone earned a point. The latest comes first.
func (t *txn) pastSeasons(server string, date int) (past []Season, err error) {
	keys, err := t.Periods(server)
	for _, key := range keys {
		kind, start := parseKey(key)
		if kind != AllTime && start < kind.start(date) {
			past = append(past, Season{Monthly: kind == ThisMonth, Starts: midnight(start)})
		}
	}
	slices.SortFunc(past, func(a, b Season) int { return cmp.Or(b.ends().Compare(a.ends()), a.Starts.Compare(b.Starts)) })
	return past, err
}

// fillPodium gives a season those who took its first places.
func (t *txn) fillPodium(server string, s *Season, places int) error {
	top, err := t.TopTotals(server, s.kind().key(dateOf(s.Starts)), podiumSize+1)
	place := 0
	for i, total := range top {
		if i == 0 || total.Points != top[i-1].Points {
			place = i + 1
		}
		switch {
		case place > places:
		case i == podiumSize:
			s.MoreTie = true
		default:
			s.Podium = append(s.Podium, storage.Placed[Total]{Place: place, Row: total})
		}
	}
	return err
}

// crowned returns the seasons that a day's post crowns: the last week if it is
// the first post of a week, and likewise the last month.
func (t *txn) crowned(day storage.Day) (crowned []Season, err error) {
	posted, err := t.PostedDaysBefore(day.Server, day.Number, 1)
	if err != nil {
		return nil, err
	}
	for _, kind := range []Period{ThisMonth, ThisWeek} {
		// After a long stop, the season to crown may be that of the last post.
		since := kind.before(day.Date)
		if len(posted) > 0 {
			since = posted[0].Date
		}
		for end := kind.before(day.Date); end >= since; end = kind.before(end) {
			season := Season{Monthly: kind == ThisMonth, Starts: midnight(kind.start(end))}
			if err := t.fillPodium(day.Server, &season, 3); err != nil {
				return nil, err
			}
			if len(season.Podium) > 0 {
				crowned = append(crowned, season)
				break
			}
		}
	}
	return crowned, nil
}

// HallOfFame is a page of a server's past champions, the latest first.
type HallOfFame struct {
	Seasons     []Season
	Page, Pages int
	Names       Names
}

// HallOfFame returns a page, counted from 0, of the past champions where the player is.
func (s *Service) HallOfFame(ctx context.Context, who Actor, page int) (hall HallOfFame, err error) {
	err = s.read(ctx, who, func(t *txn) error {
		today, err := t.dayOf(Today)
		if err != nil {
			return err
		}
		past, err := t.pastSeasons(who.Server, today.Date)
		if err != nil || len(past) == 0 {
			return err
		}
		hall.Pages = (len(past) + pageSize - 1) / pageSize
		hall.Page = min(max(page, 0), hall.Pages-1)
		hall.Seasons = past[hall.Page*pageSize : min((hall.Page+1)*pageSize, len(past))]
		var players []string
		for i := range hall.Seasons {
			if err := t.fillPodium(who.Server, &hall.Seasons[i], 1); err != nil {
				return err
			}
			players = append(players, hall.Seasons[i].players()...)
		}
		hall.Names, err = t.names(who.Server, players)
		return err
	})
	return hall, err
}
