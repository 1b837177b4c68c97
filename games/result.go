package games

// Outcome is how a finished game went for one seat. It is empty until the game is over.
type Outcome string

// The outcomes, spelled as in the ledger.
const (
	Win  Outcome = "win"
	Loss Outcome = "loss"
	Tie  Outcome = "tie"
	Solo Outcome = "solo" // nobody sat opposite
)

// Run is how far one seat's part of a race has come. It is empty in other games.
type Run string

// The states of a run, spelled as in the ledger.
const (
	RunOpen     Run = "open"
	RunEnded    Run = "ended"
	RunResigned Run = "resigned"
)

// Result is what the ledger keeps of a game besides its moves.
type Result struct {
	// Over is true if the game has ended.
	Over bool
	// Unrated is true if the moves themselves keep the game out of the ratings.
	Unrated bool
	// Seats has one entry a seat, seat 1 first.
	Seats []SeatResult
	// Levels lists the levels that have ended, by level and then by seat.
	Levels []LevelResult
	// Rounds lists those of a finished Melee, by round and then by seat.
	Rounds []RoundResult
}

// SeatResult is one seat's part of a [Result].
type SeatResult struct {
	Score   int
	Outcome Outcome
	// Throw is set in a finished round of Paper, Rock, Scissors.
	Throw string
	// Knight is set in a finished duel, and without a name in a finished Melee for which both armed.
	Knight KnightResult
	// Run is set in a race.
	Run Run
}

// KnightResult is a knight as it entered a duel. The hitpoints left are the seat's score.
type KnightResult struct {
	Name      string
	Weapon    string
	Armor     string
	Hitpoints int
}

// RoundResult is one seat's choice in a round of a Melee, and what the round left its knight.
type RoundResult struct {
	Round, Seat        int
	Choice             string
	Hitpoints, Stamina int
}

// LevelResult is one seat's attempt at one level of a tile game.
type LevelResult struct {
	Level int
	Seat  int
	// Points is the number of tiles cleared; Score adds the bonus to it.
	Points int
	Score  int
	// Target is 0 in a level with goals, and in Blitz, which is Cleared by playing to the end.
	Target  int
	Cleared bool

	MovesUsed  int
	HintsUsed  int
	MillisUsed int64

	// Rockets, Bombs and Sprinkles count the special tiles made.
	Rockets   int
	Bombs     int
	Sprinkles int
	// LongestCascade is the most steps that one swap set off.
	LongestCascade int
	// Stars is 1 to 3 for clearing a level with goals, and otherwise 0.
	Stars int
}

// Decide gives each seat its outcome: the higher score wins, unless just one run was resigned.
func Decide(seats []SeatResult) {
	if len(seats) == 1 {
		seats[0].Outcome = Solo
		return
	}
	lead := seats[0].Score - seats[1].Score
	switch firstResigned, secondResigned := seats[0].Run == RunResigned, seats[1].Run == RunResigned; {
	case secondResigned && !firstResigned:
		lead = 1
	case firstResigned && !secondResigned:
		lead = -1
	}
	switch {
	case lead > 0:
		seats[0].Outcome, seats[1].Outcome = Win, Loss
	case lead < 0:
		seats[0].Outcome, seats[1].Outcome = Loss, Win
	default:
		seats[0].Outcome, seats[1].Outcome = Tie, Tie
	}
}
