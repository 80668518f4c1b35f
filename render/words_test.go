package render

import (
	"bytes"
	"fmt"
	"testing"

	"spiderbot/engine"
)

func TestTheFontHasAccentsAndCyrillic(t *testing.T) {
	for _, r := range "áàâãäçéèêëíîïñóôõöœúùûüßÀÉÊÄÖÜ¡¿º’«»„“—\u00a0\u202fАБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯабвгдеёжзийклмнопрстуфхцчшщъыьэюя" {
		if _, ok := loadGlyph(r); !ok {
			t.Errorf("no glyph for %q", r)
		}
	}
}

func TestLargeWordsAreDrawnAndFewAreKept(t *testing.T) {
	game := wonGame(t, engine.Beginner)
	won := game[len(game)-1]
	before := encoded(t, won, Style{})
	for i := range mostLettered + 2 {
		words := englishWords
		words.Victory = fmt.Sprint("Победа ", i)
		won.Words = &words
		picture := encoded(t, won, Style{})
		if bytes.Equal(picture, before) {
			t.Fatalf("%q is not drawn", words.Victory)
		}
		before = picture
	}
	if lettered.Len() > mostLettered {
		t.Errorf("%d are kept", lettered.Len())
	}
}
