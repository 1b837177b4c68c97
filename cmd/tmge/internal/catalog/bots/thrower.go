package bots

import (
	"tmge/games"
	"tmge/games/prs"
	"tmge/players"
)

// PastRounds is how many of a player's latest rounds [NewThrower] uses.
const PastRounds = 300

// Round is a finished round of Paper, Rock, Scissors.
type Round struct{ Player, Computer prs.Throw }

// Thrower is a computer player for one sitting of Paper, Rock, Scissors. It learns of a
// round only when that is over, so it cannot know the throw being made.
type Thrower struct {
	chooser *prs.Chooser
	// forecaster is nil for the easy player.
	forecaster forecaster
	random     games.Stream
	// finder is nil but for the hard player.
	finder *habitFinder
}

// forecaster forecasts the player's next throw.
type forecaster interface {
	// forecast gives all throws the same weight if nothing is known.
	forecast() forecast
	observe(Round)
}

// NewThrower returns a computer player. past holds its opponent's latest rounds, oldest
// first. Only the hard player studies them.
func NewThrower(bot players.Bot, seed int64, past []Round) *Thrower {
	t := &Thrower{chooser: prs.NewChooser(seed), random: games.Setup{Seed: seed}.Stream(0)}
	switch bot {
	case players.Medium:
		t.forecaster = newHabits()
	case players.Hard:
		t.forecaster = newMixture(past[max(len(past)-PastRounds, 0):])
		t.finder = newHabitFinder()
	}
	return t
}

// Next returns the throw for the coming round. Call it once a round.
func (t *Thrower) Next() prs.Throw {
	if t.forecaster == nil {
		return t.chooser.Next()
	}
	return t.forecaster.forecast().gains().pick(&t.random)
}

// Observe tells the computer player how a round went.
func (t *Thrower) Observe(round Round) {
	if t.forecaster != nil {
		t.forecaster.observe(round)
	}
	if t.finder != nil {
		t.finder.observe(round)
	}
}
