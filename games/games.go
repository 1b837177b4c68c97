// Package games is the contract that every tmge game meets.
//
// A game is its [Setup] and its [Move] list: the rules are a pure state machine with no
// I/O and no clock, so the same setup and moves always give the same [Result]. Playing,
// resuming, replaying and verifying all go through a [Contest].
package games

// Game describes one kind of game and holds its rules.
type Game struct {
	// ID names the game in commands and in the ledger, such as "candycrush".
	ID string
	// Title is the name that people read, such as "Candy Crush".
	Title string
	// Rules is the newest version of the rules. Older versions stay playable for replay.
	Rules int
	// Solo is true if one seat may play alone.
	Solo bool
	// Accepts says why a setup cannot be played, if so. A game without it has neither
	// a Race nor a Level.
	Accepts func(Setup) error
	// New returns the opening state for a setup that [Game.Start] has checked.
	New func(Setup) State
}

// Setup is everything but the moves that decides a game's course.
type Setup struct {
	// Rules is the version of the rules to play by.
	Rules int
	// Seed decides everything random.
	Seed int64
	// Seats is 1 or 2.
	Seats int
	// Computer is true if seat 2 is a computer player.
	Computer bool
	// Daily selects the daily challenge's random streams, which no seed reaches otherwise.
	Daily bool
	// Race gives each seat a run of its own on the same boards, in place of turns.
	Race bool
	// Level is the one level of a campaign to play. It is 0 in other games.
	Level int
}

// Move is one action of one seat.
type Move struct {
	// Seat is 1 or 2.
	Seat int
	// Text is the action in the game's own words, such as "rock" or "2 3 left".
	Text string
	// Millis is the time that the move took on the game's clock.
	Millis int64
}

// State is one game in progress. Moves reach it through a [Contest], which has already
// refused those made out of turn or after the end.
type State interface {
	// Turn returns the seat to move, or 0 once the game is over.
	Turn() int
	// Legal lists moves that take the game forward, at least one until it is over.
	// Where a move is free text, it lists an example.
	Legal() []string
	// Apply makes a move and says what happened. A refused move changes nothing, and
	// its error is a reason fit to show to the player.
	Apply(Move) (Event, error)
	// Result returns the scores so far.
	Result() Result
}

// Simultaneous is a [State] in which more than one seat may have a move to make. Its Turn
// is the first of them. If it also has a method MayResign(seat int) bool, that lets a seat
// which waits for another make the move "resign".
type Simultaneous interface {
	MayMove(seat int) bool
}

// Event is what a move did. Each game has its own concrete type, with the details that
// a screen needs.
type Event interface {
	// String tells the event in one line.
	String() string
}
