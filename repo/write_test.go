package repo

import (
	"errors"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"tmge/games"
)

func unfinished(moves ...string) Record {
	record := Record{
		Sitting: "s", Number: 1, Game: "candycrush", Setup: games.Setup{Rules: 1, Seed: -7, Seats: 1}, Players: []string{"O'Brien"},
		Result: games.Result{
			Seats:  []games.SeatResult{{Score: 47}},
			Levels: []games.LevelResult{{Level: 1, Seat: 1, Points: 7, Score: 47, Target: 5, Cleared: true, MovesUsed: 2, HintsUsed: 1, MillisUsed: 1500, Rockets: 3, Bombs: 4, Sprinkles: 5, LongestCascade: 6}},
		},
		StartedAt: noon(), PlayedAt: noon().Add(time.Minute), LevelsEndedAt: []time.Time{noon().Add(250 * time.Millisecond)},
	}
	for _, move := range moves {
		record.Moves = append(record.Moves, games.Move{Seat: 1, Text: move, Millis: 5})
	}
	return record
}

func TestARecordReadsBackAsSaved(t *testing.T) {
	ledger := newLedger(t)
	duel := round(t, 1, "Ann", "rock", "Computer", "paper")
	duel.Result.Unrated, duel.Result.Seats[0].Knight = true, games.KnightResult{Name: "Sir '; --", Weapon: "Spear", Armor: "Plate", Hitpoints: 60}
	for _, want := range []Record{unfinished("hint", `a "quoted" move`), duel} {
		want.ID = save(t, ledger, want, want)
		ok(t, ledger.View(t.Context(), func(r *Reader) error {
			got, err := r.Game(want.ID)
			if !reflect.DeepEqual(got, want) {
				t.Errorf("\n got %+v\nwant %+v", got, want)
			}
			return err
		}))
	}
	wantColumn(t, ledger, `SELECT count(*) FROM games`, "2")
	wantColumn(t, ledger, `SELECT player || ' ' || seconds_used || ' ' || finished_at FROM level_results`, "O'Brien 1.5 2026-03-01 12:00:00.250")
}

func TestSaveRefusesAGameThatWentOnElsewhere(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, unfinished("a"), unfinished("a", "b"))
	for _, rival := range []Record{unfinished("a"), unfinished("a", "c"), unfinished("a", "c", "d")} {
		err := ledger.Update(t.Context(), func(w *Writer) error {
			_, err := w.Save(rival)
			return err
		})
		if !errors.Is(err, ErrConflict) {
			t.Errorf("%v: got %v, want ErrConflict", rival.Moves, err)
		}
	}
	wantColumn(t, ledger, `SELECT moves FROM game_moves`, `[[1,"a",5],[1,"b",5]]`)
}

func TestMergeKeepsTheSameCopyInAnyOrder(t *testing.T) {
	voided, undone := unfinished("a"), unfinished("a", "b")
	voided.Void, voided.VoidSetAt = true, noon()
	undone.VoidSetAt = noon().Add(time.Hour)
	copies := []Record{voided, undone, unfinished("a", "b", "c"), unfinished("a", "b", "d")}
	random := rand.New(rand.NewPCG(1, 2))
	for range 6 {
		ledger := newLedger(t)
		for _, i := range random.Perm(len(copies)) {
			update(t, ledger, func(w *Writer) error {
				_, err := w.Merge(copies[i])
				return err
			})
		}
		wantColumn(t, ledger, `SELECT void || (moves ->> '$[2][1]') FROM games, game_moves`, "0d")
	}
}

// Whatever is done, in whatever order, the derived tables must equal a recomputation.
func TestDerivedTablesFollowEveryChange(t *testing.T) {
	throws, names := []string{"rock", "paper", "scissors"}, []string{"Ann", "Ben", "Cat", "Dan", "Computer"}
	random := rand.New(rand.NewPCG(3, 4))
	ledger := newLedger(t)
	done := map[int]int{}
	for step := range 150 {
		pair := random.Perm(4)
		first, second, action := names[pair[0]], names[pair[1]+random.IntN(2)], random.IntN(20)
		err := ledger.Update(t.Context(), func(w *Writer) (err error) {
			switch id := 1 + random.Int64N(int64(step/2+1)); action {
			case 0:
				_, err = w.MergePlayers(first, second, noon())
			case 1:
				err = w.RemovePlayer(first, true)
			case 2, 3, 4, 5:
				_, err = w.SetVoid(id, id+1, action < 5, noon())
			case 6, 7:
				_, err = w.AddPlayer(first)
			default:
				record := round(t, random.IntN(40), first, throws[random.IntN(3)], second, throws[random.IntN(3)])
				record.SeedChosen = action == 8
				_, err = w.Merge(record)
			}
			return err
		})
		if err == nil {
			done[action]++
		}
		wantSound(t, ledger)
	}
	if done[0] == 0 || done[1] == 0 || done[2] == 0 || done[10] == 0 {
		t.Errorf("some kinds of change never succeeded: %v", done)
	}
}

