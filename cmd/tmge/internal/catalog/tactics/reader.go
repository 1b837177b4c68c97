package tactics

import (
	"math"

	"tmge/games/melee"
)

// These were tuned against the simple strategies of the calibration.
const (
	// slips is the share of random choices that even a good player is expected to make.
	slips = 0.08
	// memory is the share of the evidence that lasts another round.
	memory = 0.97
	// The weights before any evidence: of a rule, of random play, and of the forecast against the solution.
	priorRule, priorCareless, priorForecast = 0.3, 3, 2
	// mostTrust keeps a little of the solution's caution, however sure the reader is.
	mostTrust = 0.97
)

// tilts are the strengths that a habit may have: it makes its choice so many times as likely.
// The first shuns the choice, which is the rarest sort.
var tilts = [...]struct{ factor, weight float64 }{{0.1, 0.2}, {5, 1}, {100, 1}}

// reader learns a rival's habits. Each suspected rule bets on their choices against the solution,
// and is believed by how much it has won. All odds are those of the choices so far, with the
// thing supposed against without it.
type reader struct {
	suspects []suspect
	// careless is the odds for random play, and record for the reader's own forecasts.
	careless, record float64
}

type suspect struct {
	rule
	odds [len(tilts)]float64
	// of counts the rounds to which the rule applied, and times those that followed it.
	times, of int
	// expected is how many a good player's would have.
	expected float64
}

func newReader() *reader {
	r := &reader{careless: 1, record: 1}
	for _, rule := range suspects() {
		r.suspects = append(r.suspects, suspect{rule: rule, odds: [...]float64{1, 1, 1}})
	}
	return r
}

// usualMix returns what a good player chooses, slips included.
func usualMix(s situation) Mix { return s.best().towards(Evenly(s.own), slips) }

// learn takes in a choice that the rival made.
func (r *reader) learn(s situation, made melee.Choice) {
	usual := usualMix(s)
	bet := func(odds *float64, mix Mix) {
		*odds = min(math.Pow(*odds*mix.Of(made)/usual.Of(made), memory), 1e12)
	}
	forecast, _ := r.forecast(s)
	bet(&r.record, forecast)
	bet(&r.careless, Evenly(s.own))
	for i := range r.suspects {
		suspect := &r.suspects[i]
		choice, applies := suspect.calledFor(s)
		if !applies {
			continue
		}
		for k, tilt := range tilts {
			bet(&suspect.odds[k], usual.tilted(choice, tilt.factor))
		}
		suspect.of, suspect.expected = suspect.of+1, suspect.expected+usual.Of(choice)
		if choice == made {
			suspect.times++
		}
	}
}

// forecast returns what the rival's habits call for, and how far to trust that. Trust follows the
// record of the forecasts themselves, so a rival who lays bait soon meets the solution again.
func (r *reader) forecast(s situation) (forecast Mix, trust float64) {
	usual := usualMix(s)
	forecast, total := Evenly(s.own), priorCareless*r.careless
	for _, suspect := range r.suspects {
		if choice, applies := suspect.calledFor(s); applies {
			for k, tilt := range tilts {
				weight := priorRule * tilt.weight * suspect.odds[k]
				total += weight
				forecast = forecast.towards(usual.tilted(choice, tilt.factor), weight/total)
			}
		}
	}
	odds := priorForecast * r.record
	return forecast, mostTrust * odds / (1 + odds)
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
func (r *reader) clearest() (habit *Habit) {
	most := 25.0 // the solution's own choices reach these odds in few fights; the calibration counts them
	for _, s := range r.suspects {
		if odds := max(s.odds[1], s.odds[2]); odds > most && s.times >= 3 {
			habit, most = &Habit{s.when, s.does, s.times, s.of, s.expected, answer(s.fixed)}, odds
		}
	}
	return habit
}
