package play

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play/campaign"
	"tmge/repo"
)

// Progress returns how far a person has come in a campaign or on a ladder. Attempts that are not saved yet count too,
// so that a full disk does not lock the next level.
func (s *Session) Progress(kind *kinds.Kind, person Person) campaign.Progress {
	progress := campaign.ProgressOf(kind.LastLevel(), nil)
	s.read(func(f facts) error {
		player, err := f.current(person)
		var stored []repo.LevelAttempts
		switch {
		case err != nil || player.ID == 0:
		case kind.Ladder != nil:
			stored, err = f.LadderAttempts(kind.ID, player.ID)
		default:
			stored, err = f.LevelAttempts(repo.Scope{Game: kind.ID, Players: []int64{player.ID}})
		}
		progress = campaign.ProgressOf(kind.LastLevel(), stored)
		for _, attempt := range f.waitingFor(kind.ID, person) {
			if attempt.Result.Over && attempt.Setup.Level > 0 {
				progress = progress.With(attempt)
			}
		}
		return err
	})
	return progress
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

// attemptToResume returns the ID of the unfinished attempt that [Session.Sit] resumes, or 0.
func (s *Session) attemptToResume(options Options) int64 {
	if options.Level == 0 || options.Seed != nil {
		return 0
	}
	return s.UnfinishedAttempts(options.Kind, options.People[0])[options.Level]
}

func (s *Session) resumeAttempt(id int64) (*Seat, error) {
	g, seated, err := s.hall.loadOpen(id)
	if err != nil {
		return nil, err
	}
	seat, err := s.sitAtStored(g, seated, 0, false)
	if err == nil {
		const attempt = "your unfinished attempt. Resign it to start afresh."
		s.Tell(Note{Text: fmt.Sprintf("Resuming game %d, %s", id, attempt), WithoutID: "Resuming " + attempt})
	}
	return seat, err
}

// levelFor returns the level that a sitting is to play: the one asked for, unless that is
// locked, or else the player's next. Outside a campaign it is 0 unless one is asked for.
func (s *Session) levelFor(options Options) (int, error) {
	if options.Kind.Levels == nil && options.Level == 0 {
		return 0, nil
	}
	person := options.People[0]
	progress := s.Progress(options.Kind, person)
	switch {
	case options.Level == 0:
		return progress.Next(), nil
	case progress.Open(options.Level) || s.UnfinishedAttempts(options.Kind, person)[options.Level] != 0:
		return options.Level, nil
	case options.Kind.Ladder != nil:
		return 0, progress.CheckLadderOpen(person.Name, options.Level)
	}
	return 0, progress.CheckOpen(person.Name, options.Level)
}
