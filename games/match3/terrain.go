package match3

import "tmge/games"

// terrain is all of a board that does not fall, and the goals. It is zero on a plain square.
type terrain struct {
	holes set
	// jelly[n] and crates[n] are the cells that have more than n layers.
	jelly  [2]set
	crates [3]set
	moss   set
	cages  set
	goals  [maxGoals]goal
}

// blocks returns the cells that are filled by something other than a tile.
func (t *terrain) blocks() set { return t.crates[0] | t.moss }

// strike applies one step's hit to the terrain, and returns the tiles that it clears. inRuns is the part of hit that is in
// runs, which also damage the crates and moss beside them.
func (e *engine) strike(t tiles, hit, inRuns set) (cleared set) {
	land := &e.terrain
	cleared = hit & e.area &^ (land.cages | t.keys())
	land.cages &^= hit
	land.jelly = [2]set{land.jelly[0]&^cleared | land.jelly[1], land.jelly[1] &^ cleared}
	if worn := (hit | inRuns.beside()) & land.blocks(); worn != 0 {
		land.crates = [3]set{land.crates[0]&^worn | land.crates[1], land.crates[1]&^worn | land.crates[2], land.crates[2] &^ worn}
		land.moss &^= worn
		e.area = e.board &^ land.blocks()
	}
	for i := range land.goals {
		land.goals[i].fill(t, cleared)
	}
	return cleared | t.keys()&e.exits
}

// strikeAndFall is a step up to its refill. It also returns the cells cleared and the gaps left.
func (e *engine) strikeAndFall(t tiles, hit, inRuns set, made tiles) (after tiles, cleared, gaps set) {
	held := e.area
	cleared = e.strike(t, hit, inRuns)
	after, gaps = t.without(cleared).with(made).fallenPast(e.loose(), held&^cleared|made.special)
	return after, cleared, gaps
}

// loose returns the cells whose tiles can be swapped, and fall.
func (e *engine) loose() set { return e.area &^ e.terrain.cages }

// spread lets the moss take the place of one of the plain tiles beside it.
func (e *engine) spread(t tiles, random *games.Stream) tiles {
	within := e.terrain.moss.beside() & e.loose() &^ t.special
	if within == 0 {
		return t
	}
	at := within.nth(random.IntN(within.count()))
	e.terrain.moss |= at
	e.area &^= at
	return t.without(at)
}
