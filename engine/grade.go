package engine

// Grade places a deal among those with its number of suits. The values are stored.
type Grade int

// The grades. About a third of all deals have each.
const (
	Ungraded Grade = iota // not graded or, in a choice, any grade
	Easy
	Medium
	Hard
)

// Grades returns the grades, easiest first.
func Grades() []Grade { return []Grade{Easy, Medium, Hard} }

// Valid reports whether g is one of the three grades.
func (g Grade) Valid() bool { return g >= Easy && g <= Hard }

// String returns easy, medium or hard, and nothing for any other value.
func (g Grade) String() string {
	if !g.Valid() {
		return ""
	}
	return [...]string{Easy: "easy", Medium: "medium", Hard: "hard"}[g]
}

// GradeNamed returns the grade with that name, or Ungraded.
func GradeNamed(name string) Grade {
	for _, g := range Grades() {
		if g.String() == name {
			return g
		}
	}
	return Ungraded
}
