package bots

import (
	"tmge/games/prs"
	"tmge/players"
)

// PastRounds is how many of a player's latest rounds [NewThrower] can use.
const PastRounds = 500

// Round is a finished round of Paper, Rock, Scissors.
type Round struct{ Player, Computer prs.Throw }

// Thrower is a computer player for one sitting of Paper, Rock, Scissors.
type Thrower struct{ chooser *prs.Chooser }

// NewThrower returns a computer player. past holds its opponent's latest rounds, oldest first.
func NewThrower(bot players.Bot, seed int64, past []Round) *Thrower {
	return &Thrower{chooser: prs.NewChooser(seed)}
}

// Next returns the throw for the coming round. Call it once a round.
func (t *Thrower) Next() prs.Throw { return t.chooser.Next() }

// Observe tells the computer player how a round went.
func (t *Thrower) Observe(Round) {}
