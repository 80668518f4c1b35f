package demo

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	"spiderbot/bot/discordtest"
)

// history is how many of a channel's latest messages a view holds. Views are
// sent whole, which keeps the page simple as long as they stay small.
const history = 100

// view is everything that one player sees. page/api.js describes the same types.
type view struct {
	// Serial is higher in a later view. The page gets views by two routes, the
	// stream and the replies to its actions, and either may be the faster.
	Serial     int64         `json:"serial"`
	Player     int           `json:"player"`
	ClockAhead int64         `json:"clockAhead"` // in milliseconds
	Guild      string        `json:"guild"`
	Bot        named         `json:"bot"`
	Players    []playerView  `json:"players"`
	Roles      []named       `json:"roles"`
	Channels   []channelView `json:"channels"`
	Welcome    string        `json:"welcome"`
	Suggested  []string      `json:"suggested,omitempty"`
}

type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type playerView struct {
	named
	Admin bool `json:"admin"`
}

type channelView struct {
	named
	Key      string        `json:"key"`
	Messages []messageView `json:"messages"`
}

func (c *Chat) view(p player) view {
	c.viewing.Lock()
	defer c.viewing.Unlock()
	c.serial++
	bot := c.config.Discord.Bot()
	v := view{
		Serial:     c.serial,
		Player:     slices.Index(c.players, p) + 1,
		ClockAhead: c.config.Clock.ahead().Milliseconds(),
		Guild:      c.guild.Name,
		Bot:        named{bot.ID, bot.Name},
		Welcome:    c.config.Welcome,
		Suggested:  c.config.Suggested,
	}
	for _, other := range c.players {
		v.Players = append(v.Players, playerView{named{other.ID, other.Name}, other.permissions&discordtest.ManageServer != 0})
	}
	for _, role := range c.roles {
		v.Roles = append(v.Roles, named{role.ID, role.Name})
	}
	for _, channel := range c.channelsOf(p) {
		shown := channelView{named{channel.ID, channel.Name}, keyOf(channel), []messageView{}}
		if channel.Guild == nil {
			shown.Name = bot.Name
		}
		messages := channel.Messages(p.User)
		for _, m := range messages[max(0, len(messages)-history):] {
			shown.Messages = append(shown.Messages, viewMessage(m))
		}
		v.Channels = append(v.Channels, shown)
	}
	return v
}

// streamViews sends a player's view as a server-sent event, at once and then
// whenever it differs.
func (c *Chat) streamViews(w http.ResponseWriter, r *http.Request) {
	p, err := c.player(r.PathValue("player"))
	if err != nil {
		writeJSON(w, http.StatusNotFound, failure{err.Error()})
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	var sent view
	for {
		changed, jumped := c.config.Discord.Changed(), c.config.Clock.jumped()
		next := c.view(p)
		sent.Serial = next.Serial // a new serial alone is no news
		if !reflect.DeepEqual(sent, next) {
			if sendEvent(w, next) != nil {
				return
			}
			sent = next
		}
		select {
		case <-changed:
		case <-jumped:
		case <-r.Context().Done():
			return
		}
	}
}

func sendEvent(w http.ResponseWriter, v view) error {
	data, err := json.Marshal(v)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintf(w, "data: %s\n\n", data); err != nil {
		return err
	}
	return http.NewResponseController(w).Flush()
}
