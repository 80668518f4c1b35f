package bot

import (
	"context"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// ifThereIsRoom calls start, which opens a race. If others are in the way, it
// frees the places of those whose messages were deleted and tries again. Failing
// that, it lists them, with a way to close each one that the player may.
func (r *request) ifThereIsRoom(start func() (discord.Reply, error)) (discord.Reply, error) {
	for {
		reply, err := start()
		full, refused := errors.AsType[*play.NoRoomError](err)
		if !refused {
			return reply, err
		}
		asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
		freed, err := r.play.FreeDeletedRaces(r.ctx, r.who, full.Races, func(race play.Race) bool { return r.wasDeleted(asking, race) })
		if cancel(); err != nil || !freed {
			return r.racesInTheWay(full), err
		}
	}
}

// wasDeleted reports whether Discord says that a race's message is gone. It can
// be asked only where the bot is.
func (r *request) wasDeleted(ctx context.Context, race play.Race) bool {
	if !race.Live {
		return false
	}
	gone, err := r.client.MessageIsGone(ctx, race.Channel, race.Message)
	return gone && err == nil
}

func (r *request) racesInTheWay(full *play.NoRoomError) discord.Reply {
	var closers []button
	for i, race := range full.Races {
		closers = append(closers, raceButton(r.words.CloseNumbered(i+1), doAskClose, race).onlyIf(race.MayClose(r.who)))
	}
	return aside(say.Lines(r.words.Refusal(full, false).Text, r.words.RacesInTheWay(full.Races)), row(closers...))
}
