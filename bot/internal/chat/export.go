package chat

import (
	"bytes"
	"compress/gzip"
	"errors"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/say"
)

const (
	// largestPlainExport is about 7,000 games. Packed, they fit several times over.
	largestPlainExport = 8 << 20
	// largestUpload is Discord's limit on a file.
	largestUpload = 10 << 20
)

var errExportTooLarge = errors.New("the export is larger than Discord takes")

func exportData(r *request) (discord.Reply, error) {
	var packer exportPacker
	err := r.games.Export(r.ctx, r.who, &packer)
	var file *discord.File
	if err == nil {
		file, err = packer.file()
	}
	if errors.Is(err, errExportTooLarge) {
		return aside(r.say(say.ExportTooLarge)), nil
	}
	reply := aside(r.say(say.Exported))
	reply.Message.File, reply.Message.WithoutFile = file, r.say(say.ExportRefused)
	return reply, err
}

// exportPacker keeps an export as it is written: plain while it is small, and
// gzipped from then on. It never holds much more than one upload.
type exportPacker struct {
	data bytes.Buffer
	gzip *gzip.Writer // into data; nil while that is plain
}

func (p *exportPacker) Write(text []byte) (int, error) {
	if p.gzip == nil {
		if p.data.Len()+len(text) <= largestPlainExport {
			return p.data.Write(text)
		}
		plain := p.data.Bytes()
		p.data, p.gzip = bytes.Buffer{}, gzip.NewWriter(&p.data)
		if _, err := p.gzip.Write(plain); err != nil {
			return 0, err
		}
	}
	if p.data.Len() > largestUpload {
		return 0, errExportTooLarge
	}
	return p.gzip.Write(text)
}

func (p *exportPacker) file() (*discord.File, error) {
	if p.gzip == nil {
		return &discord.File{Name: "spider-data.json", ContentType: "application/json", Data: p.data.Bytes()}, nil
	}
	err := p.gzip.Close()
	if p.data.Len() > largestUpload {
		err = errExportTooLarge
	}
	return &discord.File{Name: "spider-data.json.gz", ContentType: "application/gzip", Data: p.data.Bytes()}, err
}
