package tui

import (
	"testing"
	"time"

	"tmge/games/candycrush"
	"tmge/games/prs"
)

// household opens the home with Ann and Kit seated.
func household(t testing.TB) *rig {
	r := newRig(t)
	options := r.options(candycrush.Game(), "Ann", "Kit")
	options.Kind = nil
	return r.open(Config{Options: options, NoAnimation: true}, fullColour())
}

func TestARaceIsSeatedRunInTurnAndComparedLevelByLevel(t *testing.T) {
	r := household(t)
	r.keys("2")
	r.shows("[ ] Race, not turns")
	r.keys("t enter")
	r.shows("Ann v Kit · race", "has not begun")
	dealt := r.board().Board
	r.reach(2)
	annsPoints := r.game().Record.Result.Seats[0].Score
	r.keys("r y")
	r.pass(time.Second)
	r.shows("Ann has resigned.", "The race is decided when Kit's run ends.")

	r.keys("n")
	r.shows("Kit, your turn against Ann")
	r.lacks("Ann, your turn")
	r.keys("g")
	if r.board().Board != dealt {
		t.Errorf("Kit was dealt\n%v\nand Ann\n%v", r.board().Board, dealt)
	}
	r.showsf(" %d ", annsPoints)
	r.keys("r y")
	r.pass(time.Second)
	r.showsf("Final score: Ann %d, Kit 0", annsPoints)
	r.shows("Kit wins!", "A rematch (Y or N)?")

	r.keys("y")
	if game := r.game(); game.Record.ID != 2 || !game.Record.Setup.Race || game.Over {
		t.Errorf("the rematch is %+v", game.Record)
	}
}

func TestTheRivalsProgressIsShownAsItChanges(t *testing.T) {
	r := household(t)
	r.keys("2 t enter")
	options := r.session.Current().Options()
	options.People[0], options.People[1] = options.People[1], options.People[0]
	kit, err := r.hall.Keyboard(t.Context()).Sit(options)
	if err != nil {
		t.Fatal(err)
	}
	own := r.board().Board
	if err := kit.Play(r.legalSwap().String()); err != nil {
		t.Fatal(err)
	}
	seen := kit.Snapshot()
	points := seen.Record.Result.Seats[1].Score + seen.Own().View.Progress().Points
	r.send(nil)
	r.lacks("has not begun")
	r.showsf(" %d", points)
	if points == 0 || r.board().Board != own {
		t.Errorf("Kit's swap made %d points, and left Ann\n%v", points, r.board().Board)
	}
}

func TestAThrowAtOneKeyboardIsHiddenUntilBothAreIn(t *testing.T) {
	frameAfter := func(throw string) (*rig, string) {
		r := newRig(t)
		options := r.options(prs.Game(), "Ann", "Kit")
		options.Against, options.Wins = true, 1
		r.open(Config{Options: options, NoAnimation: true}, fullColour()).keys(throw)
		r.pass(time.Second)
		return r, r.content
	}
	_, afterPaper := frameAfter("p")
	r, afterRock := frameAfter("r")
	if afterRock != afterPaper {
		t.Errorf("the screen gives Ann's throw away:\n%s", r.text())
	}
	r.keys("s")
	r.pass(time.Second)
	r.shows("rock", "scissors", "Ann wins the match, 1 to 0!")
}

func TestTheSeatingFindsAName(t *testing.T) {
	r := newRig(t)
	r.options(candycrush.Game(), "Ann", "Bo", "Kit", "Zoë")
	r.open(Config{NoAnimation: true}, fullColour()).keys("2 / z o")
	r.lacks("Kit")
	r.keys("enter enter")
	r.shows("PLAYER TURN: Zoë")
}
