package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/store/saving"
	"tmge/players/events"
	"tmge/repo"
)

// A table relies on nothing that it read when its game began. Each save is checked against the ledger in its own
// transaction, and [Hall.Recheck] runs the same checks on idle tables after a correction. Except for that method,
// callers in this file hold table.moving.

// errAlreadyOpen refuses a new race or correspondence game that another process has just dealt too.
var errAlreadyOpen = errors.New("the two have such a game open already")

// findings are the differences between the ledger and a table that do not stop its game.
type findings struct {
	notes []Note
	// wins is a match's score before the round being played.
	wins *[2]int
	// fixtureClosed says that the game goes on as an ordinary one.
	fixtureClosed bool
	practice      *Practice
}

func (found *findings) tellf(format string, args ...any) {
	found.notes = append(found.notes, Note{Text: fmt.Sprintf(format, args...)})
}

func refusef(format string, args ...any) error { return saving.Refuse(fmt.Errorf(format, args...)) }

// check compares a game with the ledger. It may amend the record's dates, and the rest of one that has never been saved.
// It returns a [saving.Refusal] if the game must stop.
func (t *table) check(f facts, record *repo.Record) (found findings, err error) {
	found.practice = t.game.practice
	for _, check := range []func(facts, *repo.Record, *findings) error{t.checkPlayers, checkNotVoid, t.checkFixture, t.checkScore, t.checkFirstSave, t.checkStillRanked} {
		if err := check(f, record, &found); err != nil {
			return found, err
		}
	}
	return found, nil
}

// checkPlayers stops a game between members one of whom was removed. At a keyboard, that player gets a new profile instead.
func (t *table) checkPlayers(f facts, _ *repo.Record, _ *findings) error {
	if !t.remote {
		return nil
	}
	for _, person := range t.seated() {
		if _, err := f.current(person); errors.Is(err, repo.ErrNotFound) {
			return refusef("%s has been removed, so the game stops here", person.Name)
		} else if err != nil {
			return err
		}
	}
	return nil
}

// checkNotVoid stops a void game also while the ledger is locked, when the save itself cannot find that out.
func checkNotVoid(f facts, record *repo.Record, _ *findings) error {
	if record.ID == 0 {
		return nil
	}
	if sizes, err := f.GameSizes([]int64{record.ID}); err != nil || len(sizes) > 0 {
		return err
	}
	if stored, err := f.Game(record.ID); err == nil && stored.Void && sameGame(stored, *record) {
		return saving.Refuse(errVoid(record.ID))
	}
	return nil
}

func errVoid(id int64) error {
	return fmt.Errorf("game %d was made void meanwhile, so it ends here", id)
}

func (t *table) checkFixture(f facts, record *repo.Record, found *findings) error {
	if record.Fixture == "" || t.fixture == "" && InSprint(*record) {
		return nil
	}
	status, since, err := f.fixtureStatus(*record)
	if err != nil {
		return err
	} else if !status.Playable() {
		dateNoEarlierThan(record, since)
	}
	if t.fixture == "" {
		return nil
	}
	if status.Playable() && !t.game.persisted && record.Wins == 0 && !InSprint(*record) {
		decides := func(waiting repo.Record) bool { return waiting.Fixture == t.fixture && waiting.Result.Over }
		if slices.ContainsFunc(f.Waiting(record.Game), decides) {
			status = events.Played
		}
	}
	change := "has been decided without this game"
	switch {
	case status.Playable():
		return nil
	case status == "":
		change = "is no longer in its event"
	case InSprint(*record) && t.game.persisted:
		found.fixtureClosed = true
		found.tellf("%s is over for you, with the points made until now. The game goes on as an ordinary one.", t.options.Event)
		return nil
	case status == events.Played:
		change = "has been played already"
	}
	if !t.game.persisted {
		return refusef("this fixture %s, so play stops here", change)
	}
	found.fixtureClosed = true
	found.tellf("This fixture %s. The game goes on as an ordinary one.", change)
	return nil
}

// dateNoEarlierThan keeps a clock that was set back from dating a game before the ruling that closed its fixture, which
// the game would then overturn.
func dateNoEarlierThan(record *repo.Record, ruling time.Time) {
	for _, at := range []*time.Time{&record.PlayedAt, &record.RunsPlayedAt[0], &record.RunsPlayedAt[1]} {
		if !at.IsZero() && at.Before(ruling) {
			*at = ruling
		}
	}
}

func (t *table) checkScore(f facts, record *repo.Record, found *findings) error {
	if record.Wins == 0 {
		return nil
	}
	seated, err := f.allCurrent(t.seated())
	if errors.Is(err, repo.ErrNotFound) {
		return nil // the save gives a removed player a new profile, and the next round counts from there
	} else if err != nil {
		return err
	}
	score, err := f.scoreOf(record.Game, record.Sitting, t.fixture, seated)
	switch {
	case err != nil:
		return err
	case score.rounds >= record.Number || slices.Max(score.wins[:]) >= record.Wins:
		return refusef("this match has been decided or carried on elsewhere, so it stops here")
	case score.wins != t.sitting.wins:
		found.wins = &score.wins
		found.tellf("The match's earlier rounds were corrected: %s has %d, and %s has %d.", seated[0].Name, score.wins[0], seated[1].Name, score.wins[1])
	}
	return nil
}

