package bots

import (
	"fmt"
	"math"
	"slices"

	"tmge/games/prs"
)

const (
	// falsePositiveRate is the largest share of sittings in which random throws may be mistaken for a habit.
	falsePositiveRate = 0.04
	// longestLoop is the most rounds after which throws are checked for repeating.
	longestLoop = 12
	// minRoundsToReport is the fewest rounds after which it is worth saying that no habit showed.
	minRoundsToReport = 10
)

// Habit is a rule that a player's throws followed too often, or too seldom, for chance.
type Habit struct {
	// Rule tells it to the player, as in "after a win, you threw the same again".
	Rule string
	// Times counts the rounds that followed the rule, Of those to which it applied.
	Times, Of int
}

// candidate is a habit that a player might have, with its counts so far.
type candidate struct {
	Habit
	// expects returns the throw that the rule calls for after these rounds, if it applies.
	expects func(before []Round) (prs.Throw, bool)
	// avoided says that the habit is to avoid that throw.
	avoided bool
}

// habitFinder counts how often each of a fixed list of habits holds in a sitting.
type habitFinder struct {
	candidates []candidate
	// latest has up to longestLoop rounds, newest first.
	latest []Round
	rounds int
}

func beating(throw prs.Throw) prs.Throw { return (throw + 2) % 3 }
func beaten(throw prs.Throw) prs.Throw  { return (throw + 1) % 3 }

// newHabitFinder lists the simpler habits first, since the first of equally clear ones is told.
func newHabitFinder() *habitFinder {
	d := &habitFinder{}
	// suspect adds a rule that looks back so many rounds.
	suspect := func(rule string, shunned bool, ago int, expects func(Round) (prs.Throw, bool)) {
		d.candidates = append(d.candidates, candidate{Habit{Rule: rule}, func(before []Round) (prs.Throw, bool) {
			if len(before) < ago {
				return 0, false
			}
			return expects(before[ago-1])
		}, shunned})
	}
	throws := []prs.Throw{prs.Paper, prs.Rock, prs.Scissors}
	for _, shunned := range []bool{false, true} {
		for _, throw := range throws {
			always := func([]Round) (prs.Throw, bool) { return throw, true }
			d.candidates = append(d.candidates, candidate{Habit{Rule: "you threw " + throw.String()}, always, shunned})
		}
	}
	same := func(r Round) (prs.Throw, bool) { return r.Player, true }
	suspect("you threw the same again", true, 1, same)
	steps := []struct {
		rule string
		next func(Round) prs.Throw
	}{
		{"you threw the same again", func(r Round) prs.Throw { return r.Player }},
		{"you threw what beats your own last throw", func(r Round) prs.Throw { return beating(r.Player) }},
		{"you threw what loses to your own last throw", func(r Round) prs.Throw { return beaten(r.Player) }},
		{"you copied my last throw", func(r Round) prs.Throw { return r.Computer }},
		{"you threw what beats my last throw", func(r Round) prs.Throw { return beating(r.Computer) }},
		{"you threw what loses to my last throw", func(r Round) prs.Throw { return beaten(r.Computer) }},
	}
	for _, step := range steps {
		suspect(step.rule, false, 1, func(r Round) (prs.Throw, bool) { return step.next(r), true })
	}
	for i, outcome := range []string{"a win", "a loss", "a tie"} {
		verdict := []prs.Verdict{prs.PlayerWins, prs.ComputerWins, prs.Tie}[i]
		// Given the outcome, the computer's throw follows from the player's, so the other three rules would be repeats.
		for _, step := range steps[:3] {
			suspect("after "+outcome+", "+step.rule, false, 1, func(r Round) (prs.Throw, bool) {
				return step.next(r), prs.AnalyzeRound(r.Player, r.Computer) == verdict
			})
		}
	}
	for _, last := range throws {
		for _, next := range throws {
			suspect(fmt.Sprintf("after your %v, you threw %v", last, next), false, 1, func(r Round) (prs.Throw, bool) { return next, r.Player == last })
		}
	}
	for ago := 2; ago <= longestLoop; ago++ {
		suspect(fmt.Sprintf("you repeated your throw of %d rounds before", ago), false, ago, same)
	}
	return d
}

func (d *habitFinder) observe(round Round) {
	for i := range d.candidates {
		s := &d.candidates[i]
		if throw, applies := s.expects(d.latest); applies {
			s.Of++
			if throw == round.Player {
				s.Times++
			}
		}
	}
	d.latest = slices.Insert(d.latest[:min(len(d.latest), longestLoop-1)], 0, round)
	d.rounds++
}

// clearest returns the habit with the most evidence, if that is enough. Against random throws each candidate's
// likelihood ratio is a martingale. So by Ville's inequality, the chance that any of the n ever reaches
// n/falsePositiveRate is at most falsePositiveRate, whenever the player stops.
func (d *habitFinder) clearest() (habit Habit, found bool) {
	most := math.Log(float64(len(d.candidates)) / falsePositiveRate)
	for _, s := range d.candidates {
		if evidence := s.evidence(); evidence > most {
			habit, found, most = s.Habit, true, evidence
		}
	}
	return habit, found
}

// evidence is the logarithm of the odds that the counts come from a habit, of one of a few
// strengths, rather than from chance.
func (s candidate) evidence() float64 {
	strengths := []float64{0.45, 0.6, 0.8, 0.98}
	if s.avoided {
		strengths = []float64{0.22, 0.12, 0.02}
	}
	logs := make([]float64, len(strengths))
	for i, p := range strengths {
		logs[i] = float64(s.Times)*math.Log(3*p) + float64(s.Of-s.Times)*math.Log(1.5*(1-p))
	}
	top, sum := slices.Max(logs), 0.0
	for _, log := range logs {
		sum += math.Exp(log - top)
	}
	return top + math.Log(sum/float64(len(logs)))
}

// Habit returns the clearest habit that the hard player found in this sitting's throws, if it found one.
func (t *Thrower) Habit() (Habit, bool) {
	if t.finder == nil {
		return Habit{}, false
	}
	return t.finder.clearest()
}

// HabitReport is what the hard player says of its opponent when the sitting ends. It is empty for
// the other players, and after too few rounds to tell.
func (t *Thrower) HabitReport() string {
	habit, found := t.Habit()
	switch {
	case found:
		times := fmt.Sprint(habit.Times, " of ", habit.Of, " times")
		if 3*habit.Times < habit.Of {
			times = "only " + times
		}
		return fmt.Sprintf("I found a habit: %s %s, where chance gives about %.0f.", habit.Rule, times, float64(habit.Of)/3)
	case t.finder != nil && t.finder.rounds >= minRoundsToReport:
		return fmt.Sprintf("I could not read you: nothing in your %d throws stood out from chance.", t.finder.rounds)
	}
	return ""
}
