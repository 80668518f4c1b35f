package discordtest

import (
	"crypto/rand"
	"errors"
	"net"
	"strconv"
	"strings"
	"time"
)

var (
	// ErrNoAnswer is Discord's "The application did not respond".
	ErrNoAnswer = errors.New("the application did not respond")
	// ErrUnsettled means that the bot deferred and then sent nothing.
	ErrUnsettled = errors.New("the application deferred and never finished")
)

// Result is what a user has in front of them once the bot has answered.
type Result struct {
	// Message is the answer: a new message, the clicked one after its update,
	// or the first follow-up when a deferral ended in one.
	Message Message
	// Updated is set when Message is the clicked message.
	Updated  bool
	Deferred bool
	// Ignored is set when the bot only acknowledged a press. See [User.PressAfter].
	Ignored bool
	// Interim is the texts that showed meanwhile, such as "Searching…". A user
	// waits on through an edit that changes only the text and allowed mentions.
	Interim []string
	// FollowUps are those sent up to the moment that the result settled.
	FollowUps []Message
	// Acknowledged is the time to the first answer; Took, to the result.
	Acknowledged, Took time.Duration

	choices []Choice
}

// Pending is an interaction whose result may be still to come.
type Pending struct {
	done     chan struct{}
	closed   <-chan struct{}
	timer    *time.Timer
	result   Result
	err      error
	delivery func() Delivery // nil if it went by the gateway
}

func failed(err error) *Pending {
	p := &Pending{done: make(chan struct{}), err: err}
	close(p.done)
	return p
}

// Done is closed once the result has settled.
func (p *Pending) Done() <-chan struct{} { return p.done }

// Wait returns the result, waiting through a deferral.
func (p *Pending) Wait() (Result, error) {
	select {
	case <-p.done:
		return p.result, p.err
	case <-p.closed:
		return Result{}, net.ErrClosed
	}
}

type interactionKind int

const (
	commandInteraction      interactionKind = 2
	componentInteraction    interactionKind = 3
	autocompleteInteraction interactionKind = 4
)

const (
	tokenLife = 15 * time.Minute
	// rememberedInteractions bounds memory: the tokens of settled interactions
	// further back than this are forgotten before their time is up.
	rememberedInteractions = 4096
)

type interaction struct {
	id, token string
	kind      interactionKind
	user      *User
	channel   *Channel
	command   string
	clicked   *storedMessage
	by        authorization
	sent      time.Time // on the real clock
	expires   time.Time // on the injected clock
	// gap, if set, is how long after the user's last interaction this one seems to come.
	gap time.Duration

	answer    callbackType // 0 until the bot has answered
	original  *storedMessage
	followUps map[string]*storedMessage
	edits     allowance
	// excused is set once a fault, or a second bot, has had a hand in this
	// interaction. Late and repeated answers are then not held against the bot.
	excused bool
	pending *Pending // nil once settled
}

// begin sends an interaction to the bot and starts its deadline.
func (s *Server) begin(in *interaction, data wireInteractionData) *Pending {
	in.id, in.token = s.interactionID(in), "aW50ZXJhY3Rpb246"+rand.Text()
	in.sent, in.expires = time.Now(), s.opts.Now().Add(tokenLife)
	in.pending = &Pending{done: make(chan struct{}), closed: s.closed}
	s.giveUpAfter(in, s.opts.AnswerWithin)

	s.interactions[in.token] = in
	s.oldestFirst = append(s.oldestFirst, in)
	for len(s.oldestFirst) > rememberedInteractions && s.oldestFirst[0].pending == nil {
		delete(s.interactions, s.oldestFirst[0].token)
		s.oldestFirst[0] = nil
		s.oldestFirst = s.oldestFirst[1:]
	}
	if body := encode(in.wire(data)); s.endpoint.url != "" {
		s.sendToEndpoint(in, body)
	} else {
		in.excused = s.dispatch(in.channel.Guild, "INTERACTION_CREATE", body) != 1
	}
	return in.pending
}

const (
	// thinking is how long a scripted user seems to take over each interaction.
	thinking = time.Second
	// atOnce is far sooner than a bot defers an answer that is slow.
	atOnce = 500 * time.Millisecond
)

// interactionID carries the time at which the user seems to act.
func (s *Server) interactionID(in *interaction) string {
	u := in.user
	switch {
	case in.gap > 0:
		u.acted = u.acted.Add(in.gap)
	case s.opts.LiveUsers:
		u.acted = time.Now()
	default:
		u.thought += thinking
		u.acted = time.Now().Add(u.thought)
	}
	s.interactionCount++
	return strconv.FormatUint(firstIDAt(u.acted)|s.interactionCount%(1<<timestampShift), 10)
}

// takenAsIgnored reports whether a deferred update is the last that the user waits for.
// Discord itself never says whether more will come.
func (s *Server) takenAsIgnored(in *interaction) bool {
	return in.gap > 0 || s.opts.LiveUsers && time.Since(in.sent) < atOnce
}

// giveUpAfter fails the interaction unless it has moved on by then.
func (s *Server) giveUpAfter(in *interaction, wait time.Duration) {
	if in.pending.timer != nil {
		in.pending.timer.Stop()
	}
	answer := in.answer
	in.pending.timer = time.AfterFunc(wait, func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		switch {
		case in.pending == nil || in.answer != answer:
		case answer == 0:
			in.settle(ErrNoAnswer)
		default:
			in.settle(ErrUnsettled)
		}
	})
}

func (in *interaction) settle(err error) {
	p := in.pending
	in.pending = nil
	p.timer.Stop()
	p.result.Took, p.err = time.Since(in.sent), err
	close(p.done)
}

// settleIfAnswered settles the interaction if the user now has an answer to look at.
func (s *Server) settleIfAnswered(in *interaction, originalWritten bool) {
	if in.pending == nil {
		return
	}
	result := &in.pending.result
	// A bot cannot change who sees a deferred reply. It can only end the wait
	// with a bare ellipsis, follow up, and delete the ellipsis.
	standIn := in.answer == deferredMessage && s.exists(in.original) &&
		strings.Trim(in.original.Content, ".…") == "" && len(in.original.Rows)+len(in.original.Attachments) == 0
	switch {
	case standIn:
	case originalWritten:
		result.Message, result.Updated = in.original.Message, in.original == in.clicked
		in.settle(nil)
	case len(result.FollowUps) > 0:
		result.Message = result.FollowUps[0]
		in.settle(nil)
	}
}

// ExpireTokens ends the life of every interaction token issued so far.
func (s *Server) ExpireTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, in := range s.interactions {
		in.expires, in.excused = time.Time{}, true
	}
}
