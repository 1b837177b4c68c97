package bots

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tmge/games"
	"tmge/games/blitz"
	"tmge/games/match3"
	"tmge/games/quest"
	"tmge/players"
)

// witness is what a swap really does, played by the game with real refills and not by the review's own means.
type witness struct {
	view   match3.View
	events []match3.Event
	choice match3.Choice
}

func witnessOf(t *testing.T, p Position, choice match3.Choice) witness {
	w := witness{view: p.View, choice: choice}
	for seed := range int64(60) {
		event, err := p.View.Try(choice.Swap, games.Setup{Seed: seed + 1}.Stream(0))
		if err != nil {
			t.Fatal(err)
		}
		w.events = append(w.events, event)
	}
	return w
}

// can says that something happens with some refill.
func (w witness) can(happens func(match3.Event) bool) bool {
	return slices.ContainsFunc(w.events, happens)
}

func (w witness) first() match3.Step { return w.events[0].Steps[0] }

func (w witness) alwaysFinishes() bool {
	return !w.can(func(e match3.Event) bool { return e.Ended == nil || !e.Ended.Cleared })
}

// hasNext says that a move is left, and that another swap mostly followed.
func (w witness) hasNext() bool { return w.view.MovesLeft != 1 && w.choice.Swaps >= 1.5 }

func (w witness) fires(name string) bool {
	return slices.ContainsFunc(w.first().Fired, func(blast match3.Blast) bool { return TileName(blast.Tile) == name })
}

// canLeave says that some refill leaves a board of which something holds.
func (w witness) canLeave(holds func(match3.View) bool) bool {
	return w.hasNext() && w.can(func(e match3.Event) bool {
		view := w.view
		view.Board = lastBoard(e)
		return holds(view)
	})
}

// setsUp says that a swap can be legal next, with a first step of which something holds.
func (w witness) setsUp(text string, holds func(before match3.Board, step match3.Step) bool) bool {
	swap, _ := match3.ParseSwap(text)
	return w.canLeave(func(view match3.View) bool {
		event, err := view.Try(swap, games.Setup{}.Stream(0))
		return err == nil && holds(view.Board, event.Steps[0])
	})
}

func lastBoard(e match3.Event) match3.Board { return e.Steps[len(e.Steps)-1].Board }

func makes(name string, steps ...match3.Step) bool {
	return slices.ContainsFunc(steps, func(step match3.Step) bool {
		return slices.ContainsFunc(step.Made, func(made match3.Made) bool { return TileName(made.Tile) == name })
	})
}

// total adds up a figure over a board's cells.
func total(board match3.Board, of func(match3.Cell, match3.Spot) int) (n int) {
	for i := range board.Size() * board.Size() {
		cell := match3.Cell{Row: i / board.Size(), Col: i % board.Size()}
		n += of(cell, board.Spot(cell))
	}
	return n
}

