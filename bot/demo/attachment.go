package demo

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"mime"
	"net/http"
	"slices"
	"time"

	"spiderbot/bot/discordtest"
)

// attachmentView is a picture if it has a width, and otherwise a download.
type attachmentView struct {
	URL    string `json:"url"`
	Name   string `json:"name"`
	Alt    string `json:"alt"`
	Size   int    `json:"size"`
	Width  int    `json:"width,omitempty"`
	Height int    `json:"height,omitempty"`
}

func viewAttachment(m discordtest.Message, a discordtest.Attachment) attachmentView {
	_, size := picture(a.Data)
	return attachmentView{
		URL: "/files/" + m.ID + "/" + a.ID, Name: a.Name, Alt: a.Description, Size: a.Size,
		Width: size.Width, Height: size.Height,
	}
}

// picture returns the media type and size of a PNG or GIF, and nothing for any
// other file. It goes by the bytes: a browser must never open an upload as a page.
func picture(data []byte) (string, image.Config) {
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil {
		return "image/png", size
	}
	if size, err := gif.DecodeConfig(bytes.NewReader(data)); err == nil {
		return "image/gif", size
	}
	return "", image.Config{}
}

func (c *Chat) serveAttachment(w http.ResponseWriter, r *http.Request) {
	m, _ := c.config.Discord.Message(r.PathValue("message"))
	i := slices.IndexFunc(m.Attachments, func(a discordtest.Attachment) bool { return a.ID == r.PathValue("attachment") })
	if i < 0 {
		http.NotFound(w, r)
		return
	}
	file := m.Attachments[i]
	mediaType, _ := picture(file.Data)
	disposition := "inline"
	if mediaType == "" {
		mediaType, disposition = "application/octet-stream", "attachment"
	}
	w.Header().Set("Content-Type", mediaType)
	w.Header().Set("Content-Disposition", mime.FormatMediaType(disposition, map[string]string{"filename": file.Name}))
	w.Header().Set("Cache-Control", "private, max-age=3600, immutable") // every upload has a new ID
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(file.Data))
}
