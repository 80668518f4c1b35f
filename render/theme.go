package render

import "image/color"

const suits = 4

// ink is a colour that suits are printed in.
type ink uint8

// The fourth ink is teal because a leaf green looks like the red to a
// red-green blind player.
const (
	black ink = iota
	red
	blue
	teal
	inks
)

// tone is the light that a card is seen in.
type tone uint8

const (
	bright tone = iota
	dim         // stuck under the movable run
	warm        // just moved or turned
	cool        // picked, or about to move
	tones
)

// theme is the colours of one felt.
type theme struct {
	felt Felt
	// The felt, its shadows and the web on it are all mixtures of these two,
	// so one fine ramp of the palette shows them without bands.
	deep, light rgb
	plain       bool // no gradient and no web
	paper       rgb
	dim         rgb // white paper, as it looks on a stuck card
	back        rgb
	inks        [inks]rgb
}

var (
	usualInks  = [inks]rgb{hex(0x15171e), hex(0xdf2614), hex(0x1748d8), hex(0x00878a)}
	strongInks = [inks]rgb{hex(0x000000), hex(0xd81400), hex(0x0030e0), hex(0x008080)}

	themes = [...]theme{
		{felt: Green, deep: hex(0x04231a), light: hex(0x2a9c6a), paper: hex(0xfffdf7), dim: hex(0xcbd1d3), back: hex(0x7d1830), inks: usualInks},
		{felt: Blue, deep: hex(0x071a33), light: hex(0x3585c6), paper: hex(0xfffdf7), dim: hex(0xcacfda), back: hex(0x8a2230), inks: usualInks},
		{felt: Wine, deep: hex(0x22060f), light: hex(0xa02c4a), paper: hex(0xfffcf5), dim: hex(0xd0cdd3), back: hex(0x1b2d5c), inks: usualInks},
		{felt: Dark, deep: hex(0x08090d), light: hex(0x40455a), paper: hex(0xf0eee9), dim: hex(0xc9ccd6), back: hex(0x43308c), inks: usualInks},
		{felt: Contrast, deep: hex(0x000000), light: hex(0x808080), plain: true, paper: hex(0xffffff), dim: hex(0xcdcdcd), back: hex(0x1230b0), inks: strongInks},
	}
)

// The colours that every felt shares.
var (
	white    = hex(0xffffff)
	gold     = hex(0xffc83d)
	bronze   = hex(0xc98a1b)
	skin     = hex(0xf8d5b0)
	coolTint = hex(0xb4eeff)
	warmTint = hex(0xffeca0)

	// Sky blue marks a plan or a pick, and orange the move that a plan is compared
	// with. A red-green blind player can tell the two apart.
	skyBlue, orange = hex(0x3fe0ff), hex(0xff9a3c)
	pink, lime      = hex(0xff8fd0), hex(0xc2f25a) // confetti
)

// The felt's shade at its upper and lower edges, from deep (0) to light (1).
const feltTop, feltBottom = 0.62, 0.36

func (t *theme) shade(level float64) rgb { return t.deep.mix(t.light, level) }

// rail is the colour behind the score.
func (t *theme) rail() rgb { return t.shade(0.14) }

// edge is the colour of a card's outline.
func (t *theme) edge() rgb { return t.paper.mix(t.inks[black], 0.25) }

// soft is the colour of labels on the rail.
func (t *theme) soft() rgb {
	if t.plain {
		return white
	}
	return t.light.mix(white, 0.68)
}

// toned returns a colour as it looks in that light.
func (t *theme) toned(c rgb, light tone) rgb {
	// A tint takes on the paper and spares the print, so that the suits keep
	// their colours and the courts their complexions.
	paleness := min(float64(min(c.r, c.g, c.b))/float64(t.paper.b), 1)
	switch light {
	case dim:
		return c.times(t.dim)
	case warm:
		return c.mix(c.times(warmTint), paleness*paleness*paleness)
	case cool:
		return c.mix(c.times(coolTint), paleness*paleness*paleness)
	}
	return c
}

// rgb is an opaque colour.
type rgb struct{ r, g, b uint8 }

func hex(c uint32) rgb { return rgb{uint8(c >> 16), uint8(c >> 8), uint8(c)} }

func (c rgb) RGBA() (r, g, b, a uint32) { return color.RGBA{c.r, c.g, c.b, 255}.RGBA() }

func (c rgb) mix(other rgb, share float64) rgb {
	// Whole numbers, so that every processor builds the same palette.
	n := int(share * 1024)
	part := func(a, b uint8) uint8 { return uint8((int(a)*(1024-n) + int(b)*n + 512) >> 10) }
	return rgb{part(c.r, other.r), part(c.g, other.g), part(c.b, other.b)}
}

func (c rgb) times(other rgb) rgb {
	part := func(a, b uint8) uint8 { return uint8((int(a)*int(b) + 127) / 255) }
	return rgb{part(c.r, other.r), part(c.g, other.g), part(c.b, other.b)}
}

func (c rgb) alpha(opacity float64) color.NRGBA {
	return color.NRGBA{c.r, c.g, c.b, uint8(opacity * 255)}
}
