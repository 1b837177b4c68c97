package play

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// catchUp returns once a hall's waiting saves are in a ledger whose lock has been released.
func (h *household) catchUp(hall *Hall) {
	for hall.Change(func(*repo.Writer) error { return nil }) != nil || hall.RescuePending() {
		time.Sleep(time.Millisecond)
	}
}

func (h *household) void(hall *Hall, id int64) {
	h.change(hall, func(w *repo.Writer) error {
		_, err := w.SetVoid(id, id, true, h.Now())
		return err
	})
}

func wantNote(t *testing.T, session *Session, part string) {
	t.Helper()
	if notes := texts(session.Notes()); !slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, part) }) {
		t.Errorf("%q is missing from %q", part, notes)
	}
}

func TestAMatchTakenUpDuringALockCountsTheRoundsThatWait(t *testing.T) {
	for name, inAnotherProcess := range map[string]bool{"here": false, "in another process": true} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHousehold(t)
			session := h.keyboard()
			options := h.options(session.hall, "prs", against, "Ann", "Kit")
			seat := h.sitAt(session, "prs", against, "Ann", "Kit")
			h.play(seat, "rock", "rock")
			release := holdWriter(h.hall())
			h.play(seat, "rock", "paper", "rock", "paper")
			seat.Leave()
			if inAnotherProcess {
				session = h.keyboard()
			}
			again, err := session.Sit(options)
			h.ok(err)
			if game := again.Snapshot(); game.Record.Number != 4 || game.Side(2).Wins != 2 {
				t.Errorf("it goes on as %+v", game)
			}
			h.play(again, "scissors", "paper")
			release()
			h.catchUp(seat.table.hall)
			h.catchUp(session.hall)
			var throws []string
			for id := range int64(4) {
				throws = append(throws, h.stored(session.hall, id+1).Moves[0].Text)
			}
			if slices.Sort(throws); !slices.Equal(throws, []string{"rock", "rock", "rock", "scissors"}) {
				t.Errorf("the ledger has %q", throws)
			}
		})
	}
}

func TestWhatIsDealtDuringALockCountsTheGamesThatWait(t *testing.T) {
	h := newHousehold(t)
	session := h.keyboard()
	h.person(session.hall, "Ann")
	h.person(session.hall, "Kit")
	defer holdWriter(h.hall())()

	race := h.sitAt(session, "candy", against, "Ann", "Kit")
	h.play(race, bestSwap(race))
	if again := h.sitAt(session, "candy", against, "Kit", "Ann").Snapshot(); again.Record.Sitting != race.Snapshot().Record.Sitting || again.Seat != 2 {
		t.Errorf("a second race is dealt: %+v", again)
	}
	daily := h.sitAt(session, "candy", Options{Daily: true})
	h.play(daily, bestSwap(daily))
	if h.sitAt(session, "candy", Options{Daily: true}).Snapshot().Practice == nil {
		t.Error("a second attempt passes for the ranked one")
	}
	computer := Options{Lineup: Lineup{Bot: players.Easy}}
	h.play(h.sitAt(session, "candy", computer), "hint")
	if h.sitAt(session, "bejeweled", computer).Snapshot().Record.Rated() {
		t.Error("a game that was left is not owed")
	}
}

func TestOfTwoGamesDealtSideBySideOnlyTheFirstPlayedIsRated(t *testing.T) {
	h := newHousehold(t)
	computer := Options{Lineup: Lineup{Bot: players.Easy}}
	first, second := h.sit("candy", computer), h.sit("candy", computer)
	h.play(second, "hint")
	if game := h.play(first, "hint").After; game.Record.Rated() || h.stored(first.table.hall, 2).Rated() {
		t.Errorf("%+v", game)
	}
	wantNote(t, first.session, "unrated, because Ann has left game 1")
}

