package board

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/games/quest"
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

// questSwaps plays an attempt at every level of Quest by its hints, and returns the events.
func questSwaps(t *testing.T) (events []match3.Event) {
	for i := range quest.Rules().Campaign {
		state := quest.Game().New(games.Setup{Rules: 1, Seed: 1, Seats: 1, Level: i + 1}).(*match3.State)
		for state.Turn() != 0 {
			event, err := state.Apply(games.Move{Seat: 1, Text: state.View().Rank(nil, match3.Budget{})[0].Swap.String()})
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
		if p.gone < 1 && p.row >= 0 && !p.fixed() && p.tile != match3.Cage {
			tiles = append(tiles, fmt.Sprintf("%.2f %.2f %c", p.row, p.col, p.tile))
		}
	}
	slices.Sort(tiles)
	return tiles
}

func TestNoTileJumps(t *testing.T) {
	for _, event := range swaps(t, 12) {
		last := Still(event.Before)
		motion := AnimateMove(event)[:1+2*len(event.Steps)]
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

func TestTilesFallPastWhatIsFixed(t *testing.T) {
	c := canvas.New(canvas.Look{Depth: canvas.Full}, 60, 22)
	for n, event := range questSwaps(t) {
		motion := AnimateMove(event)
		for i := range event.Steps {
			if cleared, falling := standing(motion[1+2*i].scene(1)), standing(motion[2+2*i].scene(0)); !slices.Equal(cleared, falling) {
				t.Fatalf("%v, step %d:\n%q follows\n%q", event, i, falling, cleared)
			}
		}
		last := motion[len(motion)-1].scene(1)
		if event.Finale != nil {
			end := event.Ended
			if last.Board != event.After || last.RocketsMade != end.MovesLeft || motion.Span() > 12*time.Second {
				t.Fatalf("%v: the finale takes %v, launches %d and ends on %q", event, motion.Span(), last.RocketsMade, last.Board.Rows())
			}
		}
		if n%10 == 0 {
			for _, phase := range motion {
				Painter{}.For(Fit(c, event.Before.Size()), "POYADR").Draw(c, phase.scene(0.5))
			}
		}
	}
}

func TestJellyFlaresWhereItIsWiped(t *testing.T) {
	state := quest.Game().New(games.Setup{Rules: 1, Seed: 1, Seats: 1, Level: 6})
	event, err := state.Apply(games.Move{Seat: 1, Text: "1 3 down"})
	if err != nil {
		t.Fatal(err)
	}
	scene := AnimateMove(event.(match3.Event))[1].scene(1)
	p := Painter{}.For(Fit(canvas.New(canvas.Look{Depth: canvas.Full}, 60, 22), 7), "POYAD")
	picture := canvas.NewPicture(p.W, 2*p.H)
	p.paintFloor(picture, scene)
	for cell, want := range map[match3.Cell]canvas.Colour{{Row: 2, Col: 3}: jellyFlare, {Row: 5, Col: 3}: thinJelly, {}: bareFloor} {
		if got := picture.At(p.corner(float64(cell.Row), float64(cell.Col))); got != want {
			t.Errorf("the floor of %v is %x, want %x", cell, got, want)
		}
	}
}

func TestAnArrowMarksWhereEachKeyMustGo(t *testing.T) {
	slope := quest.Rules().Campaign[27].Board()
	if got, want := Still(slope).exits(), []match3.Cell{{Row: 5, Col: 2}, {Row: 6, Col: 4}}; !slices.Equal(got, want) {
		t.Errorf("the exits are %v, want %v", got, want)
	}
}

func TestEveryElementLooksDifferentOnEveryTerminal(t *testing.T) {
	var spots []match3.Spot
	for jelly := range 3 {
		for _, tile := range []match3.Tile("POYADR") {
			spots = append(spots, match3.Spot{Tile: tile, Jelly: jelly}, match3.Spot{Tile: tile, Jelly: jelly, Caged: true})
		}
		for _, tile := range []match3.Tile{match3.Rocket, match3.Bomb, match3.Sprinkle, match3.Key, match3.Moss} {
			spots = append(spots, match3.Spot{Tile: tile, Jelly: jelly})
		}
		for layers := 1; layers <= 3; layers++ {
			spots = append(spots, match3.Spot{Tile: match3.Crate, Layers: layers, Jelly: jelly})
		}
	}
	for _, look := range []canvas.Look{{Depth: canvas.Full}, {Depth: canvas.Basic}, {}, {ASCII: true}, {Depth: canvas.Basic, ASCII: true}} {
		for height := 4; height <= 6; height++ {
			seen := map[string]match3.Spot{}
			for _, spot := range append(spots, match3.Spot{Tile: match3.Hole}) {
				c := canvas.New(look, 14, height)
				DrawSpots(c, "POYADR", spot)
				if other, twice := seen[c.String()]; twice {
					t.Errorf("%+v in %d rows: %v looks like %v", look, height, spot, other)
				}
				seen[c.String()] = spot
			}
		}
	}
}

func TestLettersOfARowStandInOneLine(t *testing.T) {
	c := canvas.New(canvas.Look{Depth: canvas.Full}, 52, 22)
	b := quest.Rules().Campaign[7].Board()
	layout := Fit(c, 8)
	Painter{}.For(layout, "POYAD").Draw(c, Still(b))
	lines := strings.Split(ansi.Strip(c.String()), "\n")
	for row, want := range b.Rows() {
		if got := strings.Join(regexp.MustCompile(`[A-Z!]`).FindAllString(lines[layout.Centre(match3.Cell{Row: row}).Y], -1), ""); got != want {
			t.Errorf("row %d reads %q, want %q", row, got, want)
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
		painter.Draw(c, AnimateMove(event)[1].scene(0.4))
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
