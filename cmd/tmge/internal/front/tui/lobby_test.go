package tui

import (
	"log/slog"
	"strings"
	"testing"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/repo"
)

// clubRig is Ann's home in a club that also has Ben, Kit and Zoe.
type clubRig struct {
	*rig
	people []app.Person
}

const ann, ben, kit, zoe = 0, 1, 2, 3

func newClubRig(t *testing.T, look canvas.Look, more ...string) *clubRig {
	c := &clubRig{rig: newRig(t)}
	c.people = c.options(games.Game{}, "Ann", "Ben", "Kit", "Zoe").People
	for _, name := range more {
		c.people = append(c.people, c.options(games.Game{}, name).People...)
	}
	c.ok(c.hall.Change(func(w *repo.Writer) (err error) {
		for i := 0; i < len(c.people) && err == nil; i++ {
			err = w.SaveClubKey(repo.ClubKey{Fingerprint: c.people[i].Name, Player: c.people[i]})
		}
		return err
	}))
	c.process.OpenClub(t.Context(), slog.New(slog.DiscardHandler))
	c.session = c.process.SignIn(t.Context(), repo.ClubKey{Player: c.people[ann]})
	c.session.Enter()
	c.open(Config{}, look)
	return c
}

func (c *clubRig) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

func (c *clubRig) enter(person int) *lobby.Visitor {
	defer c.send(nil)
	client := c.process.SignIn(c.Context(), repo.ClubKey{Player: c.people[person]})
	client.Enter()
	return client.Lobby
}

func (c *clubRig) challengeAnn(from int, game string) {
	kind, _ := kinds.Find(game)
	_, err := c.enter(from).Challenge(app.Options{Kind: kind, Lineup: app.Lineup{People: []app.Person{c.people[from], c.people[ann]}}})
	c.ok(err)
	c.send(nil)
}

func TestTheLobbysCursorStaysOnItsMemberAndChallenge(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, canvas.Look{ASCII: true})
	c.keys("m down")
	c.shows("> c o Kit away", "Challenge Kit", "5 Blitz", "6 Melee")
	c.enter(zoe)
	c.shows("* Zoe", "> d o Kit away")
	c.keys("4")
	c.shows("Kit is away, and this game needs you both.")
	c.keys("enter tab")
	c.challengeAnn(ben, "candy")
	c.shows("> You challenged Kit: KnightFight")
	c.keys("x")
	c.shows("The challenge is withdrawn.", "> Ben challenges you")
	c.keys("enter")
	c.shows("Ben v Ann - race")
}

func TestAMemberSetsAChallengesTerms(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	kits := c.enter(kit)
	c.keys("m enter enter")
	c.shows("▸ Kit (here)", "Enter challenge")
	c.keys("r enter enter q 3 down down down m enter enter")
	c.shows("Playing: Ann ")
	if got := kits.Received(); len(got) != 2 || narrate.ReceivedChallenge(got[0]) != "Ann challenges you: Bejeweled race, relaxed" ||
		narrate.ReceivedChallenge(got[1]) != "Ann challenges anyone: Paper, Rock, Scissors, first to 5" {
		t.Errorf("Kit has %+v", got)
	}
}

func TestAnAcceptedRaceWaitsOnTheHome(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	c.keys("m 2 enter q")
	bens := c.enter(ben)
	_, err := bens.Accept(bens.Received()[0])
	c.ok(err)
	c.send(nil)
	c.shows("Ben has accepted your challenge", "g It is your turn against Ben", "▶ Ben Candy Crush race")
	c.keys("g")
	c.shows("Ann v Ben · race")
}

func TestOneKeyGoesToTheMostUrgentCallAndOneMoreAcceptsIt(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	c.keys("m 2 enter q")
	bens := c.enter(ben)
	_, err := bens.Accept(bens.Received()[0])
	c.ok(err)
	c.challengeAnn(kit, "bejeweled")
	c.shows("g Kit challenges you", "It is your turn against Ben", "o all 2")
	c.keys("g y")
	c.shows("Kit v Ann · race")
}