func TestOddsOnShowOnTwoScreensAreFoughtOnce(t *testing.T) {
	unpredictable, drawn := kinds.RandomSeed, int64(0)
	defer func() { kinds.RandomSeed = unpredictable }()
	kinds.RandomSeed = func() int64 { drawn++; return drawn } // by chance, the third could draw the same odds
	h := newHousehold(t)
	arming := []string{"name Kay", "weapon Spear", "opponent generated", "armor Plate"}
	first, second, third := h.sit("duel", Options{}), h.sit("duel", Options{}), h.sit("duel", Options{})
	h.play(third, arming[:3]...) // which fixes its own hitpoints, unseen
	h.play(first, arming...)
	h.play(second, arming...)
	if err := third.Play(arming[3]); !errors.Is(err, errOtherOdds) {
		t.Errorf("a second set of hitpoints is shown (%v)", err)
	}
	h.play(first, "begin")
	if err := second.Play("begin"); !errors.Is(err, errOtherOdds) || second.Snapshot().Record.Result.Over {
		t.Errorf("they are fought again (%v)", err)
	}
}

func TestPracticeClosesTheRankedAttemptOnlyByItsFirstMove(t *testing.T) {
	h := newHousehold(t)
	ranked := h.sit("candy", Options{Daily: true})
	h.play(ranked, bestSwap(ranked))
	practice := h.sit("candy", Options{Daily: true})
	h.pass(time.Minute)
	h.playLevels(ranked, 5)
	h.pass(-time.Hour) // nor does a clock that is set back make it the first
	h.play(practice, bestSwap(practice))
	if first, second := h.stored(ranked.table.hall, 1), h.stored(ranked.table.hall, 2); second.StartedAt.Before(first.PlayedAt) {
		t.Errorf("the ranked attempt ended at %v, and practice counts from %v", first.PlayedAt, second.StartedAt)
	}
}

// cup stores a knock-out of Ann and Kit, and returns it with the options of its final.
func (h *household) cup(hall *Hall, game string, wins int) (events.Event, Options) {
	options := h.options(hall, game, Options{Against: true, Wins: wins}, "Ann", "Kit")
	cup := events.Event{Key: "cup", Name: "Cup", GivenName: "Cup", Kind: events.Knockout, Game: options.Kind.ID, Wins: wins, CreatedAt: h.Now()}
	for _, person := range options.People {
		cup.Entrants = append(cup.Entrants, events.Entrant{Player: person.ID, Name: person.Name})
	}
	h.save(hall, cup)
	options.Fixture = cup.FixtureKey(events.PairOf(1, 2))
	return cup, options
}

func (h *household) save(hall *Hall, event events.Event) {
	h.change(hall, func(w *repo.Writer) error {
		_, err := w.SaveEvent(event)
		return err
	})
}

func TestARulingStopsAMatchAndMakesARaceAnOrdinaryOne(t *testing.T) {
	for _, watched := range []bool{true, false} {
		for game, wins := range map[string]int{"prs": 2, "candy": 0} {
			h := newHousehold(t)
			session := h.keyboard()
			cup, final := h.cup(session.hall, game, wins)
			seat, err := session.Sit(final)
			h.ok(err)
			cup.Awards = []events.Award{{Pair: events.PairOf(1, 2), Winner: 2, SetAt: h.Now().Add(time.Millisecond)}}
			h.save(session.hall, cup)
			switch {
			case watched:
				session.hall.Recheck()
			case wins > 0:
				h.play(seat, "rock")
				seat.Play("scissors")
			default:
				h.play(seat, "hint")
			}
			if now := seat.Snapshot(); wins == 0 {
				wantNote(t, session, "goes on as an ordinary one")
			} else if now.Ended == nil || !strings.Contains(now.Ended.Error(), "decided without this game") || now.Side(1).Wins != 0 {
				t.Errorf("the match goes on as %+v", now)
			}
		}
	}
}

func TestAVoidReachesTheScoreOfAMatchAndAGameInPlay(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("prs")
	for range 2 {
		h.play(p.ann, "rock")
		h.play(p.kit, "scissors")
	}
	h.void(p.hall, 1)
	h.play(p.ann, "rock")
	if game := h.play(p.kit, "scissors").After; game.Over || game.Side(1).Wins != 2 {
		t.Errorf("%+v", game)
	}
	wantNote(t, p.ann.session, "corrected: Ann has 1, and Kit has 0")

	solo := h.sitAt(p.hall.Keyboard(t.Context()), "candy", Options{})
	h.void(p.hall, h.play(solo, "hint").After.Record.ID)
	if p.hall.Recheck(); solo.Snapshot().Ended == nil {
		t.Error("a void game goes on")
	}
}

