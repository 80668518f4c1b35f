package chat

import (
	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
)

const (
	doPrivacy   widget.Verb = "privacy"
	doExport    widget.Verb = "export"
	doAskDelete widget.Verb = "delete"
	doDelete    widget.Verb = "delete!"
)

var privacyRoutes = []route{
	{verb: doPrivacy, run: showPrivacy, reply: asPage, harmless: true},
	{verb: doExport, run: exportData, reply: newPrivate},
	{verb: doAskDelete, run: askDelete, harmless: true},
	{verb: doDelete, run: deleteData},
}

func showPrivacy(r *request) (discord.Reply, error) {
	return r.page(r.words.Privacy(r.chat.WebLink != nil), widget.RowOf(widget.Plain(r.say(say.Export), doExport), widget.Plain(r.say(say.Delete), doAskDelete)), widget.RowOf(signOutButton(r))), nil
}

func askDelete(r *request) (discord.Reply, error) {
	return r.askOnPage(doPrivacy, r.say(say.AskDelete), widget.Plain(r.say(say.ReallyDelete), doDelete)), nil
}

func deleteData(r *request) (discord.Reply, error) {
	kept, err := r.games.Forget(r.ctx, r.who)
	return r.page(r.words.Deleted(kept)), err
}
