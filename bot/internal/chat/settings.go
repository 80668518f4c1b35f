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

const doSettings widget.Verb = "set" // nothing, or name=value; a menu gives the value

var settingsRoutes = []route{
	{verb: doSettings, run: showSettings},
}

// toggle is a setting that is on or off. Its button holds the value to set, so
// that a doubled press sets it twice and does not set it back.
type toggle struct {
	key      string
	label    say.Phrase
	field    func(*play.Settings) *bool
	inverted bool // the label says the opposite of the field
}

var toggles = []toggle{
	{"deal", say.SettingUnrestrictedDeal, func(s *play.Settings) *bool { return &s.UnrestrictedDeal }, false},
	{"undo", say.SettingUnrestrictedUndo, func(s *play.Settings) *bool { return &s.UnrestrictedUndo }, false},
	{"twotap", say.SettingTwoTap, func(s *play.Settings) *bool { return &s.TwoTap }, false},
	{"cards", say.SettingCardLabels, func(s *play.Settings) *bool { return &s.CardLabels }, false},
	{"unasked", say.SettingAskDeal, func(s *play.Settings) *bool { return &s.DealUnasked }, true},
	{"text", say.SettingTextBoard, func(s *play.Settings) *bool { return &s.TextBoard }, false},
	{"remind", say.SettingRemind, func(s *play.Settings) *bool { return &s.Remind }, false},
	{"quiet", say.SettingChallenges, func(s *play.Settings) *bool { return &s.NoChallenges }, true},
}

// choice is a setting that is picked from a menu.
type choice struct {
	key     string
	field   func(*play.Settings) *string
	options []discord.SelectOption
}

// marked returns the options, with the player's own shown as picked.
func (c choice) marked(s play.Settings) []discord.SelectOption {
	for i, o := range c.options {
		c.options[i].Default = o.Value == cmp.Or(*c.field(&s), menuDefault)
	}
	return c.options
}

// menuDefault stands for the empty value, which a menu cannot hold.
const menuDefault = "default"

func option(label, value string) discord.SelectOption {
	return discord.SelectOption{Label: label, Value: cmp.Or(value, menuDefault)}
}

func lookChoices(r *request) []choice {
	var felts []discord.SelectOption
	for _, f := range render.Felts() {
		felts = append(felts, option(r.words.Felt(f), string(f)))
	}
	return []choice{
		{"deck", func(s *play.Settings) *string { return &s.Deck }, []discord.SelectOption{
			option(r.say(say.DeckAuto), string(render.AutoDeck)), option(r.say(say.DeckClassic), string(render.Classic)),
			option(r.say(say.DeckFourColour), string(render.FourColour)),
		}},
		{"table", func(s *play.Settings) *string { return &s.Felt }, felts},
	}
}

// showSettings shows the settings, after the change that the button or menu asks
// for. Opened from a board it keeps the table, which shows each new look.
func showSettings(r *request) (discord.Reply, error) {
	if r.boardGame == 0 {
		settings, err := changeSetting(r)
		s := settingsScreen(r, settings, play.Ref{}, widget.Plain(r.say(say.Resume), doResume))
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

func changeSetting(r *request) (play.Settings, error) {
	if r.button.Arg == "" || r.button.Arg == languagePage {
		return r.games.Settings(r.ctx, r.who)
	}
	key, value, _ := strings.Cut(r.button.Arg, "=")
	if i := slices.IndexFunc(toggles, func(t toggle) bool { return t.key == key }); i >= 0 {
		return r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { *toggles[i].field(s) = value == widget.Numbers(1) })
	}
	for _, c := range append(lookChoices(r), languageChoice(r)) {
		for _, o := range c.options {
			if c.key == key && slices.Equal(r.in.Values, []string{o.Value}) {
				return r.games.ChangeSettings(r.ctx, r.who, func(s *play.Settings) { *c.field(s) = strings.TrimPrefix(o.Value, menuDefault) })
			}
		}
	}
	return play.Settings{}, widget.ErrBadID
}

func settingsScreen(r *request, s play.Settings, game play.Ref, leave widget.Button) screen {
	if r.button.Arg == languagePage {
		return screen{note: r.say(say.LanguagePage), rows: languageRows(r, s, game)}
	}
	var switches []widget.Button
	for _, t := range toggles {
		value := *t.field(&s)
		shown := value != t.inverted
		switches = append(switches,
			widget.New(r.words.Switch(t.label, shown), doSettings, game, t.key+"="+widget.Numbers(widget.Bit(!value))).StyledIf(shown, discord.Success))
	}
	language := widget.New(r.say(say.SettingLanguage), doSettings, game, languagePage).Icon(widget.IconLanguage)
	rows := []widget.Row{widget.RowOf(leave.Styled(discord.Primary), language), widget.RowOf(switches[:4]...), widget.RowOf(switches[4:]...)}
	for _, c := range lookChoices(r) {
		rows = append(rows, widget.Menu(widget.ID{Verb: doSettings, Game: game, Arg: c.key}, "", c.marked(s)))
	}
	return screen{note: r.say(say.SettingsPage), rows: rows}
}
