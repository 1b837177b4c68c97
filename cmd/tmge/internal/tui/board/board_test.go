package board

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
)

// swaps plays whole games of Candy Crush, and returns their events.
func swaps(t *testing.T, seeds int64) (events []match3.Event) {
	for seed := range seeds {
		state := candycrush.Game().New(games.Setup{Rules: 1, Seed: seed, Seats: 1})
		for state.Turn() != 0 {
			event, err := state.Apply(games.Move{Seat: 1, Text: state.Legal()[0]})
			if err != nil {
				t.Fatal(err)
			}
			events = append(events, event.(match3.Event))
		}
	}
	return events
}

// standing lists the whole tiles of a scene that are on the board.
func standing(scene Scene) (tiles []string) {
	for _, p := range scene.pieces {
		if p.gone < 1 && p.row >= 0 {
			tiles = append(tiles, fmt.Sprintf("%.2f %.2f %c", p.row, p.col, p.tile))
		}
	}
	slices.Sort(tiles)
	return tiles
}

func TestNoTileJumps(t *testing.T) {
	for _, event := range swaps(t, 12) {
		last := Still(event.Before)
		motion := Follow(event)[:1+2*len(event.Steps)]
		for i, phase := range motion {
			if first := phase.scene(0); !slices.Equal(standing(first), standing(last)) {
				t.Fatalf("%v, phase %d:\n%q follows\n%q", event, i, standing(first), standing(last))
			}
			last = phase.scene(1)
		}
		if !slices.Equal(standing(last), standing(Still(event.Steps[len(event.Steps)-1].Board))) || last.Points != event.Points {
			t.Fatalf("%v ends on %q with %d points", event, standing(last), last.Points)
		}
		if steps := motion[1:].Span(); event.Steps[0].Fired == nil && steps != time.Duration(len(event.Steps))*time.Second/4 {
			t.Fatalf("%v takes %v", event, steps)
		}
	}
}

func TestEveryBlastIsDrawn(t *testing.T) {
	event := swaps(t, 1)[0]
	c := canvas.New(canvas.Look{Depth: canvas.Full}, 60, 22)
	painter, pictures := Painter{}.For(Fit(c, 5), "POYAD"), map[string]bool{}
	draw := func(fired ...match3.Blast) {
		event.Steps[0].Fired = fired
		c.Reset()
		painter.Draw(c, Follow(event)[1].scene(0.4))
		pictures[c.String()] = true
	}
	draw()
	for _, shape := range []match3.Shape{match3.Row, match3.Column, match3.Square, match3.WholeBoard} {
		draw(match3.Blast{Shape: shape})
	}
	for _, colour := range []match3.Tile("POYAD") {
		draw(match3.Blast{Shape: match3.OneColour, Colour: colour})
	}
	if len(pictures) < 6 {
		t.Errorf("no blast and five shapes give %d pictures", len(pictures))
	}
}

func TestAClickOnALetterFindsItsTile(t *testing.T) {
	for _, look := range []canvas.Look{{Depth: canvas.Full}, {}} {
		for height := 21; height < 45; height++ {
			for size := 3; size <= 8; size++ {
				layout := Fit(canvas.New(look, 100, height), size)
				for i := range size * size {
					cell := match3.Cell{Row: i / size, Col: i % size}
					if got, ok := layout.CellAt(layout.Centre(cell)); got != cell || !ok || layout.H > height {
						t.Fatalf("size %d in %d rows takes %d: a click on %v finds %v", size, height, layout.H, cell, got)
					}
				}
			}
		}
	}
}

func TestTilesDifferInShapeAndInBasicColour(t *testing.T) {
	for _, colours := range []string{"POYAD", "RGBYPO", "ZQGXRTUV", "ABCDEFGH"} {
		for _, s := range scales(canvas.Look{Depth: canvas.Full}) {
			shapes, faces := map[string]bool{}, map[canvas.Colour]bool{}
			for _, tile := range []match3.Tile(colours) {
				index := gemIndex(tile, colours)
				c := canvas.New(canvas.Look{}, 9, 5)
				c.Picture(0, 0, sprite(s.sheet, index))
				shapes[c.String()], faces[gems()[index].face>>24] = true, true
			}
			if len(shapes) != len(colours) || len(faces) != len(colours) {
				t.Errorf("%s at %d pixels: %d shapes and %d colours", colours, s.down, len(shapes), len(faces))
			}
		}
	}
}
