package bots

import (
	"math"

	"tmge/games/prs"
)

// statistician averages predictors by how likely each found the throws so far. Of all the
// judges it finds a faint habit soonest, but it takes no account of being read in return.
type statistician struct{ trust []float64 }

const (
	// slip is the chance allowed for a throw that follows no habit.
	slip = 0.05
	// leastTrust lets a predictor that was wrong for long come back when the player changes.
	leastTrust = 1e-5
)

func newStatistician(predictors int) *statistician {
	s := &statistician{make([]float64, predictors)}
	for i := range s.trust {
		s.trust[i] = 1
	}
	return s
}

func (s *statistician) learn(forecasts []forecast, throw prs.Throw) {
	total := 0.0
	for i, f := range forecasts {
		chance := f.of(throw) + (1-f.sum())/3
		s.trust[i] *= (1-slip)*chance + slip/3
		total += s.trust[i]
	}
	for i := range s.trust {
		s.trust[i] = s.trust[i]/total + leastTrust
	}
}

func (s *statistician) advise(forecasts []forecast) (sum forecast) {
	for i, f := range forecasts {
		sum = sum.plus(f.times(s.trust[i]))
	}
	return sum
}

// blender is a softmax regression on every turning of every predictor, learnt round by
// round. It can add up clues of which none is enough alone.
type blender struct {
	rate, memory float64
	weights      []turnings
	advice       forecast
}

func newBlender(predictors int, rate, memory float64) *blender {
	return &blender{rate: rate, memory: memory, weights: make([]turnings, predictors)}
}

// learn corrects the latest advice, which was given on these forecasts.
func (b *blender) learn(forecasts []forecast, throw prs.Throw) {
	miss := certain(throw).plus(b.advice.times(-1)).times(b.rate)
	for i, f := range forecasts {
		b.weights[i] = b.weights[i].times(b.memory).plus(f.agreement(miss))
	}
}

func (b *blender) advise(forecasts []forecast) forecast {
	var sum forecast
	for i, f := range forecasts {
		sum = sum.plus(f.blend(b.weights[i]))
	}
	top := sum.top()
	odds := forecast{math.Exp(sum.paper - top), math.Exp(sum.rock - top), math.Exp(sum.scissors - top)}
	b.advice = odds.times(1 / odds.sum())
	return b.advice
}

// follower keeps the net wins that each adviser's replies would have had, in each of their
// three turnings: taken at their word, second-guessed, and second-guessed twice.
type follower struct {
	memory  float64
	records []turnings
}

// leadingShare is the share of the best record that earns a vote.
const leadingShare = 0.85

func newFollower(advisers int, memory float64) *follower {
	return &follower{memory, make([]turnings, advisers)}
}

func (f *follower) learn(replies []forecast, throw prs.Throw) {
	gains := certain(throw).gains()
	for i, reply := range replies {
		f.records[i] = f.records[i].times(f.memory).plus(reply.agreement(gains))
	}
}

func (f *follower) best() (best float64) {
	for _, record := range f.records {
		if top := record.top(); top > best {
			best = top
		}
	}
	return best
}

// advise lets the leaders vote on a reply, and returns the throws that it beats.
func (f *follower) advise(replies []forecast) forecast {
	bar := leadingShare * f.best()
	vote := func(record float64) float64 {
		lead := max(record-bar, 0)
		return lead * lead
	}
	var votes forecast
	for i, record := range f.records {
		if record.top() > bar {
			votes = votes.plus(replies[i].blend(turnings{vote(record.paper), vote(record.rock), vote(record.scissors)}))
		}
	}
	return votes.turned(1)
}

// appendReplies appends the best throws against each forecast.
func appendReplies(replies, forecasts []forecast) []forecast {
	for _, f := range forecasts {
		replies = append(replies, f.gains().peak())
	}
	return replies
}
