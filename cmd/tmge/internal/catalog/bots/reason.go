package bots

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// The fallback reasons, for when the level goes on after the swap and when it does not.
const (
	betterBoard = "leaves a better board for the swaps to come"
	betterOdds  = "has better odds with the new tiles that fall in"
)

// Smaller differences than these are not mentioned, since they may be sampling noise.
const (
	minPointsGained = 0.3
	minSwapsSaved   = 0.75
	minExtraMoved   = 3
	minExtraChoices = 2
)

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
func (p Position) explain(played, best match3.Choice) (Miss, string) {
	miss, why := comparison{p, p.effectsOf(played), p.effectsOf(best)}.reason()
	bestOdds, playedOdds := int(math.Round(10*best.ClearRate)), int(math.Round(10*played.ClearRate))
	switch saved := played.Swaps - best.Swaps; {
	case miss == MissedFinish || miss == EndedEarly:
	case bestOdds > playedOdds:
		why += fmt.Sprintf(", and clears the level %s in 10, against %d", phrase.Count(bestOdds, "time"), playedOdds)
	case playedOdds == 10 && bestOdds == 10 && saved >= minSwapsSaved:
		why += fmt.Sprintf(", and clears the level about %s sooner", phrase.Count(int(math.Round(saved)), "swap"))
	}
	return miss, why
}

// comparison compares the swap played with a better one.
type comparison struct {
	Position
	played, best effects
}

// reason returns the first difference that it finds, the plainest first.
func (c comparison) reason() (Miss, string) {
	for _, kind := range []struct {
		miss Miss
		why  func() string
	}{
		{MissedFinish, c.finish}, {MissedSpecial, c.special}, {MissedGoal, c.goal}, {SpentEarly, c.spent}, {MissedBlast, c.blastForPoints},
		{EndedEarly, c.early}, {MissedMatch, c.match}, {MissedCascade, c.cascade}, {MissedGoal, c.goalPreparation},
		{MissedNext, c.next}, {MissedBlast, c.blastForNewTiles}, {MissedChance, c.chance}, {MissedNext, c.choices}, {MissedChance, c.tilesMoved},
	} {
		if why := kind.why(); why != "" {
			return kind.miss, why
		}
	}
	if c.best.hasNextSwap() {
		return MissedSetup, betterBoard
	}
	return MissedChance, betterOdds
}

// when returns a reason if it holds, and otherwise "".
func when(holds bool, format string, args ...any) string {
	if !holds {
		return ""
	}
	return fmt.Sprintf(format, args...)
}

func ratherThan(n int) string {
	if n <= 0 {
		return "rather than none"
	}
	return fmt.Sprint("rather than ", n)
}

func (c comparison) finish() string {
	return when(c.best.finishes() && !c.played.finishes(), "clears the level at once")
}

func (c comparison) special() string {
	return when(c.best.hasNextSwap() && strength(c.best.made) > strength(c.played.made),
		"makes a %s%s", TileName(c.best.made), when(c.best.madeInCascade, " as the tiles fall"))
}

// goal names the goal that gains most. If the goals gain no more in all, only the one that is furthest from done counts.
func (c comparison) goal() string {
	goals, named, gain := c.View.Board.Goals(), -1, 0
	for i, goal := range goals {
		behind := !slices.ContainsFunc(goals, func(other match3.Goal) bool { return other.Left*goal.Total > goal.Left*other.Total })
		if more := c.best.goalProgress[i] - c.played.goalProgress[i]; more > gain && (behind || sum(c.best.goalProgress) > sum(c.played.goalProgress)) {
			named, gain = i, more
		}
	}
	if named < 0 {
		return ""
	}
	work := c.best.goalProgress[named]
	return describeGoalProgress(goals[named].Of, work) + when(c.best.firstGoalProgress[named] < work, " as the tiles fall,") + " " + ratherThan(c.played.goalProgress[named])
}

