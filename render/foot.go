package render

import (
	"image"
	"strings"

	"spiderbot/engine"
)

// The foot is the part of the picture that is nearest the buttons, and so is
// seen even on a short screen. It has the columns' letters again, and the note.
const (
	footHeight   = 40 // of the letters' rail
	footBaseline = 30

	noteSize     = 27
	notePitch    = 46
	notePadding  = 8
	noteMargin   = 22
	mostNoteRows = 6
	// A note has so many edges that finer ones would take a crowded table past its size.
	noteEdgeSteps = 2
)

type footArt struct{ rail, tab, noteRow, noteEdge *sprite }

func newFootArt(t *theme) footArt {
	band := func(height int, c rgb) *sprite {
		return newSprite(image.Rect(0, 0, width, height), func(p pen) { p.box(0, 0, width, float64(height), 0, c) })
	}
	return footArt{
		rail: band(footHeight, t.rail()), noteRow: band(notePitch, t.inks[black]), noteEdge: band(3, gold),
		tab: newSprite(image.Rect(-26, 0, 26, footHeight), func(p pen) { p.box(-26, 0, 52, footHeight+10, 10, t.rail()) }),
	}
}

// noteRows breaks a note into the rows that are drawn.
func noteRows(note string) []string {
	const room = width - 2*noteMargin
	var rows []string
	for paragraph := range strings.Lines(note) {
		first, used := len(rows), 0.0 // used is the width of the last row
		// Only a plain space may break a row: French has others before its punctuation.
		for word := range strings.FieldsFuncSeq(paragraph, func(r rune) bool { return r == ' ' || r == '\n' }) {
			last, wide := len(rows)-1, textWidth(word, noteSize)
			if used += textWidth(" ", noteSize) + wide; last >= first && used <= room {
				rows[last] += " " + word
			} else {
				rows, used = append(rows, word), wide
			}
		}
	}
	if len(rows) > mostNoteRows {
		rows = rows[:mostNoteRows]
		rows[mostNoteRows-1] += "…"
	}
	for i, row := range rows {
		rows[i] = clipText(row, noteSize, room)
	}
	return rows
}

func noteHeight(rows []string) int {
	if len(rows) == 0 {
		return 0
	}
	return len(rows)*notePitch + 2*notePadding
}

// sceneHeight is pictureHeight with room for the note, the arrows and the steps,
// which never cover a card and never bring the smallest index.
func sceneHeight(s *Scene) int {
	height, note := pictureHeight(s.View), noteHeight(noteRows(s.Note))
	spare := roomBelow(s)
	if note == 0 && spare == noSpare || s.View.Won() {
		return height
	}
	table := 0
	for c, pile := range s.View.Columns {
		f := newFolding(pile)
		f.fit(0)
		table = max(table, min(columnTop+f.height(spacings[tightestMedium])+bottomMargin, height)+spare[c])
	}
	for height < table+note {
		height += growth
	}
	return height
}

// note draws the rows below the table.
func (p picture) note(rows []string) {
	top := p.height - noteHeight(rows)
	for y := top; y < p.height; y += notePitch {
		p.place(p.foot.noteRow, 0, y)
	}
	for i, row := range rows {
		p.write(p.noteFace, row, noteMargin, top+notePadding+i*notePitch+(notePitch+noteSize)/2-2, fromLeft)
	}
	if len(rows) > 0 {
		p.place(p.foot.noteEdge, 0, top)
	}
}

// footLetters draws each letter on a tab, which shows only where a long column
// has covered the rail.
func (p picture) footLetters(s *Scene) {
	from, to, moved := lastMove(s.Last)
	for c := range engine.Column(engine.Columns) {
		x, face := columnLeft(c)+cardWidth/2, p.footLetter
		if moved && (c == from || c == to) {
			face = p.goldFootLetter
		}
		p.place(p.foot.tab, x, p.height-footHeight)
		p.write(face, c.String(), x, p.height-footHeight+footBaseline, centred)
	}
}
