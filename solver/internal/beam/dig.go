package beam

// What a pass that digs takes off a table's cost. They were chosen by comparing a
// few values on hard deals.
const (
	perDugPiece = 50 * whole
	perDugGap   = 3 * perDugPiece
	mostDugGaps = 2
)

// digging estimates how far the columns could be dug before the next deal, and
// returns what that is worth. A hard deal is often won by twenty or more moves that
// gain nothing until a column is empty. The survey sees two moves into each column,
// so the beam drops that line for tidier tables that have used up the cards it needs.
//
// The estimate only counts the exposed cards of each rank. A piece leaves its column
// if there is one for it to go on, and is then taken to be in nobody's way.
func (f *forest) digging(n *node) int32 {
	var at [columns]*piece
	var exposed [16]int32 // by rank; an empty column has rank 0
	for c, column := range &n.columns {
		at[c] = &f.pieces[column]
		exposed[at[c].tops[0]&15]++
	}
	dug := int32(0)
	for before := int32(-1); dug > before; {
		before = dug
		for c, p := range &at {
			for ; p.length > 0 && exposed[p.wants[0]&15] > 0; p = &f.pieces[p.below] {
				if p.loose == 1 { // Any other piece uncovers the same rank that it covers.
					exposed[p.wants[0]&15]--
					exposed[p.tops[1]&15]++
					dug++
				}
			}
			at[c] = p
		}
	}
	return perDugPiece*dug + perDugGap*min(exposed[0], mostDugGaps)
}
