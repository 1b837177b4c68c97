package bots

// predictors holds the hard player's predictors. Half of them forecast the player. The other half forecast the
// computer, as a player who is trying to read it would.
type predictors struct {
	sides    [2]side
	matchers []matcher
	// forecasts has the same predictor in the same place every round, and replies the
	// throws that answer them.
	forecasts, replies []forecast
}

type side struct {
	history  history
	counters []counter
}

func newPredictors() *predictors {
	p := &predictors{
		sides: [2]side{{counters: newCounters()}, {counters: newCounters()}},
		matchers: []matcher{
			{symbol: func(r Round) uint8 { return uint8(r.Player) }},
			{symbol: func(r Round) uint8 { return uint8(r.Computer) }},
			{symbol: func(r Round) uint8 { return uint8(3*r.Player + r.Computer) }},
		},
	}
	p.update()
	return p
}

func newCounters() (counters []counter) {
	add := func(memories []float64, situations ...situation) {
		for _, s := range situations {
			for _, memory := range memories {
				counters = append(counters, newCounter(s, memory))
			}
		}
	}
	// The more situations a counter has, the rarer each is, and the less use a short memory is.
	add([]float64{1, 0.97, 0.9, 0.7},
		situation{}, situation{anchor: ownLast}, situation{anchor: otherLast}, situation{anchor: bothLast})
	add([]float64{1, 0.8},
		situation{own: 1}, situation{other: 1}, situation{own: 1, other: 1}, situation{own: 2}, situation{other: 2},
		situation{own: 2, other: 2}, situation{anchor: ownLast, other: 1}, situation{anchor: ownLast, own: 2},
		situation{anchor: ownLast, own: 2, other: 2})
	add([]float64{1},
		situation{own: 2, other: 1}, situation{own: 1, other: 2}, situation{own: 3}, situation{other: 3},
		situation{own: 4}, situation{own: 5}, situation{own: 3, other: 3}, situation{anchor: ownLast, own: 3},
		situation{anchor: otherLast, other: 2}, situation{period: 6}, situation{anchor: ownLast, period: 6})
	return counters
}

func (p *predictors) observe(round Round) {
	p.sides[0].history.add(round.Player, round.Computer)
	p.sides[1].history.add(round.Computer, round.Player)
	for s := range p.sides {
		side := &p.sides[s]
		for i := range side.counters {
			side.counters[i].observe(&side.history)
		}
	}
	for i := range p.matchers {
		p.matchers[i].observe(round)
	}
	p.update()
}

// ofPlayer returns the forecasts of the counters that watch the player.
func (p *predictors) ofPlayer() []forecast { return p.forecasts[:len(p.sides[0].counters)] }

func (p *predictors) update() {
	// A player who predicts the computer acts on its likeliest throw, however slight the lead, so only that throw is
	// kept.
	const weight = 0.6
	player, computer := &p.sides[0], &p.sides[1]
	list := p.forecasts[:0]
	for i := range player.counters {
		list = append(list, player.counters[i].forecast())
	}
	for i := range computer.counters {
		list = append(list, computer.counters[i].forecast().peak().times(weight))
	}
	for ago := range player.history.own {
		list = append(list, onlyThrow(player.history.own[ago]), onlyThrow(player.history.other[ago]))
	}
	for i := range p.matchers {
		list = p.matchers[i].forecasts(list)
	}
	p.forecasts, p.replies = list, appendReplies(p.replies[:0], list)
}
