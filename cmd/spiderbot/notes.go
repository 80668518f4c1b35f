package main

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"spiderbot/storage"
)

// noteEvery is the most play that a copy can lack, after a crash, and not be known for a restore.
const noteEvery = time.Second

// noteProgress keeps the notes by which an older copy of the database is known
// when it is put back. stop writes them a last time, and must come before the
// store is closed.
func (c copies) noteProgress(ctx context.Context, store *storage.Store, log *slog.Logger) (stop func(), err error) {
	note, err := store.TrackProgress(ctx, c.BackupDir)
	if err != nil {
		return nil, err
	}
	stopping := make(chan struct{})
	done := inBackground(func() {
		for running, warned := true, false; running; {
			select {
			case <-stopping:
				running = false
			case <-time.After(noteEvery):
			}
			// A database that takes no writes is reported elsewhere.
			if err := note(context.WithoutCancel(ctx)); err != nil && !errors.Is(err, storage.ErrNotSaved) && !warned {
				log.Warn("The database's progress could not be noted", "error", err)
				warned = true
			}
		}
	})
	return func() {
		close(stopping)
		<-done
	}, nil
}
