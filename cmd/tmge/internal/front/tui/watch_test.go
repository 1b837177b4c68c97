package tui

import (
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/terminal"
	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/candycrush"
	"tmge/games/knightfight"
	"tmge/games/match3"
	"tmge/games/prs"
	"tmge/games/quest"
	"tmge/repo"
)

// gallery is a rig whose screen is a member's, who watches what Ann and Kit play at seats without screens.
type gallery struct {
	*rig
	people   []app.Person
	ann, kit *app.Seat
}

func newGallery(t *testing.T) *gallery {
	t.Parallel()
	r := newRig(t)
	return &gallery{rig: r, people: r.options(games.Game{}, "Ann", "Kit", "Ben").People}
}

func (g *gallery) ok(err error) {
	g.Helper()
	if err != nil {
		g.Fatal(err)
	}
}

// solo seats Ann at a keyboard, where the seed can be chosen.
func (g *gallery) solo(game games.Game) {
	var err error
	g.ann, err = g.session.Sit(g.options(game, "Ann"))
	g.ok(err)
}

func (g *gallery) pair(game games.Game) {
	options := g.options(game, "Ann", "Kit")
	options.Against = true
	options.Kind, _ = kinds.Find(game.ID)
	g.ok(g.hall.DealAgreed(options))
	sit := func(member, rival app.Person) *app.Seat {
		options.People, options.Seed = []app.Person{member, rival}, nil
		seat, err := g.hall.SignIn(g.Context(), repo.ClubKey{Player: member}).Sit(options)
		g.ok(err)
		return seat
	}
	g.ann, g.kit = sit(g.people[0], g.people[1]), sit(g.people[1], g.people[0])
}

// watchAnnAs opens the screen for one of the people.
func (g *gallery) watchAnnAs(person int, look canvas.Look) {
	g.session = g.process.SignIn(g.Context(), repo.ClubKey{Player: g.people[person]})
	g.open(Config{}, look)
	launch.Watch(g.stage, g.people[0])
	g.send(nil)
}

func (g *gallery) play(seat *app.Seat, moves ...string) {
	g.Helper()
	for _, move := range moves {
		g.ok(seat.Play(move))
	}
}

func bestSwapAt(seat *app.Seat) string {
	return seat.Snapshot().Own().View.(kinds.Board).Rank(new(games.Stream), match3.Budget{})[0].Swap.String()
}

// playTo swaps until a seat is in a level, or has ended its last.
func (g *gallery) playTo(seat *app.Seat, level int) {
	for own := seat.Snapshot().Own(); own.MayMove && own.Level < level; own = seat.Snapshot().Own() {
		g.play(seat, bestSwapAt(seat))
	}
}

// settle lets every animation end.
func (g *gallery) settle() {
	g.send(nil)
	g.pass(15 * time.Second)
}

// showsBoardOf says that the letters of each row of a seat's board stand in one line of the screen, in order.
func (g *gallery) showsBoardOf(seat *app.Seat) bool {
	letters := strings.Map(func(r rune) rune {
		if r == '\n' || 'A' <= r && r <= 'Z' {
			return r
		}
		return -1
	}, g.text())
	for _, row := range seat.Snapshot().Own().View.(kinds.Board).Board.Rows() {
		if !strings.Contains(letters, strings.NewReplacer("#", "", "!", "", "*", "").Replace(row)) {
			return false
		}
	}
	return true
}

func (g *gallery) wantBoardOf(seat *app.Seat, shown bool) {
	g.Helper()
	if g.showsBoardOf(seat) != shown {
		g.Fatalf("%s's board is shown: %v\n%s", seat.Snapshot().Own().Name, !shown, g.text())
	}
}

var columnNumbers = regexp.MustCompile(strings.Join(strings.Split("01234567", ""), `[^\d\n]+`))

