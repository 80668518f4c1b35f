package render

import "spiderbot/render/internal/deflate"

// commonBands lists the stretches of a table's picture that hold no card, and so
// are the same in many others: the letters, the bare felt, the foot and the note.
func commonBands(s *Scene, height int) []deflate.Band {
	const (
		// marksReach is how far a shadow, a ring or a badge goes past its card.
		marksReach = 8
		// step keeps down the number of different bands of felt.
		step = 16
	)
	foot := height - noteHeight(noteRows(s.Note)) - footHeight
	bands := []deflate.Band{{Top: railHeight, Bottom: columnTop - marksReach}}
	lowest := 0
	for _, c := range layOut(s.View, foot+footHeight, noSpare) {
		if len(c.slots) > 0 {
			lowest = max(lowest, c.exposed().bottom+marksReach)
		}
	}
	// Arrows and steps may be anywhere below the columns.
	if roomBelow(s) == noSpare && lowest <= foot {
		bare := (foot - max(lowest, columnTop+printings[whole].height+marksReach)) / step * step
		bands = append(bands, deflate.Band{Top: foot - bare, Bottom: foot}, deflate.Band{Top: foot, Bottom: foot + footHeight})
	}
	return append(bands, deflate.Band{Top: foot + footHeight, Bottom: height})
}
