package demo

import (
	"bytes"
	"image"
	"image/gif"
	"image/png"
	"net/http"
	"testing"
)

func TestOnlyPicturesAreShownInline(t *testing.T) {
	var still, moving bytes.Buffer
	must(t, png.Encode(&still, image.NewGray(image.Rect(0, 0, 11, 7))))
	must(t, gif.Encode(&moving, image.NewGray(image.Rect(0, 0, 4, 3)), nil))
	v := startVisit(t)
	for i, c := range []struct {
		name                   string
		data                   []byte
		width, height          int
		mediaType, disposition string
	}{
		{"pot.png", still.Bytes(), 11, 7, "image/png", "inline"},
		{"steam.gif", moving.Bytes(), 4, 3, "image/gif", "inline"},
		{"recipe.html", []byte("<h1>Tea</h1>"), 0, 0, "application/octet-stream", "attachment"},
	} {
		v.bot.upload(v.daily, c.name, c.data)
		a := v.watch("1")().in("daily")[i].Attachments[0]
		if want := (attachmentView{a.URL, c.name, "A teapot", len(c.data), c.width, c.height}); a != want {
			t.Errorf("got %+v, want %+v", a, want)
		}
		got := v.get(a.URL)
		if !bytes.Equal(got.body, c.data) || got.header.Get("Content-Type") != c.mediaType ||
			got.header.Get("Content-Disposition") != c.disposition+"; filename="+c.name {
			t.Errorf("%s came as %d bytes with %v", c.name, len(got.body), got.header)
		}
	}
	if got := v.get("/files/1/2"); got.status != http.StatusNotFound {
		t.Errorf("a file that never was: status %d", got.status)
	}
}
