package say

import "spiderbot/render"

// Switch is a setting that is on or off: its name, and what it does when it is on.
type Switch struct{ Name, Effect Phrase }

// The switches. An effect has at most 100 characters, which is what a menu holds.
var (
	SwitchCardLabels = Switch{Phrase{"setting.cardLabels", "Card labels"},
		Phrase{"effect.cardLabels", "A move names its card and the column that it goes to."}}
	SwitchTwoTap = Switch{Phrase{"setting.twoTap", "Two-tap moves"},
		Phrase{"effect.twoTap", "Pick a column, then its destination."}}
	SwitchAskDeal = Switch{Phrase{"setting.askDeal", "Ask before dealing"},
		Phrase{"effect.askDeal", "I check with you while a good move is left."}}
	SwitchUnrestrictedDeal = Switch{Phrase{"setting.unrestrictedDeal", "Unrestricted Deal"},
		Phrase{"effect.unrestrictedDeal", "Deal with a column empty, in free games. A game that does sets no record."}}
	SwitchUnrestrictedUndo = Switch{Phrase{"setting.unrestrictedUndo", "Unrestricted Undo"},
		Phrase{"effect.unrestrictedUndo", "Undo deals and runs, in free games. A game that does sets no record."}}
	SwitchTextBoard = Switch{Phrase{"setting.textBoard", "Text board"},
		Phrase{"effect.textBoard", "No picture, for screen readers and slow links."}}
	SwitchRemind = Switch{Phrase{"setting.remind", "Streak reminder"},
		Phrase{"effect.remind", "One direct message before a daily streak of three days or more ends."}}
	SwitchChallenges = Switch{Phrase{"setting.challenges", "Challenges"},
		Phrase{"effect.challenges", "Others may challenge you to a duel."}}
)

// The rest of the settings.
var (
	SettingsHead = Phrase{"setting.head", "**Settings**"}
	Switches     = Phrase{"setting.switches", "Switch something on or off"}
	LanguageAuto = Phrase{"language.auto", "🌐 The language of my Discord"}

	DeckAuto       = Phrase{"deck.auto", "Deck: four colours on Advanced only"}
	DeckClassic    = Phrase{"deck.classic", "Deck: classic red and black"}
	DeckFourColour = Phrase{"deck.fourColour", "Deck: four colours"}
)

// SwitchLabel names a switch with its state.
func (p Printer) SwitchLabel(s Switch, on bool) string {
	if on {
		return "✅ " + p.text("setting.on", "{{.Setting}}: on", "Setting", p.Say(s.Name))
	}
	return "⬜ " + p.text("setting.off", "{{.Setting}}: off", "Setting", p.Say(s.Name))
}

// Switched confirms that a switch has been flipped.
func (p Printer) Switched(s Switch, on bool) string {
	return Lines(bold(p.SwitchLabel(s, on)), when(on, p.Say(s.Effect)))
}

// LanguageChoice names the printer's language in the settings, under a sign that anyone can find.
func (p Printer) LanguageChoice() string { return "🌐 " + p.LanguageName() }

// Felt labels a felt in the settings.
func (p Printer) Felt(f render.Felt) string {
	return p.Say(map[render.Felt]Phrase{
		render.Green: {"table.green", "Table: Green felt"}, render.Blue: {"table.blue", "Table: Blue felt"},
		render.Wine: {"table.wine", "Table: Wine felt"}, render.Dark: {"table.dark", "Table: Dark"},
		render.Contrast: {"table.contrast", "Table: High contrast"},
	}[f])
}
