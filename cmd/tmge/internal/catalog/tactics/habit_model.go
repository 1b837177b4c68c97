package tactics

import (
	"math"

	"tmge/games/melee"
)

// These were tuned against the simple strategies of the calibration.
const (
	// noise is the share of random choices that even a good player is expected to make.
	noise = 0.08
	// memory is the share of the evidence that lasts another round.
	memory = 0.97
	// The weights before any evidence: of a rule, of random play, and of the forecast against the solution.
	priorRule, priorRandom, priorForecast = 0.3, 3, 2
	// maxTrust keeps a little weight on the solution, however sure the model is.
	maxTrust = 0.97
)

// habitStrengths are the strengths that a habit may have: it makes its choice so many times as likely. The first avoids
// the choice, which is the rarest sort.
var habitStrengths = [...]struct{ factor, weight float64 }{{0.1, 0.2}, {5, 1}, {100, 1}}

// habitModel learns a rival's habits. Each candidate rule has odds: the likelihood of the rival's choices so far if
// they follow the rule, divided by that if they play the solution.
type habitModel struct {
	candidates []candidate
	// randomOdds is the odds for random play, and forecastOdds for the model's own forecasts.
	randomOdds, forecastOdds float64
}

type candidate struct {
	rule
	odds [len(habitStrengths)]float64
	// of counts the rounds to which the rule applied, and times those that followed it.
	times, of int
	// expected is how many of those rounds would have followed it by good play alone.
	expected float64
}

func newHabitModel() *habitModel {
	r := &habitModel{randomOdds: 1, forecastOdds: 1}
	for _, rule := range candidateRules() {
		r.candidates = append(r.candidates, candidate{rule: rule, odds: [...]float64{1, 1, 1}})
	}
	return r
}

// usualMix returns what a good player chooses, slips included.
func usualMix(s situation) Mix { return s.best().towards(Evenly(s.own), noise) }

// learn takes in a choice that the rival made.
func (r *habitModel) learn(s situation, made melee.Choice) {
	usual := usualMix(s)
	bet := func(odds *float64, mix Mix) {
		*odds = min(math.Pow(*odds*mix.Of(made)/usual.Of(made), memory), 1e12)
	}
	forecast, _ := r.forecast(s)
	bet(&r.forecastOdds, forecast)
	bet(&r.randomOdds, Evenly(s.own))
	for i := range r.candidates {
		suspect := &r.candidates[i]
		choice, applies := suspect.choiceIn(s)
		if !applies {
			continue
		}
		for k, tilt := range habitStrengths {
			bet(&suspect.odds[k], usual.scaled(choice, tilt.factor))
		}
		suspect.of, suspect.expected = suspect.of+1, suspect.expected+usual.Of(choice)
		if choice == made {
			suspect.times++
		}
	}
}

// forecast predicts the rival's choice, and says how far to trust that. Trust follows the success of earlier forecasts,
// so a rival who fakes a habit soon faces the solution again.
func (r *habitModel) forecast(s situation) (forecast Mix, trust float64) {
	usual := usualMix(s)
	forecast, total := Evenly(s.own), priorRandom*r.randomOdds
	for _, suspect := range r.candidates {
		if choice, applies := suspect.choiceIn(s); applies {
			for k, tilt := range habitStrengths {
				weight := priorRule * tilt.weight * suspect.odds[k]
				total += weight
				forecast = forecast.towards(usual.scaled(choice, tilt.factor), weight/total)
			}
		}
	}
	odds := priorForecast * r.forecastOdds
	return forecast, maxTrust * odds / (1 + odds)
}

// Habit is a rule that a player followed too often for good play.
type Habit struct {
	// When and Does word it, as in "after a rest" and "chose smash". When may be empty.
	When, Does string
	// Times counts the rounds that followed it, Of those to which it applied. Expected is a good player's Times.
	Times, Of int
	Expected  float64
	// Answer is the choice that punishes it, or 0 if that varies.
	Answer melee.Choice
}

// clearest returns the habit with most evidence, or nil if none has enough.
func (r *habitModel) clearest() (habit *Habit) {
	most := 25.0 // the least odds that count as a habit; perfect play seldom reaches them by chance
	for _, s := range r.candidates {
		if odds := max(s.odds[1], s.odds[2]); odds > most && s.times >= 3 {
			habit, most = &Habit{s.when, s.does, s.times, s.of, s.expected, answer(s.fixed)}, odds
		}
	}
	return habit
}
