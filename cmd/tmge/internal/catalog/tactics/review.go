package tactics

import "tmge/games/melee"

// minMistakeCost is the smallest loss of winning chance that makes a choice a mistake. In a fight
// that is as good as lost, nothing reaches it.
const minMistakeCost = 0.005

// Review is what the solution says of a fight. Each array has seat 1 first.
type Review struct {
	Fight melee.View
	// Chances has seat 1's winning chance before each round, and then after the last.
	// It is empty if the fight ended before both were armed.
	Chances []float64
	Rounds  [][2]Verdict
	// Habits has what the hard player would have punished in each seat, or nil.
	Habits [2]*Habit
}

// Verdict judges one choice.
type Verdict struct {
	Choice melee.Choice
	// Best is how often the solution makes each choice there.
	Best Mix
	// Cost is the winning chance that the choice gives away against a rival who plays the solution.
	Cost float64
}

// Never reports whether the solution never makes the choice there. Breaking ties leaves it traces of some such choices.
func (v Verdict) Never() bool { return v.Best.Of(v.Choice) < 0.001 }

// Mistake reports whether the solution never makes the choice there, and that it mattered.
func (v Verdict) Mistake() bool { return v.Never() && v.Cost >= minMistakeCost }

// Won reports whether a seat had as good as won before a round, if it played on perfectly.
func (r Review) Won(seat, round int) bool { return r.Chance(seat, round) > 1-minMistakeCost }

// Chance returns a seat's winning chance before a round, counting from 0.
func (r Review) Chance(seat, round int) float64 {
	if seat == 2 {
		return 1 - r.Chances[round]
	}
	return r.Chances[round]
}

// ReviewOf judges every round of a fight. It may have to solve the pairing of arms.
func ReviewOf(fight melee.View) Review {
	review := Review{Fight: fight, Rounds: make([][2]Verdict, len(fight.Rounds))}
	if !fight.Armed {
		return review
	}
	for round := range len(fight.Rounds) + 1 {
		review.Chances = append(review.Chances, positionOf(fight, round, 1).chance())
	}
	for i := range review.Habits {
		reader := newHabitModel()
		for round, fought := range fight.Rounds {
			now := situationOf(fight, round, i+1)
			review.Rounds[round][i] = judge(now.position, fought.Choices[i])
			reader.learn(now, fought.Choices[i])
		}
		review.Habits[i] = reader.clearest()
	}
	return review
}

func judge(p position, choice melee.Choice) Verdict {
	rival, left := p.flipped().best(), 0.0
	for _, other := range allowed(p.other) {
		left += rival.Of(other) * p.after(choice, other).chance()
	}
	verdict := Verdict{Choice: choice, Best: p.best()}
	// Against a rival who has lost anyway, the solution is indifferent, so assume their best reply to this choice.
	if p.chance() > 1-minMistakeCost && verdict.Never() {
		for _, other := range allowed(p.other) {
			left = min(left, p.after(choice, other).chance())
		}
	}
	verdict.Cost = max(p.chance()-left, 0)
	return verdict
}
