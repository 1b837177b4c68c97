package quest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"tmge/games"
	"tmge/games/match3"
)

func Example() {
	contest, err := Game().Start(games.Setup{Rules: 1, Seed: 1, Seats: 1, Level: 3})
	if err != nil {
		panic(err)
	}
	view := contest.State().(*match3.State).View()
	fmt.Println(view.Puzzle.Name, view.Board.Goals())
	event, _ := contest.Apply(games.Move{Seat: 1, Text: "1 3 down"})
	fmt.Println(event.(match3.Event).Steps[0].Board.Goals())
	// Output:
	// Lift Off [{# 3 3} {A 15 15}]
	// [{# 3 3} {A 11 15}]
}

func TestEveryLevelReadsAndIsItsOwn(t *testing.T) {
	levels, err := read(files)
	if err != nil {
		t.Fatal(err)
	}
	if len(levels) < 60 {
		t.Fatalf("there are %d levels", len(levels))
	}
	seen := map[any]int{}
	for i, level := range levels {
		for _, trait := range []any{level.Name, level.Idea, level.Board()} {
			if other := seen[trait]; other != 0 {
				t.Errorf("levels %d and %d share %v", other, i+1, trait)
			}
			seen[trait] = i + 1
		}
	}
}

func TestElementsComeInTurn(t *testing.T) {
	first := map[string]int{}
	for i, level := range Rules().Campaign {
		board := level.Board()
		for n := range board.Size() * board.Size() {
			spot := board.Spot(match3.Cell{Row: n / board.Size(), Col: n % board.Size()})
			for element, has := range map[string]bool{
				"jelly": spot.Jelly > 0, "hole": spot.Tile == match3.Hole, "crate": spot.Tile == match3.Crate, "thick jelly": spot.Jelly > 1,
				"key": spot.Tile == match3.Key, "cage": spot.Caged, "moss": spot.Tile == match3.Moss,
			} {
				if has && first[element] == 0 {
					first[element] = i + 1
				}
			}
		}
	}
	if got := fmt.Sprint(first); got != "map[cage:31 crate:13 hole:9 jelly:6 key:23 moss:41 thick jelly:18]" {
		t.Errorf("the elements are first met in %s", got)
	}
}

func TestABadFileIsNamed(t *testing.T) {
	good, err := files.ReadFile("levels/001-first-bite.txt")
	if err != nil {
		t.Fatal(err)
	}
	for want, second := range map[string]fstest.MapFS{
		"levels/002-b.txt:4: a level has": {"levels/002-b.txt": {Data: []byte(strings.Replace(string(good), "moves ", "moves 9", 1))}},
		"levels/003-c.txt: the name":      {"levels/003-c.txt": {Data: good}},
	} {
		second["levels/001-a.txt"] = &fstest.MapFile{Data: good}
		if _, err := read(second); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAnAttemptIsOneSeatAtOneLevel(t *testing.T) {
	last := len(Rules().Campaign)
	for _, setup := range []games.Setup{
		{Seats: 1}, {Seats: 1, Level: -1}, {Seats: 1, Level: last + 1}, {Seats: 2, Level: 1},
		{Seats: 2, Level: 1, Race: true}, {Seats: 1, Level: 1, Daily: true},
	} {
		setup.Rules = 1
		if _, err := Game().Start(setup); err == nil {
			t.Errorf("%+v was accepted", setup)
		}
	}
	contest, err := Game().Replay(games.Setup{Rules: 1, Seats: 1, Level: 7}, []games.Move{{Seat: 1, Text: match3.MoveResign}})
	if err != nil {
		t.Fatal(err)
	}
	if result := contest.State().Result(); !result.Over || len(result.Levels) != 1 || result.Levels[0] != (games.LevelResult{Level: 7, Seat: 1}) {
		t.Errorf("resigning gives %+v", result)
	}
}
