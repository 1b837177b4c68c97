package page

import (
	"context"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/repo"
	"tmge/reports"
)

// namedHolders is how many holders of an achievement are named.
const namedHolders = 4

type pageAchievement struct {
	*repo.Achievement
	// First has its earliest holders.
	First []*reports.Achievement
	Rest  *moreLink
}

// addAchievements adds the section of achievements, and stores each player's for their own section.
func (m *builder) addAchievements(ctx context.Context) error {
	earned, err := reports.Achievements(ctx, m.Ledger, m.filter)
	if err != nil || len(earned) == 0 {
		return err
	}
	m.achievements = map[string][]reports.Achievement{}
	for _, a := range earned {
		m.achievements[a.Player] = append(m.achievements[a.Player], a)
	}
	return m.section("achievements", "Achievements", convert(render.HoldersOf(earned, m.filter.Game), func(a render.Holders) pageAchievement {
		first := a.Earned[:min(len(a.Earned), m.rowLimit(namedHolders))]
		return pageAchievement{a.Achievement, first, m.moreLink("And %s", len(a.Earned)-len(first), "other", "results/achievements?all#"+a.ID, "")}
	}))
}
