package page

import (
	"context"

	"tmge/cmd/tmge/internal/words/render"
	"tmge/reports"
)

// namedHolders is how many holders of an achievement are named.
const namedHolders = 4

type pageAchievement struct {
	Title, Task, Medal string
	// First has its earliest holders, and More counts the rest.
	First []*reports.Achievement
	More  int
}

// addAchievements also keeps each player's, for their own section.
func (m *maker) addAchievements(ctx context.Context) error {
	earned, err := reports.Achievements(ctx, m.ledger, m.filter)
	if err != nil || len(earned) == 0 {
		return err
	}
	m.achievements = map[string][]string{}
	for _, a := range earned {
		m.achievements[a.Player] = append(m.achievements[a.Player], a.Title)
	}
	return m.section("achievements", "Achievements", convert(render.HoldersOf(earned, m.filter.Game), func(a render.Holders) pageAchievement {
		first := a.Earned[:min(len(a.Earned), namedHolders)]
		return pageAchievement{a.Title, a.Task, render.Medal(a.Achievement), first, len(a.Earned) - len(first)}
	}))
}
