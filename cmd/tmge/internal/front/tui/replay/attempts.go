package replay

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

// attempts lists attempts at a campaign, and stays beneath the one that is opened.
type attempts struct {
	stage      *stage.Stage
	recordings []kinds.Recording
	labels     []string
	open       func(attempt kinds.Recording, review bool)
	list       stage.List
}

// Attempts returns the screen on which one of a player's attempts is chosen for a replay or a
// review, the latest first. There must be at least one.
func Attempts(s *stage.Stage, recordings []kinds.Recording, open func(attempt kinds.Recording, review bool)) stage.Screen {
	a := &attempts{stage: s, recordings: slices.Clone(recordings), open: open}
	slices.Reverse(a.recordings)
	slices.SortStableFunc(a.recordings, func(a, b kinds.Recording) int { return b.Record.PlayedAt.Compare(a.Record.PlayedAt) })
	for _, recording := range a.recordings {
		record := recording.Record
		a.labels = append(a.labels, fmt.Sprintf("%s  %-21s %s", record.PlayedAt.In(s.Zone()).Format("Jan _2 15:04"), narrate.Title(record), narrate.AttemptOutcome(record)))
	}
	return a
}

func (a *attempts) Key(key stage.Key) {
	switch {
	case key.Leaves():
		a.stage.Pop()
	case key.Is("enter", "r"):
		a.open(a.recordings[a.list.At], key.Is("r"))
	default:
		a.list.Move(key, len(a.labels))
	}
}

func (a *attempts) Draw(f *stage.Frame) {
	f.Title, f.Subtitle = "Attempts: "+a.recordings[0].Record.Players[0], phrase.Count(len(a.labels), "attempt")
	f.Keys = stage.Hints("↑↓ choose", "Enter replay", "r review", "q back")
	was := a.list.At
	a.list.Draw(f.Middle(66, min(len(a.labels), f.H-2)), f.Theme, a.labels, true, func() {
		if a.list.At == was {
			a.Key(stage.Key{Name: "enter"})
		}
	})
}
