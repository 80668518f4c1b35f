package daily

import (
	"cmp"
	"context"
	"slices"
	"time"

	"spiderbot/bot/internal/calendar"
	"spiderbot/bot/internal/play"
	"spiderbot/storage"
)

// podiumSize is the most players that a podium names, however many have tied.
const podiumSize = 5

// Season is a week or a month that has ended, with its best players.
type Season struct {
	Monthly bool
	Starts  time.Time // its first date, at midnight UTC
	Podium  []storage.Ranked[Total]
	MoreTie bool // others share the podium's last rank
}

func (s Season) ends() time.Time {
	if s.Monthly {
		return s.Starts.AddDate(0, 1, 0)
	}
	return s.Starts.AddDate(0, 0, 7)
}

// key names the season's stored totals.
func (s Season) key() string {
	if s.Monthly {
		return calendar.ThisMonth.Key(calendar.DateOf(s.Starts))
	}
	return calendar.ThisWeek.Key(calendar.DateOf(s.Starts))
}

func (s Season) players() (ids []string) {
	for _, r := range s.Podium {
		ids = append(ids, r.Row.Player)
	}
	return ids
}

// pastSeasons lists, without their podiums, the weeks and months that had ended
// by a date and in which someone earned a point. The latest comes first.
func pastSeasons(t *play.Txn, place string, date int) (past []Season, err error) {
	keys, err := t.DB.Periods(place)
	for _, key := range keys {
		kind, start := calendar.ParseKey(key)
		if kind != calendar.AllTime && start < kind.Start(date) {
			past = append(past, Season{Monthly: kind == calendar.ThisMonth, Starts: calendar.Midnight(start)})
		}
	}
	slices.SortFunc(past, func(a, b Season) int { return cmp.Or(b.ends().Compare(a.ends()), a.Starts.Compare(b.Starts)) })
	return past, err
}

// fillPodium gives a season those who took its first ranks.
func fillPodium(t *play.Txn, place string, s *Season, ranks int) error {
	top, err := t.DB.TopTotals(place, s.key(), podiumSize+1)
	rank := 0
	for i, total := range top {
		if i == 0 || total.Points != top[i-1].Points {
			rank = i + 1
		}
		switch {
		case rank > ranks:
		case i == podiumSize:
			s.MoreTie = true
		default:
			s.Podium = append(s.Podium, storage.Ranked[Total]{Rank: rank, Row: total})
		}
	}
	return err
}

// seasonsBefore lists, without their podiums, the months and then the weeks that
// have ended between a day and the post before it. The latest of each comes first.
func seasonsBefore(t *play.Txn, day Day) (ended []Season, err error) {
	posted, err := t.DB.PostedDailiesBefore(day.Place, day.Number, 1)
	for _, kind := range []calendar.Period{calendar.ThisMonth, calendar.ThisWeek} {
		since := kind.Before(day.Date)
		if len(posted) > 0 {
			since = posted[0].Date
		}
		for end := kind.Before(day.Date); end >= since; end = kind.Before(end) {
			ended = append(ended, Season{Monthly: kind == calendar.ThisMonth, Starts: calendar.Midnight(kind.Start(end))})
		}
	}
	return ended, err
}

// crownedBy returns the seasons that a day's post crowns: of those that have ended
// since the last post, the latest month and the latest week in which someone played.
func crownedBy(t *play.Txn, day Day) (crowned []Season, err error) {
	ended, err := seasonsBefore(t, day)
	for _, season := range ended {
		if slices.ContainsFunc(crowned, func(s Season) bool { return s.Monthly == season.Monthly }) {
			continue
		}
		if err := fillPodium(t, day.Place, &season, 3); err != nil {
			return nil, err
		}
		if len(season.Podium) > 0 {
			crowned = append(crowned, season)
		}
	}
	return crowned, err
}

// HallOfFame is a page of a place's past champions, the latest first.
type HallOfFame struct {
	Seasons     []Season
	Page, Pages int
	Names       play.Names
}

// HallOfFame returns a page, counted from 0, of the past champions where the player is.
func (s *Service) HallOfFame(ctx context.Context, who play.Actor, page int) (hall HallOfFame, err error) {
	const size = play.PageSize
	err = s.games.Read(ctx, who, func(t *play.Txn) error {
		day, err := dayOf(t, calendar.Today)
		if err != nil {
			return err
		}
		past, err := pastSeasons(t, who.Place, day.Date)
		if err != nil || len(past) == 0 {
			return err
		}
		hall.Pages = (len(past) + size - 1) / size
		hall.Page = min(max(page, 0), hall.Pages-1)
		hall.Seasons = past[hall.Page*size : min((hall.Page+1)*size, len(past))]
		var players []string
		for i := range hall.Seasons {
			if err := fillPodium(t, who.Place, &hall.Seasons[i], 1); err != nil {
				return err
			}
			players = append(players, hall.Seasons[i].players()...)
		}
		hall.Names, err = t.Names(who.Place, players...)
		return err
	})
	return hall, err
}