// checkFirstSave checks what depends on the player's other games: one attempt a sprint, the ranked daily attempt, one
// open game a pair, and whether the game is rated. Until the first save, another screen can change those.
func (t *table) checkFirstSave(f facts, record *repo.Record, found *findings) error {
	if t.game.persisted || !t.game.traits().Resumable {
		return nil
	}
	person, err := f.current(t.seated()[0])
	if errors.Is(err, repo.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	switch {
	case InSprint(*record):
		begun, err := f.attemptIn(record.Fixture, record.Game, person)
		if begun.Sitting != "" && !sameGame(begun, *record) {
			return saving.Refuse(errOneAttempt)
		}
		return err
	case record.Setup.Daily:
		first, err := f.firstAttempt(person, record.Game, record.Setup.Seed)
		found.practice = practiceOf(first, *record)
		if found.practice != nil {
			// The ranked attempt counts only up to the start of a practice game, so practice is dated from its first
			// move.
			record.StartedAt = slices.MaxFunc([]time.Time{record.PlayedAt, first.PlayedAt, first.StartedAt.Add(time.Millisecond)}, time.Time.Compare)
			record.PlayedAt, record.LevelsEndedAt = record.StartedAt, slices.Repeat([]time.Time{record.StartedAt}, len(record.LevelsEndedAt))
		}
		return err
	case t.options.Against && (t.format != OneScreen || t.game.traits().Correspondence()):
		other, err := f.openBetween(t.options, *record)
		if other != nil {
			return saving.Refuse(errAlreadyOpen)
		}
		return err
	}
	return unrateIfOwing(f, person, record, found)
}

// checkStillRanked finds, at the end of a daily game, whether a void, a merge or an import has changed which attempt is ranked.
func (t *table) checkStillRanked(f facts, record *repo.Record, found *findings) error {
	if !t.game.persisted || !record.Setup.Daily || !record.Result.Over {
		return nil
	}
	person, err := f.current(t.seated()[0])
	if errors.Is(err, repo.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	first, err := f.firstAttempt(person, record.Game, record.Setup.Seed)
	found.practice = practiceOf(first, *record)
	return err
}

// applyFindings brings the table in line with what a check has found, and tells its players.
func (t *table) applyFindings(found findings) {
	t.game.practice = found.practice
	if found.wins != nil {
		t.sitting.wins = *found.wins
	}
	if found.fixtureClosed {
		t.fixture = ""
	}
	if len(found.notes) > 0 {
		for _, session := range t.playingSessions() {
			session.Tell(found.notes...)
		}
	}
}

// Recheck lets the live tables catch up with what others have done to the ledger: corrections, and the runs of races
// that are played in another process. It returns false if it must be called again.
func (h *Hall) Recheck() (done bool) {
	if h.writer.Failure() != "" {
		return false // the ledger is behind the tables, and each save is still checked
	}
	tables := h.liveTables()
	ids := make([]int64, len(tables))
	for i, t := range tables {
		t.mu.Lock()
		ids[i] = t.shown.saved.id
		t.mu.Unlock()
	}
	var sizes map[int64]int
	err := h.view(func(f facts) (err error) {
		sizes, err = f.GameSizes(ids)
		return err
	})
	done = err == nil
	for i := 0; i < len(tables) && err == nil; i++ {
		size, stands := sizes[ids[i]]
		tables[i].catchFault(func() { done = tables[i].recheck(size, ids[i] != 0 && !stands) && done })
	}
	return done
}

// recheck reads only what may have changed, so that a thousand tables cost little.
func (t *table) recheck(size int, lost bool) (done bool) {
	if !t.moving.TryLock() {
		return false // a computer may be thinking, and no other table waits for that
	}
	defer t.moving.Unlock()
	defer t.releaseIfEnded()
	if lost || size != t.storedSize && t.rivalIsElsewhere() {
		t.storedSize = size
		t.readStored()
	}
	t.mu.Lock()
	idle := t.ended != nil || t.shown.record.Result.Over
	t.mu.Unlock()
	if idle || t.fixture == "" && t.options.Wins == 0 && t.format != Live {
		return true
	}
	var found findings
	err := t.hall.view(func(f facts) (err error) {
		found, err = t.check(f, new(t.game.record))
		return err
	})
	if errors.As(err, new(saving.Refusal)) {
		t.lockAndEnd(err)
		return true
	} else if err == nil && len(found.notes) > 0 {
		t.applyFindings(found)
		t.lockAndPublish()
	}
	return err == nil
}

// rivalIsElsewhere reports whether one of a race's open runs is not being played in this process.
func (t *table) rivalIsElsewhere() bool {
	elsewhere := func(seat int) bool { return t.game.contest.MayMove(seat) && t.fileLocks.held[seat] == nil }
	return t.format == Race && (elsewhere(1) || elsewhere(2))
}

// readStored applies the moves that the ledger has beyond the table's, and stops a game that it no longer counts.
func (t *table) readStored() {
	t.mu.Lock()
	id := t.game.saved.id
	t.mu.Unlock()
	if id == 0 || t.game.record.Result.Over {
		return
	}
	var stored repo.Record
	err := t.hall.view(func(f facts) (err error) {
		stored, err = f.Game(id)
		return err
	})
	switch {
	case errors.Is(err, repo.ErrNotFound):
		t.lockAndEnd(fmt.Errorf("game %d was removed from the ledger meanwhile", id))
	case err != nil || stored.Sitting != t.game.record.Sitting: // the next save finds out what is wrong
	case stored.Void:
		t.lockAndEnd(errVoid(id))
	case t.game.catchUp(stored):
		t.lockAndPublish()
		t.hall.finished(stored)
	}
}
