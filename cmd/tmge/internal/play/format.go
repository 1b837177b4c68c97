package play

// Format is how the people at a table meet. It is chosen once, when the table is made.
type Format int

const (
	// OneScreen has all its people at one screen: alone, racing or facing the computer, or taking turns.
	OneScreen Format = iota
	// Race gives each seat a run of its own, at any screen and any time.
	Race
	// Live is a match or a duel of two members, who must both be present.
	Live
	// Correspondence is a game of two members that is saved move by move, and played live or over days.
	Correspondence
)

// NeedsBoth reports whether nothing is played unless both players are present.
func (f Format) NeedsBoth() bool { return f == Live }

// ClockPolicy says when a player's clock runs. It is chosen with the format.
type ClockPolicy int

const (
	// Pausable runs only while the player has the board in view.
	Pausable ClockPolicy = iota
	// NeverPauses keeps running once it has started, except during cascades and while the server is down.
	NeverPauses
	// SinceOwed runs from the moment that the move could have been made, whoever is here.
	SinceOwed
)

// Format returns the format of a game with these options: between club members, or else on one local screen.
func (o Options) Format(members bool) Format {
	switch can := o.Kind.Newest(); {
	case o.Against && can.Race:
		return Race
	case !o.Against || !members:
		return OneScreen
	case can.Correspondence():
		return Correspondence
	}
	return Live
}

func (o Options) clockPolicy(members bool) ClockPolicy {
	switch format := o.Format(members); {
	case format == Correspondence:
		return SinceOwed
	case members && (format == Race || o.Sprint() || o.Kind.Newest().NoPause):
		return NeverPauses
	}
	return Pausable
}
