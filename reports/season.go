package reports

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"tmge/repo"
)

// SeasonTable adds up the daily challenges of one game.
type SeasonTable struct {
	Game string
	Rows []SeasonStanding
}

// SeasonStanding is one row of a [SeasonTable].
type SeasonStanding struct {
	// Rank is shared by equal points.
	Rank   int
	Player string
	// Days counts the attempts that gave points, and Firsts those that won their day.
	Days, Firsts, Points int
}

// Season adds up the daily challenges from the calendar day of first to that of last. A zero
// first means from the beginning. An attempt counts if it is the ranked one and was played to
// the end on its day, in last's time zone. The filter's dates do not apply, and its players
// keep the rank that they have among everyone.
func Season(ctx context.Context, ledger *repo.Ledger, filter Filter, first, last time.Time) ([]SeasonTable, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) ([]SeasonTable, error) {
		season := season{}
		var today []repo.Attempt
		err := s.EachRankedAttempt(s.scope, dayNumber(first), dayNumber(last), func(a repo.Attempt) error {
			if len(today) > 0 && today[0].Day != a.Day {
				season.addDay(today)
				today = today[:0]
			}
			if a.Finished && dayNumber(a.PlayedAt.In(last.Location())) == a.Day {
				today = append(today, a)
			}
			return nil
		})
		season.addDay(today)
		return s.seasonTables(season), err
	})
}

// season has the standings so far, by game and player.
type season map[string]map[int64]SeasonStanding

// addDay gives out the points for the attempts that count on one day.
func (s season) addDay(attempts []repo.Attempt) {
	placePoints := []int{10, 8, 6, 5, 4, 3, 2}
	for _, a := range attempts {
		ahead := 0
		for _, other := range attempts {
			if other.Game == a.Game && !other.Relaxed && other.Score > a.Score {
				ahead++
			}
		}
		if s[a.Game] == nil {
			s[a.Game] = map[int64]SeasonStanding{}
		}
		row, points := s[a.Game][a.Player], 1
		if !a.Relaxed && ahead < len(placePoints) {
			points = placePoints[ahead]
		}
		if !a.Relaxed && ahead == 0 {
			row.Firsts++
		}
		row.Days, row.Points = row.Days+1, row.Points+points
		s[a.Game][a.Player] = row
	}
}

func (s *snapshot) seasonTables(season season) (tables []SeasonTable) {
	byPoints := func(a, b SeasonStanding) int { return cmp.Compare(b.Points, a.Points) }
	for _, game := range slices.Sorted(maps.Keys(season)) {
		var rows []SeasonStanding
		for player, row := range season[game] {
			row.Player = s.name(player)
			rows = append(rows, row)
		}
		slices.SortFunc(rows, func(a, b SeasonStanding) int { return cmp.Or(byPoints(a, b), s.compareNames(a.Player, b.Player)) })
		shareRanks(rows, byPoints, func(row *SeasonStanding) *int { return &row.Rank })
		rows = slices.DeleteFunc(rows, func(row SeasonStanding) bool { return !s.selected(row.Player) })
		if len(rows) > 0 {
			tables = append(tables, SeasonTable{game, rows})
		}
	}
	return tables
}
