package web

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"spiderbot/bot/internal/play"
)

// proofPath is where a bot shows that it has a database's key, to someone who has it too.
const proofPath = "/api/proof"

// ErrAnotherBot means that an address leads to a web board on another database, or on a very different clock.
var ErrAnotherBot = errors.New("it is answered by a bot with another database, or with a clock that is an hour out")

// checker stands in the tokens of a check, which name no player.
var checker = play.Actor{Pass: play.Pass{Number: 1}}

func (s *Server) serveProof(w http.ResponseWriter, r *http.Request) {
	var answer Answer
	_, _, err := s.tokens.verify(r.Context(), forCheck, bearer(r))
	if err == nil {
		answer.Token, err = s.tokens.sign(r.Context(), forProof, checker)
	}
	if err != nil {
		respond(w, http.StatusUnauthorized, answer)
		return
	}
	respond(w, http.StatusOK, answer)
}

// Check reports whether the web board at a public address has that signing key.
func Check(ctx context.Context, client *http.Client, url, key string) error {
	t := &tokens{now: time.Now, readKey: func(context.Context) (string, error) { return key, nil }}
	token, err := t.sign(ctx, forCheck, checker)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, strings.TrimSuffix(url, "/")+proofPath, nil)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+token)
	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var answer Answer
	if json.NewDecoder(io.LimitReader(response.Body, largestBody)).Decode(&answer) != nil || response.Header.Get("Content-Security-Policy") == "" {
		return fmt.Errorf("it is answered by something else, with %s", response.Status)
	}
	if _, _, err := t.verify(ctx, forProof, answer.Token); err != nil {
		return ErrAnotherBot
	}
	return nil
}
