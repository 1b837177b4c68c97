package play

import (
	"cmp"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/repo"
)

// Recording returns a stored game as this session's screens may show it.
func (s *Session) Recording(id int64) (kinds.Recording, error) {
	recording, v, err := s.load(id)
	if err != nil {
		return kinds.Recording{}, err
	}
	return s.withhold(recording, v), nil
}

// WholeRecording is [Session.Recording] for JSON output. A local user could read the ledger's file anyway, so nothing
// is withheld from them.
func (s *Session) WholeRecording(id int64) (kinds.Recording, error) {
	if s.member != nil {
		return s.Recording(id)
	}
	recording, _, err := s.load(id)
	return recording, err
}

func (s *Session) load(id int64) (recording kinds.Recording, v visibility, err error) {
	var record repo.Record
	err = s.hall.Ledger().View(s.ctx, func(r *repo.Reader) (err error) {
		record, err = r.Game(id)
		if err == nil {
			v, err = s.visibilityOf(r, record)
		}
		if err == nil {
			record, err = kinds.WithoutHiddenNames(r, record)
		}
		return err
	})
	if err == nil {
		recording, err = kinds.RecordingOf(record)
	}
	return recording, v, err
}

func (s *Session) withhold(recording kinds.Recording, v visibility) kinds.Recording {
	record := recording.Record
	recording.Frames = slices.DeleteFunc(recording.Frames, func(frame kinds.Frame) bool {
		seat, progress := frame.Move.Seat, frame.Before.Progress()
		why := v.whyHidden(record, moveInfo{seat, progress.Level, frame.Unseen})
		if why == "" && !record.Result.Over && progress.Timed && progress.Level > levelsEnded(record.Result, seat) {
			why = fmt.Sprintf("Level %d is hidden while its clock stands.", progress.Level)
		}
		recording.Withheld = cmp.Or(why, recording.Withheld)
		return why != ""
	})
	if v.secretSeed {
		recording.Record.Setup.Seed, recording.SeedHidden = 0, true
	}
	if recording.Withheld != "" {
		recording.Record.Moves = nil
		for _, frame := range recording.Frames {
			recording.Record.Moves = append(recording.Record.Moves, frame.Move)
		}
	}
	return recording
}
