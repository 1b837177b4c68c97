package cli

import (
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/match3"
	"tmge/games/melee"
)

type replayJSON struct {
	ID   int64  `json:"id"`
	Game string `json:"game"`
	// Seed is null while it is kept from a member.
	Seed    *int64     `json:"seed"`
	Rules   int        `json:"rules"`
	Daily   bool       `json:"daily"`
	Status  string     `json:"status"`
	Void    bool       `json:"void"`
	Players []seatJSON `json:"players"`
	Moves   []moveJSON `json:"moves"`
	Race    bool       `json:"race"`
	// Withheld is the reason why a member gets only some of the moves.
	Withheld string `json:"withheld,omitzero"`
}

type seatJSON struct {
	Name    string         `json:"name"`
	Score   int            `json:"score"`
	Outcome *games.Outcome `json:"outcome"`
}

type moveJSON struct {
	Seat   int    `json:"seat"`
	Move   string `json:"move"`
	Millis int64  `json:"ms"`

	Level   int        `json:"level,omitzero"`
	Board   []string   `json:"board,omitzero"`
	Points  int        `json:"points,omitzero"`
	Steps   []stepJSON `json:"steps,omitzero"`
	Redealt []string   `json:"redealt,omitzero"`
	Hint    string     `json:"hint,omitzero"`
	// In a level with goals, Cells is Board with its jelly, cages and layers, and Goals is what the move leaves.
	Cells  [][]string `json:"cells,omitzero"`
	Goals  []goalJSON `json:"goals,omitzero"`
	Finale []stepJSON `json:"finale,omitzero"`
	Stars  int        `json:"stars,omitzero"`

	// Multiplier is that of a swap in Blitz.
	Multiplier int `json:"multiplier,omitzero"`

	Strikes []strikeJSON `json:"strikes,omitzero"`
	// Round is set in the move that completes a round of a Melee.
	Round *roundJSON `json:"round,omitzero"`
}

// roundJSON has seat 1 first in each list.
type roundJSON struct {
	Number    int             `json:"number"`
	Choices   [2]melee.Choice `json:"choices"`
	Damage    [2]int          `json:"damage"`
	Hitpoints [2]int          `json:"hitpoints"`
	Stamina   [2]int          `json:"stamina"`
}

type goalJSON struct {
	Of    string `json:"of"`
	Left  int    `json:"left"`
	Total int    `json:"total"`
}

type stepJSON struct {
	Cleared [][2]int   `json:"cleared"`
	Made    []madeJSON `json:"made"`
	Board   []string   `json:"board"`
}

type madeJSON struct {
	At   [2]int `json:"at"`
	Tile string `json:"tile"`
}

type strikeJSON struct {
	Round  int `json:"round"`
	Seat   int `json:"seat"`
	Damage int `json:"damage"`
	Left   int `json:"hitpoints_left"`
}

func replayJSONOf(recording kinds.Recording) replayJSON {
	record := recording.Record
	replay := replayJSON{
		ID: record.ID, Game: record.Game, Rules: record.Setup.Rules, Daily: record.Setup.Daily,
		Status: "unfinished", Void: record.Void, Moves: []moveJSON{},
		Race: record.Setup.Race, Withheld: recording.Withheld,
	}
	if !recording.SeedHidden {
		replay.Seed = &record.Setup.Seed
	}
	for i, seat := range record.Result.Seats {
		replay.Players = append(replay.Players, seatJSON{Name: record.Players[i], Score: seat.Score})
		if record.Result.Over {
			replay.Status, replay.Players[i].Outcome = "finished", &seat.Outcome
		}
	}
	for _, frame := range recording.Frames {
		move := moveJSON{Seat: frame.Move.Seat, Move: frame.Move.Text, Millis: frame.Move.Millis}
		switch event := frame.Event.(type) {
		case match3.Event:
			move.addTiles(event)
		case melee.Event:
			if rounds := event.Fight.Rounds; event.Revealed && len(rounds) > 0 {
				last := rounds[len(rounds)-1]
				first, second := last.After[0], last.After[1]
				move.Round = &roundJSON{len(rounds), last.Choices, last.Damage, [2]int{first.Hitpoints, second.Hitpoints}, [2]int{first.Stamina, second.Stamina}}
			}
		case knightfight.Event:
			for _, strike := range event.Strikes {
				move.Strikes = append(move.Strikes, strikeJSON{strike.Round, strike.Seat, strike.Damage, strike.Left})
			}
		}
		replay.Moves = append(replay.Moves, move)
	}
	return replay
}

func (m *moveJSON) addTiles(event match3.Event) {
	m.Level, m.Board, m.Points, m.Multiplier = event.Level, event.Before.Rows(), event.Points, event.Multiplier
	if event.Kind == match3.KindHint {
		m.Hint = event.Swap.String()
	}
	if event.Redealt != nil {
		m.Redealt = event.Redealt.Rows()
	}
	m.Steps, m.Finale = stepsJSON(event.Steps), stepsJSON(event.Finale)
	for _, goal := range event.After.Goals() {
		m.Goals = append(m.Goals, goalJSON{goal.Of.String(), goal.Left, goal.Total})
	}
	for row := 0; m.Goals != nil && row < event.Before.Size(); row++ {
		m.Cells = append(m.Cells, make([]string, event.Before.Size()))
		for col := range m.Cells[row] {
			m.Cells[row][col] = event.Before.Spot(match3.Cell{Row: row, Col: col}).String()
		}
	}
	if event.Ended != nil {
		m.Stars = event.Ended.Stars
	}
}

func stepsJSON(steps []match3.Step) (all []stepJSON) {
	for _, step := range steps {
		added := stepJSON{Cleared: [][2]int{}, Made: []madeJSON{}, Board: step.Board.Rows()}
		for _, cell := range step.Cleared {
			added.Cleared = append(added.Cleared, [2]int{cell.Row, cell.Col})
		}
		for _, made := range step.Made {
			added.Made = append(added.Made, madeJSON{[2]int{made.At.Row, made.At.Col}, made.Tile.String()})
		}
		all = append(all, added)
	}
	return all
}
