package txn

// Lock is a right to some records, held until the transaction ends.
type Lock struct {
	Level    Level
	Name     string
	IsShared bool
}

// Shared returns the lock as many may hold it at once. It keeps out only a
// write that wants it alone.
func (l Lock) Shared() Lock {
	l.IsShared = true
	return l
}

// Level is the order in which locks should be taken, to avoid deadlocks.
type Level int

// The levels. Releases that run side by side must agree on their values.
const (
	OfEverything Level = iota
	OfPlayer
	OfPlace
	OfGame
	OfContest
	OfDeal
	OfPuzzles
	OfWriter // one of a PostgreSQL pool's turns
)

// Everything is held alone by a write that no other may run beside, and shared by every other write.
var Everything = Lock{Level: OfEverything}
