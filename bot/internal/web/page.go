package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"spiderbot/bot/internal/say"
)

//go:embed page
var pageFiles embed.FS

// servePage adds the page's own files to the server.
func (s *Server) servePage() {
	s.mux.HandleFunc("GET /{file...}", func(w http.ResponseWriter, r *http.Request) {
		name := r.PathValue("file")
		switch name {
		case "":
			name = "index.html"
		case "words": // in the first language of a list that has a catalogue
			name = wordsFile(say.In(strings.Split(r.URL.Query().Get("in"), ",")...))
		}
		load, known := assets()[name]
		if !known {
			http.NotFound(w, r)
			return
		}
		file, err := load()
		if err != nil {
			s.Log.Error("A file of the web board could not be made", "error", err, "file", name)
			w.WriteHeader(http.StatusInternalServerError)
			return
		}
		file.ServeHTTP(w, r)
	})
}

// assets holds every file of the page, by its path. Each is made when first asked for, and then kept.
var assets = sync.OnceValue(func() map[string]func() (*asset, error) {
	all := map[string]func() (*asset, error){}
	add := func(name string, content func() ([]byte, error)) {
		all[name] = sync.OnceValues(func() (*asset, error) { return newAsset(name, content) })
	}
	files, _ := pageFiles.ReadDir("page") // It is part of the build.
	for _, file := range files {
		add(file.Name(), func() ([]byte, error) { return pageFiles.ReadFile("page/" + file.Name()) })
	}
	for _, p := range say.Languages() {
		add(wordsFile(p), func() ([]byte, error) { return json.Marshal(pageWords{p.Language(), p.PageWords()}) })
	}
	addArt(add)
	return all
})

// pageWords is what the page says in one language.
type pageWords struct {
	Language string            `json:"language"`
	Messages map[string]string `json:"messages"`
}

func wordsFile(p say.Printer) string { return "words/" + p.Language() + ".json" }

// contentTypes does not depend on the host's own list, which may have a wrong type for modules.
var contentTypes = map[string]string{
	".html": "text/html; charset=utf-8", ".css": "text/css; charset=utf-8", ".js": "text/javascript; charset=utf-8",
	".json": "application/json", ".png": "image/png",
}

// asset is a file that is ready to send.
type asset struct {
	contentType, hash string
	plain, gzipped    []byte // A picture is not compressed again.
}

func newAsset(name string, content func() ([]byte, error)) (*asset, error) {
	plain, err := content()
	if err != nil {
		return nil, err
	}
	sum := sha256.Sum256(plain)
	a := &asset{contentType: contentTypes[path.Ext(name)], hash: fmt.Sprintf("%x", sum[:8]), plain: plain}
	if path.Ext(name) == ".png" {
		return a, nil
	}
	var packed bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // It fails only for a bad level.
	_, err = zip.Write(plain)
	err = errors.Join(err, zip.Close())
	a.gzipped = packed.Bytes()
	return a, err
}

// ServeHTTP has a browser check its scripts at each load, so that they always fit the server. Pictures last a day.
func (a *asset) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h, body, tag := w.Header(), a.plain, a.hash
	h.Set("Content-Type", a.contentType)
	h.Set("Cache-Control", "max-age=86400")
	if a.gzipped != nil {
		h.Set("Cache-Control", "no-cache")
		h.Set("Vary", "Accept-Encoding")
		if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
			h.Set("Content-Encoding", "gzip")
			body, tag = a.gzipped, tag+"-gzip"
		}
	}
	h.Set("ETag", `"`+tag+`"`)
	r.Header.Del("Range") // The files are small, and a request for many ranges could make a large answer.
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}
