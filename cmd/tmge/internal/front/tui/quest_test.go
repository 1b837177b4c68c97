package tui

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
	"tmge/games/quest"
	"tmge/repo"
)

// questFor returns the options of a person's next attempt that counts.
func (r *rig) questFor(name string) app.Options {
	options := r.options(quest.Game(), name)
	options.Seed = nil
	return options
}

func (r *rig) hinted() match3.Swap { return r.board().Rank(nil, match3.Budget{})[0].Swap }

// giveStars stores an attempt of one star at each of some levels. Its moves would not replay.
func (r *rig) giveStars(name string, first, last int) {
	err := r.ledger.Update(r.Context(), func(w *repo.Writer) (err error) {
		for level := first; level <= last && err == nil; level++ {
			_, err = w.Save(repo.Record{
				Sitting: name, Number: level, Game: "quest", Setup: games.Setup{Rules: 1, Seats: 1, Level: level},
				Players: []string{name}, StartedAt: r.time, PlayedAt: r.time, LevelsEndedAt: []time.Time{r.time},
				Moves: []games.Move{{Seat: 1, Text: "0 0 down"}},
				Result: games.Result{
					Over: true, Seats: []games.SeatResult{{Score: 50, Outcome: games.Solo}},
					Levels: []games.LevelResult{{Level: level, Seat: 1, Score: 50, Cleared: true, Stars: 1}},
				},
			})
		}
		return err
	})
	if err != nil {
		r.Fatal(err)
	}
}

// winAttempt plays by the hints, and tries again until the level is cleared. Its last swap is still being shown.
func (r *rig) winAttempt() {
	for {
		for !r.over() {
			r.swap(r.hinted())
		}
		if r.game().Record.Result.Levels[0].Cleared {
			return
		}
		r.pass(time.Minute)
		r.keys("t")
	}
}

// says is shows for a text that may be broken over the lines of the columns from left to right.
func (r *rig) says(left, right int, text string) {
	r.Helper()
	var words []string
	for line := range strings.Lines(r.text()) {
		cells := []rune(line + strings.Repeat(" ", right))
		words = append(words, strings.Fields(string(cells[left:right]))...)
	}
	if !strings.Contains(strings.Join(words, " "), text) {
		r.Fatalf("the screen lacks %q:\n%s", text, r.text())
	}
}

func TestFromTheMapThroughALevelAndBack(t *testing.T) {
	fixSeeds(t)
	r := newRig(t)
	r.giveStars("Kit", 1, 2)
	r.open(Config{Options: r.questFor("Ann")}, fullColour())
	r.shows("★ 0 of 180", "[ 1]", "First Bite", "▼Kit", "Place 2 of 2.", "Jam Meadows")
	r.keys("right enter")
	r.shows("[ 2]", "Locked: clear level 1")
	if r.session.Current() != nil {
		t.Fatal("a locked level was dealt")
	}

	r.keys("n enter")
	r.shows("New: Orders")
	r.keys("enter")
	r.shows("Moves left: 12", "To clear: 15")
	r.winAttempt()
	var seen strings.Builder
	for !strings.Contains(r.text(), "try again") {
		r.pass(100 * time.Millisecond)
		seen.WriteString(r.text())
	}
	for _, text := range []string{"To clear: done", "Every goal is met!", "Fireworks!"} {
		if !strings.Contains(seen.String(), text) {
			t.Errorf("the finale never showed %q", text)
		}
	}
	r.keys("enter") // meant for the board
	r.pass(time.Minute)
	result := r.game().Record.Result.Levels[0]
	r.shows("First Bite is cleared!", fmt.Sprint("Score: ", result.Score), "Next: Fruit Salad.")
	if !r.wakeAt.IsZero() {
		t.Error("the end screen never comes to rest")
	}
	r.keys("enter")
	r.shows("LEVEL 2 of 60", " Clear  ")
	r.lacks("Y tiles")
	r.keys("q")
	r.shows(fmt.Sprintf("★ %d of 180", result.Stars), "[ 2]", "✓ 1", "✓ cleared")

	r.keys("v")
	r.shows("There is no attempt at level 2")
	r.keys("left enter enter r y m")
	r.shows("[ 1]") // and not the furthest level
	r.keys("v")
	r.shows("failed after 0 swaps", fmt.Sprintf(", %d points", result.Score))
	r.keys("down enter")
	r.shows("Replay of game")
	r.keys("q r")
	r.shows("Review")
}

