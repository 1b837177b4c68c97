package match3

// The multiplier of [Rules.Blitz].
const (
	// MaxMultiplier is as high as it climbs.
	MaxMultiplier = 8
	// MultiplierMillis is the time after a swap in which the next one raises it by 1. Each time
	// that so long passes without a swap, it is halved.
	MultiplierMillis = 3000
)

// minSwapMillis is the least that a swap costs in Blitz, so that a minute has an end however fast the swaps come.
const minSwapMillis = 400

// streak is the state of the multiplier.
type streak struct {
	// last is the multiplier of the last swap, or 0 before the first, and top the highest so far.
	last, top int
	// idleMillis is the time on the game's clock from the last swap to the last move.
	idleMillis int64
}

// Multiplier returns the multiplier as it stands so many milliseconds after the last move, and
// the time until it is next halved. That time is 0 while there is nothing to lose or to raise.
// Both are 0 unless the rules are [Rules.Blitz].
func (v View) Multiplier(millis int64) (multiplier int, millisLeft int64) {
	if !v.Rules.Blitz {
		return 0, 0
	}
	idle := v.streak.idleMillis + millis
	stalls := max(idle-1, 0) / MultiplierMillis
	multiplier = max(v.streak.last>>stalls, 1)
	if v.streak.last == 0 || multiplier == 1 && stalls > 0 {
		return 1, 0
	}
	return multiplier, (stalls+1)*MultiplierMillis - idle
}

// nextMultiplier returns the multiplier of a swap whose time has been charged.
func (t *turn) nextMultiplier() int {
	multiplier, _ := t.Multiplier(0)
	if t.streak.last > 0 && t.streak.idleMillis <= MultiplierMillis {
		multiplier = min(multiplier+1, MaxMultiplier)
	}
	t.streak = streak{last: multiplier, top: max(t.streak.top, multiplier)}
	return multiplier
}

// endMinute sets off the special tiles that are left, at the highest multiplier reached, and ends the level.
func (t *turn) endMinute(event *Event) {
	multiplier := max(t.streak.top, 1)
	engine, log := t.engine(), stepLog{frame: t.Board, multiplier: multiplier}
	after, points := engine.finale(t.Board.tiles, 0, &t.random, &log)
	points *= multiplier
	t.Board.tiles, t.Points, event.Finale = after, t.Points+points, log.steps
	for _, step := range log.steps {
		t.tally.Points += len(step.Cleared)
	}
	event.Ended = t.ending()
	event.Ended.Cleared, event.Ended.FinalePoints = true, points
}
