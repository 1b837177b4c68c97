package kinds

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"tmge/games"
	"tmge/games/match3"
)

var update = flag.Bool("update", false, "write the golden playthroughs that are missing")

func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1") // the command line may still choose another
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// visible is all that a contest shows of itself.
func visible(contest *games.Contest) string {
	state := contest.State()
	text := fmt.Sprint(state.Turn(), state.Legal(), state.Result(), contest.Moves())
	if tiles, ok := state.(*match3.State); ok {
		text += fmt.Sprint(tiles.View())
	}
	return text
}

// levelsOf counts the levels of a campaign, and is 0 for any other game.
func levelsOf(game games.Game) int {
	if kind, _ := Find(game.ID); kind.Levels != nil {
		return kind.Levels()
	}
	return 0
}

// TestEveryGame is the common game test. A twin that never sees the refused moves must stay
// equal, which also catches a refusal that uses up random numbers.
func TestEveryGame(t *testing.T) {
	strays := []string{"", "rock", "lizard", "begin", "weapon 9", "armor", "name \x1b", "timeout", "0 0 up", "1 1 left", "2 2 down", "9 9 up"}
	for _, game := range Games() {
		t.Run(game.ID, rapid.MakeCheck(func(t *rapid.T) {
			setup := games.Setup{Rules: game.Rules, Seed: rapid.Int64().Draw(t, "seed"), Seats: 2}
			if levels := levelsOf(game); levels > 0 {
				setup.Seats, setup.Level = 1, rapid.IntRange(1, levels).Draw(t, "level")
			} else if game.Solo && rapid.Bool().Draw(t, "solo") {
				setup.Seats = 1
			} else {
				setup.Computer = rapid.Bool().Draw(t, "computer")
			}
			contest, err := game.Start(setup)
			if err != nil {
				t.Fatal(err)
			}
			twin, _ := game.Start(setup)
			for state := contest.State(); state.Turn() != 0; {
				if len(contest.Moves()) > 2000 {
					t.Fatal("the game does not end")
				}
				legal := games.Move{Seat: state.Turn(), Text: rapid.SampledFrom(state.Legal()).Draw(t, "move")}
				if other := 3 - legal.Seat; !contest.MayMove(other) {
					if _, err := contest.Apply(games.Move{Seat: other, Text: legal.Text}); err == nil {
						t.Fatal("a move out of turn was accepted")
					}
				}
				move := games.Move{Seat: legal.Seat, Text: rapid.SampledFrom(strays).Draw(t, "stray")}
				event, err := contest.Apply(move)
				if err != nil {
					move = legal
					if event, err = contest.Apply(move); err != nil {
						t.Fatalf("the legal move %q was refused: %v", move.Text, err)
					}
				}
				if twinEvent, _ := twin.Apply(move); !reflect.DeepEqual(event, twinEvent) || event.String() == "" {
					t.Fatalf("%q did %v, but %v without the refused moves", move.Text, event, twinEvent)
				}
			}
			if _, err := contest.Apply(games.Move{Seat: 1, Text: "rock"}); !errors.Is(err, games.ErrOver) {
				t.Fatalf("a move after the end: %v", err)
			}
			replayed, err := game.Replay(setup, contest.Moves())
			if err != nil || visible(replayed) != visible(contest) {
				t.Fatalf("the replay differs: %v", err)
			}
			result := contest.State().Result()
			undecided := func(seat games.SeatResult) bool { return seat.Outcome == "" || seat.Score < 0 }
			if !result.Over || len(result.Seats) != setup.Seats || slices.ContainsFunc(result.Seats, undecided) {
				t.Fatalf("the result is incomplete: %+v", result)
			}
		}))
	}
}

// A golden playthrough pins one version of a game's rules for good, so -update never rewrites
// one. Its moves are read back from the file, which leaves Legal free to change its order.
func TestGoldenPlaythroughs(t *testing.T) {
	for _, game := range Games() {
		for rules := 1; rules <= game.Rules; rules++ {
			path := fmt.Sprintf("testdata/%s-rules-%d.golden", game.ID, rules)
			setup := games.Setup{Rules: rules, Seed: 2026, Seats: 2, Computer: true}
			if levelsOf(game) > 0 {
				setup = games.Setup{Rules: rules, Seed: 2026, Seats: 1, Level: 1}
			}
			golden, err := os.ReadFile(path)
			if err != nil && *update {
				golden = []byte(transcript(t, game, setup, someMoves(t, game, setup)))
				err = os.WriteFile(path, golden, 0o644)
			}
			if err != nil {
				t.Fatalf("%v; go test -update writes a new game's playthrough", err)
			}
			if got := transcript(t, game, setup, movesOf(string(golden))); got != string(golden) {
				t.Errorf("%s no longer plays as in %s:\n%s", game.Title, path, got)
			}
		}
	}
}

