package reports

import (
	"context"
	"maps"
	"slices"
	"time"

	"tmge/repo"
)

// Achievement is an achievement with one person's progress towards it.
type Achievement struct {
	*repo.Achievement
	Player string
	// Figure is how much of the Goal they have reached.
	Figure int
	// EarnedAt is the finish of the game, GameID, that earned it. Both are zero until then.
	EarnedAt time.Time
	GameID   int64
}

// Earned reports whether the goal is reached.
func (a Achievement) Earned() bool { return a.Figure >= a.Goal }

// Achievements returns what was earned, by the players' names and then in the order of [repo.Achievements].
// The filter's game keeps those that only it can earn.
func Achievements(ctx context.Context, ledger *repo.Ledger, filter Filter) ([]Achievement, error) {
	return compute(ctx, ledger, filter, func(s *snapshot) (earned []Achievement, err error) {
		rows, err := s.EarnedAchievements(s.scope)
		all, places := achievementsOfGame(filter.Game), map[string]int{}
		for i, a := range all {
			places[a.ID] = i
		}
		// Each person has a slot for each achievement, which spares sorting thousands of rows.
		slots := map[int64][]*repo.AchievementProgress{}
		for i, row := range rows {
			if slots[row.Player] == nil {
				slots[row.Player] = make([]*repo.AchievementProgress, len(all))
			}
			if place, listed := places[row.Achievement]; listed {
				slots[row.Player][place] = &rows[i]
			}
		}
		earned = make([]Achievement, 0, len(rows))
		for _, player := range slices.SortedFunc(maps.Keys(slots), func(a, b int64) int { return s.compareNames(s.name(a), s.name(b)) }) {
			for i, row := range slots[player] {
				if row != nil {
					earned = append(earned, Achievement{&all[i], s.name(player), row.Figure, row.At, row.GameID})
				}
			}
		}
		return earned, err
	})
}

// AchievementsOf returns every achievement, earned or not, as it stands for one player: those of one kind of game, or all for "".
func AchievementsOf(ctx context.Context, ledger *repo.Ledger, name, game string) (all []Achievement, err error) {
	err = ledger.View(ctx, func(r *repo.Reader) error {
		player, err := r.Player(name)
		if err != nil {
			return err
		}
		rows, err := r.AchievementProgress(player.ID)
		all = withProgress(achievementsOfGame(game), player.Name, rows)
		return err
	})
	return all, err
}

func achievementsOfGame(game string) []repo.Achievement {
	return slices.DeleteFunc(repo.Achievements(), func(a repo.Achievement) bool { return game != "" && a.Game != game })
}

func withProgress(list []repo.Achievement, player string, rows []repo.AchievementProgress) []Achievement {
	all := make([]Achievement, len(list))
	for i := range list {
		a := Achievement{Achievement: &list[i], Player: player}
		if j := slices.IndexFunc(rows, func(row repo.AchievementProgress) bool { return row.Achievement == a.ID }); j >= 0 {
			if a.Figure = rows[j].Figure; a.Earned() {
				a.EarnedAt, a.GameID = rows[j].At, rows[j].GameID
			}
		}
		all[i] = a
	}
	return all
}
