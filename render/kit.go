package render

import (
	"image"
	"sync"

	"spiderbot/engine"
)

// kit is one felt's palette and sprites. The set of sprites is fixed and each
// is painted on first use, so memory is bounded and a felt that nobody chooses
// costs nothing.
type kit struct {
	theme   *theme
	colours *palette

	cloth, cobweb, title *sprite
	vacancy, shadow      *sprite
	back, backEdge       *sprite
	seams, tightSeams    seams
	packs                [suits][inks]*pack

	label, caption, figure, letter, goldLetter, darkLetter, count *typeface
	footLetter, goldFootLetter, noteFace                          *typeface

	rail  railArt
	foot  footArt
	marks markArt
	steps [mostSteps]stepArt
	win   winArt

	planArrow, insteadArrow arrowArt
}

// seams are the lines at a change of suit and at a gap in rank.
type seams struct{ suit, rank *sprite }

// pack is the sprites of one suit in one ink.
type pack struct {
	faces    [engine.RunLength][cuts]*sprite
	fold     *sprite
	finished *sprite
	fan      [engine.RunsToWin]*sprite
}

var kits [len(themes)]struct {
	once sync.Once
	kit  *kit
}

func kitFor(felt Felt) *kit {
	i := felt.index()
	kits[i].once.Do(func() { kits[i].kit = newKit(&themes[i]) })
	return kits[i].kit
}

func newKit(t *theme) *kit {
	seam := func(thickness int) *sprite {
		return newSprite(image.Rect(0, -thickness, cardWidth, cardRadius), func(p pen) { t.paintSeam(p, float64(thickness)) })
	}
	k := &kit{
		theme:      t,
		colours:    newPalette(t),
		cloth:      newSprite(image.Rect(0, 0, width, usualHeight), t.paintFelt),
		cobweb:     newSprite(image.Rect(-cobwebReach, -cobwebReach, 0, 0), t.paintCobweb),
		title:      newSprite(titleBounds, t.paintTitle),
		vacancy:    newSprite(cardBounds(printings[whole].height), t.paintVacancy),
		shadow:     newSprite(image.Rect(0, -cardRadius, cardWidth, 6), t.paintCardShadow),
		back:       newSprite(cardBounds(42), t.paintBack).within(t.backGamut()),
		backEdge:   newSprite(cardBounds(20), func(p pen) { t.paintBlankBack(p, cardWidth, 60, cardRadius) }).within(t.backGamut()),
		seams:      seams{suit: seam(2), rank: seam(4)},
		tightSeams: seams{suit: seam(1), rank: seam(3)},

		label:      newTypeface(19, t.soft()),
		caption:    newTypeface(18, t.soft()),
		figure:     newTypeface(27, white),
		letter:     newTypeface(30, white),
		goldLetter: newTypeface(30, gold),
		darkLetter: newTypeface(30, t.inks[black]),
		count:      newTypeface(19, t.paper),

		footLetter:     newTypeface(26, white),
		goldFootLetter: newTypeface(26, gold),
		noteFace:       &typeface{size: noteSize, colour: t.paper, steps: noteEdgeSteps},

		foot:  newFootArt(t),
		rail:  newRailArt(t),
		marks: newMarkArt(t),
		win:   newWinArt(t),

		planArrow:    newArrowArt(t, skyBlue),
		insteadArrow: newArrowArt(t, orange),
	}
	for i := range k.steps {
		k.steps[i] = newStepArt(t, i)
	}
	for _, deck := range []Deck{Classic, FourColour} {
		for suit, ink := range deck.inks(engine.Advanced) {
			k.packs[suit][ink] = newPack(t, engine.Suit(suit), t.inks[ink])
		}
	}
	return k
}

func newPack(t *theme, suit engine.Suit, colour rgb) *pack {
	pips, courts := t.pipGamut(colour), t.courtGamut(colour)
	art := &pack{
		fold:     newSprite(cardBounds(foldHeight+cardRadius), func(p pen) { t.paintFold(p, colour, foldHeight) }).within(pips),
		finished: newSprite(tokenBounds, func(p pen) { t.paintFinishedRun(p, suit, colour) }).within(courts),
	}
	for i := range art.faces {
		card := engine.NewCard(engine.Ace+engine.Rank(i), suit)
		colours := pips
		if card.Rank() == engine.Ace || card.Rank() >= engine.Jack {
			colours = courts
		}
		for cut := range cuts {
			art.faces[i][cut] = newSprite(cardBounds(printings[cut].height), func(p pen) { t.paintFace(p, card, colour, cut) }).within(colours)
		}
	}
	for i := range art.fan {
		art.fan[i] = newFannedKing(t, suit, colour, i).within(courts)
	}
	return art
}

// deck is a pack for each suit.
type deck [suits]*pack

func (k *kit) deck(d Deck, difficulty engine.Difficulty) deck {
	var packs deck
	for suit, ink := range d.inks(difficulty) {
		packs[suit] = k.packs[suit][ink]
	}
	return packs
}

func (d deck) face(card engine.Card, cut cut) *sprite {
	return d[card.Suit()].faces[card.Rank()-engine.Ace][cut]
}
