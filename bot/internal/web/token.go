package web

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/sync/singleflight"

	"spiderbot/bot/internal/play"
)

// purpose is what a token is good for, and for how long. It is good for nothing else.
type purpose struct {
	name string
	life time.Duration
}

var (
	// A link can be used more than once, since players change browsers.
	forLink = purpose{"link", time.Hour}
	// A session's token is renewed as it is used, so it ends after a day of disuse, or at [longestSession].
	forSession = purpose{"play", 24*time.Hour + renewAfter}
	forCheck   = purpose{"check", time.Hour}
	forProof   = purpose{"proof", time.Hour}
)

const (
	renewAfter = 5 * time.Minute
	// longestSession counts from the link. A new link takes a press in Discord, which a banned player cannot make.
	longestSession = 7 * 24 * time.Hour
	// keyLasts is how long the key is used without reading it again. A restore can change it.
	keyLasts = time.Minute
)

var (
	errBadToken = errors.New("the token has expired, or is not one of this bot's")
	errNoKey    = fmt.Errorf("%w: no key has been made", errBadToken)
)

// claims are what a token says. Short names keep a link within [longestLink].
type claims struct {
	jwt.RegisteredClaims
	Place  string    `json:"at"`
	Locale string    `json:"l"`
	Pass   int64     `json:"p"`
	Kind   play.Kind `json:"k,omitempty"`
	Item   int64     `json:"i"`
	// LinkedAt is when a session's link was made, in seconds since 1970.
	LinkedAt int64 `json:"s,omitempty"`
}

// tokens signs and verifies tokens, with the key that is in the database.
type tokens struct {
	now     func() time.Time
	readKey func(context.Context) (string, error) // gives "" if there is none
	makeKey func(context.Context) (string, error)

	reading singleflight.Group
	key     atomic.Pointer[[]byte]
	readAt  atomic.Int64
}

// currentKey lets one caller a minute read the key again. If that fails, the old one serves.
// While none is known, callers share one read at a time. It never writes, since anyone can cause it.
func (t *tokens) currentKey(ctx context.Context) ([]byte, error) {
	known, then, now := t.key.Load(), t.readAt.Load(), time.Now().UnixNano()
	if known != nil && (now-then < keyLasts.Nanoseconds() || !t.readAt.CompareAndSwap(then, now)) {
		return *known, nil
	}
	read, err, _ := t.reading.Do("", func() (any, error) { return t.readKey(context.WithoutCancel(ctx)) })
	switch text, _ := read.(string); {
	case err != nil && known != nil:
		return *known, nil
	case err != nil:
		return nil, err
	case text == "":
		t.key.CompareAndSwap(known, nil)
		return nil, errNoKey
	default:
		return t.keep(text), nil
	}
}

func (t *tokens) keep(text string) []byte {
	key := []byte(text)
	t.readAt.Store(time.Now().UnixNano())
	t.key.Store(&key)
	return key
}

// sign makes a token that lasts as long as its purpose allows. The first link also makes the key.
func (t *tokens) sign(ctx context.Context, use purpose, who play.Actor) (string, error) {
	key, err := t.currentKey(ctx)
	if errors.Is(err, errNoKey) && use == forLink {
		var text string
		if text, err = t.makeKey(ctx); err == nil {
			key = t.keep(text)
		}
	}
	if err != nil {
		return "", err
	}
	return claimsOf(use, who, t.now().Add(use.life)).signed(key)
}

// session makes the next token of a session whose link was made at that time.
func (t *tokens) session(ctx context.Context, who play.Actor, linkedAt time.Time) (string, error) {
	key, err := t.currentKey(ctx)
	if err != nil {
		return "", err
	}
	now := t.now()
	c := claimsOf(forSession, who, now.Add(min(forSession.life, linkedAt.Add(longestSession).Sub(now))))
	c.LinkedAt = linkedAt.Unix()
	return c.signed(key)
}

func claimsOf(use purpose, who play.Actor, ends time.Time) claims {
	return claims{
		RegisteredClaims: jwt.RegisteredClaims{Subject: who.Player, Audience: jwt.ClaimStrings{use.name}, ExpiresAt: jwt.NewNumericDate(ends)},
		Place:            who.Place, Locale: who.Locale, Pass: who.Pass.Number, Kind: who.Pass.Board.Kind, Item: who.Pass.Board.Item,
	}
}

func (c claims) signed(key []byte) (string, error) {
	return jwt.NewWithClaims(jwt.SigningMethodHS256, c).SignedString(key)
}

// lifetime says how old a token is, and when the link that it comes from was made.
type lifetime struct {
	age      time.Duration
	linkedAt time.Time
}

// verify returns whom a token stands for, and its lifetime. Whether they have signed out
// since is for the game service to say.
func (t *tokens) verify(ctx context.Context, use purpose, token string) (who play.Actor, life lifetime, err error) {
	if token == "" || len(token) > longestLink {
		return who, life, errBadToken
	}
	key, err := t.currentKey(ctx)
	if err != nil {
		return who, life, err
	}
	var c claims
	_, err = jwt.ParseWithClaims(token, &c, func(*jwt.Token) (any, error) { return key, nil },
		jwt.WithValidMethods([]string{jwt.SigningMethodHS256.Name}), jwt.WithStrictDecoding(),
		jwt.WithAudience(use.name), jwt.WithExpirationRequired(), jwt.WithTimeFunc(t.now))
	if err != nil || c.Pass == 0 {
		return who, life, errBadToken // The library's error may quote the token.
	}
	who = play.Actor{Player: c.Subject, Place: c.Place, Locale: c.Locale, Pass: play.Pass{Number: c.Pass, Board: play.BoardID{Kind: c.Kind, Item: c.Item}}}
	life = lifetime{age: use.life - c.ExpiresAt.Sub(t.now()), linkedAt: time.Unix(c.LinkedAt, 0)}
	if use == forLink {
		life.linkedAt = c.ExpiresAt.Add(-use.life)
	}
	return who, life, nil
}
