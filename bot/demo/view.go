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
	Bot        named         `json:"bot"`
	Players    []playerView  `json:"players"`
	Roles      []named       `json:"roles"`
	Channels   []channelView `json:"channels"`
	Welcome    string        `json:"welcome"`
	Suggested  []string      `json:"suggested,omitempty"`
	Languages  []language    `json:"languages"`
}

type named struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

type playerView struct {
	named
	Admin  bool   `json:"admin"`
	Locale string `json:"locale"`
	// LastDM is the latest direct message that the bot sent them unasked.
	LastDM string `json:"lastDM,omitempty"`
}

type channelView struct {
	named
	Key      string        `json:"key"`
	Guild    string        `json:"guild,omitempty"`
	Messages []messageView `json:"messages"`
	Members  []memberView  `json:"members"`
	// UserCommands are those in the menu that opens on a member.
	UserCommands []userCommandView `json:"userCommands,omitempty"`
}

type memberView struct {
	Player int `json:"player"`
	// Roles leaves out the admins' role, which playerView.Admin stands for.
	Roles []string `json:"roles,omitempty"`
}

type userCommandView struct {
	Name  string `json:"name"`
	Label string `json:"label"` // in the player's language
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
		Bot:        named{bot.ID, bot.Name},
		Welcome:    c.config.Welcome,
		Suggested:  c.config.Suggested,
		Languages:  languages,
	}
	for _, other := range c.players {
		v.Players = append(v.Players, viewPlayer(other))
	}
	for _, guild := range []*discordtest.Guild{c.guild, c.general.Guild} {
		for _, role := range c.roles[guild] {
			v.Roles = append(v.Roles, named{role.ID, role.Name})
		}
	}
	for _, channel := range c.channelsOf(p) {
		v.Channels = append(v.Channels, c.viewChannel(seat{p, channel}))
	}
	return v
}

func viewPlayer(p player) playerView {
	v := playerView{named: named{p.user.ID, p.user.Name}, Admin: p.admin, Locale: p.user.Locale()}
	for _, m := range p.user.DM().Messages(p.user) {
		if m.UserID == "" {
			v.LastDM = m.ID
		}
	}
	return v
}

func (c *Chat) viewChannel(at seat) channelView {
	channel := at.channel
	v := channelView{named: named{channel.ID, channel.Name}, Key: keyOf(channel), Messages: []messageView{}}
	switch {
	case channel.Guild != nil:
		v.Guild = channel.Guild.Name
	case channel.Type == discordtest.DMChannel:
		v.Name = c.config.Discord.Bot().Name
	}
	messages := channel.Messages(at.user)
	for _, m := range messages[max(0, len(messages)-history):] {
		v.Messages = append(v.Messages, viewMessage(m))
	}
	for i, p := range c.players {
		if at.sees(p) {
			v.Members = append(v.Members, memberView{i + 1, roleNames(channel.Guild, p)})
		}
	}
	for _, cmd := range at.user.CommandsIn(channel) {
		if cmd.Type == discordtest.UserCommand {
			v.UserCommands = append(v.UserCommands, userCommandView{cmd.Name, cmd.Names.In(at.user.Locale(), cmd.Name)})
		}
	}
	return v
}

func roleNames(g *discordtest.Guild, p player) (names []string) {
	if g == nil {
		return nil
	}
	for _, role := range g.RolesOf(p.user) {
		if role.Name != adminRole {
			names = append(names, role.Name)
		}
	}
	return names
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

type messageView struct {
	ID          string            `json:"id"`
	Content     string            `json:"content"`
	Created     int64             `json:"created"` // Unix milliseconds
	Edits       int               `json:"edits"`
	Private     bool              `json:"private"`
	Thinking    bool              `json:"thinking"`
	User        string            `json:"user,omitempty"`
	Command     string            `json:"command,omitempty"`
	Attachments []attachmentView  `json:"attachments,omitempty"`
	Rows        []discordtest.Row `json:"rows,omitempty"`
}

func viewMessage(m discordtest.Message) messageView {
	v := messageView{
		ID: m.ID, Content: m.Content, Created: m.Created.UnixMilli(), Edits: m.Edits,
		Private: m.Ephemeral, Thinking: m.Loading, User: m.UserID, Command: m.Command, Rows: m.Rows,
	}
	for _, a := range m.Attachments {
		v.Attachments = append(v.Attachments, viewAttachment(m, a))
	}
	return v
}
