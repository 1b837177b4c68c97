// Package audit verifies a ledger's results by replaying its moves, and repairs what was edited.
package audit

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/games"
	"tmge/repo"
)

// Findings sums up a check.
type Findings struct {
	// Games counts those that replay.
	Games  int
	Faults int
	// Repairable has the IDs of games whose moves are sound but whose stored results are not.
	Repairable []int64
	// Unrepairable counts the faulty games that cannot be rebuilt from their moves.
	Unrepairable int
}

// Check runs SQLite's own checks, replays every game against its stored results, and
// compares the derived tables with the games. It gives each fault to report as a sentence.
func Check(ctx context.Context, ledger *repo.Ledger, report func(fault string), progress func(done, total int64)) (Findings, error) {
	var findings Findings
	found := func(faults ...string) {
		for _, fault := range faults {
			findings.Faults++
			report(fault)
		}
	}
	// The derived tables take as long as all the rest, so they get a core and a snapshot of their own.
	var inDerived []string
	var aside errgroup.Group
	defer aside.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	aside.Go(func() error {
		return ledger.View(ctx, func(r *repo.Reader) (err error) {
			inDerived, err = r.CheckDerived()
			return err
		})
	})
	err := ledger.View(ctx, func(r *repo.Reader) error {
		total, err := r.CountGames()
		if err != nil {
			return err
		}
		progress(0, int64(total))
		inFile, err := r.CheckFile()
		found(inFile...)
		if err != nil {
			return err
		}
		var read int64
		return r.EachGame(func(record repo.Record, flaw error) error {
			read++
			progress(read, int64(total))
			var contest *games.Contest
			if flaw == nil {
				_, contest, flaw = kinds.Rerun(record)
			}
			if flaw != nil {
				// Voiding is the way to be rid of a game that nothing can mend.
				if !record.Void {
					findings.Unrepairable++
					found(fmt.Sprintf("game %d does not replay: %v; `tmge void %[1]d` takes it out of the reports", record.ID, flaw))
				}
				return nil
			}
			findings.Games++
			if wrong := differences(record, contest.State().Result()); len(wrong) > 0 {
				findings.Repairable = append(findings.Repairable, record.ID)
				found(fmt.Sprintf("game %d: %s", record.ID, strings.Join(wrong, "; ")))
			}
			return nil
		})
	})
	if err != nil {
		return findings, err
	}
	err = aside.Wait()
	found(inDerived...)
	return findings, err
}

// Repair rebuilds the results of the given games from their moves, and then all derived tables.
func Repair(ctx context.Context, ledger *repo.Ledger, ids []int64) error {
	return ledger.Update(ctx, func(w *repo.Writer) error {
		if err := w.MendFile(); err != nil {
			return err
		}
		for _, id := range ids {
			record, err := w.Game(id)
			if err != nil {
				return err
			}
			_, contest, err := kinds.Rerun(record)
			if err != nil {
				return fmt.Errorf("game %d: %w", id, err)
			}
			if err := w.Rewrite(withResult(record, contest.State().Result())); err != nil {
				return err
			}
		}
		return w.RebuildDerived()
	})
}

// withResult keeps the times of the levels that were stored, and dates others at the last move.
func withResult(record repo.Record, result games.Result) repo.Record {
	var times []time.Time
	for _, level := range result.Levels {
		at := record.PlayedAt
		if i := indexOfLevel(record.Result.Levels, level); i >= 0 {
			at = record.LevelsEndedAt[i]
		}
		times = append(times, at)
	}
	record.Result, record.LevelsEndedAt = result, times
	return record
}

func indexOfLevel(levels []games.LevelResult, like games.LevelResult) int {
	return slices.IndexFunc(levels, func(level games.LevelResult) bool { return level.Level == like.Level && level.Seat == like.Seat })
}
