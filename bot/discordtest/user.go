package discordtest

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrRefused means that Discord's own client would not let the user do this,
// so the bot heard nothing of it.
var ErrRefused = errors.New("refused by Discord")

func refused(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrRefused, fmt.Sprintf(format, args...))
}

// User is an account. Its methods do what a person does in Discord.
type User struct {
	ID, Name string

	server                   *Server
	isBot                    bool
	dm                       *Channel
	displayName, locale      string
	installedApp, refusesDMs bool
	acted                    time.Time     // the time in their last interaction's id
	thought                  time.Duration // how far that runs ahead of the real time
}

// AddUser makes a person's account.
func (s *Server) AddUser(name string) *User { return s.addUser(name, false) }

// AddBotUser makes another bot's account, to be named in a user option.
func (s *Server) AddBotUser(name string) *User { return s.addUser(name, true) }

func (s *Server) addUser(name string, isBot bool) *User {
	s.mu.Lock()
	defer s.mu.Unlock()
	u := &User{ID: s.entityID(), Name: name, server: s, isBot: isBot, locale: defaultLocale}
	u.dm = &Channel{ID: s.entityID(), Name: name, Type: DMChannel, server: s, recipients: []*User{u}, botPermissions: dmPermissions}
	s.users[u.ID], s.channels[u.dm.ID] = u, u.dm
	return u
}

// SetDisplayName sets the name that is shown in place of the username, which
// is Name. An empty one removes it.
func (u *User) SetDisplayName(name string) {
	u.server.change(func() { u.displayName = name })
}

// DM is the user's direct-message channel with the bot.
func (u *User) DM() *Channel { return u.dm }

// Run runs a slash command, such as "spider new", and waits for the result.
func (u *User) Run(c *Channel, command string, args ...Arg) (Result, error) {
	return u.StartRun(c, command, args...).Wait()
}

// Press presses a button and waits for the result. The message may be an old
// snapshot, as on a screen that has not caught up.
func (u *User) Press(m Message, buttonID string) (Result, error) {
	return u.StartPress(m, buttonID).Wait()
}

// Pick chooses from a menu and waits for the result.
func (u *User) Pick(m Message, menuID string, values ...string) (Result, error) {
	return u.StartPick(m, menuID, values...).Wait()
}

// StartRun is Run without the wait.
func (u *User) StartRun(c *Channel, command string, args ...Arg) *Pending {
	return u.invoke(commandInteraction, c, command, args)
}

// RunOn picks a command, such as "High Five", from the menu that opens on
// another user, and waits for the result.
func (u *User) RunOn(c *Channel, command string, target *User) (Result, error) {
	return u.StartRunOn(c, command, target).Wait()
}

// StartRunOn is RunOn without the wait.
func (u *User) StartRunOn(c *Channel, command string, target *User) *Pending {
	return u.start(&interaction{kind: commandInteraction, channel: c, command: command}, func(v invocation) (Command, wireInteractionData, error) {
		return v.encodeOn(command, target)
	})
}

// Autocomplete returns the suggestions for an option that is being typed.
func (u *User) Autocomplete(c *Channel, command, option, typed string, others ...Arg) ([]Choice, error) {
	focused := String(option, typed)
	focused.focused = true
	result, err := u.invoke(autocompleteInteraction, c, command, append(slices.Clip(others), focused)).Wait()
	return result.choices, err
}

// StartPress is Press without the wait.
func (u *User) StartPress(m Message, buttonID string) *Pending { return u.press(m, buttonID, 0) }

// PressAfter is Press for the second tap of two: by the time in its id, it comes that
// long after the user's last interaction. If the bot defers it, it is [Result.Ignored].
func (u *User) PressAfter(gap time.Duration, m Message, buttonID string) (Result, error) {
	return u.press(m, buttonID, gap).Wait()
}

func (u *User) press(m Message, buttonID string, gap time.Duration) *Pending {
	buttons := m.Buttons()
	i := slices.IndexFunc(buttons, func(b Button) bool { return b.ID == buttonID })
	switch {
	case i < 0 || buttonID == "":
		return failed(refused("the message has no button %q", buttonID))
	case buttons[i].Disabled:
		return failed(refused("the button %q is disabled", buttons[i].Label))
	}
	return u.click(m, wireInteractionData{CustomID: buttonID, ComponentType: buttonComponent}, gap)
}

// StartPick is Pick without the wait.
func (u *User) StartPick(m Message, menuID string, values ...string) *Pending {
	menus := m.Menus()
	i := slices.IndexFunc(menus, func(menu Menu) bool { return menu.ID == menuID })
	if i < 0 {
		return failed(refused("the message has no menu %q", menuID))
	}
	menu := menus[i]
	if menu.Disabled || len(values) != 1 {
		return failed(refused("the menu %q does not take %d values now", menuID, len(values)))
	}
	if !slices.ContainsFunc(menu.Options, func(o MenuOption) bool { return o.Value == values[0] }) {
		return failed(refused("the menu %q has no option %q", menuID, values[0]))
	}
	return u.click(m, wireInteractionData{CustomID: menuID, ComponentType: menuComponent, Values: values}, 0)
}

func (u *User) click(m Message, data wireInteractionData, gap time.Duration) *Pending {
	s := u.server
	s.mu.Lock()
	defer s.mu.Unlock()
	clicked := s.messages[m.ID]
	if clicked == nil || !clicked.visibleTo(u) {
		return failed(refused("%s cannot see that message", u.Name))
	}
	if err := u.canActIn(clicked.channel); err != nil {
		return failed(err)
	}
	// Anyone may press what another user's install has posted.
	by := authorization{guild: clicked.channel.hasApp(), user: clicked.installer}
	if by == (authorization{}) {
		return failed(refused("the bot is not in that server"))
	}
	return s.begin(&interaction{kind: componentInteraction, user: u, channel: clicked.channel, clicked: clicked, by: by, gap: gap}, data)
}

func (u *User) invoke(kind interactionKind, c *Channel, command string, args []Arg) *Pending {
	return u.start(&interaction{kind: kind, channel: c, command: command}, func(v invocation) (Command, wireInteractionData, error) {
		return v.encode(command, args)
	})
}

// start sends the command that compose finds and fills in.
func (u *User) start(in *interaction, compose func(invocation) (Command, wireInteractionData, error)) *Pending {
	s := u.server
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := u.canActIn(in.channel); err != nil {
		return failed(err)
	}
	command, data, err := compose(invocation{user: u, channel: in.channel, partial: in.kind == autocompleteInteraction})
	if err != nil {
		return failed(err)
	}
	in.user, in.by = u, u.authorizationFor(command, in.channel)
	return s.begin(in, data)
}

// CommandsIn lists the commands that Discord offers the user in a channel. Do
// not write to them.
func (u *User) CommandsIn(c *Channel) []Command {
	u.server.mu.Lock()
	defer u.server.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(u.server.commands), func(command Command) bool {
		return invocation{user: u, channel: c}.permitted(command) != nil
	})
}

func (u *User) canActIn(c *Channel) error {
	switch {
	case c.deleted:
		return refused("the channel is deleted")
	case c.Guild == nil && !slices.Contains(c.recipients, u):
		return refused("that is someone else's DM")
	case c.Guild != nil && c.Guild.member(u).left:
		return refused("%s is not in that server", u.Name)
	case c.Guild != nil && c.Guild.outage:
		return refused("the server is unavailable")
	}
	return nil
}
