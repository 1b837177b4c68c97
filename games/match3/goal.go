package match3

const maxGoals = 3

// Goal is one of the things that a level asks for.
type Goal struct {
	// Of is a colour to clear, a special tile or [AnySpecial] to set off, [Key] to collect,
	// or [Jelly], [Crate], [Cage] or [Moss] to be rid of.
	Of Tile
	// Left is how many are still to go, of a Total at the start. Jelly and crates are counted
	// in layers, and moss can grow past its Total.
	Left, Total int
}

// Goals returns the level's goals as they stand on this board. A level with a target has none.
func (b Board) Goals() []Goal {
	var goals []Goal
	for _, g := range b.terrain.goals {
		if g.of != 0 {
			goals = append(goals, Goal{g.of, b.terrain.left(g, b.tiles), int(g.total)})
		}
	}
	return goals
}

// goal is a [Goal] as the engine keeps it. The zero value asks for nothing.
type goal struct {
	of Tile
	// colour is the number of the colour, if of is one.
	colour uint8
	// ordered is how many tiles are still to be cleared or collected. The other kinds of goal are counted on the board.
	ordered, total int16
}

// among returns the given cells whose tiles count for this goal.
func (g *goal) among(t tiles, cells set) set {
	switch g.of {
	case AnySpecial:
		return cells & t.explosives()
	case Rocket:
		return cells & t.rockets()
	case Bomb:
		return cells & t.bombs()
	case Sprinkle:
		return cells & t.sprinkles()
	}
	return t.coloured(cells, uint64(g.colour))
}

// fill counts cleared tiles towards this goal.
func (g *goal) fill(t tiles, cleared set) {
	if g.ordered > 0 {
		g.ordered = max(g.ordered-int16(g.among(t, cleared).count()), 0)
	}
}

// left returns how much of a goal is still to do.
func (t *terrain) left(g goal, on tiles) int {
	switch g.of {
	case Jelly:
		return t.jelly[0].count() + t.jelly[1].count()
	case Crate:
		return t.crates[0].count() + t.crates[1].count() + t.crates[2].count()
	case Cage:
		return t.cages.count()
	case Moss:
		return t.moss.count()
	case Key:
		return on.keys().count()
	}
	return int(g.ordered)
}

// met reports whether nothing is left of any goal.
func (t *terrain) met(on tiles) bool {
	return t.left(t.goals[0], on) == 0 && t.left(t.goals[1], on) == 0 && t.left(t.goals[2], on) == 0
}
