package bot

import (
	"cmp"
	"context"
	"fmt"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/play"
)

// publish replies with a page for all to see, unless the same has just been posted.
func (r *request) publish(m discord.Message, err error) (discord.Reply, error) {
	if err == nil {
		err = r.play.Publish(r.ctx, r.who, r.who.Channel+"/"+r.who.Player+"/"+m.Content)
	}
	return discord.Reply{Message: m}, err
}

// share posts a result for all to see. A daily's goes to the daily's channel if
// it can, and every other to where the player is.
func (r *request) share() (discord.Reply, error) {
	g, err := r.play.Share(r.ctx, r.who, r.button.game.ID)
	if err != nil {
		return discord.Reply{}, err
	}
	arrived := func(ctx context.Context, sent discord.Sent) {
		if !sent.Ephemeral { // One that Discord made private can be shared again.
			r.report(ctx, "Cannot record a shared result", r.who.Server, r.play.Shared(ctx, r.who, g.ID))
		}
	}
	if channel, posted := r.shareWithDaily(g); posted {
		arrived(r.ctx, discord.Sent{})
		return aside(r.words.SharedIn(channel)), nil
	}
	return discord.Reply{Message: sharedResult(r.words, r.who, g), After: arrived}, nil
}

// shareWithDaily posts a result in the channel of its daily, unless the player
// is there already.
func (r *request) shareWithDaily(g play.Game) (channel string, posted bool) {
	if g.Daily == 0 || g.Server != r.who.Server {
		return "", false
	}
	daily, err := r.play.DailyStatus(r.ctx, g.Server)
	if err != nil || !daily.Posting || daily.BotLeft || daily.Failures > 0 || daily.Channel == r.who.Channel {
		return "", false
	}
	m := sharedResult(say.In(daily.Language), r.who, g)
	m.Nonce = fmt.Sprintf("result/%d", g.ID)
	sending, cancel := context.WithTimeout(r.ctx, lookupTimeout)
	defer cancel()
	_, err = r.client.Post(sending, daily.Channel, m)
	return daily.Channel, err == nil
}

// sharedResult comes with a way to play the same deal. A contest's cards are not
// for other places, so that button opens the presser's own daily.
func sharedResult(words say.Printer, who play.Actor, g play.Game) discord.Message {
	join := cmp.Or(sameDealButton(words, g.Deal), plain(words.Say(say.PlayYourDaily), doDaily))
	return discord.Message{Content: words.Shared(who, g), Rows: layout(row(join.styled(discord.Primary)))}
}
