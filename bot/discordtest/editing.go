package discordtest

import (
	"net/http"
	"slices"
	"strconv"
)

// storedMessage is a message's current state. An edit replaces slices and
// never writes into them, which is what makes snapshots free.
type storedMessage struct {
	Message
	channel *Channel
	// installer is the user through whose own install the message was made.
	installer      *User
	published      bool
	publishedEdits allowance
}

func (m *storedMessage) visibleTo(viewer *User) bool {
	if m.channel.Guild == nil && viewer != nil && !slices.Contains(m.channel.recipients, viewer) {
		return false
	}
	return !m.Ephemeral || viewer != nil && viewer.ID == m.UserID
}

// draft is an empty message that is not in its channel yet.
func (s *Server) draft(c *Channel) *storedMessage {
	return &storedMessage{Message: Message{ID: s.messageID(), ChannelID: c.ID, Created: s.opts.Now()}, channel: c}
}

func (s *Server) insert(m *storedMessage) {
	s.messages[m.ID] = m
	m.channel.messages = append(m.channel.messages, m)
}

func (s *Server) remove(m *storedMessage) {
	delete(s.messages, m.ID)
	m.channel.messages = slices.DeleteFunc(m.channel.messages, func(other *storedMessage) bool { return other == m })
}

func (s *Server) exists(m *storedMessage) bool { return m != nil && s.messages[m.ID] == m }

// create fills in a draft and puts it in its channel.
func (s *Server) create(m *storedMessage, req *request) *rejection {
	if m.channel.deleted {
		return unknownChannel()
	}
	if r := s.apply(m, req); r != nil {
		return r
	}
	s.insert(m)
	return nil
}

func (s *Server) edit(m *storedMessage, req *request) *rejection {
	if !s.exists(m) {
		return unknownMessage()
	}
	if r := s.apply(m, req); r != nil {
		return r
	}
	if !m.Loading {
		m.Edits++
	}
	m.Loading = false
	return nil
}

// apply changes the fields that the request names, all or none.
func (s *Server) apply(m *storedMessage, req *request) *rejection {
	// Whether replies need Attach Files is not documented, so assume they do.
	permissions := m.channel.appPermissions(req.user)
	if len(req.uploads) > 0 && !permissions.has(AttachFiles) {
		return missingPermissions()
	}
	body, next := req.message, *m
	if body.Content != nil {
		next.Content = *body.Content
	}
	if body.Components != nil {
		next.Rows = rowsOf(body.Components)
	}
	var r *rejection
	if next.Attachments, r = s.attach(m.Attachments, req); r != nil {
		return r
	}
	if blank(next.Content) && len(next.Rows) == 0 && len(next.Attachments) == 0 {
		return blame(http.StatusBadRequest, 50006, "Cannot send an empty message")
	}
	if body.Content != nil {
		next.Mentioned = pings(next.Content, body.AllowedMentions, m.channel, permissions, req.byToken())
		for _, id := range next.Mentioned {
			if !slices.Contains(next.Pinged, id) {
				next.Pinged = append(slices.Clip(next.Pinged), id)
			}
		}
	}
	*m = next
	return nil
}

// attach works out a message's files after a request. Without an attachments
// array the old ones stay, so that pictures pile up; with one, only those
// that it names.
func (s *Server) attach(old []Attachment, req *request) ([]Attachment, *rejection) {
	var files []Attachment
	if req.message.Attachments == nil {
		files = slices.Clone(old)
	}
	uploads := slices.Clone(req.uploads)
	for i, named := range req.message.Attachments {
		isNamed := func(a Attachment) bool { return a.ID == string(named.ID) }
		if at := slices.IndexFunc(uploads, isNamed); at >= 0 {
			if named.Filename != nil {
				uploads[at].Name = *named.Filename
			}
			uploads[at].Description = named.Description
		} else if at := slices.IndexFunc(old, isNamed); at >= 0 {
			files = append(files, old[at])
		} else {
			return nil, invalid("attachments."+strconv.Itoa(i), "Attachment data not found")
		}
	}
	for _, upload := range uploads {
		upload.ID = s.eventID()
		files = append(files, upload)
	}
	if len(files) > 10 {
		return nil, blame(http.StatusBadRequest, 30015, "Maximum number of attachments in a message reached (10)")
	}
	return files, nil
}
