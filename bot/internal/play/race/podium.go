package race

import (
	"cmp"
	"context"
	"errors"
	"time"

	"spiderbot/bot/internal/outbox"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/contest"
	"spiderbot/storage"
)

// PodiumJob tells a channel the result of its weekly race, or brings that message up to date.
const PodiumJob outbox.Kind = "race-podium"

const (
	// podiumNews is how long after the close a podium is still worth sending.
	podiumNews = 7 * 24 * time.Hour
	// podiumDeleted stands for a message that was deleted before the bot learned its id.
	podiumDeleted = "deleted"
)

// Podium is the result of a weekly race. If its Record has a PodiumMessage, that is to be edited.
type Podium struct {
	Race
	FirstDue time.Time // the earliest that it may have been sent already
}

// askPodium asks for the podium of a race to be sent or edited, if it has one.
func askPodium(t *play.Txn, c contest.Contest, record storage.Race) error {
	if !record.Weekly || !c.Settled {
		return nil
	}
	return t.DB.AskJob(outbox.Key{Kind: PodiumJob, Place: c.Place, Item: c.ID}, t.Now)
}

// DuePodium returns the podium of a [PodiumJob]. A race in which nobody made a move has none.
func (s *Service) DuePodium(ctx context.Context, job outbox.Key) (p Podium, due bool, err error) {
	err = s.games.Read(ctx, play.Actor{}, func(t *play.Txn) (err error) {
		if p.Race, err = read(t, job.Item, 0); err != nil {
			return err
		}
		if p.FirstDue = p.Contest.ClosesAt; p.Contest.Restored { // It may have closed earlier, in the time that was lost.
			p.FirstDue = p.Contest.OpensAt
		}
		played, err := anyPlayed(t, p.Standings)
		if err != nil {
			return err
		}
		news := played && t.Now.Sub(p.Contest.ClosesAt) < podiumNews
		place, err := t.Place(job.Place)
		due = (news || p.Record.PodiumMessage != "") && p.Record.PodiumMessage != podiumDeleted && !place.BotLeft()
		return err
	})
	if errors.Is(err, ErrNoRace) {
		return p, false, nil
	}
	return p, due && err == nil, err
}

// anyPlayed reports whether anyone on a page of standings has moved a card or dealt. Joining is enough to be listed.
func anyPlayed(t *play.Txn, page contest.Standings) (bool, error) {
	for _, ranked := range page.Rows {
		game, err := t.DB.Game(ranked.Row.Game) // A deleted player has none.
		if err = play.Missing(err, nil); err != nil || game.Revision > 0 || ranked.Row.Moves > 0 {
			return err == nil, err
		}
	}
	return false, nil
}

// PodiumPosted records that a podium was sent as that message. inDoubt means that an earlier try
// may have sent it. It may then name a player who has since been deleted, and so is edited.
func (s *Service) PodiumPosted(ctx context.Context, p Podium, message string, inDoubt bool) error {
	return s.onPost(ctx, p.Race, func(t *play.Txn, r Race) error {
		r.Record.PodiumMessage = cmp.Or(message, podiumDeleted)
		if err := t.DB.PutRace(r.Record); err != nil || !inDoubt {
			return err
		}
		return askPodium(t, r.Contest, r.Record)
	})
}
