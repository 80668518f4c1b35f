package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"strings"
	"time"

	"spiderbot/bot"
	"spiderbot/bot/discordtest"
	"spiderbot/cmd/internal/player"
	"spiderbot/engine"
	"spiderbot/storage"
)

const (
	walkers  = 9
	thinking = 150 * time.Millisecond // on average, between taps
)

// addServer sets up a daily behind the replicas' backs, so that it is the leader's cron that posts it.
func (t *trial) addServer(ctx context.Context) error {
	channel := t.addChannel()
	err := insist(ctx, func() error {
		store, err := storage.Open(ctx, t.postgres.URL(t.postgres.Address))
		if err != nil {
			return err
		}
		defer store.Close()
		// It closes half a day from now, and so never during the run.
		minute := int(time.Now().Add(12*time.Hour+time.Minute).Unix() / 60 % (24 * 60))
		return bot.SetUpDaily(ctx, store, channel.Guild.ID, channel.ID, minute)
	})
	t.mu.Lock()
	defer t.mu.Unlock()
	t.channels = append(t.channels, channel)
	return err
}

func (t *trial) newestChannel() *discordtest.Channel {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.channels[len(t.channels)-1]
}

// outcome is what became of a tap, as its player saw it.
type outcome string

const (
	gotBoard    outcome = "taps answered with a board"
	notSaved    outcome = "taps told that nothing was saved"
	unconfirmed outcome = "taps told that it is not known"
	tooLate     outcome = "taps told that another came first"
	otherWords  outcome = "taps refused otherwise"
	noAnswer    outcome = "taps with no answer"
)

// sentTap is a tap on its way.
type sentTap struct {
	pending *discordtest.Pending
	calm    bool // it was sent after the last fault
}

func (t *trial) sent(tap *discordtest.Pending) sentTap { return sentTap{tap, t.calm.Load()} }

func (t *trial) await(tap sentTap) (discordtest.Result, outcome) {
	answer, err := tap.pending.Wait()
	got, words := otherWords, answer.Message.Content
	switch {
	case err != nil:
		got = noAnswer
	case len(answer.Message.Attachments) == 1:
		got = gotBoard
	case strings.Contains(words, "was not saved"), strings.Contains(words, "nothing can be saved"):
		got = notSaved
	case strings.Contains(words, "cannot tell whether"):
		got = unconfirmed
	case strings.Contains(words, "moved first"), strings.Contains(words, "out of date"):
		got = tooLate
	}
	if t.count(string(got)); tap.calm && got != gotBoard && got != tooLate {
		t.breach("a tap failed in the rolling restart: %q, %v (the last failed delivery: %s)", words, err, t.discord.Endpoint().LastFailure)
	}
	return answer, got
}

// walk has one new player after another play a daily or, alone in direct
// messages, a spare deal. Some stay for the win.
func (t *trial) walk(ctx context.Context, alone bool) {
	for ctx.Err() == nil {
		p := &player.Player{User: t.discord.AddUser("Walker"), Channel: t.newestChannel()}
		command, actions := "spider daily", 20+rand.N(200)
		if alone {
			p.Channel, command, actions = p.User.DM(), "spider new", 15
		}
		// A command that got no answer may yet take effect, so that player goes home.
		answer, got := t.await(t.sent(p.User.StartRun(p.Channel, command)))
		if got != gotBoard {
			rest(ctx, time.Second)
			continue
		}
		plan, err := t.planOf(ctx, p.User.ID)
		if err == nil {
			err = p.Follow(plan, 0)
		}
		if err == nil {
			err = p.See(answer, nil)
		}
		if err == nil {
			err = t.follow(ctx, p, actions)
		}
		if err != nil && ctx.Err() == nil {
			t.breach("player %s: %w", p.User.ID, err)
		}
	}
}

// planOf reads the cards and the winning line of a player's one game.
func (t *trial) planOf(ctx context.Context, id string) (plan player.Plan, err error) {
	var cards, line string
	err = insist(ctx, func() error {
		return t.db.QueryRow(ctx, `SELECT COALESCE(MIN(cards), 'the game was lost'), COALESCE(MIN(line), '')
			FROM games JOIN deals ON deals.id = deal_id WHERE player_id = $1`, id).Scan(&cards, &line)
	})
	if err != nil {
		return plan, err
	}
	deal, err := engine.ParseDeal(cards)
	if err != nil {
		return plan, fmt.Errorf("%s: %w", cards, err)
	}
	plan.Deal = deal
	plan.Line, err = engine.ParseLine(line)
	return plan, err
}

