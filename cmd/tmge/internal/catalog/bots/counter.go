package bots

import "tmge/games/prs"

// history is the latest throws of both sides, newest first.
type history struct {
	own, other [5]prs.Throw
	rounds     int
}

func (t *history) add(own, other prs.Throw) {
	copy(t.own[1:], t.own[:])
	copy(t.other[1:], t.other[:])
	t.own[0], t.other[0] = own, other
	t.rounds++
}

// anchor says what a counter measures throws from. Measured from the last throw, "rock
// after paper" and "scissors after rock" are one habit, which is learnt three times as fast.
type anchor int

const (
	fixed anchor = iota
	ownLast
	otherLast
	bothLast
)

// situation is a counter's context: how many of the side's own last throws it looks at, how many of the other side's,
// and the length of a cycle of rounds whose position it tracks.
type situation struct {
	anchor             anchor
	own, other, period int
}

// counter is a Markov model: it counts one side's throws in each situation.
type counter struct {
	situation
	// memory is the share of a situation's counts that survives its next occurrence.
	memory float64
	counts []forecast
	// now and base are the present situation's place in counts and its anchoring throw.
	now  int
	base prs.Throw
}

func newCounter(s situation, memory float64) counter {
	s.period = max(s.period, 1)
	size := s.period
	for range s.own + s.other {
		size *= 3
	}
	return counter{situation: s, memory: memory, counts: make([]forecast, size)}
}

// observe counts the newest throw of the trail, and moves on to the situation after it.
func (c *counter) observe(t *history) {
	seen := &c.counts[c.now]
	*seen = seen.times(c.memory).plus(onlyThrow((t.own[0] + 3 - c.base) % 3))

	c.base = [...]prs.Throw{fixed: 0, ownLast: t.own[0], otherLast: t.other[0], bothLast: (t.own[0] + t.other[0]) % 3}[c.anchor]
	c.now = t.rounds % c.period
	for _, throw := range t.own[:c.own] {
		c.now = 3*c.now + int(throw+3-c.base)%3
	}
	for _, throw := range t.other[:c.other] {
		c.now = 3*c.now + int(throw+3-c.base)%3
	}
}

// forecast returns each throw's share in the present situation, shrunk while it is rare.
func (c *counter) forecast() forecast {
	seen := c.counts[c.now]
	return seen.rotated(c.base).times(1 / (seen.sum() + 1))
}

// habits is the medium player's forecaster. It counts the player's favourite throw, what follows each throw, and
// whether they stay or shift after a win, a loss and a tie.
type habits struct {
	history  history
	counters []counter
}

func newHabits() *habits {
	const memory = 0.95
	return &habits{counters: []counter{
		newCounter(situation{}, memory),
		newCounter(situation{own: 1}, memory),
		newCounter(situation{anchor: ownLast, other: 1}, memory),
	}}
}

func (h *habits) observe(round Round) {
	h.history.add(round.Player, round.Computer)
	for i := range h.counters {
		h.counters[i].observe(&h.history)
	}
}

func (h *habits) forecast() (sum forecast) {
	for i := range h.counters {
		sum = sum.plus(h.counters[i].forecast())
	}
	return sum
}
