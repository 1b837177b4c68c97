package home

import (
	"tmge/cmd/tmge/internal/organise"
	"tmge/cmd/tmge/internal/tui/event"
	"tmge/players/events"
)

// fixtureCalls calls those who are playing to their next fixture in each event.
func (h *Home) fixtureCalls() (calls []entry) {
	s := h.stage
	turns, _ := s.Events.NextTurns(s.Context, h.options.People...) // the latest results tell of a ledger that cannot be read
	for _, turn := range turns {
		// A race that has begun is among the open runs.
		if turn.Fixture.Status != events.Playing || !organise.IsRace(turn.Event) {
			calls = append(calls, entry{label: turn.String(), open: func() { event.Play(s, turn) }})
		}
	}
	return calls
}
