package bot

import (
	"bytes"
	"compress/gzip"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

// largestExport leaves room under Discord's 10 MiB. It takes about 5,000 games
// to pass it, and packed they fit several times over.
const largestExport = 8 << 20

func (r *request) privacy() (discord.Reply, error) {
	return r.page(r.say(say.Privacy), row(plain(r.say(say.Export), doExport), plain(r.say(say.Delete), doAskDelete))), nil
}

func (r *request) export() (discord.Reply, error) {
	data, err := r.play.Export(r.ctx, r.who)
	if err != nil {
		return discord.Reply{}, err
	}
	file := &discord.File{Name: "spider-data.json", ContentType: "application/json", Data: data}
	if len(data) > largestExport {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		_, err = w.Write(data)
		err = errors.Join(err, w.Close())
		file = &discord.File{Name: "spider-data.json.gz", ContentType: "application/gzip", Data: packed.Bytes()}
	}
	reply := aside(r.say(say.Exported))
	reply.Message.File, reply.Message.WithoutFile = file, r.say(say.ExportRefused)
	return reply, err
}

func (r *request) askDelete() (discord.Reply, error) {
	return r.page(r.say(say.AskDelete), row(plain(r.say(say.Cancel), doPrivacy).styled(discord.Primary), plain(r.say(say.ReallyDelete), doDelete).styled(discord.Danger))), nil
}

func (r *request) deleteData() (discord.Reply, error) {
	kept, err := r.play.Forget(r.ctx, r.who)
	return r.page(r.words.Deleted(kept)), err
}
