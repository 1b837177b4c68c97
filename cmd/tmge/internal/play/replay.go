package play

import (
	"context"
	"errors"
	"fmt"

	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// Recording is a stored game played again, move by move.
type Recording struct {
	Game   games.Game
	Record repo.Record
	Frames []Frame
}

// Frame is one move of a [Recording].
type Frame struct {
	Move  games.Move
	Event games.Event
	// Result is the scores after the move.
	Result games.Result
	// Before is what the seat saw in a match-3 game.
	Before match3.View
}

// Load returns a stored game.
func Load(ctx context.Context, ledger *repo.Ledger, id int64) (record repo.Record, err error) {
	err = ledger.View(ctx, func(r *repo.Reader) (err error) {
		record, err = r.Game(id)
		return err
	})
	return record, err
}

// Rerun makes all of a record's moves by the rules. It fails for a game that could not have
// been set up or kept as the record says.
func Rerun(record repo.Record) (games.Game, *games.Contest, error) {
	game, err := Find(record.Game)
	if err != nil {
		return game, nil, err
	}
	options := Options{Game: game, Lineup: lineupOf(record.Players), Relaxed: record.Relaxed, Daily: record.Setup.Daily}
	if record.SeedChosen {
		options.Seed = &record.Setup.Seed
	}
	if err := options.checkGame(); err != nil {
		return game, nil, err
	}
	contest, err := game.Replay(record.Setup, record.Moves)
	if err == nil && contest.State().Turn() != 0 && FamilyOf(game) != Tiles {
		err = errors.New("its moves stop before its end")
	}
	return game, contest, err
}

// Replay loads a game and keeps what each of its moves did.
func Replay(ctx context.Context, ledger *repo.Ledger, id int64) (Recording, error) {
	record, err := Load(ctx, ledger, id)
	if err != nil {
		return Recording{}, err
	}
	return RecordingOf(record)
}

// RecordingOf is [Replay] for a game in hand, which the ledger need not have.
func RecordingOf(record repo.Record) (Recording, error) {
	game, err := Find(record.Game)
	if err != nil {
		return Recording{}, damagedGame(record, err)
	}
	contest, err := game.Start(record.Setup)
	if err != nil {
		return Recording{}, damagedGame(record, err)
	}
	recording := Recording{Game: game, Record: record}
	for i, move := range record.Moves {
		frame := Frame{Move: move}
		if tiles, ok := contest.State().(*match3.State); ok {
			frame.Before = tiles.View()
		}
		if frame.Event, err = contest.Apply(move); err != nil {
			return Recording{}, damagedGame(record, fmt.Errorf("move %d is refused: %w", i+1, err))
		}
		frame.Result = contest.State().Result()
		recording.Frames = append(recording.Frames, frame)
	}
	return recording, nil
}

func damagedGame(record repo.Record, cause error) error {
	return fmt.Errorf("game %d does not replay (%w); run `tmge db check`", record.ID, cause)
}
