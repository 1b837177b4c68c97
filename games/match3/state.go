package match3

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"tmge/games"
)

// State is a tile game in progress. It is the [games.State] of every game made by [Rules.Game].
type State struct {
	setup games.Setup
	// courses has one entry that the seats take turns on or, in a race, one for each seat.
	courses []course
	levels  []games.LevelResult
	// carried holds the seconds that each seat takes into its next level.
	carried [2]int
}

// course is one sequence of levels: the shared one, or a seat's own in a race.
type course struct {
	// turn is the level being played or, once the course has ended, the last one.
	turn turn
	run  games.Run
}

func (c *course) view() View {
	view := c.turn.View
	view.Rules.Levels, view.Rules.Campaign = slices.Clone(view.Rules.Levels), slices.Clone(view.Rules.Campaign)
	return view
}

func newState(rules Rules, setup games.Setup) *State {
	s := &State{setup: setup, courses: []course{{startTurn(rules, setup, max(setup.Level, 1), 1, 0), games.RunOpen}}}
	if setup.Race {
		s.courses = append(s.courses, course{startTurn(rules, setup, 1, 2, 0), games.RunOpen})
	}
	return s
}

func (s *State) courseOf(seat int) *course {
	if s.setup.Race && seat == 2 {
		return &s.courses[1]
	}
	return &s.courses[0]
}

// View returns what the seat to move sees. Once the game is over, it shows the last level played.
func (s *State) View() View { return s.ViewOf(s.Turn()) }

// Turn returns the seat to move, or 0 once the game is over. In a race it is the first that may.
func (s *State) Turn() int {
	for i := range s.courses {
		if course := &s.courses[i]; course.run == games.RunOpen {
			return course.turn.Seat
		}
	}
	return 0
}

// Legal lists the legal swaps, each from one side unless the side matters, and then
// [MoveHint] while a hint is left.
func (s *State) Legal() []string {
	if s.Turn() == 0 {
		return nil
	}
	turn := &s.courseOf(s.Turn()).turn
	moves := turn.swaps()
	texts := make([]string, len(moves), len(moves)+1)
	for i, m := range moves {
		texts[i] = m.swap().String()
	}
	if turn.HintsLeft > 0 {
		texts = append(texts, MoveHint)
	}
	return texts
}

// Apply makes a move and returns its [Event]. A refused move changes nothing.
func (s *State) Apply(move games.Move) (games.Event, error) {
	course := s.courseOf(move.Seat)
	if course.run != games.RunOpen {
		return nil, games.ErrOver
	}
	kind, swap, err := parseMove(move.Text)
	if err != nil {
		return nil, err
	}
	inLevel := kind
	if kind == KindStop {
		if !s.setup.Race {
			return nil, errors.New("only a run of a race can be stopped")
		}
		inLevel = KindResign // a level treats stopping as resigning
	}
	if err := course.turn.check(inLevel, swap, move.Millis); err != nil {
		return nil, err
	}
	event := course.turn.apply(inLevel, swap, move.Millis)
	event.Kind = kind
	if event.Ended != nil {
		s.advance(course, event)
	}
	return event, nil
}

func parseMove(text string) (Kind, Swap, error) {
	if swap, ok := storedSwap(text); ok {
		return KindSwap, swap, nil
	}
	switch kind := Kind(strings.ToLower(strings.TrimSpace(text))); kind {
	case KindHint, KindResign, KindTimeout, KindPause, KindStop:
		return kind, Swap{}, nil
	}
	swap, err := ParseSwap(text)
	return KindSwap, swap, err
}

// advance records a level's end, and starts the course's next turn if there is one.
func (s *State) advance(course *course, event Event) {
	end := event.Ended
	s.levels = append(s.levels, end.LevelResult)
	// A race's result must not depend on which run got where first.
	slices.SortFunc(s.levels, func(a, b games.LevelResult) int { return cmp.Or(a.Level-b.Level, a.Seat-b.Seat) })
	s.carried[end.Seat-1] = end.SecondsCarried

	level, seat := end.Level+1, end.Seat
	if !s.setup.Race && s.setup.Seats == 2 {
		level, seat = end.Level+end.Seat-1, 3-end.Seat
	}
	switch rules := course.turn.Rules; {
	case event.Kind == KindResign:
		course.run = games.RunResigned
	case event.Kind == KindStop, s.setup.Level > 0, level > len(rules.Levels):
		course.run = games.RunEnded
	default:
		course.turn = startTurn(rules, s.setup, level, seat, s.carried[seat-1])
	}
}

// Result returns the levels that have ended and each seat's total of them.
func (s *State) Result() games.Result {
	result := games.Result{
		Over:   s.Turn() == 0,
		Seats:  make([]games.SeatResult, s.setup.Seats),
		Levels: slices.Clone(s.levels),
	}
	for _, level := range s.levels {
		result.Seats[level.Seat-1].Score += level.Score
	}
	for i := range s.courses {
		course := &s.courses[i]
		result.Seats[course.turn.Seat-1].Run = course.run
	}
	if result.Over {
		games.Decide(result.Seats)
	}
	if !s.setup.Race {
		for i := range result.Seats {
			result.Seats[i].Run = "" // it only told Decide who resigned
		}
	}
	return result
}