func TestNoMoveIsShownInAVoidGameWhileTheLedgerIsLocked(t *testing.T) {
	h := newHousehold(t)
	solo := h.sit("candy", Options{})
	h.void(solo.table.hall, h.play(solo, "hint").After.Record.ID)
	defer holdWriter(h.hall())()
	if err := solo.Play(bestSwap(solo)); err == nil || !strings.Contains(err.Error(), "made void") {
		t.Errorf("the move gets %v", err)
	}
}

func TestADailyGameEndsAsTheAttemptThatTheLedgerRanks(t *testing.T) {
	h := newHousehold(t)
	first := h.sit("candy", Options{Daily: true})
	h.play(first, bestSwap(first))
	second := h.sit("candy", Options{Daily: true})
	if h.play(second, bestSwap(second)).After.Practice == nil {
		t.Error("the second attempt is ranked")
	}
	h.void(first.table.hall, 1)
	if practice := h.play(second, kinds.Resign).After.Practice; practice != nil {
		t.Errorf("after the first was made void, the second is practice beside %+v", practice)
	}
}

func TestAPlayerTakesTheSeatOfOneWhoWasMergedIntoThem(t *testing.T) {
	h := newHousehold(t)
	p := h.pair("candy")
	bo, _ := h.connect(p.hall, "Bo")
	h.change(p.hall, func(w *repo.Writer) error {
		_, err := w.MergePlayers("Kit", "Bo", h.Now())
		return err
	})
	seat := h.sitAt(bo, "candy", against, "Bo", "Ann")
	if game := h.play(seat, "hint").After; game.Seat != 2 || game.Record.ID != 1 {
		t.Errorf("Bo plays seat %d of game %d", game.Seat, game.Record.ID)
	}
}

func TestNoMoveCountsOnceItsKeyIsGone(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	key := repo.ClubKey{Fingerprint: "key", Player: h.person(hall, "Ann")}
	h.change(hall, func(w *repo.Writer) error { return w.SaveClubKey(key) })
	seat := h.sitAt(hall.SignIn(t.Context(), key), "candy", Options{})
	h.play(seat, "hint")
	h.change(hall, func(w *repo.Writer) error { return w.RemoveClubKey("key") })
	if err := seat.Play(kinds.Resign); err == nil || h.stored(hall, 1).Result.Over {
		t.Errorf("the move has counted (%v)", err)
	}
	if people := hall.Keyboard(t.Context()).LastLineup().People; len(people) != 1 {
		t.Errorf("the keyboard is offered %v", people)
	}
	h.change(hall, func(w *repo.Writer) error { return w.SaveClubKey(key) })
	if people := hall.Keyboard(t.Context()).LastLineup().People; len(people) != 0 {
		t.Errorf("the keyboard is offered the member %v", people)
	}
}

func TestDroppedLinksKeepFewTablesAndNoDescriptor(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	for range 3 * maxKeptSeats {
		session, drop := h.connect(hall, "Ann")
		h.play(h.sitAt(session, "candy", Options{}), "hint")
		h.pass(time.Second)
		drop()
	}
	locks, _ := filepath.Glob(filepath.Join(h.dir, "*.game-*"))
	if tables := hall.liveTables(); len(tables) != maxKeptSeats || len(locks) != 0 {
		t.Fatalf("%d tables and %d lock files are kept", len(tables), len(locks))
	}
	back := hall.SignIn(context.Background(), repo.ClubKey{Player: h.person(hall, "Ann")})
	left := h.sitAt(back, "prs", Options{})
	if seat := back.ReturnTo(h.options(hall, "candy", Options{})); seat == nil || left.Snapshot().Ended == nil {
		t.Error("coming back must take a kept seat, and leave the one that was held")
	}
}

func TestAskingForAnOrdinaryFightDoesNotReturnToOneOnTheLadder(t *testing.T) {
	h := newHousehold(t)
	hall := h.hall()
	session, drop := h.connect(hall, "Ann")
	h.sitAt(session, "melee", Options{Level: 1})
	drop()
	back, _ := h.connect(hall, "Ann")
	if seat := back.ReturnTo(h.options(hall, "melee", Options{})); seat != nil {
		t.Errorf("she is seated at level %d of the ladder", seat.Options().Level)
	}
	if back.ReturnTo(h.options(hall, "melee", Options{Level: 1})) == nil {
		t.Error("her seat on the ladder was not kept")
	}
}
