package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/club/events"
	"tmge/cmd/tmge/internal/front/tui/event"
	"tmge/cmd/tmge/internal/words/phrase"
)

// fixtureCalls calls those who are playing to their next fixture in each event.
func (h *Home) fixtureCalls() (calls []entry) {
	s := h.stage
	h.turns, _ = s.Client.Events.NextTurns(s.Context, h.options.People...) // the latest results tell of a ledger that cannot be read
	for _, turn := range h.turns {
		calls = append(calls, entry{label: turn.String(), open: func() { event.Play(s, turn) }})
	}
	return calls
}

// isCalled says that an open run is among those fixtures.
func (h *Home) isCalled(open app.OpenGame) bool {
	return slices.ContainsFunc(h.turns, func(turn events.Turn) bool { return turn.Fixture.Game == open.Record.ID })
}

// callsBesideChallenges leaves out a fixture whose opponent sits waiting, since the lobby calls to that.
func (h *Home) callsBesideChallenges() []entry {
	calls := slices.Clone(h.calls)
	for _, challenge := range h.stage.Client.Lobby.Received() {
		for _, turn := range h.turns {
			waitsAtFixture := challenge.AtTable && challenge.ID == 0
			if waitsAtFixture && challenge.From.ID == turn.Opponent().ID && challenge.Kind.ID == turn.Event.Game {
				calls = slices.DeleteFunc(calls, func(call entry) bool { return call.label == turn.String() })
			}
		}
	}
	return calls
}

// eventCalls leads a shared keyboard to the events in which it is somebody else's turn.
func (h *Home) eventCalls() (calls []entry) {
	s, people := h.stage, h.options.People
	if !h.atKeyboard() {
		return nil
	}
	ongoing, _ := s.Client.Events.UnderWay(s.Context)
	for _, e := range ongoing {
		entered := slices.ContainsFunc(people, func(person app.Person) bool { return e.SeedOf(person.ID) != 0 })
		called := slices.ContainsFunc(h.turns, func(turn events.Turn) bool { return turn.Event.Key == e.Key })
		if !called && (entered || len(people) == 0) {
			label := fmt.Sprintf("%s: %s to play", phrase.Sanitize(e.Name), phrase.Count(e.Playable, "fixture"))
			calls = append(calls, entry{label: label, open: func() { s.PushOrComplain(event.Open(s, e.Name)) }})
		}
	}
	return calls
}
