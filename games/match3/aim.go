package match3

import "math"

// Weights for estimating the work left in a level with goals. Clearing one tile for a colour goal is 10.
const (
	tileWork    = 10
	specialWork = 70
	jellyWork   = 14
	// rimWork is added for jelly that few runs pass over.
	rimWork  = 8
	mossWork = 16
	// A crate's layer or a cage is in the way, and weighs more as a goal or over jelly.
	obstacleWork, wantedWork = 5, 10
	// keyWork is that of a key, and of each cell and layer beneath it.
	keyWork = 20
	// A special tile on the board counts as work already done.
	rocketCredit, bombCredit, sprinkleCredit, orderedCredit = 24, 28, 40, 30
	// wonWork stands for a level with every goal met.
	wonWork = -1000
)

// work estimates what is left to do. held is the cells that hold tiles, which a step may have emptied.
func (e *engine) work(t tiles, held set) int {
	land := &e.terrain
	if land.met(t) {
		return wonWork
	}
	credit := rocketCredit*t.rockets().count() + bombCredit*t.bombs().count() + sprinkleCredit*t.sprinkles().count()
	work := obstacleWork * (land.left(goal{of: Crate}, t) + land.cages.count())
	for i := range land.goals {
		switch g := &land.goals[i]; g.of {
		case 0:
		case Jelly:
			rim := (^e.board).beside() | firstRow | lastRow | firstColumn | lastColumn
			work += jellyWork*land.left(*g, t) + rimWork*((land.jelly[0]&rim).count()+(land.jelly[1]&rim).count())
			work += wantedWork * land.obstacles(land.jelly[0])
		case Key:
			under := t.keys().below()
			work += keyWork * (t.keys().count() + (under & (held | land.blocks()) &^ t.keys()).count() + land.obstacles(under))
		case Moss:
			work += mossWork * land.moss.count()
		case Crate, Cage:
			work += wantedWork * land.left(*g, t)
		case AnySpecial, Rocket, Bomb, Sprinkle:
			work += specialWork * int(g.ordered)
			credit += orderedCredit * min(g.among(t, held).count(), int(g.ordered))
		default:
			work += tileWork * int(g.ordered)
		}
	}
	// Near the end, a special tile that is left unused is worth little.
	return work - min(credit, 2*work/3)
}

// obstacles counts the cages and the layers of crate and moss in some cells.
func (t *terrain) obstacles(cells set) int {
	return (cells & (t.crates[0] | t.moss | t.cages)).count() + (cells & t.crates[1]).count() + (cells & t.crates[2]).count()
}

// workAfter is the work that a legal swap's first step leaves. Lower rows count for a little,
// because more tiles fall and may cascade.
func (e *engine) workAfter(t tiles, m move) int {
	t = t.swapped(m.pair())
	var hit, inRuns set
	var made tiles
	if t.explosives()&m.pair() != 0 {
		hit = e.detonate(t, m, nil)
	} else {
		found := t.runs(e.area)
		hit, inRuns, made = found.cells(), found.cells(), found.specials(m.pair(), e.terrain.cages)
	}
	trial := *e
	cleared := trial.strike(t, hit, inRuns)
	return trial.work(t.without(cleared).with(made), e.area&^cleared|made.special) - m.from.cell().Row
}

// aim returns the swap that leaves the least work.
func (e *engine) aim(t tiles, legal swaps) (best move) {
	least := math.MaxInt
	for !legal.empty() {
		var m move
		m, legal = legal.pop()
		if work := e.workAfter(t, m); work < least {
			best, least = m, work
		}
	}
	return best
}