func oneIf(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// claims has a check for everything that a reason may say. Its arguments are the pattern's groups.
func claims(played, best witness) map[string]func(said []string) bool {
	number := func(said string) int {
		n, _ := strconv.Atoi(said) // "none" is 0
		return n
	}
	// both checks a figure of each swap, of which the best one's must be the greater.
	both := func(said []string, figure func(match3.Event) int) bool {
		return number(said[0]) > number(said[1]) && best.can(func(e match3.Event) bool { return figure(e) == number(said[0]) }) &&
			played.can(func(e match3.Event) bool { return max(figure(e), 0) == number(said[1]) })
	}
	drop := func(of func(match3.Cell, match3.Spot) int) func(match3.Event) int {
		return func(e match3.Event) int { return total(e.Before, of) - total(lastBoard(e), of) }
	}
	cells := func(e match3.Event) int { return len(e.Steps[0].Cleared) }
	size, forPoints := best.view.Board.Size(), len(best.view.Board.Goals()) == 0
	return map[string]func([]string) bool{
		`clears the level at once`: func([]string) bool { return best.alwaysFinishes() },
		`makes a (rocket|bomb|chocolate sprinkle)( as the tiles fall)?`: func(said []string) bool {
			return best.hasNext() && makes(said[0], best.first()) == (said[1] == "") && !makes(said[0], played.first()) &&
				best.can(func(e match3.Event) bool { return makes(said[0], e.Steps...) })
		},
		`(?:wipes away|clears|breaks|opens|brings down|sets off) (\d+) (jelly|moss|crate|cage|key|special|rocket|bomb|chocolate|[A-Z])[a-z ,]* rather than (\w+)`: func(said []string) bool {
			signs := map[string]string{"jelly": "~", "moss": "m", "crate": "x", "cage": "[", "key": "k", "special": "+", "rocket": "#", "bomb": "!", "chocolate": "*"}
			i := slices.IndexFunc(best.view.Board.Goals(), func(goal match3.Goal) bool { return goal.Of.String() == cmp.Or(signs[said[1]], said[1]) })
			return i >= 0 && both([]string{said[0], said[2]}, func(e match3.Event) int { return e.Before.Goals()[i].Left - lastBoard(e).Goals()[i].Left })
		},
		`keeps your (.+) for later`: func(said []string) bool {
			return played.fires(said[0]) && len(best.first().Fired) == 0 && best.hasNext()
		},
		`sets off your (.+), which (?:takes|makes room for) (\d+) (?:new )?tiles rather than (\d+)`: func(said []string) bool { return best.fires(said[0]) && both(said[1:], cells) },
		`leaves the level open for a bigger last swap`:                                              func([]string) bool { return forPoints && played.alwaysFinishes() && best.hasNext() },
		`takes (\d+) tiles at once rather than (\d+)`:                                               func(said []string) bool { return forPoints && both(said, cells) },
		`drops tiles into line, for (\d+) in all rather than (\d+)`: func(said []string) bool {
			always := !best.can(func(e match3.Event) bool { return len(e.Steps) == 1 })
			return forPoints && always && both(said, func(e match3.Event) (n int) {
				for _, step := range e.Steps {
					n += len(step.Cleared)
				}
				return n
			})
		},
		`lowers the keys by (\d+) rows? rather than (\w+)`: func(said []string) bool {
			return both(said, drop(func(cell match3.Cell, spot match3.Spot) int {
				return oneIf(spot.Tile == match3.Key) * (size - 1 - cell.Row)
			}))
		},
		`breaks (\d+) obstacles? in the way rather than (\w+)`: func(said []string) bool {
			return both(said, drop(func(_ match3.Cell, spot match3.Spot) int { return spot.Layers + oneIf(spot.Caged) }))
		},
		`sets up (.+), which makes a (.+)`: func(said []string) bool {
			return best.setsUp(said[0], func(_ match3.Board, step match3.Step) bool { return makes(said[1], step) })
		},
		`sets up (.+), which takes (\d+) tiles`: func(said []string) bool {
			return forPoints && best.setsUp(said[0], func(_ match3.Board, step match3.Step) bool { return len(step.Cleared) == number(said[1]) })
		},
		`sets up (.+), which takes (\d+) off the goals`: func(said []string) bool {
			return best.setsUp(said[0], func(before match3.Board, step match3.Step) bool {
				return sum(goalProgressBetween(before, step.Board)) == number(said[1])
			})
		},
		`leaves more swaps to choose from, at least (\d+)`: func(said []string) bool {
			return best.canLeave(func(view match3.View) bool { return len(view.Rank(nil, match3.Budget{})) >= number(said[0]) })
		},
		`leaves (\d+) gaps? where a new tile can complete a run, rather than (\w+)`: func(said []string) bool {
			return number(said[0]) > number(said[1]) && best.can(func(e match3.Event) bool { return len(e.Steps) > 1 })
		},
		`shakes up more of the board: (\d+) tiles move rather than (\d+)`: func(said []string) bool {
			// Every cell at or above one that is cleared gets another tile. Special tiles and terrain are exceptions.
			above := func(e match3.Event) int {
				return total(e.Before, func(cell match3.Cell, _ match3.Spot) int {
					return oneIf(slices.ContainsFunc(e.Steps, func(step match3.Step) bool {
						return slices.ContainsFunc(step.Cleared, func(gone match3.Cell) bool { return gone.Col == cell.Col && gone.Row >= cell.Row })
					}))
				})
			}
			return best.hasNext() && (best.view.Rules.Specials || both(said, above))
		},
		betterBoard: func([]string) bool { return best.hasNext() },
		betterOdds:  func([]string) bool { return !best.hasNext() },
		`clears the level (\d+) times? in 10, against (\d+)`: func(said []string) bool {
			return math.Abs(float64(number(said[0]))-10*best.choice.ClearRate) <= 0.5 && math.Abs(float64(number(said[1]))-10*played.choice.ClearRate) <= 0.5
		},
		`clears the level about (\d+) swaps? sooner`: func(said []string) bool {
			return math.Abs(float64(number(said[0]))-played.choice.Swaps+best.choice.Swaps) <= 0.51
		},
	}
}

// A reason must hold for whichever two swaps the search names, so a short search serves, and
// lets the test cover many positions.
func TestEveryReasonIsPossibleAndVisibleInItsPosition(t *testing.T) {
	t.Parallel()
	told, compiled := map[string]int{}, map[string]*regexp.Regexp{}
	for pattern := range claims(witness{}, witness{}) {
		compiled[pattern] = regexp.MustCompile("^" + pattern + "$")
	}
	for _, p := range append(samplePositions(t), soloPositions(t, blitz.Game(), setupOf(1, 1), players.Medium)...) {
		random := p.random()
		ranked := p.View.Rank(&random, match3.Budget{Playouts: 60, SwapMillis: p.pace})
		best, worse := ranked[0], ranked[len(ranked)/2]
		if worse.Value >= best.Value {
			continue
		}
		_, why := p.explain(worse, best)
		checks := claims(witnessOf(t, p, worse), witnessOf(t, p, best))
		for clause := range strings.SplitSeq(why, ", and ") {
			proved := false
			for pattern, holds := range checks {
				if said := compiled[pattern].FindStringSubmatch(clause); said != nil {
					told[pattern]++
					proved = holds(said[1:])
				}
			}
			if !proved {
				t.Errorf("%s level %d: %q is not true of %v against %v on %v", p.View.Rules.Title, p.View.Level, clause, best.Swap, worse.Swap, p.View.Board.Rows())
			}
		}
	}
	for pattern := range compiled {
		if told[pattern] == 0 {
			t.Errorf("no swap put %q to the test", pattern)
		}
	}
}

func TestFewReasonsAreVagueAndNoneChangesUnderItsName(t *testing.T) {
	t.Parallel()
	swaps := attemptReview(t, 3, players.Easy).Swaps
	for _, game := range tileGames() {
		contest, _ := match(t, game, 1, players.Easy, players.Medium)
		swaps = append(swaps, review(t, game, setupOf(1, 2), contest.Moves()[:min(len(contest.Moves()), 48)]).Swaps...)
	}
	digest := sha256.New()
	for _, swap := range swaps {
		fmt.Fprintln(digest, swap.Finding)
		if (swap.Verdict == Best) != (swap.Why == "") || (swap.Why == "") != (swap.Miss == "") {
			t.Errorf("a swap is %s, with the miss %q and the reason %q", swap.Verdict, swap.Miss, swap.Why)
		}
	}
	if vague, all := countVague(swaps); 10*vague >= all {
		t.Errorf("%d of %d reasons are vague", vague, all)
	}
	if got := fmt.Sprintf("%s %.4x", Search, digest.Sum(nil)); got != "halving-5000-2 c3c72256" {
		t.Errorf("the reviews are now %s; if they have changed, Search needs a new name", got)
	}
}

func TestASwapThatALevelAsksForIsNeverFaulted(t *testing.T) {
	t.Parallel()
	for level, text := range map[int]string{2: "6 4 right", 3: "5 3 up", 4: "3 1 right", 7: "6 3 left", 23: "2 2 down"} {
		setup := games.Setup{Rules: 1, Seed: 2762012352375872, Seats: 1, Level: level}
		if swap := review(t, quest.Game(), setup, []games.Move{{Seat: 1, Text: text}}).Swaps[0]; !swap.FollowsTip() || swap.Verdict != Best {
			t.Errorf("level %d: %s is judged %+v", level, text, swap.Finding)
		}
	}
	taught := map[int]int{}
	for seed := range int64(20) {
		for _, level := range []int{1, 2, 5} {
			_, state := start(t, quest.Game(), games.Setup{Rules: 1, Seed: seed, Seats: 1, Level: level})
			for _, choice := range state.View().Rank(nil, match3.Budget{}) {
				taught[level] += oneIf(Position{View: state.View(), Played: choice.Swap, Number: 1}.FollowsTip())
			}
		}
	}
	if taught[1] != 0 || taught[2] < 20 || taught[2] > 40 || taught[5] == 0 {
		t.Errorf("on 20 boards a level, so many swaps count as asked for: %v", taught)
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
