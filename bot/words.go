package bot

import (
	"spiderbot/bot/internal/say"
	"spiderbot/render"
)

// EnglishWords returns the English for a table's picture, alt text and text board.
func EnglishWords() *render.Words { return say.In().TableWords() }
