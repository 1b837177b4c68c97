// Package kinds is the one list of games. Each [Kind] tells the driver what its game can do
// and what a seat may see of it, so that nothing else needs to know one game from another.
package kinds

import (
	"time"

	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

// The moves that the driver makes for a player. Each is known to the games with the trait named.
const (
	// Resign gives up a Resumable game.
	Resign = "resign"
	// Timeout and Pause spend all or some of the time in a Timed game.
	Timeout = "timeout"
	Pause   = "pause"
	// Stop ends a run of a Race with the points made.
	Stop = "stop"
)

// Kind is a game with all that tmge needs to know to host it.
type Kind struct {
	games.Game
	Aliases []string
	// Blurb is a tagline of two or three words. Short, if set, replaces a long title where room is tight.
	Blurb, Short string
	// Family picks the game's screens from each front end's table.
	Family Family
	// Can says what the game can do under one version of its rules.
	Can func(rules int) Traits
	// View returns what a seat sees. Last is the event of that seat's latest move, or nil.
	View func(state games.State, seat int, last games.Event) View

	// The rest is optional.

	// Unscored says that a game is one round whose score, 0 or 1, only repeats who won. Reports
	// tally such rounds, and show no best score.
	Unscored bool
	// NewComputer returns a computer player for a sitting.
	NewComputer func(ComputerSetup) Computer
	// Unseen is set if the seats move at once. It counts a seat's latest moves that nobody else may see yet.
	Unseen func(state games.State, seat int) int
	// NormalizeMove is set if the rules accept a move in several spellings. It returns the one to store,
	// and leaves alone a text that is no move.
	NormalizeMove func(move string) string
	// Levels is set in a campaign, and counts its levels. A game is one attempt at one of them.
	Levels func() int
	// Ladder is set if the computer can be fought as a row of opponents, each a level that opens
	// the next. It has the computer player whose seat each of them takes.
	Ladder []players.Bot
	// Odds is set if a player may decline the game after seeing their chances.
	Odds Odds

	// original is the ID of the older game of which this is a variant, or "".
	original string
}

// Family names a set of games that share their screens.
type Family string

// Traits is what a game can do.
type Traits struct {
	// Resumable games are saved at every move, and the others when they end.
	Resumable bool
	Timed     bool
	// NoPause says that in a club its clock never pauses, also outside a race.
	NoPause bool
	Daily   bool
	// Review says that the coach reviews its swaps, and Solved that a finished game is reviewed against its exact solution.
	Review, Solved bool
	// Turns, Race and Match are the ways in which two people may play it.
	Turns, Race, Match bool
	// Bots lists its computer players, weakest first.
	Bots []players.Bot
}

// Correspondence reports whether two people can play it from two screens, live or over days, move by move.
func (t Traits) Correspondence() bool { return t.Resumable && t.Turns && !t.Race }

// Reviewable reports whether the game has a review of either sort.
func (t Traits) Reviewable() bool { return t.Review || t.Solved }

// LastLevel returns the highest level of its campaign or ladder, or 0 if it has neither.
func (k *Kind) LastLevel() int {
	if k.Levels != nil {
		return k.Levels()
	}
	return len(k.Ladder)
}

// Newest returns what a new game of this kind can do.
func (k *Kind) Newest() Traits { return k.Can(k.Rules) }

// UnseenMoves is [Kind.Unseen] for any kind.
func (k *Kind) UnseenMoves(state games.State, seat int) int {
	if k.Unseen == nil {
		return 0
	}
	return k.Unseen(state, seat)
}

// View is what one seat sees of a game. Each kind has a type of its own, which its screens know.
type View interface {
	// Progress returns the part of the view that rivals and watchers may always see.
	Progress() Progress
}

// Progress is how far a seat has come in the level that it is playing. It is zero in a game without levels.
type Progress struct {
	Level, Points, Target int
	// Timed says that the level has a clock, and TimeLeft is what that showed after the last move.
	Timed    bool
	TimeLeft time.Duration
	// MaxAnimation is the longest that a screen may take to show the seat's last move.
	MaxAnimation time.Duration
}

// Computer is a computer player. It sees what a person in its seat would.
type Computer interface {
	// Move returns its move, with the time that it is charged.
	Move(view View, random *games.Stream) games.Move
	// Observe tells it what each move of either seat did.
	Observe(games.Event)
}

// HabitReporter is a computer player that tells its opponent, when the sitting ends, what habit it found.
type HabitReporter interface {
	// HabitReport returns a sentence, or "".
	HabitReport() string
}

// ComputerSetup is what a computer player is given at the start of a sitting.
type ComputerSetup struct {
	Bot players.Bot
	// Seed is the one that the players chose, or nil.
	Seed     *int64
	Opponent string
	// Ledger is nil if it cannot be read.
	Ledger *repo.Reader
}

// Odds lets the driver bring back the chances that a player declined, so that declining does not pay.
type Odds interface {
	// Shown returns a seat's odds while the player is being asked whether to fight, and otherwise "".
	Shown(setup games.Setup, state games.State, seat int) string
	// Accept is the move that takes them.
	Accept() string
	// SeedFor returns a seed that gives seat 1 these odds, or the setup's own if none does. It says
	// false unless next is the last move before anything random is shown.
	SeedFor(odds string, setup games.Setup, state games.State, next string) (seed int64, ok bool)
}
