package discordtest

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Snapshot is what the bot has done to a Server and would find still there
// after a restart: its messages, and who holds which role. It can be stored as
// JSON. Interactions' tokens are not in it.
type Snapshot struct {
	// Messages are in order within each channel. Deferrals that are still
	// loading are left out.
	Messages []SavedMessage
	// Holders has the IDs of each role's holders, by the role's ID.
	Holders map[string][]string
}

// SavedMessage is a message in a Snapshot.
type SavedMessage struct {
	// Message has no Rows: Components holds them, in Discord's form.
	Message    Message
	Components json.RawMessage
	// InstallerID is the user through whose own install the message was made.
	InstallerID string
	Published   bool
}

// Snapshot copies the server's state. The attachments' data is shared: do not
// write to it.
func (s *Server) Snapshot() Snapshot {
	s.mu.Lock()
	defer s.mu.Unlock()
	snapshot := Snapshot{Holders: map[string][]string{}}
	for _, id := range slices.Sorted(maps.Keys(s.channels)) {
		for _, m := range s.channels[id].messages {
			if !m.Loading {
				snapshot.Messages = append(snapshot.Messages, m.saved())
			}
		}
	}
	for _, g := range s.guilds {
		for _, r := range g.roles {
			for _, u := range r.holders() {
				snapshot.Holders[r.ID] = append(snapshot.Holders[r.ID], u.ID)
			}
		}
	}
	return snapshot
}

func (m *storedMessage) saved() SavedMessage {
	saved := SavedMessage{Message: m.Message, Components: encode(wireRows(m.Rows)), Published: m.published}
	saved.Message.Rows = nil
	if m.installer != nil {
		saved.InstallerID = m.installer.ID
	}
	return saved
}

// Restore puts a snapshot's messages and roles into a new server, to which the
// same users, guilds, channels and roles have been added in the same order.
// Whatever belonged to one that is missing is dropped.
func (s *Server) Restore(snapshot Snapshot) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	defer s.notify()
	for _, saved := range snapshot.Messages {
		if err := s.restoreMessage(saved); err != nil {
			return fmt.Errorf("discordtest: message %q: %w", saved.Message.ID, err)
		}
	}
	for _, g := range s.guilds {
		for _, r := range g.roles {
			for _, id := range snapshot.Holders[r.ID] {
				if u := s.users[id]; u != nil {
					g.member(u).setRole(r, true)
				}
			}
		}
	}
	return nil
}

func (s *Server) restoreMessage(saved SavedMessage) error {
	id, err := strconv.ParseUint(saved.Message.ID, 10, 64)
	if err != nil {
		return err
	}
	var rows []wireComponent
	if err := json.Unmarshal(saved.Components, &rows); err != nil {
		return err
	}
	m := &storedMessage{
		Message: saved.Message, channel: s.channels[saved.Message.ChannelID],
		installer: s.users[saved.InstallerID], published: saved.Published,
	}
	if m.channel != nil && s.messages[m.ID] == nil {
		m.Rows = rowsOf(rows)
		s.insert(m)
		s.lastMessage = max(s.lastMessage, id)
	}
	return nil
}