func TestOneWinGivesTheKnownRatings(t *testing.T) {
	ledger := newLedger(t)
	chosen := round(t, 1, "Ann", "rock", "Computer", "paper")
	chosen.SeedChosen = true
	save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "scissors"), chosen)
	wantColumn(t, ledger, `SELECT printf('%.1f/%.1f', rating, deviation) FROM derived_ratings ORDER BY rating`, "1337.7/290.3; 1662.3/290.3")
}

func TestCheckFindsAndRebuildMendsEditedDerivedRows(t *testing.T) {
	for table, edit := range map[string]string{
		"derived_totals":         `UPDATE derived_totals SET wins = wins + 1`,
		"derived_results":        `DELETE FROM derived_results WHERE outcome = 'win'`,
		"derived_levels":         `INSERT INTO derived_levels VALUES ('prs', 1, 1, 1, 1, 0, 0, 0, 0, 1, 1, 1)`,
		"derived_rating_history": `UPDATE derived_rating_history SET rating = rating + 1`,
	} {
		ledger := newLedger(t)
		save(t, ledger, round(t, 0, "Ann", "rock", "Computer", "scissors"))
		execOutside(t, ledger.Path(), edit)
		if found := faults(t, ledger); len(found) != 1 || !strings.HasPrefix(found[0], table+" differs") {
			t.Errorf("%s: found %q", edit, found)
		}
		update(t, ledger, (*Writer).RebuildDerived)
		wantSound(t, ledger)
	}
}

func TestMergedPlayersGamesAgainstEachOtherAreVoidForGood(t *testing.T) {
	ledger := newLedger(t)
	save(t, ledger, round(t, 0, "Ann", "rock", "Anne", "paper"), round(t, 1, "Anne", "rock", "Computer", "paper"))
	update(t, ledger, func(w *Writer) error {
		voided, err := w.MergePlayers("anne", "ANN", noon())
		if voided != 1 {
			t.Errorf("voided %d", voided)
		}
		return err
	})
	wantColumn(t, ledger, `SELECT game_id || player FROM results ORDER BY seat`, "2Ann; 2Computer")
	err := ledger.Update(t.Context(), func(w *Writer) error {
		_, err := w.SetVoid(1, 1, false, noon())
		return err
	})
	if err == nil || !strings.Contains(err.Error(), "for good") {
		t.Errorf("undo: %v", err)
	}
}

func swapProfiles(t *testing.T, from, to *Ledger) {
	t.Helper()
	ok(t, from.View(t.Context(), func(r *Reader) error {
		profiles, err := r.Profiles()
		ok(t, err)
		return to.Update(t.Context(), func(w *Writer) error {
			_, _, err := w.MergeProfiles(profiles)
			return err
		})
	}))
}

func TestLedgersAgreeOnPlayersWhateverEachDid(t *testing.T) {
	names := []string{"Ann", "Ben", "Cat", "Dan", "Eve"}
	const people = `SELECT p.name || '=' || (SELECT group_concat(key || generation) FROM player_names WHERE player_id = p.id)
		FROM players p ORDER BY p.name`
	for seed := range uint64(12) {
		random := rand.New(rand.NewPCG(seed, 5))
		homes := []*Ledger{newLedger(t), newLedger(t)}
		for step := range 25 {
			home, a, b := random.IntN(2), names[random.IntN(5)], names[random.IntN(5)]
			now, action := noon().Add(time.Duration(step)*time.Minute), random.IntN(7)
			if action == 0 {
				swapProfiles(t, homes[home], homes[1-home])
				continue
			}
			// Many of these are rightly refused.
			homes[home].Update(t.Context(), func(w *Writer) (err error) {
				switch action {
				case 1:
					_, err = w.MergePlayers(a, b, now)
				case 2, 3:
					_, err = w.RenamePlayer(a, b, now)
				default:
					_, err = w.AddPlayer(a)
				}
				return err
			})
		}
		swapProfiles(t, homes[0], homes[1])
		swapProfiles(t, homes[1], homes[0])
		wantColumn(t, homes[0], people, column(t, homes[1], people))
		wantColumn(t, homes[0], `SELECT name FROM players GROUP BY name HAVING count(*) > 1`, "")
	}
}

func TestAFormerNameCanGoToANewPlayer(t *testing.T) {
	home, away := newLedger(t), newLedger(t)
	save(t, home, round(t, 0, "Bob", "rock", "Computer", "paper"))
	save(t, away, round(t, 0, "Bob", "rock", "Computer", "paper"))
	update(t, home, func(w *Writer) error {
		_, err := w.RenamePlayer("Bob", "Robert", noon())
		ok(t, err)
		_, err = w.AddPlayer("Bob")
		return err
	})
	swapProfiles(t, home, away)
	wantColumn(t, away, `SELECT name FROM players WHERE NOT is_bot UNION ALL SELECT player FROM prs_rounds`, "Robert; Bob; Robert")
}
