package gamejson

import (
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
)

// Replay is a stored game, move by move.
type Replay struct {
	// Game is the state after the last move.
	Game   Game    `json:"game"`
	Frames []frame `json:"frames"`
}

type frame struct {
	Before  View     `json:"before"`
	Players []Player `json:"players"`
	Step    Step     `json:"step"`
}

// ReplayOf returns what a recording has, as a watcher would have seen it on one board.
func ReplayOf(recording kinds.Recording) Replay {
	end, family := snapshotOf(recording, ""), familyOf(recording.Kind)
	end.Record.Wins = 0 // a round of a match is replayed by itself
	replay := Replay{Game: Of(end, nil, &Ending{NextLevel: end.Record.Setup.Level}), Frames: []frame{}}
	replay.Game.Race, replay.Game.Stopped, replay.Game.Notice = false, "", recording.Withheld
	result := games.Result{Seats: make([]games.SeatResult, len(end.Sides))}
	for _, played := range recording.Frames {
		seat := played.Move.Seat
		before, after := snapshotAt(end, seat, played.Before, result), snapshotAt(end, seat, family.after(played.Before, played.Event), played.Result)
		event, text := family.event(after, seat, played.Event)
		if result = played.Result; played.Move.Text != kinds.Pause {
			replay.Frames = append(replay.Frames, frame{family.view(before, seat), playersOf(before), Step{seat, text, event, family.view(after, seat)}})
		}
	}
	return replay
}

// snapshotAt returns a stored game at the moment when a seat had this view.
func snapshotAt(game app.Snapshot, seat int, view kinds.View, result games.Result) app.Snapshot {
	game.Over, game.Record.Result, game.Record.Setup.Race, game.Sides = result.Over, result, false, slices.Clone(game.Sides)
	for i := range game.Sides {
		game.Sides[i].View, game.Sides[i].Present = nil, true
	}
	side := &game.Sides[seat-1]
	side.View, side.Progress, side.MayMove = view, view.Progress(), true
	return game
}

// SnapshotOfEnded returns a game or a match as it ended, for one of its players.
func SnapshotOfEnded(ended app.EndedGame, player string) app.Snapshot {
	game := snapshotOf(ended.Recording, player)
	if game.Record.Wins > 0 {
		for i := range game.Sides {
			game.Sides[i].Wins, game.Sides[i].Moves = ended.Wins[i], game.Record.Number // one throw a round
		}
	}
	return game
}

// snapshotOf returns a stored game as its last move left it, for one of its players or else a watcher.
func snapshotOf(recording kinds.Recording, player string) app.Snapshot {
	record := recording.Record
	game := app.Snapshot{
		Kind: recording.Kind, Can: recording.Kind.Can(record.Setup.Rules), Record: record, Seat: slices.Index(record.Players, player) + 1,
		Over: record.Result.Over, InLedger: true, Sides: make([]app.Side, len(record.Players)),
	}
	for i, name := range record.Players {
		game.Sides[i] = app.Side{Name: name, Computer: i == 1 && record.Setup.Computer}
	}
	for _, played := range recording.Frames {
		side := &game.Sides[played.Move.Seat-1]
		side.View = familyOf(game.Kind).after(played.Before, played.Event)
		if !record.Setup.Race { // the seats share what there is to see
			game.Sides[len(game.Sides)-played.Move.Seat].View = side.View
		}
		if side.Level = side.View.Progress().Level; played.Move.Text != kinds.Pause {
			side.Moves++
		}
	}
	return game
}
