// Package demo is a small Discord client in the browser, so that a bot can be
// tried with no token. It furnishes a [discordtest.Server] with one guild and a
// few players, and serves a chat page on loopback through which they use
// whatever commands the bot registered.
//
// The page is plain JavaScript, embedded from the directory page. It draws the
// view that the server sends and decides nothing: typed commands are read and
// completed here.
//
// A script can drive the page by these selectors:
//
//	body[data-seat="2 daily"]        the player and the channel on the screen
//	[data-player="2"]                switches player
//	[data-channel="dm"]              switches channel: play, daily or dm
//	#next-day                        moves the clock on, and opens #daily
//	#line, #send                     the composer
//	#picker[data-line=LINE]          the picker, once it has caught up with that line
//	[data-suggestion=LABEL]          a line of the picker
//	[data-message=ID]                a message; it also has data-edits, and may have
//	                                 data-command, data-private and data-thinking
//	[data-button=ID][data-label=L]   a button; L is its label, or else its emoji
//	[data-menu=ID], [data-option=V]  a menu, and an option once it is open
//	[data-dismiss]                   dismisses a private message
//	[data-pending]                   there until an action's effect is on the screen
//	#notice:not([hidden])            an error
package demo

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"

	"spiderbot/bot/discordtest"
)

const playerCount = 3

// Config is what a Chat is told about its bot.
type Config struct {
	Discord *discordtest.Server
	// Clock must also be the clock of Discord and of the bot.
	Clock *Clock
	// ClockMoved lets the bot catch up after the clock has jumped.
	ClockMoved func(context.Context)
	// Welcome is Discord markdown, shown above the first message.
	Welcome string
	// Suggested are command lines, offered as buttons under the welcome.
	Suggested []string
}

// Chat is a guild on the local Discord, and the page that shows it.
type Chat struct {
	config      Config
	guild       *discordtest.Guild
	play, daily *discordtest.Channel
	roles       []*discordtest.Role
	players     []player

	viewing sync.Mutex // makes the order of serials the order of views
	serial  int64
}

// player is an account that the page can act as.
type player struct {
	*discordtest.User
	permissions discordtest.Permissions
}

// seat is a player in a channel.
type seat struct {
	player
	channel *discordtest.Channel
}

// New adds a guild to Discord, with the channels #play and #daily and a few
// players, of whom the first has Manage Server.
func New(config Config) *Chat {
	guild := config.Discord.AddGuild("Demo server")
	c := &Chat{
		config: config,
		guild:  guild,
		play:   guild.AddChannel("play"),
		daily:  guild.AddChannel("daily"),
		roles:  []*discordtest.Role{guild.AddRole("Players", true), guild.Everyone()},
		// A page left open from an earlier run must take this run's views as newer.
		serial: time.Now().UnixMicro(),
	}
	for i := range playerCount {
		p := player{config.Discord.AddUser(fmt.Sprint("Player ", i+1)), discordtest.DefaultPermissions}
		if i == 0 {
			p.permissions |= discordtest.ManageServer
		}
		guild.Grant(p.User, p.permissions)
		c.players = append(c.players, p)
	}
	return c
}

// SetUpDaily waits for the bot to come online, types a command line as the
// first player, and waits for the bot to post in #daily. The command's own
// reply is dismissed, so that the visitor starts with an empty channel.
func (c *Chat) SetUpDaily(ctx context.Context, line string) error {
	discord := c.config.Discord
	if err := discord.WaitReady(ctx); err != nil {
		return fmt.Errorf("waiting for the bot: %w", err)
	}
	pending, err := c.start(seat{c.players[0], c.play}, line)
	if err != nil {
		return fmt.Errorf("%s: %w", line, err)
	}
	result, err := await(ctx, pending)
	if err != nil {
		return fmt.Errorf("%s: %w", line, err)
	}
	if err := discord.WaitUntil(ctx, func() bool { return len(c.daily.Messages(nil)) > 0 }); err != nil {
		return fmt.Errorf("%s was answered with %q, but nothing was posted: %w", line, result.Message.Content, err)
	}
	discord.DeleteMessage(result.Message.ID)
	return nil
}

// player finds a player by number, counting from 1.
func (c *Chat) player(number string) (player, error) {
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(c.players) {
		return player{}, problemf("There is no player %q.", number)
	}
	return c.players[n-1], nil
}

func (c *Chat) channelsOf(p player) []*discordtest.Channel {
	return []*discordtest.Channel{c.play, c.daily, p.DM()}
}

// keyOf names a channel for the page. All DMs share a key, so that a switch of
// player stays in the DMs.
func keyOf(channel *discordtest.Channel) string {
	if channel.Guild == nil {
		return "dm"
	}
	return channel.Name
}

func (c *Chat) seat(p player, key string) (seat, error) {
	for _, channel := range c.channelsOf(p) {
		if keyOf(channel) == key {
			return seat{p, channel}, nil
		}
	}
	return seat{}, problemf("There is no channel %q.", key)
}
