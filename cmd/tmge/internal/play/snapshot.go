package play

import (
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

// Snapshot is a game at one moment, with only what one seat may see of it.
type Snapshot struct {
	Kind   *kinds.Kind
	Can    kinds.Traits
	Format Format
	// Event names the event for which it was begun, if any.
	Event string
	// Record has its seed and moves only once the game is over, and never in a sprint. Its ID is 0 until the ledger has taken it.
	Record repo.Record
	// Seat is the one that [Seat.Play] moves for. It is 0 for a watcher.
	Seat  int
	Sides []Side

	// Begun says that a move has been made.
	Begun bool
	// Over says that the game has ended and, in a match, that the match has.
	Over bool
	// InLedger says that the ledger itself holds every move so far.
	InLedger bool
	// Ended says why an unfinished game cannot go on here.
	Ended error
	// InClub says that its people are members.
	InClub bool
	// NoPause says that [Seat.PauseClock] has no effect.
	NoPause bool
	// Practice is set if this is a later attempt at a daily challenge.
	Practice *Practice
	// Awaited is the seat that keeps the other waiting, or 0. WaitLeft is the time until the game stops for that.
	Awaited  int
	WaitLeft time.Duration
	// Watchers counts those who are watching.
	Watchers int
}

// Side is one seat of the game.
type Side struct {
	Name     string
	Computer bool
	// Mine says that this session plays it, and Present that a session of this process does.
	Mine, Present bool
	MayMove       bool
	// View is nil unless the seat is this session's own, or one that it may watch just now.
	View kinds.View
	// WhyHidden tells a watcher why View is nil.
	WhyHidden string
	// Progress has the time left as it is now.
	kinds.Progress
	// Running says that its clock is running.
	Running bool
	// Wins is its score in a match. Moves counts those that it has made, in a match since the first round.
	Wins, Moves int
}

// Practice marks a repeated attempt at a daily challenge, and names the first attempt, which is the ranked one.
type Practice struct {
	RankedID   int64
	RankedOver bool
}

// Side returns one seat of the game.
func (s Snapshot) Side(seat int) Side { return s.Sides[seat-1] }

// Own returns the side that [Seat.Play] moves for.
func (s Snapshot) Own() Side { return s.Side(s.Seat) }

// Rival returns the other side of a game of two.
func (s Snapshot) Rival() Side { return s.Side(3 - s.Seat) }

// Shared reports whether two people play at this keyboard.
func (s Snapshot) Shared() bool { return len(s.Sides) == 2 && s.Sides[0].Mine && s.Sides[1].Mine }

// ComputerToMove reports whether the next step will be the computer's. In a race it has none, and only its progress is seen.
func (s Snapshot) ComputerToMove() bool {
	return s.Record.Setup.Computer && !s.Record.Setup.Race && s.Sides[1].MayMove
}

// Snapshot returns the game as it stands. It never waits for a save.
func (s *Seat) Snapshot() Snapshot {
	s.table.mu.Lock()
	defer s.table.mu.Unlock()
	return s.snapshot()
}

func (s *Seat) snapshot() Snapshot {
	t := s.table
	now := Snapshot{
		Kind: t.kind, Can: t.shown.can, Format: t.format, Event: t.options.Event, Record: t.shown.record, Seat: s.number(), Sides: make([]Side, len(t.players)),
		Begun: len(t.shown.record.Moves) > 0, Over: t.over(), InLedger: t.shown.saved.inLedger,
		InClub: t.remote, NoPause: t.clocks == NeverPauses, Practice: t.shown.practice, Awaited: t.deadlines.awaited,
	}
	now.Record.ID, now.Record.Players = t.shown.saved.id, Names(t.players)
	if !now.Record.Result.Over || s.watching() || InSprint(now.Record) {
		now.Record = withoutSecrets(now.Record)
	}
	if !now.Over {
		now.Ended = s.ended()
	}
	if now.Awaited != 0 {
		now.WaitLeft = max(0, t.deadlines.waitEndsAt().Sub(t.clock().Now()))
	}
	for _, seat := range t.seats {
		if seat.watching() {
			now.Watchers++
		}
	}
	for i := range now.Sides {
		now.Sides[i] = s.side(i + 1)
	}
	return now
}

func (s *Seat) side(number int) Side {
	t, i := s.table, number-1
	view, watch := t.shown.views[i], t.stopwatches[i]
	side := Side{
		Name: t.players[i].Name, Computer: t.players[i].IsBot, Mine: s.plays[i], Present: t.occupant(number) != nil,
		MayMove: t.shown.mayMove[i], Progress: view.Progress(), Running: watch.running(), Wins: t.shown.wins[i], Moves: t.shown.moves[i],
	}
	if side.Timed {
		side.TimeLeft = max(0, side.TimeLeft-t.spent(number))
	}
	if side.Mine {
		side.View = view
	} else if s.watching() {
		if side.WhyHidden = s.whyBoardHidden(number); side.WhyHidden == "" {
			side.View = t.shown.public[i]
		}
	}
	return side
}

// withoutSecrets removes the moves and the seed, which would reveal hidden throws and future tiles. A daily seed is
// only the date.
func withoutSecrets(record repo.Record) repo.Record {
	record.Moves = nil
	if !record.Setup.Daily {
		record.Setup.Seed = 0
	}
	return record
}

// Finished returns the sitting's first and last finished games that the ledger has, if there are any.
func (s *Seat) Finished() (first, last repo.Record, ok bool) {
	s.table.mu.Lock()
	defer s.table.mu.Unlock()
	return withoutSecrets(s.table.first), withoutSecrets(s.table.last), s.table.first.ID != 0
}