func describeGoalProgress(of match3.Tile, n int) string {
	switch of {
	case match3.Jelly:
		return fmt.Sprintf("wipes away %d jelly", n)
	case match3.Moss:
		return fmt.Sprintf("clears %d moss", n)
	case match3.Crate:
		return "breaks " + phrase.Count(n, "crate layer")
	case match3.Cage:
		return "opens " + phrase.Count(n, "cage")
	case match3.Key:
		return "brings down " + phrase.Count(n, "key")
	case match3.AnySpecial:
		return "sets off " + phrase.Count(n, "special tile")
	case match3.Rocket, match3.Bomb, match3.Sprinkle:
		return "sets off " + phrase.Count(n, TileName(of))
	}
	return "clears " + phrase.Count(n, of.String()+" tile")
}

func (c comparison) spent() string {
	return when(c.best.hasNextSwap() && c.played.fired != 0 && c.best.fired == 0, "keeps your %s for later", TileName(c.played.fired))
}

func (c comparison) blastsMore() bool { return c.best.fired != 0 && c.best.cells > c.played.cells }

func (c comparison) blastForNewTiles() string {
	return when(c.blastsMore(), "sets off your %s, which makes room for %d new tiles rather than %d", TileName(c.best.fired), c.best.cells, c.played.cells)
}

// blastForPoints, early, match and cascade bring only points, which are no reason in a level with goals.
func (c comparison) blastForPoints() string {
	return when(!c.HasGoals() && c.blastsMore(), "sets off your %s, which takes %d tiles rather than %d", TileName(c.best.fired), c.best.cells, c.played.cells)
}

func (c comparison) early() string {
	return when(!c.HasGoals() && c.played.finishes() && c.best.hasNextSwap(), "leaves the level open for a bigger last swap")
}

func (c comparison) match() string {
	return when(!c.HasGoals() && c.best.cells > c.played.cells && c.best.Points > c.played.Points,
		"takes %d tiles at once rather than %d", c.best.cells, c.played.cells)
}

func (c comparison) cascade() string {
	return when(!c.HasGoals() && c.best.allCells > max(c.best.cells, c.played.allCells) && c.best.Points > c.played.Points,
		"drops tiles into line, for %d in all rather than %d", c.best.allCells, c.played.allCells)
}

// goalPreparation is what brings a goal nearer without counting for it yet.
func (c comparison) goalPreparation() string {
	if !c.best.hasNextSwap() {
		return ""
	}
	return cmp.Or(
		when(c.best.keyRows > max(c.played.keyRows, 0), "lowers the keys by %s %s", phrase.Count(c.best.keyRows, "row"), ratherThan(c.played.keyRows)),
		when(c.best.obstacles > c.played.obstacles, "breaks %s in the way %s", phrase.Count(c.best.obstacles, "obstacle"), ratherThan(c.played.obstacles)),
	)
}

// next compares the swaps that are certain to be available after the best swap with all that may be after the one
// played.
func (c comparison) next() string {
	if !c.best.hasNextSwap() {
		return ""
	}
	best, played := c.best.sure, c.played.possible
	return cmp.Or(
		when(strength(best.made) > strength(played.made), "sets up %v, which makes a %s", best.makingSwap, TileName(best.made)),
		when(best.gain > played.gain && c.HasGoals(), "sets up %v, which takes %d off the goals", best.gainingSwap, best.gain),
		when(best.gain > played.gain, "sets up %v, which takes %d tiles", best.gainingSwap, best.gain),
	)
}

func (c comparison) chance() string {
	return when(c.best.Points-c.played.Points >= minPointsGained && c.best.gaps > c.played.gaps,
		"leaves %s where a new tile can complete a run, %s", phrase.Count(c.best.gaps, "gap"), ratherThan(c.played.gaps))
}

func (c comparison) choices() string {
	return when(c.best.hasNextSwap() && c.best.sure.count-c.played.possible.count >= minExtraChoices,
		"leaves more swaps to choose from, at least %d", c.best.sure.count)
}

func (c comparison) tilesMoved() string {
	return when(c.best.hasNextSwap() && c.best.moved-c.played.moved >= minExtraMoved,
		"shakes up more of the board: %d tiles move rather than %d", c.best.moved, c.played.moved)
}
