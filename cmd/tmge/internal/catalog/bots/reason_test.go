package bots

import (
	"crypto/sha256"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/match3"
	"tmge/players"
)

// witness is what a swap really does, found with other luck than the review's and, but for the
// outlook, by the game's own events instead of the search.
type witness struct {
	cells, work int
	made, fired []string
	// finishes is the share of refills with which it clears the level. The others are means over them.
	finishes, points, cascadeWork float64
	outlook                       match3.Choice
}

func goalsLeft(board match3.Board) (left int) {
	for _, goal := range board.Goals() {
		left += goal.Left
	}
	return left
}

func witnessOf(t *testing.T, p Position, swap match3.Swap) (w witness) {
	const tries = 200
	for seed := range int64(tries) {
		event, err := p.View.Try(swap, games.Setup{Seed: seed + 1}.Stream(0))
		if err != nil {
			t.Fatal(err)
		}
		w.points += float64(event.Points) / tries
		w.cascadeWork += float64(goalsLeft(event.Before)-goalsLeft(event.Steps[len(event.Steps)-1].Board)) / tries
		if event.Ended != nil && event.Ended.Cleared {
			w.finishes += 1.0 / tries
		}
		if seed == 0 {
			w.cells, w.work = len(event.Steps[0].Cleared), goalsLeft(event.Before)-goalsLeft(event.Steps[0].Board)
			for _, made := range event.Steps[0].Made {
				w.made = append(w.made, TileName(made.Tile))
			}
			for _, blast := range event.Steps[0].Fired {
				w.fired = append(w.fired, TileName(blast.Tile))
			}
		}
	}
	view, random := p.View, games.Setup{Seed: 99}.Stream(0)
	if view.Spec.Seconds > 0 {
		view.MillisLeft += p.pace - p.millis
	}
	w.outlook = view.Rank(&random, match3.Budget{Playouts: 400, SwapMillis: p.pace, Only: []match3.Swap{swap}})[0]
	return w
}

// claims has a check for everything that a reason may say. Its arguments are the pattern's groups.
func claims(played, best witness, hasGoals bool) map[string]func(said []string) bool {
	near := func(said string, value, margin float64) bool {
		figure, _ := strconv.ParseFloat(said, 64)
		return math.Abs(figure-value) <= margin
	}
	cells := func(said []string) bool {
		return near(said[0], float64(best.cells), 0) && near(said[1], float64(played.cells), 0) && best.cells > played.cells
	}
	return map[string]func([]string) bool{
		`clears the level at once`: func([]string) bool { return best.finishes > 0.99 && played.finishes < 0.999 },
		`makes a (.+)`: func(said []string) bool {
			return slices.Contains(best.made, said[0]) && !slices.Contains(played.made, said[0])
		},
		`keeps your (.+) for later`: func(said []string) bool {
			return slices.Contains(played.fired, said[0]) && len(best.fired) == 0 && best.finishes < 0.6
		},
		`sets off your (.+) for (\d+) tiles rather than (\d+)`: func(said []string) bool { return slices.Contains(best.fired, said[0]) && cells(said[1:]) },
		`leaves the level open for a bigger last swap`:         func([]string) bool { return played.finishes > 0.99 && best.finishes < 0.9 },
		`takes (\d+) tiles at once rather than (\d+)`:          cells,
		`cascades to (\S+) points on average rather than (\S+)`: func(said []string) bool {
			return near(said[0], best.points, 1.5) && near(said[1], played.points, 1.5) && best.points > float64(best.cells)
		},
		`takes (\d+) off the goals at once rather than (\d+)`: func(said []string) bool {
			return near(said[0], float64(best.work), 0) && near(said[1], float64(played.work), 0) && best.work > played.work
		},
		`cascades to take (\S+) off the goals on average rather than (\S+)`: func(said []string) bool {
			return near(said[0], best.cascadeWork, 1) && near(said[1], played.cascadeWork, 1) && best.cascadeWork > float64(best.work)
		},
		`leaves a better board for the swaps to come`: func([]string) bool {
			gain := best.points - played.points
			if hasGoals {
				gain = best.cascadeWork - played.cascadeWork
			}
			return gain < 2 && best.outlook.Value > played.outlook.Value-2
		},
		`clears the level (\d+) times? in 10, against (\d+)`: func(said []string) bool {
			return near(said[0], 10*best.outlook.ClearRate, 1.3) && near(said[1], 10*played.outlook.ClearRate, 1.3)
		},
		`clears the level in (\S+) swaps on average, against (\S+)`: func(said []string) bool {
			return near(said[0], best.outlook.Swaps, 0.5) && near(said[1], played.outlook.Swaps, 0.5)
		},
	}
}

