package plain

import (
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/today"
)

// todayLines returns the Today summary of the first player, or else of whoever played last.
func (s *Screens) todayLines(playing []app.Person) []string {
	if len(playing) == 0 {
		playing = s.Client.LastLineup().People
	}
	if len(playing) == 0 {
		return []string{"New here? Quest is the place to start."}
	}
	day, err := s.Client.Today(s.ctx, playing[0])
	if err != nil {
		return []string{s.reason(err)}
	}
	return today.Lines(day)
}

// offerToday prints the Today summary on a terminal if it differs from shown, and returns it. Piped input must ask for it, so
// that scripts see unchanged output.
func (s *Screens) offerToday(playing []app.Person, shown []string) []string {
	if !s.Terminal {
		return nil
	}
	lines := s.todayLines(playing)
	if !slices.Equal(lines, shown) {
		s.println(lines...)
		s.println()
	}
	return lines
}

// celebrate notes the achievements that a game has earned, once.
func (s *Screens) celebrate(game app.Snapshot) {
	for _, celebration := range s.Client.Celebrations(s.ctx, game) {
		s.note(today.Celebration(celebration)...)
	}
}
