package reports

import (
	"cmp"
	"context"
	"math"
	"slices"

	"tmge/repo"
)

// Highlights is what stood out in a span of time. It leaves the computer players out.
type Highlights struct {
	// Games counts those that were finished, and Players the people in them.
	Games, Players int
	// MostWins has those who won most games, if anyone won any.
	MostWins []PlayerFigure
	// Climbers has each gain of rating points in a game, the greatest first.
	Climbers []PlayerFigure
	// Records has each game's best score so far, if it was made in this time.
	Records []PlayerFigure
	// Won has the events that were won in this time, and Ongoing those that are not over now. Both have the oldest first.
	Won, Ongoing []Event
}

// PlayerFigure is a player's figure in one kind of game, or in all for "".
type PlayerFigure struct {
	Player, Game string
	Figure       int
}

// Digest returns the highlights within the filter's game and dates. The filter's players do not apply.
func Digest(ctx context.Context, ledger *repo.Ledger, filter Filter) (Highlights, error) {
	filter.Players = nil
	return compute(ctx, ledger, filter, func(s *snapshot) (h Highlights, err error) {
		err = cmp.Or(s.addPlay(&h), s.addClimbers(&h), s.addRecords(&h), s.addEvents(&h))
		return h, err
	})
}

func (s *snapshot) greatestFirst(a, b PlayerFigure) int {
	return cmp.Or(cmp.Compare(b.Figure, a.Figure), s.compareNames(a.Player, b.Player), cmp.Compare(a.Game, b.Game))
}

func (s *snapshot) addPlay(h *Highlights) error {
	totals, err := s.Totals(s.scope)
	wins, most := map[int64]int{}, 1
	for _, t := range totals {
		if h.Games += t.FirstSeats; !s.players[t.Player].IsBot {
			wins[t.Player] += t.Wins
			most = max(most, wins[t.Player])
		}
	}
	for player, count := range wins {
		if count == most {
			h.MostWins = append(h.MostWins, PlayerFigure{s.name(player), s.scope.Game, count})
		}
	}
	h.Players = len(wins)
	slices.SortFunc(h.MostWins, s.greatestFirst)
	return err
}

func (s *snapshot) addClimbers(h *Highlights) error {
	changes, err := s.RatingChanges(s.scope)
	for _, c := range changes {
		if gain := int(math.Round(c.After) - math.Round(c.Before)); gain > 0 && !s.players[c.Player].IsBot {
			h.Climbers = append(h.Climbers, PlayerFigure{s.name(c.Player), c.Game, gain})
		}
	}
	slices.SortFunc(h.Climbers, s.greatestFirst)
	return err
}

func (s *snapshot) addRecords(h *Highlights) error {
	// The all-time totals are quick, and will do unless one of their bests came later.
	totals, err := s.Totals(repo.Scope{Game: s.scope.Game})
	later := func(t repo.Totals) bool { return t.Best != nil && !t.Best.At.Before(s.scope.Until) }
	if !s.scope.Until.IsZero() && slices.ContainsFunc(totals, later) {
		totals, err = s.Totals(repo.Scope{Game: s.scope.Game, Until: s.scope.Until})
	}
	records := map[string]*HighScore{}
	for _, t := range totals {
		if !s.players[t.Player].IsBot && !isRounds(t.Game) {
			records[t.Game] = s.higher(records[t.Game], t.Best, t.Player)
		}
	}
	for game, record := range records {
		if record != nil && record.Score > 0 && !record.At.Before(s.scope.Since) {
			h.Records = append(h.Records, PlayerFigure{record.Player, game, record.Score})
		}
	}
	slices.SortFunc(h.Records, s.greatestFirst)
	return err
}

func (s *snapshot) addEvents(h *Highlights) error {
	all, err := s.Events()
	for _, stored := range slices.Backward(all) {
		if s.scope.Game != "" && stored.Game != s.scope.Game {
			continue
		}
		e, err := s.event(stored)
		if err != nil {
			return err
		}
		ended := e.EndedAt(e.Fixtures)
		if !e.Over {
			h.Ongoing = append(h.Ongoing, e)
		} else if len(e.Champions) > 0 && !ended.Before(s.scope.Since) && (s.scope.Until.IsZero() || ended.Before(s.scope.Until)) {
			h.Won = append(h.Won, e)
		}
	}
	return err
}
