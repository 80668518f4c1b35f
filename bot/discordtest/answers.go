package discordtest

import (
	"net/http"
	"time"
)

type callbackType int

const (
	newMessage      callbackType = 4
	deferredMessage callbackType = 5
	deferredUpdate  callbackType = 6
	updateMessage   callbackType = 7
	suggestions     callbackType = 8
)

func (t callbackType) answers(kind interactionKind) bool {
	switch t {
	case newMessage, deferredMessage:
		return kind != autocompleteInteraction
	case deferredUpdate, updateMessage:
		return kind == componentInteraction
	default:
		return t == suggestions && kind == autocompleteInteraction
	}
}

func (s *Server) callback(req *request) ([]byte, *rejection) {
	in := s.interactions[req.PathValue("token")]
	switch {
	case in == nil || in.id != req.PathValue("interaction"):
		return nil, blame(http.StatusNotFound, 10062, "Unknown interaction")
	case in.answer != 0:
		return nil, in.refuse(http.StatusBadRequest, 40060, "Interaction has already been acknowledged.")
	case in.pending == nil || in.expires.IsZero():
		return nil, in.refuse(http.StatusNotFound, 10062, "Unknown interaction")
	case !req.callback.answers(in.kind):
		return nil, invalid("type", "This callback type cannot answer this interaction, or is not modelled")
	}
	req.user = in.user
	if r := s.firstAnswer(in, req); r != nil {
		return nil, r
	}
	in.answer = req.callback
	result := &in.pending.result
	result.Acknowledged = time.Since(in.sent)
	switch {
	case in.answer == suggestions:
		result.choices = req.message.Choices
		in.settle(nil)
	case in.answer == deferredUpdate && s.takenAsIgnored(in):
		result.Message, result.Ignored = in.clicked.Message, true
		in.settle(nil)
	case in.answer == deferredMessage || in.answer == deferredUpdate:
		result.Deferred = true
		s.giveUpAfter(in, s.opts.SettleWithin)
	default:
		s.settleIfAnswered(in, true)
	}
	if req.URL.Query().Get("with_response") == "true" {
		return encode(in.receipt()), nil
	}
	return nil, nil
}

func (s *Server) firstAnswer(in *interaction, req *request) *rejection {
	switch req.callback {
	case newMessage:
		in.original = s.draftReply(in, req)
		return s.create(in.original, req)
	case deferredMessage:
		in.original = s.draftReply(in, req)
		in.original.Loading = true
		s.insert(in.original)
	case deferredUpdate:
		in.original = in.clicked
	case updateMessage:
		in.original = in.clicked
		if req.message.Attachments == nil && len(req.uploads) == 0 {
			// Unlike other edits, this one has been seen to lose the picture.
			req.message.Attachments = []namedAttachment{}
		}
		return s.edit(in.original, req)
	case suggestions:
		if req.message.Choices == nil {
			return invalid("data.choices", "This field is required")
		}
	}
	return nil
}

func (s *Server) draftReply(in *interaction, req *request) *storedMessage {
	m := s.draft(in.channel)
	m.UserID, m.Command, m.Ephemeral = in.user.ID, in.command, req.message.Flags&flagEphemeral != 0 || in.forcedPrivate()
	m.installer = in.by.user
	return m
}

func (in *interaction) refuse(status, code int, message string) *rejection {
	r := reject(status, code, message)
	r.botsFault = !in.excused
	return r
}

// webhook finds the interaction behind a token route. The webhook exists only
// once the interaction has been answered.
func (s *Server) webhook(req *request) (*interaction, *rejection) {
	in := s.interactions[req.PathValue("token")]
	switch {
	case in == nil || req.PathValue("application") != s.bot.ID:
		return nil, blame(http.StatusNotFound, 10015, "Unknown Webhook")
	case in.answer == 0 || in.answer == suggestions:
		return nil, in.refuse(http.StatusNotFound, 10015, "Unknown Webhook")
	case !s.opts.Now().Before(in.expires):
		// Not the bot's fault: a test's clock can jump while it works.
		return nil, reject(http.StatusUnauthorized, 50027, "Invalid Webhook Token")
	}
	req.user = in.user
	return in, nil
}

// tokenMessage serves the reading, editing and deleting of a reply.
func (s *Server) tokenMessage(req *request) ([]byte, *rejection) {
	in, r := s.webhook(req)
	if r != nil {
		return nil, r
	}
	m := in.original
	if id := req.PathValue("message"); id != "@original" && id != m.ID {
		if m = in.followUps[id]; m == nil {
			return nil, unknownMessage()
		}
	}
	if !s.exists(m) {
		return nil, unknownMessage()
	}
	switch req.Method {
	case http.MethodDelete:
		s.remove(m)
		s.settleIfAnswered(in, false)
		return nil, nil
	case http.MethodPatch:
		if r := s.admitEdit(&in.edits, req); r != nil {
			return nil, r
		}
		if r := s.edit(m, req); r != nil {
			return nil, r
		}
		if m == in.original && req.editsOnlyText() && in.pending != nil {
			in.pending.result.Interim = append(in.pending.result.Interim, m.Content)
		} else {
			s.settleIfAnswered(in, m == in.original)
		}
	}
	return encode(m.wire()), nil
}

// editsOnlyText reports whether an edit names nothing but the text and whom it may mention.
func (r *request) editsOnlyText() bool {
	m := r.message
	return m.Content != nil && m.AllowedMentions != nil && m.Components == nil && m.Attachments == nil && len(r.uploads) == 0
}

func (s *Server) followUp(req *request) ([]byte, *rejection) {
	in, r := s.webhook(req)
	if r != nil {
		return nil, r
	}
	// Straight after a deferral a follow-up fills in the loading message, and
	// its own ephemeral flag is ignored.
	if in.original.Loading && s.exists(in.original) {
		if r := s.edit(in.original, req); r != nil {
			return nil, r
		}
		s.settleIfAnswered(in, true)
		return encode(in.original.wire()), nil
	}
	if !in.by.guild && len(in.followUps) >= userInstallFollowUps {
		return nil, blame(http.StatusBadRequest, 40094, "This interaction has hit the maximum number of follow up messages")
	}
	if r := s.admitFollowUp(in.channel); r != nil {
		return nil, r
	}
	m := s.draftReply(in, req)
	if r := s.create(m, req); r != nil {
		return nil, r
	}
	if in.followUps == nil {
		in.followUps = map[string]*storedMessage{}
	}
	in.followUps[m.ID] = m
	if in.pending != nil {
		in.pending.result.FollowUps = append(in.pending.result.FollowUps, m.Message)
	}
	s.settleIfAnswered(in, false)
	return encode(m.wire()), nil
}