func TestReasonsAreTrue(t *testing.T) {
	t.Parallel()
	told, digest := map[string]int{}, sha256.New()
	reports := []Report{attemptReview(t, 1, players.Easy), attemptReview(t, 3, players.Easy)}
	for _, game := range tileGames() {
		contest, _ := match(t, game, 1, players.Easy, players.Medium)
		reports = append(reports, review(t, game, setupOf(1, 2), contest.Moves()[:min(len(contest.Moves()), 64)]))
	}
	for _, report := range reports {
		for _, swap := range report.Swaps {
			fmt.Fprintln(digest, swap.Finding)
			if (swap.Verdict == Best) != (swap.Why == "") || (swap.Why == "") != (swap.Miss == "") {
				t.Errorf("a swap is %s, with the miss %q and the reason %q", swap.Verdict, swap.Miss, swap.Why)
			}
			if swap.Verdict == Best {
				continue
			}
			played, best := witnessOf(t, swap.Position, swap.Played), witnessOf(t, swap.Position, swap.Best)
			for clause := range strings.SplitSeq(swap.Why, ", and ") {
				proved := false
				for pattern, holds := range claims(played, best, swap.HasGoals()) {
					if said := regexp.MustCompile("^" + pattern + "$").FindStringSubmatch(clause); said != nil {
						told[pattern]++
						proved = holds(said[1:])
					}
				}
				if !proved || swap.HasGoals() && strings.Contains(clause, "points") {
					t.Errorf("%s, move %d: %q is not true of %+v against %+v", swap.View.Rules.Title, swap.Move, clause, best, played)
				}
			}
		}
	}
	for pattern := range claims(witness{}, witness{}, false) {
		if told[pattern] == 0 {
			t.Errorf("no swap put %q to the test", pattern)
		}
	}
	if got := fmt.Sprintf("%s %.4x", Search, digest.Sum(nil)); got != "halving-5000-1 141adf25" {
		t.Errorf("the reviews are now %s; if they have changed, Search needs a new name", got)
	}
}

func TestASwapThatFollowedTheHintIsKnown(t *testing.T) {
	game, setup := tileGames()[0], setupOf(3, 1)
	contest, state := start(t, game, setup)
	play := func(text string) match3.Event {
		event, err := contest.Apply(games.Move{Seat: 1, Text: text})
		if err != nil {
			t.Fatal(err)
		}
		return event.(match3.Event)
	}
	play(play(match3.MoveHint).Swap.String())
	unasked := state.View().Rank(nil, match3.Budget{})[0].Swap
	play(unasked.String())
	hint := play(match3.MoveHint).Swap
	play(slices.DeleteFunc(state.Legal(), func(text string) bool { return text == hint.String() })[0])

	positions, err := Positions(game, setup, contest.Moves())
	if err != nil || len(positions) != 3 || !positions[0].Hinted || positions[1].Hinted || positions[2].Hinted {
		t.Errorf("of a hint followed, one not asked for and one passed over, got %+v, %v", positions, err)
	}
}

func TestGradeAgreesWithTheReview(t *testing.T) {
	for _, game := range tileGames() {
		contest, _ := match(t, game, 2, players.Easy)
		miss := review(t, game, setupOf(2, 1), contest.Moves()[:8]).Misses[0]
		reviewer := NewReviewer()
		if again, err := reviewer.Grade(t.Context(), miss.Position, miss.Played); err != nil || again.Finding != miss.Finding {
			t.Errorf("the same swap again is %+v, %v; want %+v", again.Finding, err, miss.Finding)
		}
		if best, err := reviewer.Grade(t.Context(), miss.Position, miss.Best); err != nil || best.Verdict != Best || best.PlayedScore != miss.BestScore {
			t.Errorf("the best swap is %+v, %v", best.Finding, err)
		}
		if _, err := reviewer.Grade(t.Context(), miss.Position, match3.Swap{Direction: match3.Up}); err == nil {
			t.Error("a swap off the board is graded")
		}
	}
}
