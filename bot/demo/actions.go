package demo

import (
	"context"
	"errors"
	"slices"

	"spiderbot/bot/discordtest"
)

// typed is a command line, finished or not, in the channel with that key.
type typed struct {
	Channel string `json:"channel"`
	Line    string `json:"line"`
}

// touch is the use of a message, or of one of its buttons or menus.
type touch struct {
	Message   string   `json:"message"`
	Component string   `json:"component"`
	Values    []string `json:"values"`
}

const (
	errMessageGone   = problem("That message is gone.")
	errMessageEdited = problem("The message has just changed. Try again.")
)

func (c *Chat) run(ctx context.Context, p player, t typed) error {
	at, err := c.seat(p, t.Channel)
	if err != nil {
		return err
	}
	pending, err := c.start(at, t.Line)
	if err != nil {
		return err
	}
	_, err = await(ctx, pending)
	return err
}

func (c *Chat) press(ctx context.Context, p player, t touch) error {
	m, err := c.message(p, t.Message)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(m.Buttons(), func(b discordtest.Button) bool { return b.ID == t.Component }) {
		return errMessageEdited
	}
	_, err = await(ctx, p.StartPress(m, t.Component))
	return err
}

func (c *Chat) pick(ctx context.Context, p player, t touch) error {
	m, err := c.message(p, t.Message)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(m.Menus(), func(menu discordtest.Menu) bool { return menu.ID == t.Component }) {
		return errMessageEdited
	}
	_, err = await(ctx, p.StartPick(m, t.Component, t.Values...))
	return err
}

func (c *Chat) dismiss(_ context.Context, p player, t touch) error {
	m, err := c.message(p, t.Message)
	if err != nil {
		return err
	}
	if !m.Ephemeral {
		return problem("Only a private message can be dismissed.")
	}
	c.config.Discord.DeleteMessage(m.ID)
	return nil
}

func (c *Chat) nextDay(ctx context.Context, _ player, _ struct{}) error {
	c.config.Clock.nextDay()
	// The clock has moved for everyone, so a closed tab must not cut the bot short.
	c.config.ClockMoved(context.WithoutCancel(ctx))
	return nil
}

// message finds a message among those that a player can see.
func (c *Chat) message(p player, id string) (discordtest.Message, error) {
	for _, channel := range c.channelsOf(p) {
		for _, m := range channel.Messages(p.User) {
			if m.ID == id {
				return m, nil
			}
		}
	}
	return discordtest.Message{}, errMessageGone
}

func await(ctx context.Context, pending *discordtest.Pending) (discordtest.Result, error) {
	select {
	case <-pending.Done():
		return pending.Wait()
	case <-ctx.Done():
		return discordtest.Result{}, ctx.Err()
	}
}

// explain puts an error in words for the visitor.
func explain(err error) string {
	var said problem
	switch {
	case errors.As(err, &said):
		return string(said)
	case errors.Is(err, discordtest.ErrNoAnswer), errors.Is(err, discordtest.ErrUnsettled):
		return "The application did not respond."
	default:
		return "That did not work: " + err.Error() + "."
	}
}
