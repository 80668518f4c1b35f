package say

import "spiderbot/render"

// The names of the settings.
var (
	SettingUnrestrictedDeal = Phrase{"setting.unrestrictedDeal", "Unrestricted Deal"}
	SettingUnrestrictedUndo = Phrase{"setting.unrestrictedUndo", "Unrestricted Undo"}
	SettingTwoTap           = Phrase{"setting.twoTap", "Two-tap moves"}
	SettingAskDeal          = Phrase{"setting.askDeal", "Ask before dealing"}
	SettingTextBoard        = Phrase{"setting.textBoard", "Text board"}
	SettingCardLabels       = Phrase{"setting.cardLabels", "Card labels"}
	SettingRemind           = Phrase{"setting.remind", "Streak reminder"}
	SettingChallenges       = Phrase{"setting.challenges", "Challenges"}
	SettingLanguage         = Phrase{"setting.language", "Language"}

	LanguageAuto = Phrase{"language.auto", "The same as my Discord"}
	LanguagePage = Phrase{"language.page", "**Language** of my answers to you. A daily post is in its server's language, " +
		"and a race or a shared table keeps the one in which it began."}

	DeckAuto       = Phrase{"deck.auto", "Deck: four colours on Advanced only"}
	DeckClassic    = Phrase{"deck.classic", "Deck: classic red and black"}
	DeckFourColour = Phrase{"deck.fourColour", "Deck: four colours"}
)

// SettingsPage explains the settings.
var SettingsPage = Phrase{"setting.page", `**Settings**
**Unrestricted Deal**: deal even while a column is empty.
**Unrestricted Undo**: undo past deals and finished runs.
-# Using either makes that game *relaxed*, so it sets no record. Neither applies to a daily, a race or a shared table.
**Two-tap moves**: pick a column, then its destination.
**Card labels**: a move names its card, and not its column.
**Ask before dealing**: when a good move is left.
**Text board**: no picture, for screen readers and slow links.
**Streak reminder**: one direct message, three hours before a daily streak of three days or more would end.
**Challenges**: whether others may challenge you to a duel.`}

// Switch labels a setting with its state.
func (p Printer) Switch(name Phrase, on bool) string {
	if on {
		return p.text("setting.on", "{{.Setting}}: on", "Setting", p.Say(name))
	}
	return p.text("setting.off", "{{.Setting}}: off", "Setting", p.Say(name))
}

// Felt labels a felt in the settings.
func (p Printer) Felt(f render.Felt) string {
	return p.Say(map[render.Felt]Phrase{
		render.Green: {"table.green", "Table: Green felt"}, render.Blue: {"table.blue", "Table: Blue felt"},
		render.Wine: {"table.wine", "Table: Wine felt"}, render.Dark: {"table.dark", "Table: Dark"},
		render.Contrast: {"table.contrast", "Table: High contrast"},
	}[f])
}
