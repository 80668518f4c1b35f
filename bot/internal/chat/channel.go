package chat

import (
	"context"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/race"
	"spiderbot/bot/internal/say"
)

const optionAnywhere = "anywhere"

func channelCommand(words say.Printer) subcommand {
	return subcommand{name: "channel", about: say.AboutPlayChannel, run: managersOnly(setPlayChannel), options: []discord.Option{
		channelOption(words, say.AboutWhichChannel),
		{Type: discord.BooleanOption, Name: optionAnywhere, Description: words.Say(say.AboutAnywhere)},
	}}
}

func setPlayChannel(r *request) (discord.Reply, error) {
	channel, named := r.in.Channel(optionChannel)
	if anywhere, _ := r.in.Bool(optionAnywhere); named == anywhere {
		kept, err := playChannel(r)
		return aside(say.Lines(r.say(say.ChannelOrAnywhere), r.words.PlayChannel(kept))), err
	}
	if err := r.games.KeepPublicGamesTo(r.ctx, r.who.Place, channel.ID); err != nil {
		return discord.Reply{}, err
	}
	w, err := r.modes.Races.Weekly(r.ctx, r.who.Place)
	return aside(r.words.PlayChannelSaved(w)), err
}

// playChannel returns the channel to which public games are kept, if there is one and it still exists.
func playChannel(r *request) (string, error) {
	place, err := r.games.Place(r.ctx, r.who.Place)
	if err != nil || place.PlayChannel == "" || liftIfDeleted(r, place.PlayChannel) {
		return "", err
	}
	return place.PlayChannel, nil
}

// liftIfDeleted asks Discord about the channel to which public games are kept. If
// that is gone, it lets them start anywhere, and reports that it has.
func liftIfDeleted(r *request, channel string) bool {
	if channel == r.in.ChannelID || r.games.Spend(r.who, race.Checks) != nil {
		return false
	}
	asking, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	return r.chat.Client.ChannelIsGone(asking, channel) && r.games.ChannelDeleted(r.ctx, r.who.Place, channel) == nil
}

// refusalLifted reports whether err kept a game to a channel that turns out to be
// deleted, so that the game can now start here.
func refusalLifted(r *request, err error) bool {
	kept, refused := errors.AsType[*play.ChannelError](err)
	return refused && liftIfDeleted(r, kept.Channel)
}

// whyPrivate says why a public board cannot start here, if it cannot.
func whyPrivate(r *request) string {
	err := r.games.MayStartInPublic(r.ctx, r.who)
	if kept, refused := errors.AsType[*play.ChannelError](err); refused && !liftIfDeleted(r, kept.Channel) {
		return r.words.StartedInPrivate(kept.Channel)
	}
	return ""
}
