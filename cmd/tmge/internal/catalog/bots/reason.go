package bots

import (
	"fmt"
	"math"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/match3"
)

// Miss is a kind of thing that a swap can overlook.
type Miss string

// The kinds of miss. A swap gets the first that fits it.
const (
	// MissedFinish left a swap that was sure to clear the level.
	MissedFinish Miss = "finish"
	// MissedSpecial left a swap that makes a special tile, or a stronger one.
	MissedSpecial Miss = "special"
	// MissedGoal left a swap that does more for the goals of a campaign's level.
	MissedGoal Miss = "goal"
	// SpentEarly set off a special tile that the best swap keeps.
	SpentEarly Miss = "spent"
	// MissedBlast left a swap that clears more by setting off a special tile.
	MissedBlast Miss = "blast"
	// EndedEarly cleared the level when one more swap would have scored more.
	EndedEarly Miss = "early"
	// MissedMatch left a swap that clears more tiles at once.
	MissedMatch Miss = "match"
	// MissedCascade left a swap after which more tiles fall into line.
	MissedCascade Miss = "cascade"
	// MissedSetup is what remains: the best swap leaves a better board.
	MissedSetup Miss = "setup"
)

// Smaller differences than these are not worth a word, and may be the sampling's.
const (
	smallestCascadeGain = 0.5
	fewestSwapsSaved    = 0.3
)

// cascadeTries is how many refills measure what a swap's cascade does for a level's goals.
const cascadeTries = 200

// weighed is a swap with what its playouts showed, and with what its first step does whatever falls in.
type weighed struct {
	match3.Choice
	// cells counts those cleared, and work what that takes off the level's goals.
	cells, work int
	// made and fired are the strongest special tiles that it makes and sets off, or 0.
	made, fired match3.Tile
	// cascadeWork is the mean work of the whole cascade, in a level with goals.
	cascadeWork float64
}

func (p Position) weigh(choice match3.Choice) weighed {
	event, _ := p.Try(choice.Swap) // the search ranks only legal swaps
	first := event.Steps[0]
	w := weighed{Choice: choice, cells: len(first.Cleared), work: p.workUpTo(first)}
	if p.HasGoals() {
		w.cascadeWork = p.cascadeWork(choice.Swap)
	}
	for _, made := range first.Made {
		w.made = stronger(w.made, made.Tile)
	}
	for _, blast := range first.Fired {
		w.fired = stronger(w.fired, blast.Tile)
	}
	return w
}

// workUpTo counts what has been taken off the level's goals after a step.
func (p Position) workUpTo(step match3.Step) (work int) {
	before := p.View.Board.Goals()
	for i, goal := range step.Board.Goals() {
		work += before[i].Left - goal.Left
	}
	return work
}

func (p Position) cascadeWork(swap match3.Swap) float64 {
	random, work := p.luck(), 0
	for range cascadeTries {
		event, _ := p.View.Try(swap, games.Setup{Seed: int64(random.Uint64())}.Stream(0))
		work += p.workUpTo(event.Steps[len(event.Steps)-1])
	}
	return float64(work) / cascadeTries
}

// finishes says that the swap cleared the level in every playout.
func (w weighed) finishes() bool { return w.ClearRate == 1 && w.Swaps == 1 }

// goesOn says that another swap mostly follows, for which a special tile is of use.
func (w weighed) goesOn() bool { return w.Swaps >= 1.5 }

func stronger(a, b match3.Tile) match3.Tile {
	for _, tile := range []match3.Tile{match3.Sprinkle, match3.Bomb, match3.Rocket} {
		if a == tile || b == tile {
			return tile
		}
	}
	return 0
}

// TileName returns what a special tile is called.
func TileName(tile match3.Tile) string {
	switch tile {
	case match3.Rocket:
		return "rocket"
	case match3.Bomb:
		return "bomb"
	case match3.Sprinkle:
		return "chocolate sprinkle"
	}
	return tile.String()
}

// explain says what the best swap does that the one played does not, and what comes of that.
func (p Position) explain(playedChoice, bestChoice match3.Choice) (Miss, string) {
	played, best := p.weigh(playedChoice), p.weigh(bestChoice)
	miss, why := p.contrast(played, best)
	bestOdds, playedOdds := int(math.Round(10*best.ClearRate)), int(math.Round(10*played.ClearRate))
	switch saved := played.Swaps - best.Swaps; {
	case miss == MissedFinish || miss == EndedEarly:
	case bestOdds > playedOdds:
		why += fmt.Sprintf(", and clears the level %s in 10, against %d", phrase.Count(bestOdds, "time"), playedOdds)
	case playedOdds == 10 && bestOdds == 10 && saved >= fewestSwapsSaved:
		why += fmt.Sprintf(", and clears the level in %.1f swaps on average, against %.1f", best.Swaps, played.Swaps)
	}
	return miss, why
}

func (p Position) contrast(played, best weighed) (Miss, string) {
	switch {
	case best.finishes() && !played.finishes():
		return MissedFinish, "clears the level at once"
	case best.goesOn() && stronger(best.made, played.made) != played.made:
		return MissedSpecial, "makes a " + TileName(best.made)
	case best.work > played.work:
		return MissedGoal, fmt.Sprintf("takes %d off the goals at once rather than %d", best.work, played.work)
	case best.goesOn() && played.fired != 0 && best.fired == 0:
		return SpentEarly, "keeps your " + TileName(played.fired) + " for later"
	case best.fired != 0 && best.cells > played.cells:
		return MissedBlast, fmt.Sprintf("sets off your %s for %d tiles rather than %d", TileName(best.fired), best.cells, played.cells)
	case played.finishes() && best.goesOn():
		return EndedEarly, "leaves the level open for a bigger last swap"
	case best.cascadeWork-played.cascadeWork >= smallestCascadeGain:
		return MissedCascade, fmt.Sprintf("cascades to take %.1f off the goals on average rather than %.1f", best.cascadeWork, played.cascadeWork)
	case p.HasGoals(): // points are no reason there
	case best.cells > played.cells && best.Points > played.Points:
		return MissedMatch, fmt.Sprintf("takes %d tiles at once rather than %d", best.cells, played.cells)
	case best.Points-played.Points >= smallestCascadeGain:
		return MissedCascade, fmt.Sprintf("cascades to %.1f points on average rather than %.1f", best.Points, played.Points)
	}
	return MissedSetup, "leaves a better board for the swaps to come"
}
