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
	return r.page(say.Privacy, row(plain(say.Export, doExport), plain(say.Delete, doAskDelete))), nil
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
	reply := aside(say.Exported)
	reply.Message.File, reply.Message.WithoutFile = file, say.ExportRefused
	return reply, err
}

func (r *request) askDelete() (discord.Reply, error) {
	return r.page(say.AskDelete, row(plain(say.Cancel, doPrivacy).styled(discord.Primary), plain(say.ReallyDelete, doDelete).styled(discord.Danger))), nil
}

func (r *request) deleteData() (discord.Reply, error) {
	kept, err := r.play.Forget(r.ctx, r.who)
	return r.page(say.Deleted(kept)), err
}
