package main

import (
	"fmt"
	"math"
	"slices"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/games"
	"tmge/games/melee"
	"tmge/players"
)

// fights is how many give a figure. Its standard error is then at most 0.7 points.
const fights = 5000

func calibrateMelee(options) bool {
	return printFigures(slices.Concat(courseFigures(), armsFigures(), solverFigures(), computerFigures(), ladderFigures())...)
}

// courseFigures describe fights in which both play the solution, with any arms.
func courseFigures() []figure {
	var rounds, atLimit, mixed, accused float64
	made := map[melee.Choice]float64{}
	each(fights, 0, following(tactics.Best), following(tactics.Best), func(fight melee.View, _ games.Outcome) {
		rounds += float64(len(fight.Rounds))
		if len(fight.Rounds) == melee.MaxRounds {
			atLimit++
		}
		review := tactics.ReviewOf(fight)
		for _, verdicts := range review.Rounds {
			made[verdicts[0].Choice]++
			if slices.Max(verdicts[0].Best[:]) < 0.99 {
				mixed++
			}
		}
		if review.Habits[0] != nil {
			accused++
		}
	})
	figures := []figure{
		between("Rounds in a fight", rounds/fights, 7, 13, ""),
		atMost("Fights that reach the limit", 100*atLimit/fights, 2, "%"),
	}
	for choice := melee.Strike; choice <= melee.Rest; choice++ {
		figures = append(figures, atLeast("Choices that are "+choice.String(), 100*made[choice]/rounds, 12, "%"))
	}
	return append(figures,
		atLeast("Rounds in which no single choice is right", 100*mixed/rounds, 70, "%"),
		atLeast("The solution against random choices", score(4*fights, 0, following(tactics.Best), following(randomly)), 68, "%"),
		atMost("Reviews that find a habit in the solution", 100*accused/fights, 10, "%"))
}

// armsFigures solve every pairing, and from those the choice of arms.
func armsFigures() []figure {
	all := tactics.AllArms()
	chances, answers, worst := make([][]float64, len(all)), map[fmt.Stringer]float64{}, 0.5
	for i, own := range all {
		for _, other := range all {
			chances[i] = append(chances[i], tactics.Chance(fightAt(0, [2]melee.Knight{own.Knight(), other.Knight()}), 1))
		}
		// What this pair fares worst against is the best answer to it.
		least := slices.Min(chances[i])
		answer := all[slices.Index(chances[i], least)]
		answers[answer.Weapon]++
		answers[answer.Armor]++
		worst = min(worst, least)
	}
	figures := []figure{between("The most lopsided pairing of arms", 100*worst, 35, 65, "%")}
	for _, arms := range all {
		for _, piece := range []fmt.Stringer{arms.Weapon, arms.Armor} {
			if f := atLeast(fmt.Sprintf("Arms whose best answer has %v", piece), answers[piece], 1, ""); !slices.Contains(figures, f) {
				figures = append(figures, f)
			}
		}
	}
	embedded := tactics.ArmsShares()
	for i, share := range equilibrium(chances) {
		if percent := math.Round(1000*share) / 10; percent > 0 || embedded[i] > 0 {
			name := fmt.Sprintf("The embedded share of %v and %v", all[i].Weapon, all[i].Armor)
			figures = append(figures, between(name, 100*embedded[i], (10*percent-2)/10, (10*percent+2)/10, "%"))
		}
	}
	return figures
}

// equilibrium returns how often to take each row of a symmetric game, by fictitious play.
func equilibrium(chances [][]float64) []float64 {
	const turns = 10_000_000
	shares, earned, row := make([]float64, len(chances)), make([]float64, len(chances)), 0
	for range turns {
		shares[row] += 1.0 / turns
		for i := range earned {
			earned[i] += chances[i][row]
		}
		for i := range earned {
			if earned[i] > earned[row] {
				row = i
			}
		}
	}
	return shares
}

// solverFigures check pairings that have every pair of arms on either side.
func solverFigures() []figure {
	all, most := tactics.AllArms(), 0.0
	for i, own := range all {
		most = max(most, solverError(own, all[(i+5)%len(all)]))
	}
	return []figure{atMost("A best response beats the solver's chance by, in 100,000 fights", 100_000*most, 10, "")}
}

func computerFigures() []figure {
	hard, medium, easy := computer(players.Hard), computer(players.Medium), computer(players.Easy)
	perfect := armedFrom(tactics.ArmsShares(), tactics.Best)
	figures := []figure{
		between("Easy against the solution", score(fights, 0, easy, perfect), 10, 40, "%"),
		between("Medium against the solution", score(fights, 0, medium, perfect), 35, 47, "%"),
		atLeast("Hard against the solution", score(2*fights, 0, hard, perfect), 48, "%"),
		atLeast("Hard against easy", score(fights/4, 0, hard, easy), 75, "%"),
	}
	for _, simple := range simpleStrategies() {
		figures = append(figures, atLeast("Hard against one who "+simple.name, score(fights/4, 0, hard, following(simple.mix)), 80, "%"))
	}
	return figures
}

// ladderFigures check that the knights get harder for a player who has one fight to read them, as the hard computer
// has, and that knowing a habit wins.
func ladderFigures() (figures []figure) {
	const noise = 3
	below := 100.0
	for i, rung := range tactics.Ladder() {
		level, knight := i+1, computer(rung.Bot)
		lost := score(fights/5, level, learner, knight)
		name := fmt.Sprintf("Level %d, %s, loses to a quick learner", level, rung.Name)
		figures = append(figures, between(name, lost, math.Round(below)-20, min(math.Round(below)+noise, 100), "%"))
		below = lost
		if rung.Bot != players.Hard {
			figures = append(figures, atLeast("  and to one who knows the habit", score(fights/5, level, following(knowing(rung.Style)), knight), 80, "%"))
		}
	}
	return figures
}
