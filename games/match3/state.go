package match3

import (
	"slices"
	"strings"

	"tmge/games"
)

// State is a tile game in progress. It is the [games.State] of every game made by [Rules.Game].
type State struct {
	setup games.Setup
	// turn is the level being played or, once the game is over, the last one.
	turn   turn
	levels []games.LevelResult
	// carried holds the seconds that each seat takes into its next level.
	carried  [2]int
	over     bool
	resigned bool
}

func newState(rules Rules, setup games.Setup) *State {
	return &State{setup: setup, turn: newTurn(rules, setup, 1, 1, 0)}
}

// View returns what the seat to move sees. Once the game is over, it shows the last level played.
func (s *State) View() View {
	view := s.turn.View
	view.Rules.Levels = slices.Clone(view.Rules.Levels)
	return view
}

// Turn returns the seat to move, or 0 once the game is over.
func (s *State) Turn() int {
	if s.over {
		return 0
	}
	return s.turn.Seat
}

// Legal lists the legal swaps, each from one side unless the side matters, and then
// [MoveHint] while a hint is left.
func (s *State) Legal() []string {
	if s.over {
		return nil
	}
	moves := s.turn.Board.tiles.distinct(s.turn.engine().area)
	texts := make([]string, len(moves), len(moves)+1)
	for i, m := range moves {
		texts[i] = m.swap().String()
	}
	if s.turn.HintsLeft > 0 {
		texts = append(texts, MoveHint)
	}
	return texts
}

// Apply makes a move and returns its [Event]. A refused move changes nothing.
func (s *State) Apply(move games.Move) (games.Event, error) {
	if s.over {
		return nil, games.ErrOver
	}
	kind, swap, err := parseMove(move.Text)
	if err != nil {
		return nil, err
	}
	if err := s.turn.check(kind, swap, move.Millis); err != nil {
		return nil, err
	}
	event := s.turn.apply(kind, swap, move.Millis)
	if event.Ended != nil {
		s.resigned = kind == KindResign
		s.advance(event.Ended)
	}
	return event, nil
}

func parseMove(text string) (Kind, Swap, error) {
	switch kind := Kind(strings.ToLower(strings.TrimSpace(text))); kind {
	case KindHint, KindResign, KindTimeout, KindPause:
		return kind, Swap{}, nil
	}
	swap, err := ParseSwap(text)
	return KindSwap, swap, err
}

// advance records a level's end, and starts the next turn if there is one.
func (s *State) advance(end *Ending) {
	s.levels = append(s.levels, end.LevelResult)
	s.carried[end.Seat-1] = end.SecondsCarried

	level, seat := end.Level, end.Seat+1
	if seat > s.setup.Seats {
		level, seat = level+1, 1
	}
	if s.over = s.resigned || level > len(s.turn.Rules.Levels); !s.over {
		s.turn = newTurn(s.turn.Rules, s.setup, level, seat, s.carried[seat-1])
	}
}

// Result returns the levels that have ended and each seat's total of them.
func (s *State) Result() games.Result {
	result := games.Result{
		Over:   s.over,
		Seats:  make([]games.SeatResult, s.setup.Seats),
		Levels: slices.Clone(s.levels),
	}
	for _, level := range s.levels {
		result.Seats[level.Seat-1].Score += level.Score
	}
	switch {
	case s.resigned && s.setup.Seats == 2:
		loser := s.turn.Seat - 1
		result.Seats[loser].Outcome, result.Seats[1-loser].Outcome = games.Loss, games.Win
	case s.over:
		games.Decide(result.Seats)
	}
	return result
}
