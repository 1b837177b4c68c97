package repo

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"tmge/games"
)

// Record is one game as the ledger keeps it, finished or not.
type Record struct {
	// ID is local to one ledger, and 0 until the game is stored.
	ID int64
	// Sitting is a random key. With Number, the game's place in its sitting from 1, it
	// names the game in every ledger.
	Sitting string
	Number  int

	// Game is the ID of the game's kind, such as "prs".
	Game       string
	Setup      games.Setup
	SeedChosen bool
	Relaxed    bool
	// Unrated keeps a game out of the ratings for a reason outside it: its player had left another unfinished.
	Unrated bool
	// Wins makes the game a round of a match, which is its sitting: the first to so many wins. Otherwise it is 0.
	Wins int
	// Fixture is the key of the event's fixture that the game was begun for, or "".
	Fixture string
	// Players has the name in each seat.
	Players []string

	// Moves are in the order made. A race keeps seat 1's run, and then seat 2's.
	Moves  []games.Move
	Result games.Result

	StartedAt time.Time
	// PlayedAt is the time of the last move, and so the finish of a finished game.
	PlayedAt time.Time
	// LevelsEndedAt has a time for each of Result.Levels.
	LevelsEndedAt []time.Time
	// RunsPlayedAt has, in a race, the time of each seat's last move, or zero before its first.
	RunsPlayedAt [2]time.Time

	Void bool
	// VoidSetAt is the time of the last void or undo, if any.
	VoidSetAt time.Time
}

// Rated reports whether the game counts in the ratings, if it has two seats.
func (r Record) Rated() bool { return !r.SeedChosen && !r.Relaxed && !r.Unrated && !r.Result.Unrated }

// storedMove is a move as [seat, "text", milliseconds], which SQLite's JSON functions read.
type storedMove games.Move

func (m *storedMove) UnmarshalJSON(data []byte) error {
	fields := []any{&m.Seat, &m.Text, &m.Millis}
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	if len(fields) != 3 {
		return errors.New("a move has three parts")
	}
	return nil
}

func encodeMoves(moves []games.Move) string {
	rows := make([][3]any, len(moves))
	for i, move := range moves {
		rows[i] = [3]any{move.Seat, move.Text, move.Millis}
	}
	text, _ := json.Marshal(rows) // numbers and strings always encode
	return string(text)
}

func decodeMoves(text string) ([]games.Move, error) {
	if moves, ok := decodePlainMoves(text); ok {
		return moves, nil
	}
	var stored []storedMove
	if err := json.Unmarshal([]byte(text), &stored); err != nil {
		return nil, fmt.Errorf("its moves cannot be read: %w", err)
	}
	moves := make([]games.Move, len(stored))
	for i, move := range stored {
		moves[i] = games.Move(move)
	}
	return moves, nil
}

// decodePlainMoves reads what encodeMoves writes for texts that need no escapes. That is nearly every
// game, and encoding/json would take as long over it as the game's replay does.
func decodePlainMoves(text string) ([]games.Move, bool) {
	text, opens := strings.CutPrefix(text, `[[`)
	text, closes := strings.CutSuffix(text, `]]`)
	if !opens || !closes || !utf8.ValidString(text) {
		return nil, false
	}
	moves := make([]games.Move, 0, strings.Count(text, `],[`)+1)
	for stored := range strings.SplitSeq(text, `],[`) {
		seat, rest, _ := strings.Cut(stored, `,"`)
		move, millis, _ := strings.Cut(rest, `",`)
		seatNumber, badSeat := strconv.Atoi(seat)
		millisNumber, badMillis := strconv.ParseInt(millis, 10, 64)
		if badSeat != nil || badMillis != nil || strings.ContainsAny(move, `"\`) {
			return nil, false
		}
		moves = append(moves, games.Move{Seat: seatNumber, Text: move, Millis: millisNumber})
	}
	return moves, true
}
