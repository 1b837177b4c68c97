package play

import (
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/prs"
	"tmge/players"
	"tmge/repo"
)

func TestDeclinedOddsComeBackUntilTheyAreFought(t *testing.T) {
	h := newHousehold(t)
	type odds struct{ own, other, percent int }
	show := func(weapon string) (*Seat, odds) {
		seat := h.sit("duel", Options{}) // a new process each time, and the last one is never left
		knights := h.play(seat, "name Kay", "weapon "+weapon, "opponent generated", "armor Plate").Event.(knightfight.Event).Knights
		return seat, odds{knights[0].Hitpoints, knights[1].Hitpoints, knights[0].Weapon.Percent(knights[1].Armor)}
	}
	_, declined := show("Spear")
	for _, weapon := range knightfight.Weapons() {
		if _, again := show(weapon.String()); again != declined {
			t.Fatalf("with a %s: %v after declining %v", weapon, again, declined)
		}
	}
	seat, _ := show("Spear")
	h.play(seat, "begin")
	if stored := h.stored(seat.table.hall, 1); stored.Result.Seats[0].Knight.Hitpoints != declined.own {
		t.Errorf("the first game stored is %+v", stored)
	} else if _, _, err := kinds.Rerun(stored); err != nil {
		t.Error(err)
	}
	h.ok(seat.table.hall.view(func(r facts) error {
		left, err := r.DeclinedOdds("knightfight", seat.Options().People[0].ID, 1)
		if left != "" {
			t.Errorf("after the fight, %q is still to come back", left)
		}
		return err
	}))
}

func TestADuelDealtBeforeAnotherWasDeclinedHasItsHitpoints(t *testing.T) {
	h := newHousehold(t)
	terminals := []*Seat{h.sit("duel", Options{}), h.sit("duel", Options{}), h.sit("duel", Options{})}
	shown := map[[2]int]bool{}
	for _, seat := range terminals {
		knights := h.play(seat, "name Kay", "weapon Spear", "opponent generated", "armor Plate").Event.(knightfight.Event).Knights
		shown[[2]int{knights[0].Hitpoints, knights[1].Hitpoints}] = true
	}
	if len(shown) != 1 {
		t.Errorf("the player has the pick of %v", shown)
	}
}

func TestTwoPeopleKeepTheirDeclinedHitpointsInEitherSeat(t *testing.T) {
	h := newHousehold(t)
	show := func(names ...string) [2]knightfight.Knight {
		moves := []string{"name A", "weapon 1", "name B", "weapon 2", "armor 1", "armor 2"}
		return h.play(h.sit("duel", Options{}, names...), moves...).Event.(knightfight.Event).Knights
	}
	first, swapped := show("Ann", "Kit"), show("Kit", "Ann")
	if first[0].Hitpoints != swapped[1].Hitpoints || first[1].Hitpoints != swapped[0].Hitpoints {
		t.Errorf("%v, and then %v", first, swapped)
	}
}

func TestLeavingAGameAgainstTheComputerUnratesTheNextUntilItIsResigned(t *testing.T) {
	h := newHousehold(t)
	session := h.keyboard()
	against := Options{Lineup: Lineup{Bot: players.Easy}}
	left := h.sitAt(session, "candy", against)
	for !left.Snapshot().ComputerToMove() { // to leave it in the computer's turn
		h.ok(left.Play(bestSwap(left)))
		left.Next()
	}
	session.Notes()

	next := h.sitAt(session, "bejeweled", against)
	if notes := texts(session.Notes()); len(notes) != 1 || !strings.Contains(notes[0], "unrated, because Ann has left game 1") {
		t.Errorf("the notes are %q", notes)
	}
	h.play(next, kinds.Resign)
	if h.stored(session.hall, 2).Rated() || !h.sit("candy", against, "Ben").Snapshot().Record.Rated() {
		t.Error("Ann's game must be unrated, and Ben's rated")
	}

	_, err := session.Discard(session.Unfinished()[0])
	h.ok(err)
	if stored := h.stored(session.hall, 1); stored.Void || !stored.Rated() || stored.Result.Seats[0].Outcome != games.Loss {
		t.Errorf("the discarded game is %+v", stored)
	}
	if !h.sitAt(session, "candy", against).Snapshot().Record.Rated() {
		t.Error("nothing is owed any more, yet the game is unrated")
	}
}

