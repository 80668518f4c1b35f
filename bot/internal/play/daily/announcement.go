package daily

import (
	"context"
	"errors"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// announcementsPerDay is the most that one daily makes.
const announcementsPerDay = 4

// Announcement tells of a day's first win, or its new leader. One that has been
// sent already is to be edited, since its player has deleted their data or been removed.
type Announcement struct {
	Record   storage.Announcement
	Number   int // the day's
	Language string
	Names    play.Names
}

func announces(place storage.Place) bool { return place.Announce && posts(place) }

func askAnnouncement(t *play.Txn, day Day, a storage.Announcement) error {
	return t.DB.AskJob(outbox.Key{Kind: AnnouncementJob, Place: day.Place, Item: a.ID}, t.Now)
}

// announceWin makes an announcement if an entry, not yet stored, takes the day's lead.
func announceWin(t *play.Txn, day Day, e contest.Entry) error {
	place, err := t.Place(day.Place)
	if err != nil || !announces(place) {
		return err
	}
	if err := t.DB.Lock(storage.ContestLock(day.ID)); err != nil {
		return err
	}
	leaders, err := t.DB.Leaders(day.ID, 1)
	if err != nil {
		return err
	}
	beaten := len(leaders) > 0 && leaders[0].Won
	made, err := t.DB.Announcements(day.ID)
	if err != nil || len(made) >= announcementsPerDay || beaten && e.Merit <= leaders[0].Merit {
		return err
	}
	a := storage.Announcement{Contest: day.ID, Player: e.Player, FirstWin: !beaten, Score: e.Score, Channel: place.Channel, MadeAt: t.Now}
	if err := t.DB.PutAnnouncement(&a); err != nil {
		return err
	}
	return askAnnouncement(t, day, a)
}

// unname takes a player out of a day's announcements. withdrawn says that an admin removed them.
func unname(t *play.Txn, day Day, player string, withdrawn bool) error {
	if err := t.DB.Lock(storage.ContestLock(day.ID)); err != nil {
		return err
	}
	made, err := t.DB.Announcements(day.ID)
	for i := 0; i < len(made) && err == nil; i++ {
		if a := made[i]; a.Player == player {
			a.Player, a.Score, a.Withdrawn = "", 0, withdrawn
			err = errors.Join(t.DB.PutAnnouncement(&a), askAnnouncement(t, day, a))
		}
	}
	return err
}

// DueAnnouncement returns the announcement of an [AnnouncementJob]. One that has not
// been sent is due only while it is news.
func (s *Service) DueAnnouncement(ctx context.Context, job outbox.Key) (a Announcement, due bool, err error) {
	err = s.games.Read(ctx, play.Actor{}, func(t *play.Txn) (err error) {
		if a.Record, err = t.DB.Announcement(job.Item); err != nil {
			return play.Missing(err, nil)
		}
		day, err := t.DB.Contest(a.Record.Contest)
		if err != nil {
			return err
		}
		place, err := t.Place(day.Place)
		if err != nil {
			return err
		}
		news := a.Record.Player != "" && announces(place) && contest.IsOpen(day, t.Now)
		a.Number, a.Language, due = day.Number, place.Language, news || a.Record.Message != "" && !place.BotLeft()
		a.Names, err = t.Names(place.ID, a.Record.Player)
		return err
	})
	return a, due && err == nil, err
}

// Announced records that an announcement was sent as that message.
func (s *Service) Announced(ctx context.Context, a Announcement, message string) error {
	return s.games.Write(ctx, play.Actor{}, func(t *play.Txn) error {
		record, err := t.DB.Announcement(a.Record.ID)
		if err != nil {
			return play.Missing(err, nil)
		}
		record.Message = message
		return t.DB.PutAnnouncement(&record)
	}, storage.ContestLock(a.Record.Contest))
}
