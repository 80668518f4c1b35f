package chat

import (
	"cmp"
	"context"
	"fmt"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/play/daily"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const doShare widget.Verb = "share"

var shareRoutes = []route{
	{verb: doShare, run: shareResult, reply: newPublic},
}

// publish replies with a page for all to see, unless the same has just been posted.
func (r *request) publish(m discord.Message, err error) (discord.Reply, error) {
	if err == nil {
		err = r.games.Publish(r.ctx, r.who, r.who.Channel+"/"+r.who.Player+"/"+cmp.Or(m.WithoutFile, m.Content))
	}
	return discord.Reply{Message: m}, err
}

// shareResult posts a result for all to see. A daily's goes to the daily's channel if
// it can, and every other to where the player is.
func shareResult(r *request) (discord.Reply, error) {
	g, err := r.games.PublishResult(r.ctx, r.who, r.button.Game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	arrived := func(ctx context.Context, sent discord.Sent) {
		if !sent.Ephemeral { // One that Discord made private can be shared again.
			r.chat.report(ctx, "Cannot record a shared result", r.who.Place, r.games.ResultPublished(ctx, r.who, g.ID))
		}
	}
	if channel, posted := shareWithDaily(r, g); posted {
		arrived(r.ctx, discord.Sent{})
		return aside(r.words.SharedIn(channel)), nil
	}
	return discord.Reply{Message: sharedResult(r.words, r.who, g), After: arrived}, nil
}

// shareWithDaily posts a result in the channel of its daily, unless the player
// is there already.
func shareWithDaily(r *request, g play.Game) (channel string, posted bool) {
	if g.Kind != daily.Kind || g.Place != r.who.Place {
		return "", false
	}
	status, err := r.modes.Dailies.Status(r.ctx, g.Place)
	place := status.Place
	if err != nil || !place.Posting || place.BotLeft() || status.Failing || place.Channel == r.who.Channel {
		return "", false
	}
	m := sharedResult(say.In(place.Language), r.who, g)
	m.Nonce = fmt.Sprintf("result/%d", g.ID)
	sending, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	_, err = r.chat.Client.Post(sending, place.Channel, m)
	return place.Channel, err == nil
}

// sharedResult comes with a way to play the same deal. A contest's cards are not
// for other places, so that button opens the presser's own daily.
func sharedResult(words say.Printer, who play.Actor, g play.Game) discord.Message {
	join := cmp.Or(sameDealButton(words, g.Deal), widget.Plain(words.Say(say.PlayYourDaily), doDaily))
	return discord.Message{Content: words.Shared(who, g), Rows: widget.Layout(widget.RowOf(join.Styled(discord.Primary)))}
}
