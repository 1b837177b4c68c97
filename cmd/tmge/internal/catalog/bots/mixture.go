package bots

import "math"

const (
	// chairMemory is the share of a judge's record that lasts another round.
	chairMemory = 0.99
	// chairMargin is the lead, in net wins, that it takes to overrule the statistician.
	chairMargin = 5
	// formMemory and badForm define a losing streak that chance seldom gives.
	formMemory = 0.97
	badForm    = -8
	// Hard tolerates being behind by allowance plus the root of the rounds played.
	allowance = 10
)

// mixture is the hard player's reader. A panel of predictors forecasts each round, judges
// of several kinds sum the panel up, and a chair follows the judges with the best record.
type mixture struct {
	panel        *panel
	statistician *statistician
	blenders     []*blender
	// followers find the predictors that read the player. rivals find those that read the
	// computer, and so tell what a player with predictors like ours would do.
	followers, rivals []*follower
	chair             *follower

	// advice is the judges' forecasts, the statistician's first, and replies the throws that answer them.
	advice, replies []forecast

	// rounds, net and form count this sitting's results, the last of them fading.
	rounds, net, form float64
}

func newMixture(past []Round) *mixture {
	p := newPanel()
	n := len(p.forecasts)
	m := &mixture{
		panel:        p,
		statistician: newStatistician(len(p.ofPlayer())),
		blenders:     []*blender{newBlender(n, 0.004, 0.999), newBlender(n, 0.04, 0.98)},
		followers:    []*follower{newFollower(n, 1), newFollower(n, 0.98), newFollower(n, 0.93), newFollower(n, 0.8)},
		rivals:       []*follower{newFollower(n, 1), newFollower(n, 0.97), newFollower(n, 0.85)},
	}
	m.deliberate()
	m.chair = newFollower(len(m.advice), chairMemory)
	for _, round := range past {
		m.learn(round)
	}
	return m
}

func (m *mixture) observe(round Round) {
	result := certain(round.Player).gains().of(round.Computer)
	m.rounds, m.net, m.form = m.rounds+1, m.net+result, formMemory*m.form+result
	m.learn(round)
}

func (m *mixture) learn(round Round) {
	m.chair.learn(m.replies, round.Player)
	m.statistician.learn(m.panel.ofPlayer(), round.Player)
	for _, b := range m.blenders {
		b.learn(m.panel.forecasts, round.Player)
	}
	for _, f := range m.followers {
		f.learn(m.panel.replies, round.Player)
	}
	for _, r := range m.rivals {
		r.learn(m.panel.replies, round.Computer)
	}
	m.panel.observe(round)
	m.deliberate()
}

func (m *mixture) deliberate() {
	m.advice = append(m.advice[:0], m.statistician.advise(m.panel.ofPlayer()))
	for _, b := range m.blenders {
		m.advice = append(m.advice, b.advise(m.panel.forecasts))
	}
	for _, f := range m.followers {
		m.advice = append(m.advice, f.advise(m.panel.replies))
	}
	for _, r := range m.rivals {
		m.advice = append(m.advice, r.advise(m.panel.replies))
	}
	m.replies = appendReplies(m.replies[:0], m.advice)
}

func (m *mixture) forecast() forecast {
	switch {
	case m.form < badForm || m.net < -allowance-math.Sqrt(m.rounds):
		return forecast{} // being out-guessed: nobody beats random play
	case m.chair.best()-m.chair.records[0].of(0) < chairMargin:
		return m.advice[0]
	}
	return m.chair.advise(m.replies)
}
