package lobby_test

import (
	"fmt"
	"sync"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/repo"
)

func TestNothingIsDealtUntilTheRivalAccepts(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit", "Ben")
	ann, kit, ben := c.enter("Ann"), c.enter("Kit"), c.enter("Ben")
	ann.challenge("candy", "Kit")
	wait := ann.challenge("candy", "Kit")
	c.wantNoAnswer(wait)
	c.want(kit.heard(), "Ann challenges you: Candy Crush race.")
	c.want(ann.listed(), "You challenged Kit: Candy Crush race")
	c.want(ben.listed())

	_, err := ben.Accept(wait.Challenge)
	c.wantError(err, "no longer stands")
	_, err = ann.Accept(wait.Challenge)
	c.wantError(err, "no longer stands")
	c.wantError(ben.Decline(wait.Challenge), "no longer stands")
	c.wantError(kit.Withdraw(wait.Challenge), "no longer stands")
	if len(c.openGames()) != 0 {
		t.Fatal("a race was dealt")
	}

	theirs, own := c.seat(kit.challenge("candy", "Ann")).Snapshot(), c.seat(wait).Snapshot()
	if own.Seat != 1 || theirs.Seat != 2 || own.Record.ID != theirs.Record.ID || !own.Record.Rated() {
		t.Errorf("Ann has %+v, and Kit %+v", own, theirs)
	}
	c.want(append(ann.listed(), ann.heard()...))
	if again := c.seat(ann.challenge("candy", "Kit")).Snapshot(); again.Record.ID != own.Record.ID {
		t.Error("the same command does not go on with the open race")
	}
}

func TestEveryGameOfTwoIsDealt(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	var played, told []string
	for _, game := range lobby.Games() {
		wait := ann.challenge(game.ID, "Kit")
		c.seat(kit.acceptFirst())
		c.Refresh()
		if now := c.seat(wait).Snapshot(); !now.Rival().Present {
			t.Errorf("%s: Kit is not at Ann's table", game.ID)
		}
		played = append(played, narrate.ChallengeAgreed(c.seat(wait).Options()))
		told = append(append(told, ann.heard()...), kit.listed()...)
	}
	c.want(told, "It is your turn against Kit: Melee.") // Ann had yet to sit down when the server looked
	c.want(played, "You play Kit: Bejeweled race.", "You play Kit: Candy Crush race.", "You play Kit: Paper, Rock, Scissors, first to 3.", "You play Kit: KnightFight.",
		"You play Kit: Blitz race.", "You play Kit: Melee.")
	_, err := ann.try("quest", "Kit", play.Options{})
	c.wantError(err, "one player")
	_, err = ann.try("prs", "Ann", play.Options{})
	c.wantError(err, "themselves")
}

func TestDecliningAndWithdrawing(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	wait := ann.challenge("duel", "Kit")
	c.ok(kit.Decline(kit.Received()[0]))
	_, err := wait.Seat()
	c.wantError(err, "Kit has declined")
	c.want(ann.heard())

	ann.challenge("duel", "Kit").Close()
	c.ok(kit.Decline(kit.Received()[0]))
	c.want(ann.heard(), "Kit has declined your challenge: KnightFight.")

	wait = ann.challenge("duel", "Kit")
	shown := kit.Received()[0]
	kit.heard()
	c.ok(ann.Withdraw(wait.Challenge))
	c.want(kit.heard(), "Ann has withdrawn the challenge: KnightFight.")
	ann.challenge("prs", "Kit")
	_, err = kit.Accept(shown)
	c.wantError(err, "no longer stands")
}

func TestOtherTermsAreAChallengeInReturn(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	first := ann.challenge("prs", "Kit")
	second, err := kit.try("prs", "Ann", play.Options{Wins: 5})
	c.ok(err)
	c.wantNoAnswer(second)
	_, err = first.Seat()
	c.wantError(err, "other terms")
	c.want(ann.listed(), "Kit challenges you: Paper, Rock, Scissors, first to 5")
	if wins := c.seat(ann.challenge("prs", "Kit")).Snapshot().Record.Wins; wins != 5 {
		t.Errorf("the match is to %d", wins)
	}

	_, err = ann.try("bejeweled", "", play.Options{Relaxed: true})
	c.ok(err)
	c.wantNoAnswer(kit.challenge("bejeweled", "Ann"))
}

func TestOneOfManyTakesAnOpenChallenge(t *testing.T) {
	t.Parallel()
	names := []string{"Kit", "Ben", "Eve", "Joe"}
	c := newClub(t, append(names, "Ann")...)
	wait := c.enter("Ann").challenge("candy", "")
	taken := make(chan string, len(names))
	var guests []guest
	for _, name := range names {
		guests = append(guests, c.enter(name))
	}
	c.want(guests[0].listed(), "Ann challenges anyone: Candy Crush race")
	c.wantError(guests[0].Decline(wait.Challenge), "needs no answer")
	var takers sync.WaitGroup
	for i, g := range guests {
		takers.Go(func() {
			if _, err := g.Accept(wait.Challenge); err == nil {
				taken <- names[i]
			}
		})
	}
	takers.Wait()
	if len(taken) != 1 || c.seat(wait).Snapshot().Rival().Name != <-taken || len(c.openGames()) != 1 {
		t.Errorf("the races are %+v", c.openGames())
	}
}