func TestOneKeyTriesAgain(t *testing.T) {
	fixSeeds(t)
	r := newRig(t)
	r.giveStars("Ann", 1, 59)
	r.open(Config{Options: r.questFor("Ann"), NoAnimation: true}, fullColour())
	r.keys("enter enter i")
	first := r.board().Board
	r.swap(r.hinted())

	r.keys("q")
	r.shows("Enter goes on with your")
	r.keys("enter")
	r.shows("Moves left: 27", "Hints: 2")

	r.keys("r y")
	r.shows("Not this time", "Jelly: ")
	r.keys("t")
	r.shows("LEVEL 60", "Moves left: 28", "Hints: 3", "Space pick")
	if r.board().Board == first || r.game().Record.SeedChosen {
		t.Error("the next attempt has no fresh seed")
	}
}

func TestClearingALevelAnnouncesWhatIsNew(t *testing.T) {
	fixSeeds(t)
	r := newRig(t)
	r.giveStars("Ann", 1, 4)
	r.open(Config{Options: r.questFor("Ann"), NoAnimation: true}, fullColour())
	r.keys("enter enter")
	r.winAttempt()
	r.shows("Next: Jam Tart. New: Jelly.")
	r.keys("enter")
	r.shows("LEVEL 6", "New: Jelly", "It lies under a tile")
}

func TestTheHomeTellsASeriesOfAttemptsInOneLine(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.giveStars("Ann", 1, 9)
	r.open(Config{}, fullColour()).shows("Ann, levels 1-9: cleared 9 of 9")
}

func TestADemonstrationMovesAndComesToRest(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.open(Config{Options: r.questFor("Ann")}, canvas.Look{})
	r.keys("enter")
	r.pass(1400 * time.Millisecond)
	r.shows(" +3 ", "To clear: 15") // the level's own goals are untouched
	r.pass(time.Minute)
	r.shows("New: Orders", "▼")
	if !r.wakeAt.IsZero() {
		t.Error("the card never comes to rest")
	}
}

func TestEveryLevelFitsTheSmallestWindow(t *testing.T) {
	t.Parallel()
	const panel = 53
	r, levels := newRig(t), quest.Rules().Campaign
	r.giveStars("Ann", 2, len(levels))
	novelties := narrate.NewElements(levels)
	for i, puzzle := range levels {
		options := r.questFor("Ann")
		options.Level = i + 1
		r.open(Config{Options: options, NoAnimation: true}, looks()[i%len(looks())])
		r.send(terminal.Size{W: 80, H: stage.MinHeight})
		r.says(4, 48, puzzle.Idea)
		for _, element := range novelties[i+1] {
			r.says(4, 48, element.Rule)
		}
		r.keys("enter")
		r.says(panel, 80, puzzle.Name)
		if i > 0 { // the first level says how to swap instead
			r.says(panel, 80, puzzle.Idea)
		}
		for _, goal := range puzzle.Board().Goals() {
			name := narrate.GoalName(goal.Of)
			if narrate.IsColour(goal.Of) {
				name = "To clear"
			}
			r.showsf("%s: %d", name, goal.Total)
		}
	}
}

func TestTheLastLevelToBeClearedWinsTheCrown(t *testing.T) {
	fixSeeds(t)
	r := newRig(t)
	r.giveStars("Ann", 2, len(quest.Rules().Campaign))
	r.open(Config{Options: r.questFor("Ann"), NoAnimation: true}, fullColour())
	r.keys("enter enter")
	r.winAttempt()
	r.shows("First Bite is cleared!", "The crown is yours!")
	r.keys("t")
	r.winAttempt()
	r.lacks("crown")
}

func TestANewcomerIsAskedOnlyForAName(t *testing.T) {
	t.Parallel()
	r := newRig(t).open(Config{NoAnimation: true}, fullColour())
	r.keys("0 A n n enter")
	r.shows("Ann · ★ 0 of 180")

	r.keys("esc 0")
	r.shows("Ann · ★ 0 of 180")

	// With a second person saved, a new run cannot know who is at the keyboard.
	r.options(games.Game{}, "Bo")
	r.open(Config{NoAnimation: true}, fullColour()).keys("0 right tab")
	r.shows("Who is playing?", "▸ Ann")
	r.lacks("Player 2")
	r.lacks("←→ seat")
	r.keys("n K i t enter enter")
	r.shows("Kit · ★ 0 of 180")
}
