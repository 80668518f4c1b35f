package main

import (
	"errors"
	"log/slog"
	"time"

	"spiderbot/storage"
)

const (
	// lossWatch is how often the bot looks for its database's files, between writes.
	lossWatch = time.Second
	// rescueRetry is how soon a rescue that failed is tried again.
	rescueRetry = 30 * time.Second
)

// rescueIfLost watches the database's files. If they go, it says so and saves
// what the bot still has open. stop looks a last time, and must come before the
// store is closed.
func (c copies) rescueIfLost(store *storage.Store, log *slog.Logger) (stop func()) {
	stopping := make(chan struct{})
	wait := func(pause time.Duration) (goOn bool) {
		select {
		case <-stopping:
			return false
		case <-time.After(pause):
			return true
		}
	}
	done := inBackground(func() {
		for running := true; running && store.Lost() == nil; {
			running = wait(lossWatch)
		}
		loss := store.Lost()
		if loss == nil {
			return
		}
		log.Error("The database is lost, so every move is refused", "error", loss)
		for running := true; !c.rescue(store, log) && running; {
			running = wait(rescueRetry)
		}
	})
	return func() {
		close(stopping)
		<-done
	}
}

// rescue reports whether there is no use in trying again.
func (c copies) rescue(store *storage.Store, log *slog.Logger) (over bool) {
	saved, err := store.Rescue(c.BackupDir)
	switch {
	case errors.Is(err, storage.ErrOverwritten):
		log.Error(`Nothing of the database is left to save. Stop the bot, and run "spiderbot restore" with the latest backup`)
	case err != nil:
		log.Error("The database could not be saved to a new file. Leave the bot running, and mend the cause: it will try again", "error", err)
		return false
	default:
		log.Error(`Every game was saved to a new file. Stop the bot, run "spiderbot restore" with that file, and start the bot`, "copy", saved)
	}
	return true
}