// follow plays, and fails if a board shows a move lost or doubled, or one that was said not to be saved.
func (t *trial) follow(ctx context.Context, p *player.Player, actions int) error {
	mayHavePlayed := false // a press for the coming action has had no clear answer
	for len(p.Played()) < actions && !p.Won() && ctx.Err() == nil {
		rest(ctx, rand.N(2*thinking))
		button, err := p.Button()
		if err != nil {
			return err
		}
		taps := []sentTap{t.sent(p.User.StartPress(p.Board, button.ID))}
		if rand.N(5) == 0 { // The proxy sends it to the next replica.
			t.count("buttons pressed twice at once")
			taps = append(taps, t.sent(p.User.StartPress(p.Board, button.ID)))
		}
		before := len(p.Played())
		var boards []discordtest.Result
		for _, tap := range taps {
			answer, got := t.await(tap)
			if got == gotBoard {
				boards = append(boards, answer)
			}
			mayHavePlayed = mayHavePlayed || got != notSaved
		}
		for len(boards) == 0 && ctx.Err() == nil {
			rest(ctx, 300*time.Millisecond)
			if answer, got := t.await(t.sent(p.User.StartRun(p.Channel, "spider resume"))); got == gotBoard {
				boards = append(boards, answer)
			}
		}
		for _, board := range boards {
			if err := p.See(board, nil); err != nil {
				return err
			}
		}
		switch played := len(p.Played()) - before; {
		case played > 1:
			return fmt.Errorf("one button made %d moves", played)
		case played == 1 && !mayHavePlayed:
			return fmt.Errorf("action %d was saved, though its player was told that it was not", before+1)
		case played == 1:
			t.count("moves seen")
			mayHavePlayed = false
		}
	}
	if p.Won() {
		t.count("games won")
	}
	return t.wantStored(ctx, p)
}

// wantStored compares a game's log with what its player has seen.
func (t *trial) wantStored(ctx context.Context, p *player.Player) error {
	var log string
	err := insist(ctx, func() error {
		return t.db.QueryRow(ctx, `SELECT COALESCE(MIN(log), '') FROM games WHERE player_id = $1`, p.User.ID).Scan(&log)
	})
	if err != nil {
		return err
	}
	stored, err := engine.ParseLine(log)
	if err == nil && len(stored) != len(p.Played()) {
		err = fmt.Errorf("%d actions were seen, and %d are stored", len(p.Played()), len(stored))
	}
	return err
}

// sitTogether has three people press the same button of a shared table at once,
// over and over. They move and undo, so each press that counts adds one to Moves.
func (t *trial) sitTogether(ctx context.Context) {
	people := []*discordtest.User{t.discord.AddUser("Ann"), t.discord.AddUser("Bob"), t.discord.AddUser("Cy")}
	channel := t.discord.AddGuild("Together").AddChannel("table")
	var table discordtest.Result
	for got := noAnswer; got != gotBoard && ctx.Err() == nil; rest(ctx, time.Second) {
		table, got = t.await(t.sent(people[0].StartRun(channel, "spider together", discordtest.Int("number", 1))))
	}
	stored := func() (moves int) {
		_ = insist(ctx, func() error { // It fails only at the end.
			return t.db.QueryRow(ctx, `SELECT moves FROM games JOIN shared_games ON game_id = id`).Scan(&moves)
		})
		return moves
	}
	for before := stored(); ctx.Err() == nil; rest(ctx, rand.N(6*thinking)) {
		board, _ := t.discord.Message(table.Message.ID)
		var next discordtest.Button
		for _, b := range board.Buttons() {
			if !b.Disabled && (b.Label == "Undo" || strings.Contains(b.Label, "→") && next.ID == "") {
				next = b
			}
		}
		var taps []sentTap
		for _, person := range people {
			taps = append(taps, t.sent(person.StartPress(board, next.ID)))
		}
		shown := 0
		for _, tap := range taps {
			if answer, got := t.await(tap); got == gotBoard {
				shown = max(shown, player.Figure(answer.Message, "Moves"))
			}
		}
		after, pressedAt := stored(), player.Figure(board, "Moves")
		if ctx.Err() == nil && (after < max(shown, before) || after > max(before, pressedAt+1)) {
			t.breach("the shared table had %d moves and has %d, after presses at %d that showed %d", before, after, pressedAt, shown)
		}
		if after > before {
			t.count("moves at the shared table, each pressed by three")
		}
		before = after
	}
}
