package tui

import (
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/players"
	"tmge/repo"
)

func candy(t testing.TB, animate bool, people ...string) *rig {
	r := newRig(t)
	r.open(Config{Options: r.options(candycrush.Game(), people...), NoAnimation: !animate}, fullColour()).pass(time.Second)
	return r
}

func (r *rig) moves() (texts []string) {
	recording, _ := r.session.WholeRecording(r.game().Record.ID) // none is stored before the first move
	for _, move := range recording.Record.Moves {
		texts = append(texts, move.Text)
	}
	return texts
}

func (r *rig) reach(level int) {
	r.playUntil(func() bool {
		return r.board().Level == level && !strings.Contains(r.text(), "TARGET SCORE")
	})
}

func TestAKeySkipsTheCascadeAndIsNotLost(t *testing.T) {
	r := candy(t, true, "Ann")
	r.stage.Animate = false
	r.reach(4)
	r.stage.Animate = true
	before := len(r.moves())
	r.swap(r.legalSwap())
	if r.wakeAt.IsZero() {
		t.Fatal("the swap is not animated")
	}
	r.keys("i")
	r.shows("Try: ")
	if len(r.moves()) != before+2 {
		t.Errorf("moves: %q", r.moves()[before:])
	}
}

func TestTheCursorStaysWhereItWas(t *testing.T) {
	r := candy(t, false, "Ann")
	r.reach(4)
	r.swap(r.legalSwap())
	from, _ := match3.ParseSwap(r.moves()[len(r.moves())-1])
	next := r.legalSwap()
	down, across := next.From.Row-from.From.Row, next.From.Col-from.From.Col
	r.keys(strings.Repeat("j ", max(down, 0)) + strings.Repeat("k ", max(-down, 0)) + strings.Repeat("l ", max(across, 0)) + strings.Repeat("h ", max(-across, 0)))
	r.keys("space " + next.Direction.String())
	if last := r.moves()[len(r.moves())-1]; last != next.String() {
		t.Errorf("played %s, want %s", last, next)
	}
}

func TestARefusedSwapBouncesAndCostsNothing(t *testing.T) {
	r := candy(t, true, "Ann")
	r.swap(match3.Swap{Direction: match3.Up})
	r.pass(100 * time.Millisecond)
	bouncing := r.content
	r.pass(time.Second)
	r.shows("Moves left: 10", "That swap goes off")
	if bouncing == r.content || len(r.moves()) != 0 {
		t.Errorf("bounced: %t, moves: %q", bouncing != r.content, r.moves())
	}
}

func TestTheClockRunsOnlyWhileTheBoardCanBeSeen(t *testing.T) {
	r := newRig(t)
	r.open(Config{Options: r.options(bejeweled.Game(), "Ann", "Bob"), NoAnimation: true}, fullColour())
	r.pass(time.Minute)
	r.keys("enter")
	r.pass(1500 * time.Millisecond)
	r.shows("Time Left: 8")
	for name, away := range map[string][2]terminal.Event{
		"pause":     {keyNamed("p"), keyNamed("enter")},
		"rules":     {keyNamed("?"), keyNamed("esc")},
		"resigning": {keyNamed("r"), keyNamed("n")},
		"small":     {terminal.Size{W: 60, H: 12}, terminal.Size{W: 80, H: 24}},
	} {
		r.send(away[0])
		if name == "small" {
			r.shows("It needs 80x23 and has 60x12.")
		} else if name == "pause" {
			r.lacks("▄")
		}
		r.pass(time.Minute)
		r.send(away[1])
		r.shows("Time Left: 8")
	}

	r.pass(8600 * time.Millisecond)
	r.keys("enter space") // too late, and not meant to start Bob's clock
	r.shows("Time's up!")
	r.pass(time.Minute)
	r.shows("Level 1 failed.", "Ann scores 0", "PLAYER TURN: Bob", "Time Left: 10")
}

func TestTheRelaxedClockIsOffered(t *testing.T) {
	r := newRig(t)
	r.options(bejeweled.Game(), "Ann")
	r.open(Config{NoAnimation: true}, fullColour()).keys("1 g r enter enter")
	r.pass(7500 * time.Millisecond)
	r.shows("Time Left: 7", "relaxed")
}