func TestBothBoardsOfARaceAreWatchedInAnyWindow(t *testing.T) {
	g := newGallery(t)
	g.pair(candycrush.Game())
	g.playTo(g.ann, 5)
	g.playTo(g.kit, 4)
	for _, look := range looks() {
		g.watchAnnAs(2, look)
		for _, size := range []terminal.Size{{W: 80, H: 23}, {W: 80, H: 24}, {W: 120, H: 36}} {
			g.send(size)
			g.shows("Watching: Candy Crush race", "Level 5: 0/140", "Level 4: 0/95", "Moves left: 15", "Moves left: 12")
			g.wantBoardOf(g.ann, true)
			g.wantBoardOf(g.kit, true)
			if numbered := columnNumbers.FindAllString(g.text(), -1); len(numbered) != 2 {
				t.Errorf("%d boards have the coordinates of the swaps that are named:\n%s", len(numbered), g.text())
			}
		}
		g.keys("q")
	}

	g.watchAnnAs(2, fullColour())
	swap := bestSwapAt(g.kit)
	g.play(g.kit, swap)
	g.send(nil)
	g.pass(150 * time.Millisecond)
	g.wantBoardOf(g.kit, false) // it is still falling
	g.settle()
	g.wantBoardOf(g.kit, true)
	g.shows(swap+": +", "1 watching")

	g.play(g.kit, kinds.Resign)
	g.settle()
	g.shows("Kit has resigned.")
	g.playTo(g.ann, 6)
	g.settle()
	g.shows("Ann wins", "Final score", "Kit resigned.")
	g.ann.Leave()
	g.kit.Leave()
	g.settle()
	g.shows("The players have left.", "Final score")
	if !g.wakeAt.IsZero() {
		t.Error("a game that has ended keeps its watcher's screen busy")
	}
}

func TestARacerWatchingOnASecondConnectionSeesNoLevelAhead(t *testing.T) {
	g := newGallery(t)
	g.pair(candycrush.Game())
	g.playTo(g.ann, 3)
	g.playTo(g.kit, 3)
	g.watchAnnAs(1, fullColour())
	swap := bestSwapAt(g.ann)
	g.play(g.ann, swap)
	g.settle()
	g.shows("You see this board once you", fmt.Sprintf("Level 3: %d/70", g.ann.Snapshot().Own().Points))
	g.lacks(swap)
	g.wantBoardOf(g.ann, false)
	g.playTo(g.kit, 4)
	g.settle()
	g.wantBoardOf(g.ann, true)
}

func TestAWatchedBoardIsCoveredWhileItsClockStands(t *testing.T) {
	g := newGallery(t)
	g.solo(bejeweled.Game())
	g.playTo(g.ann, 4)
	g.watchAnnAs(0, fullColour())
	g.shows("The board is shown while its clock runs.")
	g.ann.StartClock()
	g.send(nil)
	g.wantBoardOf(g.ann, true)
	g.pass(3500 * time.Millisecond)
	g.showsf("Time Left: %d", g.ann.Snapshot().Own().TimeLeft/time.Second)

	g.play(g.ann, bestSwapAt(g.ann))
	g.send(nil)
	g.ann.PauseClock()
	g.send(nil)
	g.shows("The board is shown while its clock runs.")
	g.settle()
	g.wantBoardOf(g.ann, false)
	g.ann.Leave()
	g.send(nil)
	g.shows("Ann has left.", "Play has ended")
	g.wantBoardOf(g.ann, false)
}

func TestAQuestAttemptAndTheNextAreWatched(t *testing.T) {
	g := newGallery(t)
	g.solo(quest.Game())
	g.watchAnnAs(2, fullColour())
	g.shows("Watching: Quest level 1", "Moves left")
	g.playTo(g.ann, 2)
	g.settle()
	g.showsf("Current Score: %d", g.ann.Snapshot().Record.Result.Seats[0].Score)
	_, err := g.ann.Again()
	g.ok(err)
	g.settle()
	g.shows("Current Score: 0")
}

func TestAWatcherOfAMatchSeesAThrowOnlyWithItsVerdict(t *testing.T) {
	g := newGallery(t)
	g.pair(prs.Game())
	g.watchAnnAs(1, fullColour())
	fists := g.text()[:strings.Index(g.text(), "first to 3")]
	g.play(g.ann, "scissors")
	g.send(nil)
	g.shows(fists, "Waiting for Kit")
	g.lacks("scissors")
	g.play(g.kit, "rock")
	g.settle()
	g.shows("Ann threw: scissors", "Kit wins the round.", "Kit 1")
	g.ann.Leave()
	g.send(nil)
	g.shows("Ann has left, so the game stops here.")
}

func TestADuelIsWatchedFromItsArmingToItsEnd(t *testing.T) {
	g := newGallery(t)
	g.pair(knightfight.Game())
	g.play(g.ann, "name Sir Ann", "weapon 1")
	g.watchAnnAs(2, fullColour())
	g.shows("Sir Ann", "Waiting for Kit")
	g.play(g.kit, "name Sir Kit", "weapon 2")
	g.play(g.ann, "armor 1")
	g.play(g.kit, "armor 2")
	g.ann.Leave()
	g.kit.Leave()
	g.send(nil)
	g.lacks("have left") // not before the fight has been shown
	g.pass(time.Minute)
	g.shows("wins", "The players have left.")
	g.keys("q")
	launch.Watch(g.stage, g.people[0])
	g.send(nil)
	g.shows("Ann is not playing just now.")
}
