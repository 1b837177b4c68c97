package reports

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

// Rivalry is what two players have played against each other.
type Rivalry struct {
	Players [2]string
	Games   []HeadToHead
}

// HeadToHead is a [Rivalry] in one kind of game. Outcomes are those of the first player,
// and arrays have an element for each of the two.
type HeadToHead struct {
	Game string
	Record
	// Latest has the latest meetings, newest first.
	Latest []Meeting
	// Run is the streak that ends with the latest meeting.
	Run Streak
	// Widest has each player's win by the widest margin, the earliest of equal ones, or nil.
	Widest [2]*Meeting
	// Ratings has the current ones, or nil for a player without a rated game.
	Ratings [2]*players.Rating
}

// Meeting is one game between the two.
type Meeting struct {
	ID      int64
	At      time.Time
	Scores  [2]int
	Outcome games.Outcome
}

// Versus compares two players within the filter's game and dates. It lists up to limit of
// their latest meetings in each game, or all of them for 0.
func Versus(ctx context.Context, ledger *repo.Ledger, filter Filter, first, second string, limit int) (Rivalry, error) {
	filter.Players = []string{first, second}
	return compute(ctx, ledger, filter, func(s *snapshot) (rivalry Rivalry, err error) {
		ids := s.scope.Players
		if len(ids) < 2 {
			return rivalry, fmt.Errorf("%s and %s are the same player; name two", first, second)
		}
		rivalry.Players = [2]string{s.name(ids[0]), s.name(ids[1])}
		pairs, err := s.Pairs(s.scope)
		if err != nil {
			return rivalry, err
		}
		totals, err := s.Totals(repo.Scope{Game: s.scope.Game, Players: ids})
		if err != nil {
			return rivalry, err
		}
		// The two sides of each game come together, the first player's in front.
		slices.SortFunc(pairs, func(a, b repo.Pair) int {
			return cmp.Or(cmp.Compare(a.Game, b.Game), slices.Index(ids, a.Player)-slices.Index(ids, b.Player))
		})
		for sides := range slices.Chunk(pairs, 2) {
			h, err := s.headToHead(sides, totals, limit)
			if err != nil {
				return rivalry, err
			}
			rivalry.Games = append(rivalry.Games, h)
		}
		return rivalry, nil
	})
}

func (s *snapshot) headToHead(sides []repo.Pair, totals []repo.Totals, limit int) (HeadToHead, error) {
	h, ids := HeadToHead{Game: sides[0].Game}, s.scope.Players
	h.addAll(sides[0].Wins, sides[0].Losses, sides[0].Ties)
	var played [2]int
	for _, t := range totals {
		if side := slices.Index(ids, t.Player); t.Game == h.Game {
			played[side], h.Ratings[side] = t.Played, t.Rating
		}
	}
	// The meetings are sought among the games of the player who has fewer.
	searched := 0
	if played[1] < played[0] {
		searched = 1
	}
	each := func(since, until time.Time, newestFirst bool, visit func(Meeting) error) error {
		scope := repo.Scope{Game: h.Game, Players: []int64{ids[1-searched]}, Since: since, Until: until}
		for _, part := range s.futureLast(scope) {
			err := s.EachPlayed(ids[searched], part, newestFirst, func(game repo.Played) error { return visit(meetingOf(game, searched)) })
			if err != nil {
				_, err = stopped(err)
				return err
			}
		}
		return nil
	}

	for side, pair := range sides {
		if pair.Widest == nil {
			continue
		}
		err := each(pair.Widest.At, pair.Widest.At.Add(time.Millisecond), false, func(m Meeting) error {
			if m.Outcome != winOf(side) || m.Scores[side]-m.Scores[1-side] != pair.Widest.Score {
				return nil
			}
			h.Widest[side] = &m
			return stopStream{}
		})
		if err != nil {
			return h, err
		}
	}

	wanted, seen := min(cmp.Or(limit, h.Played), h.Played), 0
	err := each(s.scope.Since, s.scope.Until, true, func(m Meeting) error {
		extendsRun := seen == h.Run.Length && m.Outcome == h.Run.Outcome && !s.inFuture(m.At)
		if seen == 0 || extendsRun {
			h.Run = Streak{m.Outcome, seen + 1}
		}
		seen++
		if seen <= wanted {
			h.Latest = append(h.Latest, m)
		}
		if seen == h.Played || seen >= wanted && seen > h.Run.Length {
			return stopStream{}
		}
		return nil
	})
	return h, err
}

// winOf returns the first player's outcome when the given side wins.
func winOf(side int) games.Outcome { return [2]games.Outcome{games.Win, games.Loss}[side] }

// meetingOf turns a game as one side saw it into the first player's view.
func meetingOf(game repo.Played, side int) Meeting {
	m := Meeting{ID: game.ID, At: game.At, Outcome: game.Outcome}
	m.Scores[side], m.Scores[1-side] = game.Score, game.OpponentScore
	switch game.Outcome {
	case games.Win:
		m.Outcome = winOf(side)
	case games.Loss:
		m.Outcome = winOf(1 - side)
	}
	return m
}

// Crosstable returns the record of each of the filter's players against each other one,
// summed over the filter's games. Rows and columns follow Filter.Players without its repeats.
func Crosstable(ctx context.Context, ledger *repo.Ledger, filter Filter) ([][]Record, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) ([][]Record, error) {
		ids := s.scope.Players
		if len(ids) == 0 {
			return nil, nil
		}
		table := make([][]Record, len(ids))
		for i := range table {
			table[i] = make([]Record, len(ids))
		}
		pairs, err := s.Pairs(s.scope)
		for _, pair := range pairs {
			table[slices.Index(ids, pair.Player)][slices.Index(ids, pair.Opponent)].addAll(pair.Wins, pair.Losses, pair.Ties)
		}
		return table, err
	})
}
