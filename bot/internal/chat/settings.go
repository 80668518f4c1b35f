package chat

import (
	"cmp"
	"slices"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/internal/play"
	"spiderbot/bot/internal/say"
	"spiderbot/bot/internal/widget"
	"spiderbot/render"
)

const (
	doSettings widget.Verb = "set"    // nothing, name=value, or the name of a menu, which gives the value
	doLabels   widget.Verb = "labels" // 1 by card, 0 by column; only on boards that are posted already
)

var settingsRoutes = []route{
	{verb: doSettings, run: showSettings},
	{verb: doLabels, run: ofPressedGame(switchLabels)},
}

// toggle is a setting that is on or off. Its option holds the value to set, so
// that a pick on an old copy of the menu does what it says.
type toggle struct {
	key      string
	words    say.Switch
	field    func(*play.Settings) *bool
	inverted bool // the label says the opposite of the field
}

var toggles = []toggle{
	{"cards", say.SwitchCardLabels, func(s *play.Settings) *bool { return &s.CardLabels }, false},
	{"twotap", say.SwitchTwoTap, func(s *play.Settings) *bool { return &s.TwoTap }, false},
	{"unasked", say.SwitchAskDeal, func(s *play.Settings) *bool { return &s.DealUnasked }, true},
	{"deal", say.SwitchUnrestrictedDeal, func(s *play.Settings) *bool { return &s.UnrestrictedDeal }, false},
	{"undo", say.SwitchUnrestrictedUndo, func(s *play.Settings) *bool { return &s.UnrestrictedUndo }, false},
	{"text", say.SwitchTextBoard, func(s *play.Settings) *bool { return &s.TextBoard }, false},
	{"remind", say.SwitchRemind, func(s *play.Settings) *bool { return &s.Remind }, false},
	{"quiet", say.SwitchChallenges, func(s *play.Settings) *bool { return &s.NoChallenges }, true},
}

func (t toggle) isOn(s play.Settings) bool { return *t.field(&s) != t.inverted }

// switchesMenu is the argument of the menu of toggles, whose values are name=value.
const switchesMenu = "switch"

// switches lists the toggles, each with what it does. Picking one flips it.
func switches(r *request, s play.Settings, game play.Ref) widget.Row {
	var options []discord.SelectOption
	for _, t := range toggles {
		options = append(options, discord.SelectOption{
			Label: r.words.SwitchLabel(t.words, t.isOn(s)), Description: r.say(t.words.Effect), Value: t.key + "=" + widget.Numbers(widget.Bit(!*t.field(&s))),
		})
	}
	return widget.Menu(widget.ID{Verb: doSettings, Game: game, Arg: switchesMenu}, r.say(say.Switches), options)
}

// choice is a setting that has a menu of its own.
type choice struct {
	key     string
	field   func(*play.Settings) *string
	options []discord.SelectOption
}

// menu shows the player's own option as picked.
func (c choice) menu(s play.Settings, game play.Ref) widget.Row {
	for i, o := range c.options {
		c.options[i].Default = o.Value == cmp.Or(*c.field(&s), menuDefault)
	}
	return widget.Menu(widget.ID{Verb: doSettings, Game: game, Arg: c.key}, "", c.options)
}

// menuDefault stands for the empty value, which a menu cannot hold.
const menuDefault = "default"

func option(label, value string) discord.SelectOption {
	return discord.SelectOption{Label: label, Value: cmp.Or(value, menuDefault)}
}

func choices(r *request) []choice {
	var felts []discord.SelectOption
	for _, f := range render.Felts() {
		felts = append(felts, option(r.words.Felt(f), string(f)))
	}
	languages := []discord.SelectOption{option(r.say(say.LanguageAuto), "")}
	for _, words := range say.Languages() {
		languages = append(languages, option(words.LanguageChoice(), words.Language()))
	}
	return []choice{
		{"deck", func(s *play.Settings) *string { return &s.Deck }, []discord.SelectOption{
			option(r.say(say.DeckAuto), string(render.AutoDeck)), option(r.say(say.DeckClassic), string(render.Classic)),
			option(r.say(say.DeckFourColour), string(render.FourColour)),
		}},
		{"table", func(s *play.Settings) *string { return &s.Felt }, felts},
		{"language", func(s *play.Settings) *string { return &s.Language }, languages},
	}
}

// showSettings shows the settings, after the change that a menu asks for. Opened
// from a board it keeps the table, which shows each new look.
func showSettings(r *request) (discord.Reply, error) {
	if r.boardGame == 0 {
		settings, err := changeSetting(r)
		s := settingsScreen(r, settings, play.Ref{}, widget.Plain(r.say(say.BackToGame), doResume))
		return r.page(s.note, s.rows...), err
	}
	// The game comes first, so that a stranger's press changes nothing of theirs either.
	return ofPressedGame(func(r *request, _ play.Game) (discord.Reply, error) {
		if _, err := changeSetting(r); err != nil {
			return discord.Reply{}, err
		}
		return ofPressedGame(func(r *request, g play.Game) (discord.Reply, error) {
			return r.show(g, settingsScreen(r, g.Settings, g.Ref, backButton(r, g)))
		})(r)
	})(r)
}

// settingAsked returns the name of the setting that the request would change, and its new value.
func settingAsked(r *request) (key, value string) {
	picked := strings.Join(r.in.Values, "")
	if r.button.Arg != switchesMenu && picked != "" {
		return r.button.Arg, picked
	}
	key, value, _ = strings.Cut(cmp.Or(picked, r.button.Arg), "=")
	return key, value
}

func toggleNamed(key string) (toggle, bool) {
	if i := slices.IndexFunc(toggles, func(t toggle) bool { return t.key == key }); i >= 0 {
		return toggles[i], true
	}
	return toggle{}, false
}

func changeSetting(r *request) (play.Settings, error) {
	key, value := settingAsked(r)
	if value == "" {
		return r.games.Settings(r.ctx, r.who)
	}
	if t, found := toggleNamed(key); found {
		return r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { *t.field(s) = value == widget.Numbers(1) })
	}
	for _, c := range choices(r) {
		if c.key == key && slices.ContainsFunc(c.options, func(o discord.SelectOption) bool { return o.Value == value }) {
			return r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { *c.field(s) = strings.TrimPrefix(value, menuDefault) })
		}
	}
	return play.Settings{}, widget.ErrBadID
}

func settingsScreen(r *request, s play.Settings, game play.Ref, leave widget.Button) screen {
	shown := screen{note: r.say(say.SettingsHead), rows: []widget.Row{switches(r, s, game)}}
	key, _ := settingAsked(r)
	if t, flipped := toggleNamed(key); flipped {
		shown.note = r.words.Switched(t.words, t.isOn(s))
		shown.foot = shown.note
	}
	for _, c := range choices(r) {
		shown.rows = append(shown.rows, c.menu(s, game))
	}
	shown.rows = append(shown.rows, widget.RowOf(leave))
	return shown
}

func switchLabels(r *request, g play.Game) (_ discord.Reply, err error) {
	g.Settings, err = r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { s.CardLabels = r.button.Arg == widget.Numbers(1) })
	if err != nil {
		return discord.Reply{}, err
	}
	return showBoard(r, g)
}
