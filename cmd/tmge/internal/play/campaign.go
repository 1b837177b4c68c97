package play

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play/campaign"
	"tmge/repo"
)

// Progress returns how far a person has come in a campaign. The session's own attempts count
// even while the ledger cannot take them, so that a full disk does not lock the next level.
func (s *Session) Progress(kind *kinds.Kind, person Person) campaign.Progress {
	var stored []repo.LevelAttempts
	s.read(func(r *repo.Reader) error {
		player, err := r.PlayerByID(person.ID)
		if person.ID == 0 { // the ledger could not take the profile at first
			player, err = r.Player(person.Name)
		}
		if err == nil {
			stored, err = r.LevelAttempts(repo.Scope{Game: kind.ID, Players: []int64{player.ID}})
		}
		return err
	})
	progress := campaign.ProgressOf(kind.Levels(), stored)
	for _, attempt := range s.waitingAttempts() {
		if attempt.Game == kind.ID && attempt.Players[0] == person.Name {
			progress = progress.With(attempt)
		}
	}
	return progress
}

// waitingAttempts returns the session's finished attempts that have yet to reach the ledger.
func (s *Session) waitingAttempts() []repo.Record {
	if seat := s.Current(); seat != nil {
		game := seat.Snapshot()
		same := func(known repo.Record) bool {
			return known.Sitting == game.Record.Sitting && known.Number == game.Record.Number
		}
		ownAttempt := game.Record.Setup.Level > 0 && game.Seat != 0
		if ownAttempt && game.Over && !game.InLedger && !slices.ContainsFunc(s.attempts, same) {
			s.attempts = append(s.attempts, game.Record)
		}
	}
	s.attempts = slices.DeleteFunc(s.attempts, func(attempt repo.Record) bool { return len(s.hall.writer.Copies(attempt)) == 0 })
	return s.attempts
}

// UnfinishedAttempts returns the ID of a person's latest unfinished attempt at each level that has one.
// It leaves out practice with a chosen seed, which is no way to clear a level.
func (s *Session) UnfinishedAttempts(kind *kinds.Kind, person Person) map[int]int64 {
	ids := map[int]int64{}
	for _, open := range slices.Backward(s.Unfinished(person)) {
		if open.Record.Game == kind.ID && !open.Record.SeedChosen {
			ids[open.Record.Setup.Level] = open.Record.ID
		}
	}
	return ids
}

// attemptToResume returns the ID of the unfinished attempt that sitting down goes on with, or 0.
func (s *Session) attemptToResume(options Options) int64 {
	if options.Level == 0 || options.Seed != nil {
		return 0
	}
	return s.UnfinishedAttempts(options.Kind, options.People[0])[options.Level]
}

func (s *Session) resumeAttempt(id int64) (*Seat, error) {
	seat, err := s.resume(id, 0, false)
	if err == nil {
		s.Tell(Note{Text: fmt.Sprintf("Resuming game %d, your unfinished attempt. Resign it to start afresh.", id)})
	}
	return seat, err
}

// levelFor returns the level that a sitting is to play: the one asked for, unless that is
// locked, or else the player's next. Outside a campaign it is 0.
func (s *Session) levelFor(options Options) (int, error) {
	if options.Kind.Levels == nil {
		return 0, nil
	}
	person := options.People[0]
	progress := s.Progress(options.Kind, person)
	switch {
	case options.Level == 0:
		return progress.Next(), nil
	case progress.Open(options.Level) || s.UnfinishedAttempts(options.Kind, person)[options.Level] != 0:
		return options.Level, nil
	}
	return 0, progress.Refusal(person.Name, options.Level)
}