func TestAMatchWaitsForAChallengerWhoIsAwayOrBusy(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	ann.challenge("prs", "")
	ann.drop()
	wait := kit.acceptFirst()
	c.wantNoAnswer(wait)
	c.want([]string{narrate.WaitStatus(wait)}, "Ann is away, and this game needs you both.")
	wait.Close()

	ann = c.enter("Ann")
	c.want(ann.listed(), "Kit challenges you: Paper, Rock, Scissors, first to 3")
	seat := c.seat(ann.acceptFirst())
	c.Refresh()
	c.Refresh()
	c.want(kit.heard(), "Ann is waiting for you now: Paper, Rock, Scissors, first to 3.")
	shown := kit.Received()[0]
	seat.Leave()
	c.Refresh()
	c.want(kit.listed(), "Ann challenges you: Paper, Rock, Scissors, first to 3")

	_, err := kit.Accept(shown)
	c.ok(err)
	if game := c.seat(ann.acceptFirst()).Snapshot(); !game.Rival().Present {
		t.Errorf("%+v", game)
	}
	c.want(kit.listed())
}

func TestAGameThatADeadConnectionTookIsOfferedToTheLiveOne(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	dead, kit := c.enter("Ann"), c.enter("Kit")
	wait := dead.challenge("duel", "Kit")
	ann := c.enter("Ann")
	c.seat(kit.acceptFirst())
	taken := c.seat(wait)
	c.Refresh()
	c.want(append(ann.heard(), dead.heard()...), "Kit is waiting for you now: KnightFight.")
	c.ok(c.seat(ann.acceptFirst()).Play("name A"))
	c.wantError(taken.Snapshot().Ended, "other connection")
}

func TestAMemberHasSoManyChallengesAtMost(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann")
	ann := c.enter("Ann")
	for i := range maxChallenges {
		if i%4 == 0 {
			c.admit(fmt.Sprint("Rival", i/4))
		}
		ann.challenge(lobby.Games()[i%4].ID, fmt.Sprint("Rival", i/4))
	}
	_, err := ann.try("candy", "", play.Options{})
	c.wantError(err, "20 challenges")
	ann.challenge("candy", "Rival0")
	c.ok(ann.Withdraw(ann.Sent()[0]))
	ann.challenge("candy", "")
}

func TestAChallengeStandsSevenDaysAndOutlastsTheServer(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	c.enter("Ann").challenge("candy", "Kit")
	c.pass(lifetime - time.Second)
	c.restart()
	kit := c.enter("Kit")
	shown := kit.Received()[0]
	c.pass(time.Second)
	_, err := kit.Accept(shown)
	c.wantError(err, "no longer stands")
	c.pass(10 * time.Minute)
	c.Refresh()
	c.pass(10 * time.Minute)
	c.Refresh()
	c.want(c.enter("Ann").News(), "No answer came in 7 days. You challenged Kit: Candy Crush race.")
}

func TestChallengesFollowWhatTheOrganiserDoes(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit", "Ben", "Eve", "Joe")
	ann := c.enter("Ann")
	var wait *lobby.Wait
	for _, rival := range []string{"Kit", "Ben", "Eve", "Joe"} {
		wait = ann.challenge("candy", rival)
	}
	c.organise(func(w *repo.Writer) error {
		_, err := w.RenamePlayer("Kit", "Kat", c.Now())
		c.ok(err)
		_, err = w.MergePlayers("Ben", "Ann", c.Now())
		c.ok(err)
		c.ok(w.RemovePlayer("Eve", false))
		return w.RemoveClubKey("Joe")
	})
	c.want(ann.listed(), "You challenged Kat: Candy Crush race")
	c.want(ann.others(), "Kat: away")
	_, err := wait.Seat()
	c.wantError(err, "no longer stands")
	_, err = ann.try("candy", "Joe", play.Options{})
	c.wantError(err, "Joe is not a member")

	c.organise(func(w *repo.Writer) error {
		return w.SaveClubKey(repo.ClubKey{Fingerprint: "Joe", Player: c.people["Joe"]})
	})
	c.want(c.enter("Joe").listed())
}

func TestAHalfPlayedMatchWaitsForBothUntilItIsChallengedOrStale(t *testing.T) {
	t.Parallel()
	c := newClub(t, "Ann", "Kit")
	ann, kit := c.enter("Ann"), c.enter("Kit")
	waiting := func(g guest) (lines []string) {
		for _, match := range g.Unchallenged(g.Matches()) {
			lines = append(lines, narrate.UnfinishedMatch(match))
		}
		return lines
	}
	playOneRound := func(wait *lobby.Wait) {
		kits := c.seat(kit.acceptFirst())
		anns := c.seat(wait)
		c.ok(anns.Play("rock"))
		c.ok(kits.Play("scissors"))
		anns.Leave()
		kits.Leave()
		c.pass(time.Second)
		c.Refresh()
	}
	wait, err := ann.try("prs", "Kit", play.Options{Wins: 2})
	c.ok(err)
	playOneRound(wait)
	c.want(waiting(ann), "Match with Kit, at 1-0: Paper, Rock, Scissors")
	c.want(waiting(kit), "Match with Ann, at 0-1: Paper, Rock, Scissors")
	c.want([]string{narrate.MatchResumes(kit.Matches()[0])}, "Your match to 2 goes on: you have 0, and Ann has 1.")

	wait, err = ann.Challenge(ann.Matches()[0].Challenge.Options())
	c.ok(err)
	c.want(waiting(kit))
	playOneRound(wait)
	c.want(waiting(ann))

	playOneRound(ann.challenge("prs", "Kit"))
	c.want(waiting(ann), "Match with Kit, at 1-0: Paper, Rock, Scissors")
	c.pass(lifetime)
	c.want(waiting(ann))
}
