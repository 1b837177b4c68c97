package kinds

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

// Recording is a stored game played again, move by move.
type Recording struct {
	Kind   *Kind
	Record repo.Record
	// Frames are in the order of play. A race is told level by level, as if its seats took turns.
	Frames []Frame
	// Withheld says why frames were left out for this viewer, or is "".
	Withheld string
	// SeedHidden says that the record's seed was taken out for this viewer.
	SeedHidden bool
}

// Frame is one move of a [Recording].
type Frame struct {
	Move  games.Move
	Event games.Event
	// Before is what the seat saw.
	Before View
	// Result is the scores after the move.
	Result games.Result
	// Unseen says that only its own seat may see the move yet.
	Unseen bool
}

// Rerun makes all of a record's moves by the rules. It fails for a game that could not have
// been set up or kept as the record says.
func Rerun(record repo.Record) (games.Game, *games.Contest, error) {
	kind, err := Find(record.Game)
	if err != nil {
		return games.Game{}, nil, err
	}
	contest, err := kind.Replay(record.Setup, record.Moves)
	if err == nil {
		err = kind.CheckTerms(termsOf(record))
	}
	if err == nil && contest.State().Turn() != 0 && !kind.Can(record.Setup.Rules).Resumable {
		err = errors.New("its moves stop before its end")
	}
	return kind.Game, contest, err
}

// termsOf counts seats and not people, since a merge may have put one player in both.
func termsOf(record repo.Record) Terms {
	terms := Terms{
		Rules: record.Setup.Rules, SeedChosen: record.SeedChosen, Relaxed: record.Relaxed,
		Daily: record.Setup.Daily, Race: record.Setup.Race, Wins: record.Wins, Level: record.Setup.Level,
	}
	for _, name := range record.Players {
		if bot, isBot := players.BotNamed(name); isBot {
			terms.Bot = bot
		} else {
			terms.People++
		}
	}
	return terms
}

// RecordingOf plays a game again, and keeps what each of its moves did.
func RecordingOf(record repo.Record) (Recording, error) {
	kind, err := Find(record.Game)
	if err != nil {
		return Recording{}, Damaged(record, err)
	}
	frames, err := framesOf(kind, record.Setup, record.Moves)
	if err == nil && record.Setup.Race {
		slices.SortStableFunc(frames, func(a, b Frame) int { return cmp.Compare(a.Before.Progress().Level, b.Before.Progress().Level) })
		moves := make([]games.Move, len(frames))
		for i, frame := range frames {
			moves[i] = frame.Move
		}
		frames, err = framesOf(kind, record.Setup, moves) // replay the sorted moves, so that each frame's scores follow the new order
	}
	if err != nil {
		return Recording{}, Damaged(record, err)
	}
	return Recording{Kind: kind, Record: record, Frames: frames}, nil
}

func framesOf(kind *Kind, setup games.Setup, moves []games.Move) (frames []Frame, err error) {
	contest, err := kind.Start(setup)
	if err != nil {
		return nil, err
	}
	for i, move := range moves {
		frame := Frame{Move: move, Before: kind.View(contest.State(), move.Seat, nil)}
		if frame.Event, err = contest.Apply(move); err != nil {
			return nil, fmt.Errorf("move %d is refused: %w", i+1, err)
		}
		frame.Result = contest.State().Result()
		frames = append(frames, frame)
	}
	for seat := 1; seat <= setup.Seats; seat++ {
		for i, left := len(frames)-1, kind.UnseenMoves(contest.State(), seat); left > 0; i-- {
			if frames[i].Move.Seat == seat {
				frames[i].Unseen, left = true, left-1
			}
		}
	}
	return frames, nil
}

// Damaged is the error for a stored game that does not replay.
func Damaged(record repo.Record, cause error) error {
	return phrase.Advice{Cause: fmt.Sprintf("game %d does not replay (%v)", record.ID, cause), Err: cause, Remedy: "; run %s", Command: "db check"}
}
