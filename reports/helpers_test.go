package reports

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
	"time"

	"tmge/games"
	"tmge/repo"
)

func minute(n int) time.Time { return time.Date(2026, 3, 1, 12, n, 0, 0, time.UTC) }

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func same[Value any](t testing.TB, what string, got, want Value) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s\n got %+v\nwant %+v", what, got, want)
	}
}

// ledgerOf stores the records, and gives them their IDs.
func ledgerOf(t testing.TB, records ...repo.Record) *repo.Ledger {
	t.Helper()
	ledger, err := repo.Open(t.Context(), filepath.Join(t.TempDir(), "tmge.db"))
	ok(t, err)
	t.Cleanup(func() { ledger.Close() })
	ok(t, ledger.Update(t.Context(), func(w *repo.Writer) (err error) {
		for i := 0; i < len(records) && err == nil; i++ {
			records[i].ID = 0
			records[i].ID, err = w.Save(records[i])
		}
		return err
	}))
	return ledger
}

type side struct {
	name  string
	score int
}

// game is a finished game in a sitting of its own. Reports never read the moves.
func game(kind string, at int, sides ...side) repo.Record {
	record := repo.Record{
		Sitting: fmt.Sprint(kind, at, sides), Number: 1, Game: kind, Setup: games.Setup{Rules: 1, Seats: len(sides)},
		Result: games.Result{Over: true}, StartedAt: minute(at), PlayedAt: minute(at),
	}
	for _, side := range sides {
		record.Players = append(record.Players, side.name)
		record.Result.Seats = append(record.Result.Seats, games.SeatResult{Score: side.score})
	}
	games.Decide(record.Result.Seats)
	return record
}

func round(sitting string, number, at int, player, throw string, outcome games.Outcome) repo.Record {
	scores := map[games.Outcome][2]int{games.Win: {1, 0}, games.Loss: {0, 1}}[outcome]
	record := game("prs", at, side{player, scores[0]}, side{"Computer", scores[1]})
	record.Sitting, record.Number = sitting, number
	record.Result.Seats[0].Throw, record.Result.Seats[1].Throw = throw, "paper"
	return record
}

func unfinished(record repo.Record) repo.Record {
	record.Result.Over = false
	for i := range record.Result.Seats {
		record.Result.Seats[i].Outcome = ""
	}
	return record
}

func people() []string { return []string{"Ann", "bob", "Cy", "Émile"} }

// crowd is games of every sort, with so few scores and times that ties abound.
func crowd(random *rand.Rand) (records []repo.Record) {
	for sitting := range 150 {
		key, at := fmt.Sprintf("%08x", random.Uint32()), random.IntN(30)
		names := append(people(), "Computer")
		first := random.IntN(len(people()))
		sides := []side{{names[first], random.IntN(6)}, {names[(first+1+random.IntN(4))%5], random.IntN(6)}}
		var record repo.Record
		switch sitting % 4 {
		case 0:
			for number := range 1 + random.IntN(5) {
				outcome := []games.Outcome{games.Win, games.Loss, games.Tie}[random.IntN(3)]
				record = round(key, number+1, at+number/2, names[first], []string{"rock", "paper"}[random.IntN(2)], outcome)
				record.Void = random.IntN(10) == 0
				records = append(records, record)
			}
			continue
		case 1:
			record = game("knightfight", at, sides...)
			for i := range record.Result.Seats {
				record.Result.Seats[i].Knight = games.KnightResult{
					Name: "Kay", Weapon: []string{"Spear", "Warhammer"}[random.IntN(2)], Armor: "Plate", Hitpoints: 60}
			}
		default:
			record = tiles(random, []string{"bejeweled", "candycrush"}[sitting%2], at, sides[:1+min(random.IntN(3), 1)])
		}
		record.Sitting, record.Void, record.SeedChosen = key, random.IntN(10) == 0, random.IntN(10) == 0
		records = append(records, record)
	}
	return records
}

func tiles(random *rand.Rand, kind string, at int, sides []side) repo.Record {
	record := game(kind, at, sides...)
	for level := range 2 {
		for seat := range sides {
			record.Result.Levels = append(record.Result.Levels, games.LevelResult{
				Level: level + 1, Seat: seat + 1, Score: random.IntN(4), Cleared: random.IntN(2) == 0,
				HintsUsed: random.IntN(3), Rockets: random.IntN(3), Bombs: random.IntN(2), LongestCascade: random.IntN(20),
			})
			record.LevelsEndedAt = append(record.LevelsEndedAt, minute(at-1+level))
		}
	}
	record.Relaxed = random.IntN(5) == 0
	record.Setup.Daily = len(sides) == 1
	if record.Setup.Daily {
		record.Setup.Seed = 20260301 + random.Int64N(4)
	}
	if random.IntN(6) == 0 {
		return unfinished(record)
	}
	return record
}

// filters has every combination of a game, some players and dates.
func filters() (all []Filter) {
	for _, game := range []string{"", "prs", "candycrush"} {
		for _, players := range [][]string{nil, {"Ann"}, {"Computer"}, {"Cy", "bob"}} {
			for _, dates := range [][2]time.Time{{}, {minute(10), {}}, {{}, minute(20)}, {minute(12), minute(15)}} {
				all = append(all, Filter{game, players, dates[0], dates[1]})
			}
		}
	}
	return all
}

func (f Filter) covers(at time.Time) bool {
	return !at.Before(f.Since) && (f.Until.IsZero() || at.Before(f.Until))
}

func (f Filter) names(player string) bool {
	return f.Players == nil || slices.Contains(f.Players, player)
}

// selection is the plain way to filter games, oldest first.
func (f Filter) selection(records []repo.Record) []repo.Record {
	kept := slices.DeleteFunc(slices.Clone(records), func(r repo.Record) bool {
		return r.Void || f.Game != "" && r.Game != f.Game || !f.covers(r.PlayedAt) || !slices.ContainsFunc(r.Players, f.names)
	})
	slices.SortFunc(kept, func(a, b repo.Record) int {
		return cmp.Or(a.PlayedAt.Compare(b.PlayedAt), cmp.Compare(a.Sitting, b.Sitting), a.Number-b.Number)
	})
	return kept
}

func history(t testing.TB, ledger *repo.Ledger, filter Filter, listing Listing) (entries []Entry, more bool) {
	t.Helper()
	more, err := History(t.Context(), ledger, filter, listing, func(entry Entry) error {
		entries = append(entries, entry)
		return nil
	})
	ok(t, err)
	return entries, more
}
