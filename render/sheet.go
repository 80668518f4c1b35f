package render

import "image"

// The measures of the paper that a chart or a calendar is drawn on.
const sheetWidth, sheetHeight = width - 2*panelGap, usualHeight - panelTop - panelGap

// sheetPNG draws a title on the felt, and has paint fill the sheet below it.
func sheetPNG(title string, height int, style Style, paint func(pen, *theme)) ([]byte, error) {
	k := kitFor(style.Felt)
	canvas := newCanvas(k.colours, height)
	defer canvas.release()
	p := picture{surface: canvas, kit: k, height: height}
	p.felt()
	p.heading(title, 52)
	p.place(newSprite(image.Rect(0, 0, sheetWidth, height-panelTop-panelGap), func(p pen) { paint(p, k.theme) }), panelGap, panelTop)
	return canvas.png(true)
}

// heading writes a line across the picture.
func (p picture) heading(text string, baseline int) {
	p.write(p.figure, clipText(text, p.figure.size, width-2*textLeft), textLeft, baseline, fromLeft)
}
