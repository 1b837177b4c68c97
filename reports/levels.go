package reports

import (
	"cmp"
	"context"
	"slices"

	"tmge/repo"
)

// Level sums up the attempts at one level of a match-3 game.
type Level struct {
	Game                    string
	Level                   int
	Attempts, Clears, Hints int
	// Rockets, Bombs and Sprinkles count the special tiles made.
	Rockets, Bombs, Sprinkles int
	// LongestCascade is the most steps that one swap set off.
	LongestCascade int
	// Best is the record, or nil if every attempt was relaxed.
	Best *HighScore
}

// ClearRate returns the share of attempts that cleared the level, from 0 to 1.
func (l Level) ClearRate() float64 { return float64(l.Clears) / float64(max(l.Attempts, 1)) }

// Levels sums up every level that was attempted, by computer players and in unfinished games
// too. The filter's dates apply to the end of the level. A campaign is left out unless the filter names it.
func Levels(ctx context.Context, ledger *repo.Ledger, filter Filter) ([]Level, error) {
	return compute(ctx, ledger, filter, (*snapshot).levels)
}

func (s *snapshot) levels() (levels []Level, err error) {
	parts, err := s.LevelTotals(s.scope)
	slices.SortFunc(parts, func(a, b repo.LevelTotals) int {
		return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Level, b.Level))
	})
	for i, part := range parts {
		if i == 0 || part.Game != parts[i-1].Game || part.Level != parts[i-1].Level {
			levels = append(levels, Level{Game: part.Game, Level: part.Level})
		}
		level := &levels[len(levels)-1]
		level.Attempts += part.Attempts
		level.Clears += part.Clears
		level.Hints += part.Hints
		level.Rockets += part.Rockets
		level.Bombs += part.Bombs
		level.Sprinkles += part.Sprinkles
		level.LongestCascade = max(level.LongestCascade, part.LongestCascade)
		for _, holder := range part.Holders {
			level.Best = s.higher(level.Best, part.Best, holder)
		}
	}
	return levels, err
}
