package archive_test

import (
	"bytes"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/games"
	"tmge/games/candycrush"
	"tmge/games/match3"
	"tmge/repo"
)

func raceSetup(seed int64) games.Setup {
	return games.Setup{Rules: 1, Seed: seed, Seats: 2, Race: true}
}

// playOn returns a seat's run, carried on at random until it ends.
func playOn(t *testing.T, random *rand.Rand, seed int64, seat int, run []games.Move) []games.Move {
	solo, err := candycrush.Game().Start(games.Setup{Rules: 1, Seed: seed, Seats: 1})
	must(t, err)
	run = slices.Clone(run)
	for i := 0; solo.State().Turn() != 0; i++ {
		if i == len(run) {
			legal := solo.State().Legal()
			if random.IntN(25) == 0 {
				legal = []string{match3.MoveResign, match3.MoveStop}
			}
			run = append(run, games.Move{Seat: seat, Text: legal[random.IntN(len(legal))]})
		}
		if run[i].Text == match3.MoveStop {
			break
		}
		_, err := solo.Apply(games.Move{Seat: 1, Text: run[i].Text})
		must(t, err)
	}
	return run
}

// raceCopy is a race as a ledger with these runs keeps it. Each seat has its own pace.
func raceCopy(t *testing.T, seed int64, runs [2][]games.Move) repo.Record {
	start := time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC)
	record := repo.Record{
		Sitting: fmt.Sprint("race", seed), Number: 1, Game: "candycrush", Setup: raceSetup(seed), Players: []string{"Ann", "Kit"},
		Moves: slices.Concat(runs[0], runs[1]), StartedAt: start, PlayedAt: start,
	}
	contest, err := candycrush.Game().Start(record.Setup)
	must(t, err)
	endedAt := map[[2]int]time.Time{}
	for i, run := range runs {
		for n, move := range run {
			_, err := contest.Apply(move)
			must(t, err)
			now := start.Add(time.Duration((n+1)*(2+i)) * time.Second)
			record.RunsPlayedAt[i] = now
			if now.After(record.PlayedAt) {
				record.PlayedAt = now
			}
			for _, level := range contest.State().Result().Levels {
				if key := [2]int{level.Level, level.Seat}; endedAt[key].IsZero() {
					endedAt[key] = now
				}
			}
		}
	}
	record.Result = contest.State().Result()
	for _, level := range record.Result.Levels {
		record.LevelsEndedAt = append(record.LevelsEndedAt, endedAt[[2]int{level.Level, level.Seat}])
	}
	return record
}

func fileOf(t *testing.T, records ...repo.Record) io.Reader {
	var file bytes.Buffer
	must(t, archive.Write(&file, nil, records))
	return &file
}

func TestCopiesOfARaceJoinAlikeInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(10, 4))
	var copies, wholeRaces []repo.Record
	for seed := range int64(40) {
		whole := [2][]games.Move{playOn(t, random, seed, 1, nil), playOn(t, random, seed, 2, nil)}
		part := func(run []games.Move) []games.Move { return run[:random.IntN(len(run))] }
		if seed%2 == 0 {
			// No copy has both runs whole, so only a join finishes the race.
			copies = append(copies, raceCopy(t, seed, [2][]games.Move{whole[0], part(whole[1])}),
				raceCopy(t, seed, [2][]games.Move{part(whole[0]), whole[1]}), raceCopy(t, seed, [2][]games.Move{part(whole[0]), part(whole[1])}))
			wholeRaces = append(wholeRaces, raceCopy(t, seed, whole))
			continue
		}
		// Here the runs went different ways in different ledgers, and some were left open.
		for range 4 {
			var runs [2][]games.Move
			for i := range runs {
				runs[i] = playOn(t, random, seed, i+1, part(whole[i]))
				if random.IntN(2) == 0 {
					runs[i] = part(runs[i])
				}
			}
			copies = append(copies, raceCopy(t, seed, runs))
		}
	}

	var first []string
	for order := range 5 {
		random.Shuffle(len(copies), func(i, j int) { copies[i], copies[j] = copies[j], copies[i] })
		ledger, other := newLedger(t), newLedger(t)
		cut := random.IntN(len(copies)) // the rest comes by way of another ledger, already joined
		mustImport(t, ledger, fileOf(t, copies[:cut]...))
		mustImport(t, other, fileOf(t, copies[cut:]...))
		mustImport(t, ledger, strings.NewReader(export(t, other, archive.Filter{})))
		if again := mustImport(t, ledger, fileOf(t, copies...)); again.Unchanged != len(copies) {
			t.Errorf("order %d: importing again gives %+v", order, again)
		}
		lines := slices.Sorted(strings.Lines(export(t, ledger, archive.Filter{})))
		if order == 0 {
			first = lines
		} else if !slices.Equal(lines, first) {
			t.Fatalf("order %d ends otherwise", order)
		}
	}
	for _, race := range wholeRaces {
		file, _ := io.ReadAll(fileOf(t, race))
		if _, line, _ := strings.Cut(string(file), "\n"); !race.Result.Over || !slices.Contains(first, line) {
			t.Errorf("the joined races lack %s", line)
		}
	}
}

func TestARunNeedsItsTime(t *testing.T) {
	race := raceCopy(t, 1, [2][]games.Move{nil, {{Seat: 2, Text: "hint"}}})
	race.RunsPlayedAt[1] = time.Time{}
	if _, err := importThenExport(t, fileOf(t, race)); err == nil || !strings.Contains(err.Error(), "seat 2: its run needs") {
		t.Errorf("got %v", err)
	}
}