func TestTheComputerPlaysVisiblyAndCanBeSkipped(t *testing.T) {
	r := newRig(t)
	options := r.options(candycrush.Game(), "Ann")
	options.Bot = players.Easy
	r.open(Config{Options: options, NoAnimation: true}, fullColour())
	r.playUntil(func() bool { return r.game().ComputerToMove() && r.board().Level == 3 })
	r.stage.Animate = true
	before := len(r.moves())
	r.keys("enter")
	r.pass(600 * time.Millisecond)
	r.shows("PLAYER TURN: Computer", "skip")
	if len(r.moves()) != before+1 {
		t.Fatalf("the computer has made %d moves", len(r.moves())-before)
	}
	r.keys("space")
	r.pass(time.Millisecond)
	r.shows("LEVEL 4 of 5", "PLAYER TURN: Ann")
}

func TestAnIdlePlayerLosesATimedGameToTheComputer(t *testing.T) {
	r := newRig(t)
	options := r.options(bejeweled.Game(), "Ann")
	options.Bot, options.Seed = players.Easy, nil
	r.open(Config{Options: options, NoAnimation: true}, fullColour())
	for range 10 {
		r.keys("enter")
		r.pass(2 * time.Minute)
	}
	r.shows("Computer wins!", "Final score: Ann 0,", "Rating of Ann: 1338 (-162)", "Review: see what you missed")
}

func TestTheEndOffersReviewAndReplay(t *testing.T) {
	r := candy(t, false, "Ann")
	r.playUntil(r.over)
	r.showsf("Final score: Ann %d", r.game().Record.Result.Seats[0].Score)
	r.keys("r")
	r.shows("accuracy", "Played ", "Best ")
	first := r.content
	r.keys("down")
	if r.content == first {
		t.Error("the second miss looks like the first")
	}
	r.keys("q v")
	r.shows("Ann begins level 1.", "Paused 0/")
	start := r.content
	r.keys("right")
	r.shows("Paused 1/")
	r.keys("left")
	if r.content != start {
		t.Error("a step back does not lead to the same screen")
	}
	r.keys("space")
	r.pass(time.Hour)
	r.shows("Paused", "Ann cleared")
}

func TestAGameChangedElsewhereIsTold(t *testing.T) {
	r := candy(t, false, "Ann")
	r.keys("i")
	err := r.ledger.Update(t.Context(), func(w *repo.Writer) error {
		_, err := w.SetVoid(1, 1, true, r.time)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	r.swap(r.legalSwap())
	r.shows("This game cannot go on here", "was made void")
}

func TestTheDailyResultIsKeptForTheNormalScreen(t *testing.T) {
	r := newRig(t)
	r.options(candycrush.Game(), "Ann")
	r.open(Config{NoAnimation: true}, fullColour()).keys("c down enter r y")
	r.shows("tmge Candy Crush daily 2026-03-01", "Daily challenge: on a run of 1 day.")
	r.keys("c")
	r.shows("Sent to the clipboard")
	r.keys("n")
	if !slices.Contains(r.stage.ExitLines(), "tmge Candy Crush daily 2026-03-01") {
		t.Errorf("kept %q", r.stage.ExitLines())
	}
}

func TestAnotherTileGameNeedsNoChangeHere(t *testing.T) {
	level := match3.Level{Size: 4, Colours: "QXZR", Target: 3, Moves: 2, Seconds: 20}
	rules := match3.Rules{ID: "pebbles", Title: "Pebbles", Levels: slices.Repeat([]match3.Level{level}, 14), Hints: 1}
	rules.Levels[0] = match3.Level{Size: 8, Colours: "QXZRSTUV", Target: 3}
	for _, look := range looks()[1:4] {
		r := newRig(t)
		r.open(Config{Options: r.options(rules.Game(), "Ann"), NoAnimation: true}, look)
		r.shows(" PEBBLES LEVEL 1 ", "Q", "X", "Z")
		r.keys("?")
		r.shows("How to play Pebbles")
		r.keys("esc")
		r.reach(14)
		r.shows("Moves left: 2", "Time Left: ", "  14 ", "Total")
		r.playUntil(r.over)
		r.shows("Ann cleared 14 levels.", "Play again (Y or N)?")
	}
}

func TestTheHomeNamesTheKeyThatResumesAGameJustLeft(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.open(Config{NoAnimation: true, Options: r.options(games.Game{}, "Ann")}, fullColour())
	r.keys("2 enter i q")
	r.shows("The game is unfinished. Press r to resume it.")
	r.keys("r enter")
	r.shows("Hints: 2")
}
