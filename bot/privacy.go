package bot

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

func (r *request) privacy() (discord.Reply, error) {
	return r.page(r.say(say.Privacy), row(plain(r.say(say.Export), doExport)), row(plain(r.say(say.Delete), doAskDelete))), nil
}

func (r *request) askDelete() (discord.Reply, error) {
	return r.askOnPage(question{
		text: r.say(say.AskDelete), yes: []button{plain(r.say(say.ReallyDelete), doDelete)}, back: plain(r.say(say.Cancel), doPrivacy),
	}), nil
}

func (r *request) deleteData() (discord.Reply, error) {
	kept, err := r.play.Forget(r.ctx, r.who)
	return r.page(r.words.Deleted(kept)), err
}
