package lobby_test

import (
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players/events"
	"tmge/repo"
)

// startCup makes a knock-out at the organiser's keyboard.
func (c *club) startCup(game string, wins int, names ...string) *app.EventService {
	c.Helper()
	kind, _ := kinds.Find(game)
	organiser := c.Keyboard(c.Context()).Events
	_, _, err := organiser.New(c.Context(), app.EventPlan{Name: "Cup", Kind: events.Knockout, Game: kind, Wins: wins, Players: names})
	c.ok(err)
	c.Refresh()
	return organiser
}

func (c *club) ruled(_ string, err error) {
	c.Helper()
	c.ok(err)
	c.pass(time.Second)
	c.Refresh()
}

// sitAtFixture seats a guest at their next one.
func (g guest) sitAtFixture() *app.Seat {
	g.c.Helper()
	me, _ := g.session.Member()
	turns, err := g.session.Events.NextTurns(g.c.Context(), me)
	g.c.ok(err)
	seat, err := g.session.Events.Sit(g.c.Context(), turns[0])
	g.c.ok(err)
	return seat
}

func TestMembersAreToldWhenAFixtureIsReadyAndWhoWon(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Bob", "Cy")
	ann, bob := c.enter("Ann"), c.enter("Bob")
	organiser := c.startCup("prs", 1, "Ann", "Bob", "Cy")
	c.want(ann.heard())
	c.want(bob.heard(), "Cup, semi-final: your fixture against Cy is ready.")

	c.ruled(organiser.Award(t.Context(), "Cup", "Bob", "Cy"))
	c.Refresh()
	c.want(ann.heard(), "Cup, final: your fixture against Bob is ready.")
	c.want(bob.heard(), "Cup: Bob beat Cy by award.", "Cup, final: your fixture against Ann is ready.")

	anns, bobs := ann.sitAtFixture(), bob.sitAtFixture()
	c.ok(anns.Play("rock"))
	c.ok(bobs.Play("paper"))
	c.Refresh()
	c.want(bob.heard(), "Bob wins Cup!")
}

func TestMembersAreToldOfAReplayAWithdrawalAndAnEventThatIsCalledOff(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Bob", "Cy", "Dee")
	organiser := c.startCup("candy", 0, "Ann", "Bob", "Cy", "Dee")
	ann, bob := c.enter("Ann"), c.enter("Bob")
	c.ok(ann.sitAtFixture().Play(kinds.Stop))
	c.ok(c.enter("Dee").sitAtFixture().Play(kinds.Stop))
	c.ruled(organiser.Withdraw(t.Context(), "Cup", "Cy"))
	c.want(ann.heard(), "Cup, semi-final: you tied with Dee, and play again.")
	c.want(bob.heard(), "Cup: Bob beat Cy, who withdrew.")
	c.ruled(organiser.Remove(t.Context(), "Cup"))
	c.want(ann.heard(), "Cup has been called off.")
	c.want(bob.News(), "Cup has been called off.")
}

func TestWhoWasAwayIsToldWhatIsStillTrue(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Fay")
	organiser := c.startCup("prs", 1, "Ann", "Fay")
	ann := c.enter("Ann")
	c.ruled(organiser.Award(t.Context(), "Cup", "Fay", "Ann"))
	c.want(ann.News(), "Fay wins Cup!", "Cup: Fay beat Ann by award.")
	c.ruled(organiser.UndoAward(t.Context(), "Cup", "Fay", "Ann"))
	c.want(ann.News())
	c.want(ann.heard(), "Cup, final: your fixture against Fay is ready.")

	_, err := organiser.Award(t.Context(), "Cup", "Ann", "Fay") // which no server sees
	c.ok(err)
	c.restart()
	c.organise(func(w *repo.Writer) error {
		_, err := w.RenamePlayer("Ann", "Anna", c.Now())
		return err
	})
	fay := c.enter("Fay")
	c.want(fay.News(), "Anna wins Cup!", "Cup: Anna beat Fay by award.")
	fay.drop()
	c.restart()
	c.want(c.enter("Fay").News())
}

func TestTheNewsOfAGameGoesWithItsVoid(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann := c.enter("Ann")
	own, theirs := c.race(ann, c.enter("Kit"))
	c.ok(own.Play(kinds.Resign))
	ann.drop()
	c.pass(time.Hour)
	c.ok(theirs.Play(kinds.Stop))
	c.Refresh()
	c.organise(func(w *repo.Writer) error {
		_, err := w.SetVoid(1, 1, true, c.Now())
		return err
	})
	c.want(c.enter("Ann").News())
}

func TestAResultIsToldOnceThoughTheServerStopsRightAfterIt(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann := c.enter("Ann")
	own, theirs := c.race(ann, c.enter("Kit"))
	c.ok(own.Play(kinds.Resign))
	ann.drop()
	c.pass(time.Hour)
	c.ok(theirs.Play(kinds.Stop))
	for range 2 {
		c.pass(time.Minute)
		c.restart()
	}
	c.want(c.enter("Ann").News(), "You lost to Kit by resignation: Candy Crush race.", "The club has played 1 game.")
}
