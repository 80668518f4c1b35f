package demo

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"spiderbot/bot/discordtest"
)

// commandLine is a command line, finished or not, in the channel with that key.
type commandLine struct {
	Channel string `json:"channel"`
	Line    string `json:"line"`
}

// messageUse is the use of a message, or of one of its buttons or menus.
type messageUse struct {
	Message   string   `json:"message"`
	Component string   `json:"component"`
	Values    []string `json:"values"`
	// Edits is the version of the message that was on the screen.
	Edits *int `json:"edits"`
}

// userCommand is a user command, and the number of the player that it is run on.
type userCommand struct {
	Channel string `json:"channel"`
	Command string `json:"command"`
	Target  int    `json:"target"`
}

const (
	errMessageGone   = problem("That message is gone.")
	errMessageEdited = problem("The message has just changed. Try again.")
)

func (c *Chat) run(ctx context.Context, p player, t commandLine) error {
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

// runOn picks a command from the menu that opens on a player.
func (c *Chat) runOn(ctx context.Context, p player, a userCommand) error {
	at, err := c.seat(p, a.Channel)
	if err != nil {
		return err
	}
	target, err := c.player(strconv.Itoa(a.Target))
	if err != nil {
		return err
	}
	_, err = await(ctx, p.user.StartRunOn(at.channel, a.Command, target.user))
	return err
}

func (c *Chat) press(ctx context.Context, p player, t messageUse) error {
	m, err := c.usedMessage(p, t, func(m discordtest.Message) bool {
		return slices.ContainsFunc(m.Buttons(), func(b discordtest.Button) bool { return b.ID == t.Component })
	})
	switch {
	case errors.Is(err, errMessageGone) && t.Edits != nil && c.pressed.Contains(version{t.Message, *t.Edits}):
		return nil // The first of two taps has made the bot delete the message.
	case err != nil:
		return err
	}
	_, err = await(ctx, p.user.StartPress(m, t.Component))
	return err
}

func (c *Chat) pick(ctx context.Context, p player, t messageUse) error {
	m, err := c.usedMessage(p, t, func(m discordtest.Message) bool {
		return slices.ContainsFunc(m.Menus(), func(menu discordtest.Menu) bool { return menu.ID == t.Component })
	})
	if err != nil {
		return err
	}
	_, err = await(ctx, p.user.StartPick(m, t.Component, t.Values...))
	return err
}

// usedMessage finds a version of the message that has the control. When two taps
// are on their way at once, the second is aimed at a version that the first has
// replaced, and still reaches the bot.
func (c *Chat) usedMessage(p player, t messageUse, hasControl func(discordtest.Message) bool) (discordtest.Message, error) {
	m, err := c.message(p, t.Message)
	if err != nil {
		return m, err
	}
	if hasControl(m) {
		c.pressed.Add(version{m.ID, m.Edits}, m)
		return m, nil
	}
	if t.Edits != nil {
		if old, ok := c.pressed.Peek(version{m.ID, *t.Edits}); ok && hasControl(old) {
			return old, nil
		}
	}
	return m, errMessageEdited
}

// version names a message as it was after so many edits.
type version struct {
	id    string
	edits int
}

func (c *Chat) dismiss(_ context.Context, p player, t messageUse) error {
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

// message finds a message among those that a player can see.
func (c *Chat) message(p player, id string) (discordtest.Message, error) {
	for _, channel := range c.channelsOf(p) {
		for _, m := range channel.Messages(p.user) {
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
