package match3

import (
	"encoding/json"
	"os"
	"slices"
	"testing"

	"tmge/games"
)

const (
	candyColours = "POYAD"
	jewelColours = "RGBYPO"
)

// boardOf reads a board from its rows.
func boardOf(colours string, rows ...string) Board {
	board := Board{size: len(rows), colours: colours}
	for row, line := range rows {
		for col, letter := range []byte(line) {
			board.put(Cell{row, col}, Spot{Tile: Tile(letter)})
		}
	}
	return board
}

// stateOn starts a long solo level on a given board, with special tiles if its colours are candy.
func stateOn(board Board, seed int64) *State {
	rules := Rules{
		Levels:   []Level{{Size: board.size, Colours: board.colours, Target: 1_000_000, Moves: 1000}},
		Specials: board.colours == candyColours,
		Hints:    3,
	}
	state := newState(rules, games.Setup{Rules: 1, Seed: seed, Seats: 1})
	state.courses[0].turn.Board = board
	return state
}

func mustApply(t testing.TB, state *State, text string, millis int64) Event {
	t.Helper()
	event, err := state.Apply(games.Move{Seat: state.Turn(), Text: text, Millis: millis})
	if err != nil {
		t.Fatalf("%q on %v is refused: %v", text, state.View().Board.Rows(), err)
	}
	return event.(Event)
}

func TestWorkedFirstSteps(t *testing.T) {
	data, err := os.ReadFile("testdata/first_steps.json")
	if err != nil {
		t.Fatal(err)
	}
	var cases []struct {
		Name, Game, Move string
		Board            []string
		Legal            bool
		Cleared          [][2]int
		Made             []struct {
			At   [2]int
			Tile string
		}
	}
	if err := json.Unmarshal(data, &cases); err != nil || len(cases) == 0 {
		t.Fatalf("read %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			colours := candyColours
			if c.Game == "bejeweled" {
				colours = jewelColours
			}
			state := stateOn(boardOf(colours, c.Board...), 1)
			if !c.Legal {
				if _, err := state.Apply(games.Move{Seat: 1, Text: c.Move}); err == nil {
					t.Error("the swap is accepted")
				}
				return
			}
			var want Step
			for _, at := range c.Cleared {
				want.Cleared = append(want.Cleared, Cell{at[0], at[1]})
			}
			for _, made := range c.Made {
				want.Made = append(want.Made, Made{Cell{made.At[0], made.At[1]}, Tile(made.Tile[0])})
			}
			got := mustApply(t, state, c.Move, 0).Steps[0]
			if !slices.Equal(got.Cleared, want.Cleared) || !slices.Equal(got.Made, want.Made) {
				t.Errorf("cleared %v and made %v, want %v and %v", got.Cleared, got.Made, want.Cleared, want.Made)
			}
		})
	}
}
