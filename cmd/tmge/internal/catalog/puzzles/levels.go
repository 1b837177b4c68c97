package puzzles

import (
	"cmp"
	"slices"

	"tmge/games/match3"
)

// level is a recipe for puzzles of one kind and difficulty.
type level struct {
	rating, size int
	// task has the least Count. A puzzle asks for as much as its best swap does.
	task Task
	// specials and obstacles are how many special tiles, and crates or cages, are scattered.
	specials, obstacles int
	// blasts is the least number of special tiles that the answer sets off.
	blasts int
	// shapes are drawn on the board, each in one of its forms: first the answer, then a decoy.
	shapes []shape
}

// shape lists the forms of a pattern. Each is rows separated by spaces, with a letter for each colour.
type shape []string

var (
	four        = shape{"aa.a ..a."}
	five        = shape{"..a. ..a. aa.a", "aa.aa ..a..", ".a. .a. a.a .a."}
	seven       = shape{"..a.. ..a.. aa.aa ..a.."}
	almostFive  = shape{"aa.aa", "..a ..a aa."}
	almostSeven = shape{"..a.. ..a.. aa.aa"}
	twoGroups   = shape{"aaba bbab", "aaba. .babb", "..a. ..ab aaba ...b ...b"}
)

// anyColour stands in a level's task for the colour that each puzzle picks.
const anyColour match3.Tile = 'c'

func making(count int, of match3.Tile) Task   { return Task{Make: true, Of: of, Count: count} }
func clearing(count int, of match3.Tile) Task { return Task{Of: of, Count: count} }

func byCascade(task Task) Task {
	task.Cascade = true
	return task
}

// levels is ordered by rating. Ledgers store an index into it, so a change only gives a player another puzzle.
var levels = []level{
	{rating: 700, size: 5, task: making(1, match3.Rocket), shapes: []shape{four}},
	{rating: 750, size: 5, task: clearing(2, match3.Jelly)},
	{rating: 800, size: 5, task: clearing(2, match3.AnySpecial), specials: 3},
	{rating: 850, size: 6, task: clearing(1, match3.Key)},
	{rating: 900, size: 6, task: making(1, match3.Bomb), shapes: []shape{five, almostFive}},
	{rating: 950, size: 6, task: clearing(3, match3.Jelly), specials: 3, blasts: 2},
	{rating: 1000, size: 6, task: clearing(3, match3.AnySpecial), specials: 4},
	{rating: 1050, size: 8, task: making(1, match3.Sprinkle), shapes: []shape{seven, almostSeven}},
	{rating: 1100, size: 6, task: clearing(3, match3.Crate), obstacles: 7},
	{rating: 1150, size: 6, task: byCascade(clearing(3, match3.Jelly))},
	{rating: 1200, size: 6, task: clearing(4, anyColour), specials: 3},
	{rating: 1250, size: 7, task: clearing(3, match3.Cage), specials: 3, obstacles: 8},
	{rating: 1300, size: 7, task: clearing(4, match3.AnySpecial), specials: 6},
	{rating: 1350, size: 7, task: clearing(1, match3.Key), specials: 6, blasts: 2},
	{rating: 1400, size: 8, task: making(2, match3.AnySpecial), shapes: []shape{twoGroups, five}},
	{rating: 1450, size: 7, task: clearing(4, match3.Jelly), specials: 5, blasts: 3},
	{rating: 1500, size: 7, task: byCascade(clearing(6, anyColour))},
	{rating: 1550, size: 7, task: byCascade(clearing(3, match3.Crate)), obstacles: 7},
	{rating: 1600, size: 8, task: byCascade(clearing(3, match3.Jelly))},
	{rating: 1650, size: 8, task: clearing(5, match3.AnySpecial), specials: 9},
	{rating: 1750, size: 7, task: byCascade(making(1, match3.AnySpecial))},
	{rating: 1850, size: 8, task: clearing(5, match3.Jelly), specials: 8, blasts: 4},
	{rating: 1950, size: 8, task: byCascade(clearing(4, match3.Jelly)), specials: 4, blasts: 2},
	{rating: 2050, size: 8, task: byCascade(clearing(5, anyColour)), specials: 6, blasts: 1},
	{rating: 2150, size: 8, task: byCascade(clearing(4, match3.Crate)), specials: 3, obstacles: 9, blasts: 1},
}

// Level is a kind and difficulty of puzzle. The first is 1.
type Level int

// Levels returns how many there are.
func Levels() int { return len(levels) }

func (l Level) recipe() level { return levels[min(max(int(l), 1), len(levels))-1] }

// Next picks the level of a player's next puzzle: one of the few nearest to their rating, with
// another task than the last, which is 0 before the first.
func Next(last Level, rating int, seed Seed) Level {
	const few = 4
	var others []Level
	for l := Level(1); int(l) <= len(levels); l++ {
		if last == 0 || l.recipe().task.Of != last.recipe().task.Of {
			others = append(others, l)
		}
	}
	distance := func(l Level) int { return max(l.recipe().rating-rating, rating-l.recipe().rating) }
	slices.SortStableFunc(others, func(a, b Level) int { return cmp.Compare(distance(a), distance(b)) })
	random := seed.stream(levelStream)
	return others[random.IntN(few)]
}
