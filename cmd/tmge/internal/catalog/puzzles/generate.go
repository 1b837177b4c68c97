package puzzles

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/catalog/luckless"
	"tmge/games"
	"tmge/games/match3"
)

const colours = "POYAD"

// Seed names one puzzle of one player.
type Seed struct {
	Player int64
	Number int
}

const (
	levelStream = iota
	boardStream
)

func (s Seed) stream(number uint32) games.Stream {
	return games.Setup{Seed: s.Player<<32 + int64(s.Number)}.Stream(number)
}

// New returns a puzzle. It deals boards until one has exactly one answer, and the same
// arguments always give the same puzzle.
func New(level Level, seed Seed) Puzzle {
	g := generator{level: level.recipe(), random: seed.stream(boardStream)}
	if g.task.Of == anyColour {
		g.task.Of = match3.Tile(colours[g.random.IntN(len(colours))])
	}
	for {
		view, ok := g.deal()
		if ok && g.task.Of == match3.Jelly {
			view, ok = g.addJelly(view)
		}
		if !ok {
			continue
		}
		if puzzle, ok := g.prove(view); ok {
			return puzzle
		}
	}
}

type generator struct {
	level
	random games.Stream
}

// prove plays every legal swap, and asks for as much as the best one does. It fails unless that
// swap is the only one to do so much, needs no luck, and is as hard to see as the level wants.
func (g *generator) prove(view match3.View) (puzzle Puzzle, ok bool) {
	var best luckless.Outcome
	most, tied := 0, false
	for _, swap := range luckless.Swaps(view) {
		outcome, _ := luckless.Play(view, swap)
		switch done := g.task.doneBy(view.Board, outcome.Steps); {
		case outcome.Cut:
			return puzzle, false
		case done > most:
			best, most, tied = outcome, done, false
		case done == most:
			tied = true
		}
	}
	if tied || most < g.task.Count || !g.suits(best.Steps) || g.task.doneBy(view.Board, g.task.sureSteps(best.Steps)) < most {
		return puzzle, false
	}
	if g.task.Cascade && g.task.doneBy(view.Board, best.Steps[:1]) == most || g.task.Make && most > g.task.Count {
		return puzzle, false
	}
	puzzle = Puzzle{View: view, Task: g.task, Rating: g.rating, Answer: best.Swap}
	puzzle.Task.Count = most
	return puzzle, true
}

// suits reports whether a swap has the blasts and the cascade that the level asks for.
func (g *generator) suits(steps []match3.Step) bool {
	return len(steps[0].Fired) >= g.blasts && (len(steps) > 1 || !g.task.Cascade)
}

// addJelly puts jelly under some of the tiles that one swap clears.
func (g *generator) addJelly(view match3.View) (match3.View, bool) {
	swaps := luckless.Swaps(view)
	for _, i := range g.shuffled(len(swaps)) {
		outcome, _ := luckless.Play(view, swaps[i])
		if !g.suits(outcome.Steps) {
			continue
		}
		cells, left := gridOf(view.Board), g.task.Count
		// Jelly is spread over all steps of the cascade, so that each is needed.
		steps := g.task.sureSteps(outcome.Steps)
		for try := 0; left > 0 && try < 4*g.task.Count; try++ {
			cleared := steps[try%len(steps)].Cleared
			if spot := cells.at(cleared[g.random.IntN(len(cleared))]); !strings.HasSuffix(*spot, "~") {
				*spot += "~"
				left--
			}
		}
		if left == 0 {
			return g.parse(cells, "jelly")
		}
	}
	return view, false
}

// deal returns a random board with the level's shapes, special tiles and obstacles.
func (g *generator) deal() (match3.View, bool) {
	cells := newGrid(g.size)
	letters := g.shuffled(len(colours))
	for i, shape := range g.shapes {
		if !g.draw(cells, shape[g.random.IntN(len(shape))], colours[letters[2*i]], colours[letters[2*i+1]]) {
			return match3.View{}, false
		}
	}
	goal, obstacle := "999 specials", ""
	switch of := g.task.Of; {
	case of == match3.Key:
		goal = "keys"
		*cells.at(match3.Cell{Row: g.size - 3 - g.random.IntN(2), Col: g.random.IntN(g.size)}) = of.String()
	case of == match3.Crate:
		goal, obstacle = "crates", of.String()
	case of == match3.Cage:
		goal, obstacle = "cages", "[.]"
	case strings.Contains(colours, of.String()):
		goal = "999 " + of.String()
	}
	pieces := slices.Repeat([]string{obstacle}, g.obstacles)
	for range g.specials {
		pieces = append(pieces, []match3.Tile{match3.Rocket, match3.Rocket, match3.Bomb}[g.random.IntN(3)].String())
	}
	for len(pieces) > 0 {
		if spot := &cells.spots[g.random.IntN(len(cells.spots))]; *spot == undealt {
			*spot, pieces = pieces[0], pieces[1:]
		}
	}
	return g.parse(cells, goal)
}

// draw puts one form of a shape somewhere on the board, turned at random. It fails if it finds no room.
func (g *generator) draw(cells grid, form string, a, b byte) bool {
	const tries = 20
	rows := strings.Fields(form)
	height, width := len(rows), len(rows[0])
	for range tries {
		top, left, turn := g.random.IntN(g.size-height+1), g.random.IntN(g.size-width+1), g.random.IntN(8)
		drawn, fits := grid{g.size, slices.Clone(cells.spots)}, true
		for i := range height * width {
			if letter := rows[i/width][i%width]; letter != '.' {
				spot := drawn.at(drawn.turned(match3.Cell{Row: top + i/width, Col: left + i%width}, turn))
				fits = fits && *spot == undealt
				*spot = string([]byte{a, b}[letter-'a'])
			}
		}
		if fits {
			copy(cells.spots, drawn.spots)
			return true
		}
	}
	return false
}

// parse has the engine deal the cells that are left. The second goal is out of reach, so that no swap ends the level.
func (g *generator) parse(cells grid, goal string) (match3.View, bool) {
	level, err := match3.ParsePuzzle("", fmt.Sprintf("name Puzzle\nidea -\ncolours %s\nmoves 9\nstars 1 2\ngoals %s, 999 sprinkles\n%v", colours, goal, cells))
	if err != nil {
		return match3.View{}, false // the layout is invalid, such as when its tiles already form a match
	}
	game := match3.Rules{Campaign: []match3.Puzzle{level}, Specials: true}.Game()
	return game.New(games.Setup{Rules: game.Rules, Seed: int64(g.random.Uint64()), Seats: 1, Level: 1}).(*match3.State).View(), true
}

// shuffled returns the numbers below n in a random order.
func (g *generator) shuffled(n int) []int {
	order := make([]int, n)
	for i := range order {
		j := g.random.IntN(i + 1)
		order[i], order[j] = order[j], i
	}
	return order
}
