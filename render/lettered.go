package render

import lru "github.com/hashicorp/golang-lru/v2"

// Large words are painted whole, since sprites of their glyphs would be big, and
// each language would add its own. Only the latest few are kept, over all tables
// and languages, so that memory does not depend on how many are in use.
const mostLettered = 16

// lettering identifies a piece of art with large words on it.
type lettering struct {
	kit                      *kit
	title, subtitle, victory string
}

var lettered, _ = lru.New[lettering, *sprite](mostLettered) // It fails only for a size below one.

func letteredSprite(key lettering, create func() *sprite) *sprite {
	s, kept := lettered.Get(key)
	if !kept {
		s = create()
		lettered.Add(key, s)
	}
	return s
}