func TestDiscardingSparesNobodyAResult(t *testing.T) {
	for name, c := range map[string]struct {
		options        Options
		people         []string
		swaps, resigns bool
	}{
		"a race":                    {Options{Against: true}, []string{"Ann", "Kit"}, true, true},
		"a race without a swap":     {Options{Against: true}, []string{"Ann", "Kit"}, false, false},
		"an unrated race":           {Options{Against: true, Seed: new(int64(1))}, []string{"Ann", "Kit"}, true, false},
		"a ranked daily attempt":    {Options{Daily: true}, nil, true, true},
		"a look at the daily board": {Options{Daily: true}, nil, false, false},
		"a solo game":               {Options{}, nil, true, false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			h := newHousehold(t)
			session := h.keyboard()
			seat := h.sitAt(session, "candy", c.options, c.people...)
			if c.swaps {
				h.play(seat, bestSwap(seat))
			}
			seat.Leave()
			open := session.Unfinished()
			_, err := session.Discard(open[len(open)-1]) // of a race, the run of Kit, who has seen Ann's score
			h.ok(err)
			stored := h.stored(session.hall, 1)
			resigned := len(stored.Moves) > 0 && stored.Moves[len(stored.Moves)-1].Text == kinds.Resign
			if resigned != c.resigns || stored.Void == c.resigns {
				t.Errorf("the discarded game is %+v", stored)
			}
		})
	}
}

func TestAGameThatWasLeftElsewhereIsNotOwed(t *testing.T) {
	elsewhere, h := newHousehold(t), newHousehold(t)
	against := Options{Lineup: Lineup{Bot: players.Easy}}
	left := elsewhere.sit("candy", against)
	elsewhere.play(left, "hint")
	session := h.keyboard()
	h.change(session.hall, func(w *repo.Writer) error {
		_, err := w.Merge(elsewhere.stored(left.table.hall, 1))
		return err
	})
	if !h.sitAt(session, "candy", against).Snapshot().Record.Rated() || session.DiscardResigns(session.Unfinished()[0]) {
		t.Error("an imported game is owed")
	}
}

func TestTheDailyChallengeGoesOnUntilASwapIsMade(t *testing.T) {
	h := newHousehold(t)
	session := h.keyboard()
	daily := h.options(session.hall, "candy", Options{Daily: true})
	h.play(h.sitAt(session, "candy", Options{Daily: true}), "hint")
	second := h.sitAt(session, "candy", Options{Daily: true})
	if game := second.Snapshot(); game.Record.ID != 1 || game.Practice != nil || session.UnfinishedDaily(daily) != 0 {
		t.Fatalf("after a look and a hint: %+v", game)
	}
	h.play(second, bestSwap(second))
	if session.UnfinishedDaily(daily) != 1 {
		t.Error("a terminal would not ask")
	}
	h.pass(time.Minute)
	if practice := h.sitAt(session, "candy", Options{Daily: true}).Snapshot().Practice; practice == nil || practice.RankedID != 1 {
		t.Errorf("after a swap: %+v", practice)
	}
}

func TestNoStoredSeedForetellsALaterGame(t *testing.T) {
	const rounds = 30 // by chance, all agree once in 10^14 runs
	h := newHousehold(t)
	throws := func(options Options) (all [rounds]prs.Throw) {
		seat := h.sit("prs", options)
		for i := range all {
			all[i] = h.throw(seat, "rock")
		}
		return all
	}
	rated, hall := throws(Options{}), h.hall()
	seed := h.stored(hall, 1).Setup.Seed
	if rated == throws(Options{Seed: &seed}) || h.stored(hall, 2).Setup.Seed == games.SittingSeed(seed, 2) {
		t.Error("the first round's seed tells the rest")
	}
}

func TestNoScreenShowsATimedLevelWhileItsClockStands(t *testing.T) {
	h := newHousehold(t)
	seat := h.sit("bejeweled", Options{Seed: new(int64(4))})
	h.playLevels(seat, 2)
	h.play(seat, bestSwap(seat))
	seat.Leave()
	shown, err := seat.session.Recording(1)
	h.ok(err)
	whole, err := seat.session.WholeRecording(1)
	h.ok(err)
	last := shown.Frames[len(shown.Frames)-1].Before.Progress().Level
	if last != 2 || !strings.Contains(shown.Withheld, "Level 3") || len(whole.Frames) != len(shown.Frames)+1 || len(shown.Record.Moves) != len(shown.Frames) {
		t.Errorf("a screen gets %d of %d moves, up to level %d: %q", len(shown.Frames), len(whole.Frames), last, shown.Withheld)
	}
}