func someMoves(t *testing.T, game games.Game, setup games.Setup) []games.Move {
	contest, err := game.Start(setup)
	random := setup.Stream(1 << 31)
	for err == nil && contest.State().Turn() != 0 {
		legal := contest.State().Legal()
		move := games.Move{Seat: contest.State().Turn(), Text: legal[random.IntN(len(legal))]}
		if tiles, ok := contest.State().(*match3.State); ok {
			move.Millis = int64(1000 + random.IntN(5000))
			if view := tiles.View(); view.MillisAllowed > 0 && move.Millis >= view.MillisLeft {
				move.Text = match3.MoveTimeout
			}
		}
		_, err = contest.Apply(move)
	}
	if err != nil {
		t.Fatal(err)
	}
	return contest.Moves()
}

func movesOf(transcript string) (moves []games.Move) {
	for line := range strings.Lines(transcript) {
		var move games.Move
		if _, err := fmt.Sscanf(line, "seat %d, %d ms: %q", &move.Seat, &move.Millis, &move.Text); err == nil {
			moves = append(moves, move)
		}
	}
	return moves
}

func transcript(t *testing.T, game games.Game, setup games.Setup, moves []games.Move) string {
	contest, err := game.Start(setup)
	if err != nil {
		t.Fatal(err)
	}
	var text strings.Builder
	for _, move := range moves {
		fmt.Fprintf(&text, "seat %d, %d ms: %q", move.Seat, move.Millis, move.Text)
		event, err := contest.Apply(move)
		if err != nil {
			t.Fatalf("%s%v", &text, err)
		}
		if tiles, ok := event.(match3.Event); ok {
			fmt.Fprintf(&text, " on %s gives %d", strings.Join(tiles.Before.Rows(), "/"), tiles.Points)
		}
		text.WriteString("\n")
	}
	result := contest.State().Result()
	for _, level := range result.Levels {
		fmt.Fprintf(&text, "level %d, seat %d: score %d, cleared %v\n", level.Level, level.Seat, level.Score, level.Cleared)
	}
	for _, seat := range result.Seats {
		fmt.Fprintf(&text, "%s with %d", seat.Outcome, seat.Score)
		if k := seat.Knight; k.Name != "" {
			fmt.Fprintf(&text, " of %d, as %s with %s and %s", k.Hitpoints, k.Name, k.Weapon, k.Armor)
		}
		text.WriteString("\n")
	}
	return text.String()
}

// FuzzMoves feeds one move a line to every game. Whatever is accepted must replay.
func FuzzMoves(f *testing.F) {
	f.Add(int64(1), "rock\npaper")
	f.Add(int64(2), "name Bob\nweapon 3\nopponent generated\narmor plate\nbegin")
	f.Add(int64(3), "hint\n2 3 left\n1,1,u\npause\nresign")
	f.Fuzz(func(t *testing.T, seed int64, lines string) {
		for _, game := range Games() {
			setup := games.Setup{Rules: game.Rules, Seed: seed, Seats: 2, Computer: seed%2 == 0}
			if levels := levelsOf(game); levels > 0 {
				setup = games.Setup{Rules: game.Rules, Seed: seed, Seats: 1, Level: 1 + int(uint64(seed)%uint64(levels))}
			}
			contest, _ := game.Start(setup)
			for text := range strings.SplitSeq(lines, "\n") {
				contest.Apply(games.Move{Seat: contest.State().Turn(), Text: text, Millis: int64(len(text)) * 100})
			}
			if replayed, err := game.Replay(setup, contest.Moves()); err != nil || visible(replayed) != visible(contest) {
				t.Fatalf("%s: the replay differs: %v", game.ID, err)
			}
		}
	})
}
