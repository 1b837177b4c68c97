package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/cmd/tmge/internal/tui/tiles"
	"tmge/repo"
)

type resume struct {
	stage   *stage.Stage
	records []repo.Record
	list    stage.List
}

// Resume returns the screen that asks which of some unfinished games to go on with.
func Resume(s *stage.Stage, records []repo.Record) stage.Screen {
	return &resume{stage: s, records: records}
}

func (r *resume) Key(key stage.Key) {
	switch {
	case key.Leaves():
		r.stage.Pop()
	case key.Confirms():
		r.open()
	case key.Is("x"):
		r.discard()
	default:
		r.list.Move(key, len(r.records))
	}
}

func (r *resume) open() {
	match, err := r.stage.Host.Resume(r.stage.Context, r.records[r.list.At].ID)
	if err != nil {
		r.stage.Note(phrase.Reason(err))
		return
	}
	r.stage.Replace(tiles.Play(r.stage, match))
}

func (r *resume) discard() {
	id, host := r.records[r.list.At].ID, r.stage.Host
	err := host.Ledger().UpdateWithin(r.stage.Context, 0, func(w *repo.Writer) error {
		_, err := w.SetVoid(id, id, true, host.Clock().Now())
		return err
	})
	if err != nil {
		r.stage.Note(phrase.Reason(err))
		return
	}
	r.records = slices.Delete(slices.Clone(r.records), r.list.At, r.list.At+1)
	if r.list.At = max(r.list.At-1, 0); len(r.records) == 0 {
		r.stage.Pop()
	}
	r.stage.Note(fmt.Sprintf("Game %d is discarded. `tmge void %[1]d --undo` brings it back.", id))
}

func (r *resume) Draw(f *stage.Frame) {
	f.Title, f.Keys = "Unfinished games", stage.Hints("↑↓ choose", "Enter resume", "x discard", "q back")
	labels := make([]string, len(r.records))
	for i, record := range r.records {
		labels[i] = fmt.Sprintf("%d  %s", record.ID, narrate.Unfinished(record, r.stage.Zone()))
	}
	c := f.Middle(min(f.W-2, 110), min(len(labels)+6, f.H-3))
	f.Heading(c, 0, "Which game goes on?")
	r.list.Draw(c.Sub(0, 2, c.W, c.H-6), f.Theme, labels, true, r.open)
	// A long line is cut short in the list, so the chosen one is told in full.
	record := r.records[r.list.At]
	c.Sub(2, c.H-3, c.W-4, 3).Wrap(0, fmt.Sprintf("Last played %s. Scores so far: %s.",
		record.PlayedAt.In(r.stage.Zone()).Format("Monday 2 January 2006 at 15:04"), narrate.Scores(record.Players, record.Result)), f.Muted)
}
