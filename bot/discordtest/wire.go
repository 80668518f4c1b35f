package discordtest

import (
	"cmp"
	"encoding/json"
	"strconv"
	"time"
)

// encode is for this package's own wire types, all of which marshal.
func encode[T any](v T) json.RawMessage {
	data, err := json.Marshal(v)
	if err != nil {
		panic(err)
	}
	return data
}

const joinedAt = "2024-01-01T00:00:00.000000+00:00"

type wireUser struct {
	ID            string  `json:"id"`
	Username      string  `json:"username"`
	GlobalName    *string `json:"global_name"`
	Avatar        *string `json:"avatar"`
	Discriminator string  `json:"discriminator"`
	Bot           bool    `json:"bot,omitempty"`
}

func (u *User) wire() wireUser {
	return wireUser{ID: u.ID, Username: u.Name, GlobalName: nullIfEmpty(u.displayName), Discriminator: "0", Bot: u.isBot}
}

func nullIfEmpty(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

type wireMember struct {
	User        *wireUser `json:"user,omitempty"`
	Nick        *string   `json:"nick"`
	Roles       []string  `json:"roles"`
	JoinedAt    string    `json:"joined_at"`
	Permissions string    `json:"permissions,omitempty"`
}

func (g *Guild) wireMember(u *User) wireMember {
	m := g.member(u)
	return wireMember{Nick: nullIfEmpty(m.nickname), Roles: m.roleIDs(), JoinedAt: joinedAt, Permissions: g.permissionsOf(u).wire()}
}

type wireRole struct {
	ID          string `json:"id"`
	Name        string `json:"name"`
	Permissions string `json:"permissions"`
	Mentionable bool   `json:"mentionable"`
	Position    int    `json:"position"`
	Managed     bool   `json:"managed"`
}

func (r *Role) wire() wireRole {
	return wireRole{r.ID, r.Name, strconv.FormatUint(uint64(r.permissions), 10), r.Mentionable, r.position(), r.managed}
}

type wireChannel struct {
	ID             string      `json:"id"`
	Type           ChannelType `json:"type"`
	Name           string      `json:"name,omitempty"`
	GuildID        string      `json:"guild_id,omitempty"`
	ParentID       string      `json:"parent_id,omitempty"`
	Permissions    string      `json:"permissions,omitempty"`
	AppPermissions string      `json:"app_permissions,omitempty"`
}

func (c *Channel) wire() wireChannel {
	if c.Guild == nil {
		return wireChannel{ID: c.ID, Type: c.Type}
	}
	return wireChannel{ID: c.ID, Type: c.Type, Name: c.Name, GuildID: c.Guild.ID, ParentID: c.parentID}
}

// wireFor adds the user's permissions, which are not the bot's.
func (c *Channel) wireFor(u *User) wireChannel {
	wire := c.wire()
	if c.Guild != nil {
		wire.Permissions = c.Guild.permissionsOf(u).wire()
	}
	return wire
}

// context is the interaction context type: 0 in a guild, 1 in the bot's DMs,
// 2 in a chat between people.
func (c *Channel) context() int {
	switch {
	case c.Guild != nil:
		return 0
	case c.Type == DMChannel:
		return 1
	default:
		return 2
	}
}

type wireGuildStub struct {
	ID          string `json:"id"`
	Unavailable bool   `json:"unavailable,omitempty"`
}

type wireGuild struct {
	ID          string        `json:"id"`
	Name        string        `json:"name"`
	JoinedAt    string        `json:"joined_at"`
	Unavailable bool          `json:"unavailable"`
	OwnerID     string        `json:"owner_id"`
	Channels    []wireChannel `json:"channels,omitzero"`
	Roles       []wireRole    `json:"roles"`
}

func (g *Guild) wire() wireGuild {
	wire := wireGuild{ID: g.ID, Name: g.Name, OwnerID: g.owner.ID, JoinedAt: joinedAt, Channels: []wireChannel{}}
	for _, c := range g.channels {
		wire.Channels = append(wire.Channels, c.wire())
	}
	for _, r := range g.roles {
		wire.Roles = append(wire.Roles, r.wire())
	}
	return wire
}

type wireAttachment struct {
	ID          string `json:"id"`
	Filename    string `json:"filename"`
	Description string `json:"description,omitempty"`
	ContentType string `json:"content_type"`
	Size        int    `json:"size"`
	URL         string `json:"url"`
}

type wireMessage struct {
	ID          string           `json:"id"`
	ChannelID   string           `json:"channel_id"`
	Author      wireUser         `json:"author"`
	Content     string           `json:"content"`
	Timestamp   time.Time        `json:"timestamp"`
	Flags       int              `json:"flags"`
	Components  []wireComponent  `json:"components"`
	Attachments []wireAttachment `json:"attachments"`
}

func (m *storedMessage) wire() *wireMessage {
	wire := &wireMessage{
		ID: m.ID, ChannelID: m.ChannelID, Author: m.channel.server.bot.wire(), Content: m.Content,
		Timestamp: m.Created.UTC(), Components: wireRows(m.Rows), Attachments: []wireAttachment{},
	}
	if m.Ephemeral {
		wire.Flags |= flagEphemeral
	}
	if m.Loading {
		wire.Flags |= flagLoading
	}
	for _, a := range m.Attachments {
		url := "https://cdn.invalid/attachments/" + m.ChannelID + "/" + a.ID + "/" + a.Name
		wire.Attachments = append(wire.Attachments, wireAttachment{a.ID, a.Name, a.Description, a.ContentType, a.Size, url})
	}
	return wire
}

type wireInteraction struct {
	ID             string              `json:"id"`
	ApplicationID  string              `json:"application_id"`
	Type           interactionKind     `json:"type"`
	Token          string              `json:"token"`
	Version        int                 `json:"version"`
	Data           wireInteractionData `json:"data"`
	GuildID        string              `json:"guild_id,omitempty"`
	ChannelID      string              `json:"channel_id"`
	Channel        wireChannel         `json:"channel"`
	Member         *wireMember         `json:"member,omitempty"`
	User           *wireUser           `json:"user,omitempty"`
	Message        *wireMessage        `json:"message,omitempty"`
	AppPermissions string              `json:"app_permissions"`
	Locale         string              `json:"locale"`
	GuildLocale    string              `json:"guild_locale,omitempty"`
	Context        int                 `json:"context"`
	Entitlements   [0]struct{}         `json:"entitlements"`
	SizeLimit      int                 `json:"attachment_size_limit"`
	Owners         struct {
		Guild string `json:"0,omitempty"`
		User  string `json:"1,omitempty"`
	} `json:"authorizing_integration_owners"`
}

type wireInteractionData struct {
	ID            string        `json:"id,omitempty"`
	Name          string        `json:"name,omitempty"`
	Type          CommandType   `json:"type,omitempty"`
	TargetID      string        `json:"target_id,omitempty"`
	Options       []wireOption  `json:"options,omitempty"`
	Resolved      *wireResolved `json:"resolved,omitempty"`
	CustomID      string        `json:"custom_id,omitempty"`
	ComponentType int           `json:"component_type,omitempty"`
	Values        []string      `json:"values,omitempty"`
}

type wireOption struct {
	Name    string          `json:"name"`
	Type    OptionType      `json:"type"`
	Value   json.RawMessage `json:"value,omitempty"`
	Options []wireOption    `json:"options,omitzero"`
	Focused bool            `json:"focused,omitempty"`
}

type wireResolved struct {
	Users    map[string]wireUser    `json:"users,omitempty"`
	Members  map[string]wireMember  `json:"members,omitempty"`
	Channels map[string]wireChannel `json:"channels,omitempty"`
	Roles    map[string]wireRole    `json:"roles,omitempty"`
}

func (in *interaction) wire(data wireInteractionData) wireInteraction {
	c, user := in.channel, in.user.wire()
	wire := wireInteraction{
		ID: in.id, ApplicationID: c.server.bot.ID, Type: in.kind, Token: in.token, Version: 1, Data: data,
		GuildID: c.guildID(), ChannelID: c.ID, Channel: c.wireFor(in.user), AppPermissions: c.appPermissions(in.user).wire(),
		Locale: in.user.locale, Context: c.context(), SizeLimit: largestFile,
	}
	if c.Guild == nil {
		wire.User = &user
	} else {
		member := c.Guild.wireMember(in.user)
		member.User = &user
		wire.Member, wire.GuildLocale = &member, defaultLocale
	}
	if in.by.guild {
		wire.Owners.Guild = cmp.Or(c.guildID(), "0")
	}
	if in.by.user != nil {
		wire.Owners.User = in.by.user.ID
	}
	if in.clicked != nil {
		wire.Message = in.clicked.wire()
	}
	return wire
}

// wireReceipt answers a callback that asks with_response.
type wireReceipt struct {
	Interaction struct {
		ID        string          `json:"id"`
		Type      interactionKind `json:"type"`
		MessageID string          `json:"response_message_id,omitempty"`
		Loading   bool            `json:"response_message_loading"`
		Ephemeral bool            `json:"response_message_ephemeral"`
	} `json:"interaction"`
	Resource struct {
		Type    callbackType `json:"type"`
		Message *wireMessage `json:"message"`
	} `json:"resource,omitzero"`
}

func (in *interaction) receipt() wireReceipt {
	var wire wireReceipt
	wire.Interaction.ID, wire.Interaction.Type = in.id, in.kind
	if m := in.original; m != nil {
		wire.Interaction.MessageID, wire.Interaction.Loading, wire.Interaction.Ephemeral = m.ID, m.Loading, m.Ephemeral
	}
	if in.answer == newMessage || in.answer == updateMessage {
		wire.Resource.Type, wire.Resource.Message = in.answer, in.original.wire()
	}
	return wire
}
