package chat

import (
	"time"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/widget"
)

func pressOf(in *discord.Interaction) widget.Press {
	return widget.Press{ID: in.CustomID, Player: in.UserID, At: in.At}
}

// pressKey is the same for one player's presses of one button.
type pressKey struct{ player, message, button string }

// isSecondTap reports whether a press is the tail of a double tap. If it lands on the screen
// that the first tap drew, its button's id says so. If it is quicker than the reply, it lands on
// the same button, which this process remembers. Another replica does not, and relies on the
// revision, or on the action being one that is done once.
func (c *Chat) isSecondTap(in *discord.Interaction) bool {
	if in.Kind != discord.KindComponent || len(in.Values) > 0 {
		return false
	}
	if pressOf(in).IsSecondTap() {
		return true
	}
	key := pressKey{in.UserID, in.MessageID, in.CustomID}
	first, pressed, _ := c.presses.PeekOrAdd(key, in.At)
	if gap := in.At.Sub(first); pressed && gap != 0 && gap.Abs() <= widget.DoubleTap {
		return true
	}
	c.presses.Add(key, in.At)
	return false
}

// guard marks a message that answers a press, so that a second tap on it does nothing.
func (r *request) guard(m discord.Message) {
	if r.clicked() {
		widget.Guard(m.Rows, pressOf(r.in), time.Since(r.began))
	}
}
