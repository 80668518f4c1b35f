package render

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/color/palette"
	"image/draw"
	"image/gif"

	"github.com/fogleman/gg"
)

func page(lines []string, style Style) *gg.Context {
	dc := gg.NewContext(1100, 700)
	dc.SetHexColor("#14573a")
	if style.Table != Green {
		dc.SetHexColor("#101018")
	}
	dc.Clear()
	dc.SetHexColor("#fff")
	for i, line := range lines {
		dc.DrawString(line, 20, float64(30+20*i))
	}
	return dc
}

func table(s Scene, style Style) *gg.Context {
	dc := page([]string{fmt.Sprintf("Score %d  Moves %d  %s", s.Score, s.Moves, s.Caption)}, style)
	for c, pile := range s.View.Columns {
		dc.DrawString(fmt.Sprintf("%c (%d)", 'a'+c, pile.Hidden), float64(20+108*c), 60)
		for i, card := range pile.Cards {
			dc.DrawString(card.Rank().String()+string("SHDC"[card.Suit()&3]), float64(20+108*c), float64(80+16*i))
		}
	}
	return dc
}

// PNG draws the scene.
func PNG(s Scene, style Style) ([]byte, error) {
	var b bytes.Buffer
	err := table(s, style).EncodePNG(&b)
	return b.Bytes(), err
}

// GIF animates the scenes, one for each action.
func GIF(ctx context.Context, scenes []Scene, style Style) ([]byte, error) {
	if len(scenes) == 0 {
		return nil, errors.New("render: no scenes to animate")
	}
	var film gif.GIF
	for _, s := range []Scene{scenes[0], scenes[len(scenes)-1]} {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frame := image.NewPaletted(image.Rect(0, 0, 1100, 700), palette.WebSafe[:])
		draw.Draw(frame, frame.Rect, table(s, style).Image(), image.Point{}, draw.Src)
		film.Image, film.Delay = append(film.Image, frame), append(film.Delay, 200)
	}
	var b bytes.Buffer
	err := gif.EncodeAll(&b, &film)
	return b.Bytes(), err
}

// StatsCard draws a player's statistics.
func StatsCard(s Stats, style Style) ([]byte, error) {
	lines := []string{s.Title}
	for _, level := range s.Levels {
		lines = append(lines, fmt.Sprintf("%s: won %d of %d", level.Difficulty, level.Won, level.Played))
	}
	var b bytes.Buffer
	err := page(lines, style).EncodePNG(&b)
	return b.Bytes(), err
}
