package main

import (
	"io"
	"log/slog"
)

type logFlags struct {
	Level  slog.Level `env:"LEVEL" default:"info" placeholder:"info" help:"The least important messages to log: debug, info, warn or error."`
	Format string     `env:"FORMAT" default:"text" enum:"text,json" help:"The log's format: text or json."`
}

// logger also becomes the default, so that what libraries print through the
// log package comes out in the same format.
func (f logFlags) logger(w io.Writer) *slog.Logger {
	options := &slog.HandlerOptions{Level: f.Level}
	var handler slog.Handler = slog.NewTextHandler(w, options)
	if f.Format == "json" {
		handler = slog.NewJSONHandler(w, options)
	}
	log := slog.New(handler)
	slog.SetDefault(log)
	return log
}
