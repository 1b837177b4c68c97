package tui

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"tmge/games/blitz"
	"tmge/games/match3"
	"tmge/players"
)

func startBlitz(t *testing.T, animate bool) *rig {
	r := newRig(t)
	r.open(Config{Options: r.options(blitz.Game(), "Ann"), NoAnimation: !animate}, fullColour())
	r.shows("Score all you can in 60 seconds", "A stall halves it.", "Shift+arrow, Space then arrow, or drag")
	r.keys("enter")
	return r
}

func TestTheMultiplierIsSeenToClimbAndFall(t *testing.T) {
	r := startBlitz(t, false)
	for range 5 {
		r.pass(time.Second)
		r.swap(r.legalSwap())
	}
	r.shows("Multiplier x5", "3.0 s to keep", "Time Left: 5")
	r.pass(2050 * time.Millisecond)
	r.shows("Multiplier x5", "1.0 s to keep")
	r.pass(1100 * time.Millisecond)
	r.shows("Multiplier x2")
	r.pass(3 * time.Second)
	r.shows("Multiplier x1", "Swap quickly!")
}

func TestSwapsTypedDuringCascadesAreAllMadeWhereTheyWereAimed(t *testing.T) {
	r := startBlitz(t, true)
	var want []string
	for i := range 12 {
		swap := r.legalSwap()
		want = append(want, swap.String())
		r.swap(swap)
		r.pass(time.Duration(i*25) * time.Millisecond) // less than any cascade takes
	}
	if got := r.moves(); !slices.Equal(got, want) {
		t.Errorf("the moves are %q, want %q", got, want)
	}
}

func TestABlitzEndsInAFinaleAndOneKeyStartsTheNext(t *testing.T) {
	r := startBlitz(t, false)
	for !slices.ContainsFunc(r.board().Board.Rows(), func(row string) bool { return slices.Contains([]match3.Tile(row), match3.Rocket) }) {
		r.swap(r.board().Rank(nil, match3.Budget{})[0].Swap)
	}
	r.stage.Animate = true
	r.time = r.time.Add(time.Minute)
	r.send(nil)
	r.keys("left space right y") // too late for the board, and not meant for the next game
	r.shows("Time's up!")
	r.pass(time.Second)
	r.shows("Fireworks!")
	r.keys("enter")
	score := r.game().Record.Result.Seats[0].Score
	r.shows(fmt.Sprintf("Ann scored %d points.", score), "in the finale")

	r.keys("y")
	r.swap(r.legalSwap())
	r.shows("Your record", fmt.Sprint(score))
	if moves := r.moves(); len(moves) != 1 {
		t.Errorf("the next game has the moves %q", moves)
	}
}

func TestADailyResultIsSetAgainstTheComputerAndEarlierDays(t *testing.T) {
	r, best := newRig(t), 0
	options := r.options(blitz.Game(), "Ann")
	options.Seed, options.Daily = nil, true
	for day := range 3 {
		r.open(Config{Options: options, NoAnimation: true}, fullColour()).keys("enter")
		for range 3 - day {
			r.swap(r.legalSwap())
		}
		r.time = r.time.Add(time.Minute)
		r.send(nil)
		r.pass(time.Second)
		r.shows("Computer, easy", "Computer, medium", "Computer, hard", "points short of ")
		daily, err := r.session.CompareDaily(t.Context(), r.game().Record)
		if err != nil || daily.Days != day || daily.Best != best {
			t.Fatalf("day %d is compared as %+v (%v), want a best of %d", day+1, daily, err, best)
		}
		if best = max(best, daily.Score); day == 2 {
			r.shows("Your 30-day best", "Your average")
		}
		r.keys("n")
		r.time = r.time.AddDate(0, 0, 1)
	}
}

func TestTheComputersRunIsShownBesideThePlayers(t *testing.T) {
	r := newRig(t)
	options := r.options(blitz.Game(), "Ann")
	options.Bot, options.RaceComputer = players.Medium, true
	r.open(Config{Options: options, NoAnimation: true}, fullColour()).keys("enter")
	r.shows("Computer, 60 s")
	r.pass(6 * time.Second)
	rival := r.game().Rival()
	if rival.Points == 0 {
		t.Fatal("the computer waits for Ann to move")
	}
	r.shows(fmt.Sprintf("Computer, %d s", int(rival.TimeLeft.Seconds())), fmt.Sprint(rival.Points))
	r.time = r.time.Add(time.Minute)
	r.send(nil)
	r.pass(time.Second)
	r.shows("Computer (medium) wins!", "Play again")
}
