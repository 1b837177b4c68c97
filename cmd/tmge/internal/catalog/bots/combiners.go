package bots

import (
	"math"

	"tmge/games/prs"
)

// bayesAverage weights each predictor by the likelihood that it gave to the throws so far. Of all the combiners it
// finds a faint habit soonest, but it does not allow for a player who predicts the computer.
type bayesAverage struct{ weights []float64 }

const (
	// noiseShare is the chance allowed for a throw that follows no habit.
	noiseShare = 0.05
	// minWeight lets a predictor that was wrong for long come back when the player changes.
	minWeight = 1e-5
)

func newBayesAverage(predictors int) *bayesAverage {
	s := &bayesAverage{make([]float64, predictors)}
	for i := range s.weights {
		s.weights[i] = 1
	}
	return s
}

func (s *bayesAverage) learn(forecasts []forecast, throw prs.Throw) {
	total := 0.0
	for i, f := range forecasts {
		chance := f.of(throw) + (1-f.sum())/3
		s.weights[i] *= (1-noiseShare)*chance + noiseShare/3
		total += s.weights[i]
	}
	for i := range s.weights {
		s.weights[i] = s.weights[i]/total + minWeight
	}
}

func (s *bayesAverage) advise(forecasts []forecast) (sum forecast) {
	for i, f := range forecasts {
		sum = sum.plus(f.times(s.weights[i]))
	}
	return sum
}

// regression is an online softmax regression on every rotation of every predictor. It can add up clues of which none is
// enough alone.
type regression struct {
	rate, memory float64
	weights      []rotations
	advice       forecast
}

func newRegression(predictors int, rate, memory float64) *regression {
	return &regression{rate: rate, memory: memory, weights: make([]rotations, predictors)}
}

// learn corrects the latest advice, which was given on these forecasts.
func (b *regression) learn(forecasts []forecast, throw prs.Throw) {
	miss := onlyThrow(throw).plus(b.advice.times(-1)).times(b.rate)
	for i, f := range forecasts {
		b.weights[i] = b.weights[i].times(b.memory).plus(f.agreement(miss))
	}
}

func (b *regression) advise(forecasts []forecast) forecast {
	var sum forecast
	for i, f := range forecasts {
		sum = sum.plus(f.blend(b.weights[i]))
	}
	top := sum.top()
	odds := forecast{math.Exp(sum.paper - top), math.Exp(sum.rock - top), math.Exp(sum.scissors - top)}
	b.advice = odds.times(1 / odds.sum())
	return b.advice
}

// leaderVote keeps the net wins that following each predictor would have had, in each of the three rotations, and lets
// the best of them vote.
type leaderVote struct {
	memory  float64
	records []rotations
}

// leadingShare is the share of the best record that earns a vote.
const leadingShare = 0.85

func newLeaderVote(advisers int, memory float64) *leaderVote {
	return &leaderVote{memory, make([]rotations, advisers)}
}

func (f *leaderVote) learn(replies []forecast, throw prs.Throw) {
	gains := onlyThrow(throw).gains()
	for i, reply := range replies {
		f.records[i] = f.records[i].times(f.memory).plus(reply.agreement(gains))
	}
}

func (f *leaderVote) best() (best float64) {
	for _, record := range f.records {
		if top := record.top(); top > best {
			best = top
		}
	}
	return best
}

// advise lets the leaders vote on a reply, and returns the throws that it beats.
func (f *leaderVote) advise(replies []forecast) forecast {
	bar := leadingShare * f.best()
	vote := func(record float64) float64 {
		lead := max(record-bar, 0)
		return lead * lead
	}
	var votes forecast
	for i, record := range f.records {
		if record.top() > bar {
			votes = votes.plus(replies[i].blend(rotations{vote(record.paper), vote(record.rock), vote(record.scissors)}))
		}
	}
	return votes.rotated(1)
}

// appendReplies appends the best throws against each forecast.
func appendReplies(replies, forecasts []forecast) []forecast {
	for _, f := range forecasts {
		replies = append(replies, f.gains().peak())
	}
	return replies
}
