package tui

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/players/events"
)

func (r *rig) startEvent(kind events.Kind, game string, people ...string) *app.EventService {
	desk, plan := r.session.Events, app.EventPlan{Name: "Cup", Kind: kind, Players: people}
	plan.Game, _ = kinds.Find(game)
	if _, _, err := desk.New(r.Context(), plan); err != nil {
		r.Fatal(err)
	}
	r.session.Notes()
	return desk
}

func TestAFamilyMakesAKnockOutAndPlaysItToTheCeremony(t *testing.T) {
	t.Parallel()
	r := newRig(t).open(Config{NoAnimation: true}, fullColour())
	r.keys("e n C u p enter enter")
	r.shows("2 to 128 players, not 0")
	r.keys("n A n n enter B o b enter C y enter enter down right right down left left")
	r.shows("First to 1", "3 players, seeded by rating: 2 fixtures in 2 rounds")
	r.keys("enter")
	r.shows("Semi-final: Bob v Cy")
	r.keys("esc esc")
	r.shows("g Cup: 1 fixture to play")
	r.keys("g m enter")
	r.shows("Awarded to Bob against Cy", "Ann v Bob")
	r.keys("enter 2")
	r.pass(time.Second)
	r.keys("1")
	r.pass(3 * time.Second)
	r.keys("n")
	r.shows("Bob wins Cup!", "Final: Bob beat Ann 1-0", "Semi-final: Bob beat Cy by award")
	r.keys("enter")
	r.shows("★ Bob wins Cup! ★", "Enter replay")
	r.keys("esc")
	r.lacks("Waiting for you")
}

func TestARaceIsOneKeyFromTheHomeAndIsCalledOnce(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startEvent(events.League, "candy", "Ann", "Bob")
	r.open(Config{NoAnimation: true, Options: r.options(games.Game{}, "Ann")}, fullColour())
	r.shows("g Cup: Ann v Bob")
	r.keys("g r y n esc")
	r.lacks("Cup: Ann v Bob")

	r.open(Config{NoAnimation: true, Options: r.options(games.Game{}, "Bob")}, fullColour())
	r.shows("g Cup: Bob v Ann, under way")
	r.lacks("our turn")
	r.keys("g r y n")
	r.shows("Bob wins Cup!", "1. Bob, 3 points")
}

func TestAnEventsScreenFollowsAnotherProgramsRulings(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	elsewhere := r.startEvent(events.League, "prs", "Ann", "Bob", "Cy")
	r.open(Config{}, fullColour()).keys("e enter")
	if _, err := elsewhere.Withdraw(t.Context(), "Cup", "Ann"); err != nil {
		t.Fatal(err)
	}
	r.pass(3 * time.Second)
	r.shows("2 of 3 fixtures decided", "Ann (left)", "lost by award")
	if _, err := elsewhere.Remove(t.Context(), "Cup"); err != nil {
		t.Fatal(err)
	}
	r.pass(3 * time.Second)
	r.shows("No events yet", "it may have been removed")
}

func TestTheCursorStaysInSightInAnEventOfAnySize(t *testing.T) {
	t.Parallel()
	keys := strings.Fields("up down down left right right pgup pgdown home end tab")
	for i, size := range []int{2, 3, 12, 33, 128} {
		var people []string
		for n := range size {
			people = append(people, fmt.Sprint([]string{"世蓮 ", "Bartholomew Featherston ", ""}[n%3], "P", n))
		}
		for _, kind := range []events.Kind{events.Knockout, events.League} {
			r, random := newRig(t), rand.New(rand.NewPCG(uint64(size), 1))
			r.startEvent(kind, "duel", people...)
			look := looks()[i%len(looks())]
			r.open(Config{Event: "Cup"}, look)
			for range 60 {
				r.keys(keys[random.IntN(len(keys))])
				r.checkFrame()
				body := strings.Join(strings.Split(r.text(), "\n")[3:21], "\n")
				if !strings.ContainsAny(body, "▸►>") {
					t.Fatalf("no cursor in a %s of %d:\n%s", kind, size, r.text())
				}
			}
			r.send(uv.MouseClickEvent{X: random.IntN(80), Y: 3 + random.IntN(18), Button: uv.MouseLeft})
			r.checkFrame()
		}
	}
}

func TestRandomKeysBreakNoEvent(t *testing.T) {
	fixSeeds(t)
	keys := strings.Fields("enter enter enter enter space up down down left right 1 2 r y n g m m c e tab esc")
	for seed, game := range []string{"bejeweled", "candy", "prs", "duel"} {
		r, random := newRig(t), rand.New(rand.NewPCG(uint64(seed), 13))
		r.startEvent([]events.Kind{events.League, events.Knockout}[seed%2], game, "Ann", "Bob", "Cy", "Dee", "Eve")
		r.open(Config{NoAnimation: true}, fullColour()).keys("g")
		for range 200 {
			r.keys(keys[random.IntN(len(keys))])
			r.pass(time.Second)
			if !r.running() {
				r.open(Config{NoAnimation: true}, fullColour()).keys("e")
			}
			r.checkFrame()
		}
	}
}

func TestLeavingAMatchTellsWhetherItsFixtureIsStillOpen(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	elsewhere := r.startEvent(events.Knockout, "prs", "Ann", "Bob")
	r.open(Config{NoAnimation: true, Options: r.options(games.Game{}, "Ann")}, fullColour())
	r.keys("g 2")
	r.pass(time.Second)
	r.keys("1 esc")
	r.shows("The fixture stays open, at Ann 0, Bob 1.")

	r.keys("enter")
	if _, err := elsewhere.Remove(t.Context(), "Cup"); err != nil {
		t.Fatal(err)
	}
	r.keys("esc")
	r.shows("The match no longer counts for")
	r.lacks("stays open")
}

func TestAnEventWithDatesIsMadeSignedUpForAndDrawnOnTheScreen(t *testing.T) {
	t.Parallel()
	r := newRig(t).open(Config{NoAnimation: true}, fullColour())
	r.keys("e n C u p enter down down right s o o n enter")
	r.shows(`"soon" is not a time`)
	r.keys("backspace backspace backspace backspace 5 s enter down right 1 h enter")
	r.shows("1 hour", "Anyone", "Players sign up until the start")
	r.keys("enter")
	r.shows("Starts in 0:05", "Nobody has signed up yet")
	r.keys("enter enter A n n enter")
	r.keys("enter enter B o b enter")
	r.shows("Open, 2 signed up")
	r.pass(8 * time.Second)
	r.shows("Final: Ann v Bob", "waiting for both; 59:5")
}

func TestThreePlayASprintAtOneKeyboard(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.startEvent(events.Sprint, "candy", "Ann", "Bob", "Cy")
	r.open(Config{NoAnimation: true}, fullColour()).keys("e enter")
	r.shows("0 of 3 attempts finished", "yet to play")
	for range 3 {
		r.keys("enter enter")
		r.shows("Cup · ")
		r.keys("r y n")
	}
	r.shows("Over, with no winner", "finished")
}
