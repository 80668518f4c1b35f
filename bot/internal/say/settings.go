package say

// The names of the settings.
const (
	SettingUnrestrictedDeal = "Unrestricted Deal"
	SettingUnrestrictedUndo = "Unrestricted Undo"
	SettingTwoTap           = "Two-tap moves"
	SettingAskDeal          = "Ask before dealing"
	SettingTextBoard        = "Text board"

	DeckAuto       = "Deck: four colours on Advanced only"
	DeckClassic    = "Deck: classic red and black"
	DeckFourColour = "Deck: four colours"
)

// SettingsPage explains the settings.
const SettingsPage = `**Settings**
**Unrestricted Deal**: deal even while a column is empty.
**Unrestricted Undo**: undo past deals and finished runs.
-# Using either makes that game *relaxed*, so it sets no record. Neither applies to a daily.
**Two-tap moves**: pick a column, then its destination.
**Ask before dealing**: when a good move is left.
**Text board**: no picture, for screen readers and slow links.`

// Switch labels a setting with its state.
func Switch(name string, on bool) string {
	if on {
		return name + ": on"
	}
	return name + ": off"
}

// Table labels a table in the settings.
func Table(name string) string { return "Table: " + name }
