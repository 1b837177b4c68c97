package bots

import (
	"slices"

	"tmge/games/match3"
)

// tipSwaps is for how many swaps a level's opening tip applies.
const tipSwaps = 5

// FollowsTip reports whether the swap played is one that the level's opening tip asks for. The review does not count it as a
// miss, even if the search prefers another.
func (p Position) FollowsTip() bool {
	if p.Number > tipSwaps || !p.HasGoals() {
		return false
	}
	event, err := p.Try(p.Played)
	if err != nil {
		return false
	}
	board, step := p.View.Board, event.Steps[0]
	cleared := func(row, col int) bool { return slices.Contains(step.Cleared, match3.Cell{Row: row, Col: col}) }
	fired := func(suits func(match3.Blast) bool) bool { return slices.ContainsFunc(step.Fired, suits) }
	switch p.View.Puzzle.Name {
	case "Fruit Salad": // line up the O tiles in the bottom row
		return len(step.Fired) == 0 && cleared(6, 2) && cleared(6, 3) && cleared(6, 4) && board.At(match3.Cell{Row: 6, Col: 2}) == 'O'
	case "Lift Off": // swap a rocket
		return fired(func(blast match3.Blast) bool { return blast.Tile == match3.Rocket })
	case "Big Bang": // finish the bomb that is half built
		return slices.Contains(step.Made, match3.Made{At: match3.Cell{Row: 3, Col: 2}, Tile: match3.Bomb})
	case "Sugar Rush": // clear the tile between the sprinkles, then swap one with the other
		return fired(func(blast match3.Blast) bool { return blast.Shape == match3.WholeBoard }) || len(step.Fired) == 0 &&
			slices.ContainsFunc(step.Cleared, func(cell match3.Cell) bool {
				above, below := match3.Cell{Row: cell.Row - 1, Col: cell.Col}, match3.Cell{Row: cell.Row + 1, Col: cell.Col}
				return board.At(above) == match3.Sprinkle && board.At(below) == match3.Sprinkle
			})
	case "Bottom of the Jar": // scrape a row of jelly with a rocket
		return fired(func(blast match3.Blast) bool { return blast.Shape == match3.Row && board.Spot(blast.At).Jelly > 0 })
	case "Under the Mat": // take the column from under a key with the rocket
		return fired(func(blast match3.Blast) bool {
			return blast.Shape == match3.Column && slices.ContainsFunc(board.Rows(), func(row string) bool { return match3.Tile(row[blast.At.Col]) == match3.Key })
		})
	}
	return false
}
