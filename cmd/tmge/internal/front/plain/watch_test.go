package plain

import (
	"io"
	"path/filepath"
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

// contest is a game between Ann and Kit, and what one member is told of it.
type contest struct {
	*testing.T
	hall     *play.Hall
	people   []app.Person
	ann, kit *app.Seat
	told     strings.Builder
	process  *app.Process
	// script is played as soon as the watcher has been told something.
	script func()
}

func (c *contest) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *contest) Write(text []byte) (int, error) {
	if script := c.script; script != nil {
		c.script = nil
		script()
	}
	return c.told.Write(text)
}

func newContest(t *testing.T, game string) *contest {
	t.Parallel()
	c, dir := &contest{T: t}, t.TempDir()
	ledger, err := repo.Open(t.Context(), filepath.Join(dir, "tmge.db"))
	c.ok(err)
	c.process = app.Open(app.Config{Ledger: ledger, Clock: play.SystemClock{}, SpareFolder: dir})
	c.hall = c.process.Hall
	t.Cleanup(func() {
		c.process.Close(io.Discard)
		ledger.Close()
	})
	for _, name := range []string{"Ann", "Kit", "Ben"} {
		person, err := c.hall.Keyboard(t.Context()).LookupOrAdd(name)
		c.ok(err)
		c.people = append(c.people, person)
	}
	options := app.Options{Against: true, Seed: new(int64(7)), Lineup: app.Lineup{People: c.people[:2]}}
	options.Kind, err = kinds.Find(game)
	c.ok(err)
	c.ok(c.hall.DealAgreed(options))
	sit := func(member, rival app.Person) *app.Seat {
		options.People, options.Seed = []app.Person{member, rival}, nil
		seat, err := c.hall.SignIn(t.Context(), repo.ClubKey{Player: member}).Sit(options)
		c.ok(err)
		return seat
	}
	c.ann, c.kit = sit(c.people[0], c.people[1]), sit(c.people[1], c.people[0])
	return c
}

// watchAnn returns what one of the people is told while a script is played. With input, they are at a terminal.
func (c *contest) watchAnn(person int, input string, script func()) string {
	c.script = script
	c.told.Reset()
	session := c.process.SignIn(c.Context(), repo.ClubKey{Player: c.people[person]})
	s := New(c.Context(), Config{Client: session, In: strings.NewReader(input), Out: c, Notes: io.Discard, Terminal: input != ""})
	c.ok(s.watch(c.people[0]))
	return c.told.String()
}

func (c *contest) play(seat *app.Seat, moves ...string) {
	for _, move := range moves {
		c.ok(seat.Play(move))
	}
}

func (c *contest) wantInOrder(told string, texts ...string) {
	c.Helper()
	rest := told
	for _, text := range texts {
		var found bool
		_, rest, found = strings.Cut(rest, text)
		if !found {
			c.Fatalf("%q is not told in its place:\n%s", text, told)
		}
	}
}

func bestSwap(seat *app.Seat) string {
	return boardOf(seat.Snapshot()).Rank(new(games.Stream), match3.Budget{})[0].Swap.String()
}

func TestARaceIsToldMoveByMove(t *testing.T) {
	c := newContest(t, "candy")
	first, swap := narrate.Board(boardOf(c.ann.Snapshot()).Board), bestSwap(c.ann)
	told := c.watchAnn(2, "", func() {
		c.play(c.ann, swap)
		c.play(c.kit, "hint", "resign")
		c.play(c.ann, "resign")
	})
	c.wantInOrder(told, "Watching Ann v Kit: Candy Crush race.", "Ann, level 1", first, "Kit, level 1", first, "Ann swaps "+swap,
		"Kit takes a hint.", "Kit resigns.", "Final score:", "Ann wins")
}

func TestARacerIsToldOnlyTheRivalsPoints(t *testing.T) {
	c := newContest(t, "candy")
	for c.ann.Snapshot().Own().Level < 2 {
		c.play(c.ann, bestSwap(c.ann))
	}
	ahead := narrate.Board(boardOf(c.ann.Snapshot()).Board)
	told := c.watchAnn(1, "", func() {
		c.play(c.ann, bestSwap(c.ann))
		c.ann.Leave()
		c.kit.Leave()
	})
	c.wantInOrder(told, "Ann, level 2, has 0 of 40. You see this board once you have ended level 2 yourself.", "Nobody is playing")
	if strings.Contains(told, ahead) || strings.Contains(told, "Ann swaps") {
		t.Errorf("Kit is told of Ann's play:\n%s", told)
	}
}

func TestAMatchIsToldRoundByRoundUntilAPlayerLeaves(t *testing.T) {
	c := newContest(t, "prs")
	told := c.watchAnn(2, "", func() {
		c.play(c.ann, "rock")
		c.play(c.kit, "paper")
		c.play(c.ann, "scissors")
		c.kit.Leave()
	})
	c.wantInOrder(told, "Ann 0, Kit 0", "Ann threw: rock", "Kit wins the round.", "Ann 0, Kit 1", "Kit has left")
	if strings.Contains(told, "scissors") {
		t.Errorf("a hidden throw is told:\n%s", told)
	}
	c.wantInOrder(c.watchAnn(2, "", nil), "Ann is not playing just now.")
}

func TestADuelIsToldUntilItsEndOrEnter(t *testing.T) {
	c := newContest(t, "duel")
	c.wantInOrder(c.watchAnn(2, "\n", nil), "Press Enter to stop.", "Ann is arming.")
	if watchers := c.ann.Snapshot().Watchers; watchers != 0 {
		t.Errorf("%d are still watching", watchers)
	}
	told := c.watchAnn(2, "", func() {
		c.play(c.ann, "name Sir Ann", "weapon 1")
		c.play(c.kit, "name Sir Kit", "weapon 2")
		c.play(c.ann, "armor 1")
		c.play(c.kit, "armor 2")
	})
	c.wantInOrder(told, "Long Sword", "Battle Axe", "Round 1:", "wins!")
}
