package play

import "hash/crc32"

// Sighting is a game as a button showed it. A revision alone tells two states
// of a game apart, but for one case: after a backup is restored, the game can
// reach the same revision by other moves.
type Sighting struct {
	Ref
	Fingerprint uint32 // zero if it is not known
}

// Contradicts reports whether the sighting is of this very revision, and yet of other moves.
func (s Sighting) Contradicts(g Game) bool { return s.contradicts(g.Ref, g.Fingerprint) }

func (s Sighting) contradicts(ref Ref, fingerprint uint32) bool {
	return s.Fingerprint != 0 && s.Ref == ref && s.Fingerprint != fingerprint
}

func (g *session) fingerprint() uint32 { return crc32.ChecksumIEEE([]byte(g.row.Log)) }
