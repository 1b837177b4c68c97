package match3

// View is what the person whose turn it is can see. It holds nothing about the tiles to come.
type View struct {
	Rules Rules
	// Level counts from 1, and Spec is its line of the level table.
	Level int
	Spec  Level
	// Seat is the one playing, out of Seats.
	Seat  int
	Seats int

	Board Board
	// Points counts the cells cleared in this level.
	Points int
	// MovesLeft is 0 in a level without a limit on moves.
	MovesLeft int
	HintsLeft int
	// MillisAllowed is the level's time with what was carried over, and MillisLeft the
	// part of it left after the last move. Both are 0 in a level without a clock.
	MillisAllowed int64
	MillisLeft    int64
	// Fresh says that the seat has made no move of any kind in this level.
	Fresh bool
}

func (v *View) timed() bool { return v.Spec.Seconds > 0 }

func (v *View) engine() engine { return newEngine(v.Spec, v.Rules.Specials) }
