package lobby_test

import (
	"fmt"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

func TestTheLobbyShowsWhoPlaysWhatAndNoMoveWakesIt(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "ben", "Eve", "Kit", "Zoe")
	ann, kit, zoe, ben := c.enter("Ann"), c.enter("Kit"), c.enter("Zoe"), c.enter("ben")
	seat, _ := c.race(ann, kit)
	_, err := ben.session.Watch(c.people["Ann"])
	c.ok(err)
	c.Refresh()
	c.want(zoe.others(), "Ann: Candy Crush race v Kit, level 1", "ben: watching", "Kit: Candy Crush race v Ann, level 1", "Eve: away")

	zoe.woken()
	<-c.hall.SeatsChanged()
	c.ok(seat.Play("hint"))
	c.Refresh()
	if zoe.woken() || len(c.hall.SeatsChanged()) > 0 {
		t.Error("a move wakes the lobby")
	}
	for seat.Snapshot().Own().Level == 1 {
		c.swap(seat)
	}
	if len(c.hall.SeatsChanged()) == 0 {
		t.Error("a new level is not signalled")
	}
	kit.drop()
	ann.woken()
	c.Refresh()
	c.want(zoe.others(), "Ann: Candy Crush race v Kit, level 2", "ben: watching", "Eve: away", "Kit: away")
	if !zoe.woken() || ann.woken() {
		t.Error("a change must wake those who look at the lobby, and not those who play")
	}
}

func TestWhatHappenedSinceTheLastVisitIsToldOnce(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	own, theirs := c.race(ann, kit)
	c.ok(own.Play(kinds.Resign))
	ann.challenge("bejeweled", "Kit")
	ann.drop()

	c.pass(time.Hour)
	c.admit("Ben")
	c.ok(theirs.Play(kinds.Stop))
	c.Refresh()
	c.seat(kit.acceptFirst())
	c.pass(time.Hour)
	c.restart()
	ann = c.enter("Ann")
	c.want(ann.News(), "Kit has accepted your challenge: Bejeweled race.", "You lost to Kit by resignation: Candy Crush race.",
		"New in the club: Ben.", "The club has played 1 game.")
	ann.drop()
	c.want(c.enter("Ann").News())
}

func TestResultsComeInAndAVoidTakesThemOut(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	own, theirs := c.race(ann, kit)
	for own.Snapshot().Own().MayMove {
		c.swap(own)
	}
	own.Leave()
	c.Refresh()
	if len(ann.Results()) != 0 {
		t.Fatal("an unfinished race is a result")
	}
	c.pass(time.Minute)
	kit.heard()
	c.ok(theirs.Play(kinds.Resign))
	theirs.Leave()
	c.Refresh()
	c.admit("Ben")
	c.want(ann.heard(), "You beat Kit by resignation: Candy Crush race.")
	c.want(kit.heard())
	if results := kit.Results(); len(results) != 1 || results[0].Seats[0].Score == 0 {
		t.Fatalf("%+v", results)
	}
	c.organise(func(w *repo.Writer) error {
		_, err := w.SetVoid(1, 1, true, c.Now())
		return err
	})
	if len(kit.Results()) != 0 {
		t.Error("a void game is a result")
	}
}

func TestARunLeftForAWeekEndsWithItsPointsAndAnUnbegunRaceIsDropped(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit", "Ben")
	ann, kit, ben := c.enter("Ann"), c.enter("Kit"), c.enter("Ben")
	c.race(ben, kit)
	own, _ := c.race(ann, kit)
	c.pass(24 * time.Hour)
	c.swap(own)
	game := own.Snapshot()
	points := game.Record.Result.Seats[0].Score + game.Own().Points

	home := c.hall.Keyboard(t.Context())
	var family []play.Person
	for _, name := range []string{"Mum", "Dad"} {
		person, err := home.LookupOrAdd(name)
		c.ok(err)
		family = append(family, person)
	}
	_, err := home.Sit(play.Options{Kind: game.Kind, Lineup: play.Lineup{People: family}, Against: true})
	c.ok(err)
	c.restart()

	c.pass(lifetime - 24*time.Hour - time.Second)
	c.Refresh()
	if len(c.openGames()) != 3 {
		t.Fatal("a race has ended early")
	}
	c.pass(10 * time.Minute)
	c.Refresh()
	c.want(c.enter("Ben").News(), "Neither of you began in 7 days, so this is dropped: Candy Crush race against Kit.")
	c.pass(24 * time.Hour)
	c.Refresh()
	c.want(c.enter("Ann").News(), fmt.Sprintf("You beat Kit, %d to 0: Candy Crush race.", points),
		"Your run was left for 7 days, and has ended: Candy Crush race against Kit.", "The club has played 1 game.")
	if open := c.openGames(); len(open) != 1 || open[0].Players[0] != "Mum" {
		t.Errorf("only the race outside the club must be left, not %+v", open)
	}
}

func TestWhoeverOwesAMeleesChoiceForAWeekHasResigned(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	wait := ann.challenge("melee", "Kit")
	theirs := c.seat(kit.acceptFirst())
	c.Refresh()
	own := c.seat(wait)
	c.pass(24 * time.Hour)
	for _, seat := range []*play.Seat{theirs, own} {
		c.ok(seat.Play("weapon Spear"))
		c.ok(seat.Play("armor Plate"))
	}
	c.pass(24 * time.Hour) // Kit's week began with the round, and not with Ann's choice
	c.ok(own.Play("strike"))
	c.restart()

	c.pass(lifetime - 24*time.Hour - time.Second)
	c.Refresh()
	if len(c.openGames()) != 1 {
		t.Fatal("the fight has ended early")
	}
	c.pass(10 * time.Minute)
	c.Refresh()
	c.want(c.enter("Ann").News(), "You beat Kit by resignation: Melee.", "The club has played 1 game.")
	c.want(c.enter("Kit").News(), "Your move was left for 7 days, which counts as resigning: Melee against Ann.", "The club has played 1 game.")
}

// BenchmarkRefresh is the lobby's work for each second in which anything is saved, with 200 members here.
func BenchmarkRefresh(b *testing.B) {
	var names []string
	for i := range 200 {
		names = append(names, fmt.Sprint("Member", i))
	}
	c := newClub(b, names...)
	for i := 0; i < len(names); i += 2 {
		c.race(c.enter(names[i]), c.enter(names[i+1]))
	}
	for b.Loop() {
		c.organise(func(w *repo.Writer) error { return w.SetClubSetting("edition", time.Now().String()) })
	}
}
