package bots

import "math"

const (
	// selectorMemory is the share of a combiner's record that lasts another round.
	selectorMemory = 0.99
	// selectorMargin is the lead, in net wins, that another combiner needs to overrule the Bayesian average.
	selectorMargin = 5
	// streakMemory and losingStreak define a losing streak that chance seldom gives.
	streakMemory = 0.97
	losingStreak = -8
	// The hard player falls back on random throws when it is behind by more than allowance plus the square root of the
	// rounds played.
	allowance = 10
)

// mixture is the hard player's forecaster. Many predictors forecast each round, several combiners each merge those
// forecasts into one, and a selector follows the combiners with the best record.
type mixture struct {
	predictors  *predictors
	bayes       *bayesAverage
	regressions []*regression
	// playerVotes follow the predictors that have forecast the player best. computerVotes follow those that have
	// forecast the computer best, which is what a player with such predictors would use.
	playerVotes, computerVotes []*leaderVote
	selector                   *leaderVote

	// advice is the combiners' forecasts, the Bayesian average's first, and replies the throws that beat them.
	advice, replies []forecast

	// rounds and net count this sitting's rounds and net wins. streak is net with older rounds discounted.
	rounds, net, streak float64
}

func newMixture(past []Round) *mixture {
	p := newPredictors()
	n := len(p.forecasts)
	m := &mixture{
		predictors:    p,
		bayes:         newBayesAverage(len(p.ofPlayer())),
		regressions:   []*regression{newRegression(n, 0.004, 0.999), newRegression(n, 0.04, 0.98)},
		playerVotes:   []*leaderVote{newLeaderVote(n, 1), newLeaderVote(n, 0.98), newLeaderVote(n, 0.93), newLeaderVote(n, 0.8)},
		computerVotes: []*leaderVote{newLeaderVote(n, 1), newLeaderVote(n, 0.97), newLeaderVote(n, 0.85)},
	}
	m.combine()
	m.selector = newLeaderVote(len(m.advice), selectorMemory)
	for _, round := range past {
		m.learn(round)
	}
	return m
}

func (m *mixture) observe(round Round) {
	result := onlyThrow(round.Player).gains().of(round.Computer)
	m.rounds, m.net, m.streak = m.rounds+1, m.net+result, streakMemory*m.streak+result
	m.learn(round)
}

func (m *mixture) learn(round Round) {
	m.selector.learn(m.replies, round.Player)
	m.bayes.learn(m.predictors.ofPlayer(), round.Player)
	for _, b := range m.regressions {
		b.learn(m.predictors.forecasts, round.Player)
	}
	for _, f := range m.playerVotes {
		f.learn(m.predictors.replies, round.Player)
	}
	for _, r := range m.computerVotes {
		r.learn(m.predictors.replies, round.Computer)
	}
	m.predictors.observe(round)
	m.combine()
}

func (m *mixture) combine() {
	m.advice = append(m.advice[:0], m.bayes.advise(m.predictors.ofPlayer()))
	for _, b := range m.regressions {
		m.advice = append(m.advice, b.advise(m.predictors.forecasts))
	}
	for _, f := range m.playerVotes {
		m.advice = append(m.advice, f.advise(m.predictors.replies))
	}
	for _, r := range m.computerVotes {
		m.advice = append(m.advice, r.advise(m.predictors.replies))
	}
	m.replies = appendReplies(m.replies[:0], m.advice)
}

func (m *mixture) forecast() forecast {
	switch {
	case m.streak < losingStreak || m.net < -allowance-math.Sqrt(m.rounds):
		return forecast{} // being out-guessed: nobody beats random play
	case m.selector.best()-m.selector.records[0].of(0) < selectorMargin:
		return m.advice[0]
	}
	return m.selector.advise(m.replies)
}
