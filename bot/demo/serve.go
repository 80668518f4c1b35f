package demo

import (
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"sync"
	"time"
)

//go:embed page
var page embed.FS

const largestRequest = 64 << 10

// WebBoardPath is where the bot's web board is, on the page's own address.
const WebBoardPath = "/web/"

// Serve serves the page on a listener from [Listen] until ctx ends.
func (c *Chat) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: c.routes(), ReadHeaderTimeout: time.Minute}
	// A graceful shutdown would wait for ever on the pages' open streams.
	defer context.AfterFunc(ctx, func() { server.Close() })()
	saving, stopSaving := context.WithCancel(ctx)
	var saver sync.WaitGroup
	saver.Go(func() { c.saveChanges(saving) })
	defer saver.Wait()
	defer stopSaving()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (c *Chat) routes() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /", servePage)
	mux.HandleFunc("GET /files/{message}/{attachment}", c.serveAttachment)
	mux.HandleFunc("GET /api/{player}/views", c.streamViews)
	mux.Handle("POST /api/{player}/complete", endpoint(c, c.complete))
	mux.Handle("POST /api/{player}/run", action(c, c.run))
	mux.Handle("POST /api/{player}/press", action(c, c.press))
	mux.Handle("POST /api/{player}/pick", action(c, c.pick))
	mux.Handle("POST /api/{player}/dismiss", action(c, c.dismiss))
	mux.Handle("POST /api/{player}/next-day", action(c, c.nextDay))
	mux.Handle("POST /api/{player}/skip", action(c, c.skip))
	mux.Handle("POST /api/{player}/run-on", action(c, c.runOn))
	mux.Handle("POST /api/{player}/language", action(c, c.setLanguage))
	if board := c.config.WebBoard; board != nil {
		mux.Handle("GET "+WebBoardPath, board)
		mux.Handle("POST "+WebBoardPath, board)
	}
	return localOnly(mux)
}

func servePage(w http.ResponseWriter, r *http.Request) {
	if path.Ext(r.URL.Path) == ".js" {
		// Windows may have another type on record, and browsers refuse such a module.
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	}
	http.ServeFileFS(w, r, page, path.Join("page", r.URL.Path))
}

// problem is an error in words for the visitor.
type problem string

func (p problem) Error() string { return string(p) }

func problemf(format string, args ...any) error { return problem(fmt.Sprintf(format, args...)) }

// failure is the body of a refused request.
type failure struct {
	Error string `json:"error"`
}

// endpoint serves a function of a player and a JSON request.
func endpoint[Request, Reply any](c *Chat, answer func(context.Context, player, Request) (Reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		p, err := c.player(r.PathValue("player"))
		if err != nil {
			writeJSON(w, http.StatusNotFound, failure{err.Error()})
			return
		}
		var request Request
		if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, largestRequest)).Decode(&request); err != nil {
			writeJSON(w, http.StatusBadRequest, failure{"The request is too long, or is not the JSON expected."})
			return
		}
		reply, err := answer(r.Context(), p, request)
		if err != nil {
			writeJSON(w, http.StatusUnprocessableEntity, failure{explain(err)})
			return
		}
		writeJSON(w, http.StatusOK, reply)
	}
}

// action is an endpoint that answers with the view after it, so that the page
// can keep a button pending until its effect is on the screen.
func action[Request any](c *Chat, act func(context.Context, player, Request) error) http.HandlerFunc {
	return endpoint(c, func(ctx context.Context, p player, request Request) (view, error) {
		if err := act(ctx, p, request); err != nil {
			return view{}, err
		}
		return c.view(p), c.Save()
	})
}

func writeJSON[Body any](w http.ResponseWriter, status int, body Body) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // fails only when the page has gone
}
