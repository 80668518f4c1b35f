package bot

import (
	"strconv"
	"strings"

	"spiderbot/bot/internal/discord"
	"spiderbot/bot/play"
)

// A board's buttons carry its game's fingerprint in front of their slot, as in
// 1:move:52:13:cf:1x8k2p.2. A button without one is checked by its revision alone.

// stamp puts the fingerprint on each button of the game. It comes before layout.
func stamp(rows []discord.Row, g play.Game) {
	mark := strconv.FormatUint(uint64(g.Fingerprint), 36) + "."
	for _, r := range rows {
		for i, b := range r.Buttons {
			if id, err := parseButtonID(b.ID); err == nil && id.game == g.Ref && strings.HasSuffix(b.ID, ":") {
				r.Buttons[i].ID += mark
			}
		}
	}
}

// fingerprintOn returns zero for a button that has none.
func fingerprintOn(customID string) uint32 {
	mark, _, stamped := strings.Cut(customID[strings.LastIndexByte(customID, ':')+1:], ".")
	fingerprint, err := strconv.ParseUint(mark, 36, 32)
	if !stamped || err != nil {
		return 0
	}
	return uint32(fingerprint)
}