func TestOfTwoGamesThatReadAlikeEitherCanBeChosen(t *testing.T) {
	t.Parallel()
	for _, way := range []struct{ first, second string }{{"o enter", "o down enter"}, {"m tab enter", "m tab down enter"}} {
		c := newClubRig(t, fullColour())
		kind, _ := kinds.Find("candy")
		setVoid := func(void bool) {
			c.ok(c.hall.Change(func(w *repo.Writer) error {
				_, err := w.SetVoid(1, 1, void, c.time)
				return err
			}))
		}
		for range 2 {
			keyboard := c.hall.Keyboard(t.Context())
			seat, err := keyboard.Sit(app.Options{Kind: kind, Against: true, Lineup: app.Lineup{People: []app.Person{c.people[ben], c.people[ann]}}})
			c.ok(err)
			c.ok(seat.Play(kinds.Resign))
			keyboard.Close()
			setVoid(true) // or the second sitting would go on with it
		}
		setVoid(false)
		chosen := func(keys string) int64 {
			c.open(Config{}, fullColour()).keys(keys)
			defer c.keys("q")
			return c.game().Record.ID
		}
		if first, second := chosen(way.first), chosen(way.second); first == second {
			t.Errorf("%q opens game %d, and so does %q", way.first, first, way.second)
		}
	}
}

func TestAHalfPlayedMatchWaitsOnTheHome(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	bens := c.enter(ben)
	c.keys("m 3")
	wait, err := bens.Accept(bens.Received()[0])
	c.ok(err)
	seat, err := wait.Seat()
	c.ok(err)
	c.send(nil)
	c.ok(seat.Play("scissors"))
	c.keys("r q")
	seat.Leave()
	c.process.Poll(t.Context())
	c.keys("q")
	c.shows("g Match with Ben, at 1-0: Paper, Rock, Scissors")
	c.keys("g")
	c.shows("Waiting for Ben to answer.")
}

func TestAnyOfADozenMembersIsChallengedInThreeKeys(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour(), "Kai", "Kay", "Ken", "Kim", "Lea", "Lee", "Leo", "Max")
	for person := ben; person < len(c.people); person++ {
		c.enter(person)
	}
	// The list of Ann's challenges grows meanwhile, and must leave room for everyone.
	letters := strings.Fields("b c d e h i l m n o p")
	for i, name := range strings.Fields("Ben Kai Kay Ken Kim Kit Lea Lee Leo Max Zoe") {
		c.keys("m")
		c.shows(letters[i]+" ● "+name, "p ● Zoe")
		c.keys(letters[i] + " 2")
		c.shows("Waiting for " + name + " to answer.")
		c.keys("enter q")
	}
}

func TestTheHomeWatchesTheOnlyGameAtOnce(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	c.keys("v")
	c.shows("Nobody is playing just now.")
	kind, _ := kinds.Find("candy")
	wait, err := c.enter(ben).Challenge(app.Options{Kind: kind, Lineup: app.Lineup{People: []app.Person{c.people[ben], c.people[kit]}}})
	c.ok(err)
	kits := c.enter(kit)
	_, err = kits.Accept(kits.Received()[0])
	c.ok(err)
	_, err = wait.Seat()
	c.ok(err)
	c.send(nil)
	c.shows("▶ Ben Candy Crush ", "▶ Kit Candy Crush ", "v watch")
	c.keys("v")
	c.shows("Watching: Candy Crush race")
}

func TestAMemberIsNotAskedWhoPlaysAGameForOne(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	c.keys("0")
	c.shows("0 of 60 levels")
	c.keys("q c down enter")
	c.shows("CANDY CRUSH LEVEL 1", "daily")
}

func TestAMembersErrorsAreRewordedButOtherNotesAreNot(t *testing.T) {
	t.Parallel()
	c := newClubRig(t, fullColour())
	s := c.dispatcher.stage
	s.Commands = func(string) (string, bool) { return "", false }
	s.ShowError(phrase.Advise("it is damaged", "; run %s", "db check"))
	s.Note("`tmge db` is a name too.")
	c.send(nil)
	c.shows("It is damaged; tell the club's organiser.", "`tmge db` is a name too.")
}
