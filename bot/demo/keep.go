package demo

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"time"

	"spiderbot/bot/discordtest"
)

// The contents of a chat's folder. Each attachment is a file of its own, named
// for its id, so that a save writes only the new ones.
const (
	settingsFile   = "settings.json"
	messagesFile   = "messages.json"
	attachmentsDir = "attachments"
)

// saveGap is the least time between two saves of what the bot does unasked.
const saveGap = 100 * time.Millisecond

// settings are what the visitor has set.
type settings struct {
	ClockAhead time.Duration     `json:"clockAhead"`
	Locales    map[string]string `json:"locales"` // by the player's id
}

// keeper is a chat's folder.
type keeper struct {
	dir string

	mu          sync.Mutex
	written     map[string][]byte // the JSON files' contents, by name
	attachments map[string]bool   // the ids of those on disk
}

// KeepIn has the chat outlive the process. It brings back the clock, the
// messages, the roles and the players' languages from the folder, which it
// makes if need be. From then on Serve saves them there as they change. Call
// it before the bot runs.
func (c *Chat) KeepIn(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, attachmentsDir), 0o700); err != nil {
		return err
	}
	k := &keeper{dir: dir, written: map[string][]byte{}, attachments: map[string]bool{}}
	saved, err := readJSON[settings](filepath.Join(dir, settingsFile))
	if err != nil {
		return err
	}
	snapshot, err := readJSON[discordtest.Snapshot](filepath.Join(dir, messagesFile))
	if err != nil {
		return err
	}
	if err := k.readAttachments(snapshot); err != nil {
		return err
	}
	if err := c.config.Discord.Restore(snapshot); err != nil {
		return fmt.Errorf("%s: %w", filepath.Join(dir, messagesFile), err)
	}
	c.config.Clock.advance(saved.ClockAhead)
	for _, p := range c.players {
		if locale := saved.Locales[p.user.ID]; locale != "" {
			p.user.SetLocale(locale)
		}
	}
	c.keeper = k
	return nil
}

// readJSON returns the zero value if there is no such file.
func readJSON[T any](path string) (value T, err error) {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return value, nil
	}
	if err != nil {
		return value, err
	}
	if err := json.Unmarshal(data, &value); err != nil {
		return value, fmt.Errorf("%s is damaged; delete it to go on without it: %w", path, err)
	}
	return value, nil
}

// readAttachments fills in the snapshot's files, and drops any that is missing.
func (k *keeper) readAttachments(snapshot discordtest.Snapshot) error {
	entries, err := os.ReadDir(filepath.Join(k.dir, attachmentsDir))
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if _, err := strconv.ParseUint(entry.Name(), 10, 64); err == nil {
			k.attachments[entry.Name()] = true
		}
	}
	for i := range snapshot.Messages {
		m := &snapshot.Messages[i].Message
		m.Attachments = slices.DeleteFunc(m.Attachments, func(a discordtest.Attachment) bool { return !k.attachments[a.ID] })
		for j, a := range m.Attachments {
			if m.Attachments[j].Data, err = os.ReadFile(filepath.Join(k.dir, attachmentsDir, a.ID)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Save writes the chat to the folder given to KeepIn, if one was. Call it once
// the bot has stopped, for what the bot did after Serve returned.
func (c *Chat) Save() error { return errors.Join(c.saveSettings(), c.saveMessages()) }

// saveChanges saves what the bot does unasked, until ctx ends.
func (c *Chat) saveChanges(ctx context.Context) {
	for c.keeper != nil && ctx.Err() == nil {
		changed := c.config.Discord.Changed()
		_ = c.saveMessages() // The visitor's next action saves too, and reports a failure.
		select {
		case <-changed:
			time.Sleep(saveGap)
		case <-ctx.Done():
		}
	}
}

func (c *Chat) saveSettings() error {
	k := c.keeper
	if k == nil {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	now := settings{c.config.Clock.ahead(), map[string]string{}}
	for _, p := range c.players {
		now.Locales[p.user.ID] = p.user.Locale()
	}
	return writeJSONFile(k, settingsFile, now)
}

// saveMessages writes in an order that leaves a whole chat after a crash at any
// point: new attachments, then the messages, and only then removals.
func (c *Chat) saveMessages() error {
	k := c.keeper
	if k == nil {
		return nil
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	snapshot, inUse := c.config.Discord.Snapshot(), map[string]bool{}
	for i := range snapshot.Messages {
		m := &snapshot.Messages[i].Message
		m.Attachments = slices.Clone(m.Attachments)
		for j, a := range m.Attachments {
			if !k.attachments[a.ID] {
				if err := os.WriteFile(filepath.Join(k.dir, attachmentsDir, a.ID), a.Data, 0o600); err != nil {
					return err
				}
			}
			k.attachments[a.ID], inUse[a.ID], m.Attachments[j].Data = true, true, nil
		}
	}
	if err := writeJSONFile(k, messagesFile, snapshot); err != nil {
		return err
	}
	for id := range k.attachments {
		if !inUse[id] && os.Remove(filepath.Join(k.dir, attachmentsDir, id)) == nil {
			delete(k.attachments, id)
		}
	}
	return nil
}

// writeJSONFile replaces a file at a stroke, unless it would stay the same.
func writeJSONFile[T any](k *keeper, name string, value T) error {
	data, err := json.Marshal(value)
	if err != nil || bytes.Equal(data, k.written[name]) {
		return err
	}
	path := filepath.Join(k.dir, name)
	if err := os.WriteFile(path+".new", data, 0o600); err != nil {
		return err
	}
	if err := os.Rename(path+".new", path); err != nil {
		return err
	}
	k.written[name] = data
	return nil
}
