// Package demo is a small Discord client in the browser, so that a bot can be
// tried with no token. It furnishes a [discordtest.Server] with two guilds, a
// group chat and a few players, and serves a chat page on loopback through
// which they use whatever commands the bot registered.
//
// The page is plain JavaScript, embedded from the directory page. It draws the
// view that the server sends and decides nothing: typed commands are read and
// completed here.
//
// A script can drive the page by these selectors:
//
//	body[data-seat="2 daily"]        the player and the channel on the screen
//	[data-player="2"]                switches player; it may have data-unread and data-roles
//	[data-channel="dm"]              switches channel: play, daily, dm, general or group
//	#next-day                        moves the clock past the next post
//	#more                            opens the panel, which has the next four
//	[data-skip="15"]                 moves the clock on by 15 or 60 minutes
//	[data-locale="fr"]               sets the player's language
//	[data-member="2"] .role          the roles of a player in this channel's server
//	[data-member="2"] [data-run-on]  runs a user command on that player
//	#line, #send                     the composer
//	#picker[data-line=LINE]          the picker, once it has caught up with that line
//	[data-suggestion=LABEL]          a line of the picker
//	[data-message=ID]                a message; it also has data-edits, and may have
//	                                 data-command, data-private and data-thinking
//	[data-button=ID][data-label=L]   a button; L is its label, or else its emoji
//	a.button[data-label=L]           a link button, which opens a new tab
//	[data-menu=ID], [data-option=V]  a menu, and an option once it is open
//	[data-dismiss]                   dismisses a private message
//	[data-pending]                   there until an action's effect is on the screen
//	#notice:not([hidden])            an error
package demo

import (
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"spiderbot/bot/discordtest"
)

const (
	playerCount = 3
	adminRole   = "Admins"
)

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
	// Daily tells when a guild's next post is due, and whether its daily has
	// been set up. Without it, a day is taken to last 24 hours.
	Daily func(ctx context.Context, guildID string) (next time.Time, setUp bool, err error)
	// WebBoard, if set, is given the requests under [WebBoardPath].
	WebBoard http.Handler
}

// Chat is a few places on the local Discord, and the page that shows them.
type Chat struct {
	config Config
	// guild, with play and daily, is where the visitor starts.
	guild       *discordtest.Guild
	play, daily *discordtest.Channel
	// general is the one channel of a second guild, where nothing is set up.
	general, group *discordtest.Channel
	roles          map[*discordtest.Guild][]*discordtest.Role
	players        []player
	pressed        *lru.Cache[version, discordtest.Message] // the last few that were used
	keeper         *keeper                                  // nil unless the chat outlives the process

	skipping sync.Mutex // held while the clock is being moved on
	viewing  sync.Mutex // makes the order of serials the order of views
	serial   int64
}

// player is an account that the page can act as.
type player struct {
	user  *discordtest.User
	admin bool
}

// seat is a player in a channel.
type seat struct {
	player
	channel *discordtest.Channel
}

// sees reports whether another player is in the seat's channel.
func (at seat) sees(other player) bool {
	return at.channel.Type != discordtest.DMChannel || other == at.player
}

// New adds to Discord a guild with the channels #play and #daily, a second
// with #general, and a few players with a group chat, which the bot reaches if
// Discord allows user installs. The first player is an admin of both guilds.
func New(config Config) *Chat {
	// Ids follow from the order in which things are added, and databases hold
	// them. Anything new goes at the end.
	discord := config.Discord
	guild := discord.AddGuild("Demo server")
	c := &Chat{
		config: config,
		guild:  guild,
		play:   guild.AddChannel("play"),
		daily:  guild.AddChannel("daily"),
		roles:  map[*discordtest.Guild][]*discordtest.Role{guild: {guild.AddRole("Players", true)}},
		// A page left open from an earlier run must take this run's views as newer.
		serial: time.Now().UnixMicro(),
	}
	c.pressed, _ = lru.New[version, discordtest.Message](32) // It fails only for a size below one.
	var users []*discordtest.User
	for i := range playerCount {
		u := discord.AddUser(fmt.Sprint("Player ", i+1))
		u.InstallApp()
		users, c.players = append(users, u), append(c.players, player{u, i == 0})
	}
	c.addRoles(guild)
	c.general = discord.AddGuild("Second server").AddChannel("general")
	c.addRoles(c.general.Guild)
	c.group = discord.AddGroupChat("Group", users...)
	return c
}

// addRoles gives a guild a plain role that the bot may give, and one above the
// bot's that makes the first player an admin.
func (c *Chat) addRoles(g *discordtest.Guild) {
	champion, admins := g.AddRole("Champion", false), g.AddRole(adminRole, false)
	admins.SetPermissions(discordtest.ManageServer | discordtest.ManageRoles | discordtest.ManageMessages)
	admins.MoveAbove(g.BotRole())
	g.GiveRole(c.players[0].user, admins)
	g.Grant(c.config.Discord.Bot(), discordtest.ManageRoles)
	c.roles[g] = append(c.roles[g], champion, admins, g.Everyone())
}

// SetUpDaily waits for the bot to come online, types a command line as the
// first player, and waits for the bot to post in #daily. The command's own
// reply is dismissed, so that the visitor starts with an empty channel. If
// Config.Daily says that the daily is set up already, it only waits for the bot.
func (c *Chat) SetUpDaily(ctx context.Context, line string) error {
	discord := c.config.Discord
	if err := discord.WaitReady(ctx); err != nil {
		return fmt.Errorf("waiting for the bot: %w", err)
	}
	if c.config.Daily != nil {
		if _, setUp, err := c.config.Daily(ctx, c.guild.ID); setUp || err != nil {
			return err
		}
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
	return []*discordtest.Channel{c.play, c.daily, p.user.DM(), c.general, c.group}
}

// keyOf names a channel for the page. All DMs share a key, so that a switch of
// player stays in the DMs.
func keyOf(channel *discordtest.Channel) string {
	if channel.Type == discordtest.DMChannel {
		return "dm"
	}
	return strings.ToLower(channel.Name)
}

func (c *Chat) seat(p player, key string) (seat, error) {
	for _, channel := range c.channelsOf(p) {
		if keyOf(channel) == key {
			return seat{p, channel}, nil
		}
	}
	return seat{}, problemf("There is no channel %q.", key)
}
