package reports

import (
	"cmp"
	"slices"

	"tmge/games"
	"tmge/games/prs"
	"tmge/repo"
)

// ThrowHabits counts a player's throws: all of them, and by how the round before went in the same sitting.
type ThrowHabits struct {
	All, AfterWin, AfterLoss, AfterTie Throws
}

// Throws counts throws by kind.
type Throws struct {
	Paper, Rock, Scissors int
	// Repeats counts those that were the same as in the round before.
	Repeats int
}

// Total returns the number of throws.
func (t Throws) Total() int { return t.Paper + t.Rock + t.Scissors }

// isRounds reports whether a kind's games are single rounds, whose scores tell only who won. This package is public and so
// cannot ask tmge's list of games; it names a game nowhere else.
func isRounds(game string) bool { return game == prs.Game().ID }

func habitsIn(throws map[games.Outcome]repo.ThrowCounts) *ThrowHabits {
	var all Throws
	for _, t := range throws {
		all = Throws{all.Paper + t.Paper, all.Rock + t.Rock, all.Scissors + t.Scissors, all.Repeats + t.Repeats}
	}
	return &ThrowHabits{all, Throws(throws[games.Win]), Throws(throws[games.Loss]), Throws(throws[games.Tie])}
}

// Choice is a weapon or an armor, with the player's record when using it.
type Choice struct {
	Name string
	Record
}

// choicesIn sums up the duels by weapon and by armor, the most used first.
func choicesIn(duels []repo.Arms) (weapons, armors []Choice) {
	sumBy := func(name func(repo.Arms) string) (choices []Choice) {
		for _, arms := range duels {
			i := slices.IndexFunc(choices, func(c Choice) bool { return c.Name == name(arms) })
			if i < 0 {
				i, choices = len(choices), append(choices, Choice{Name: name(arms)})
			}
			choices[i].addAll(arms.Wins, arms.Losses, arms.Ties)
		}
		slices.SortFunc(choices, func(a, b Choice) int { return cmp.Or(b.Played-a.Played, cmp.Compare(a.Name, b.Name)) })
		return choices
	}
	return sumBy(func(a repo.Arms) string { return a.Weapon }), sumBy(func(a repo.Arms) string { return a.Armor })
}
