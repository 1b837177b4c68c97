package cli

import (
	"math"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/front/plain"
	"tmge/games/melee"
	"tmge/repo"
)

func (inv *invocation) reviewMelee(recording kinds.Recording, asJSON bool) error {
	review := tactics.ReviewOf(kinds.FightOf(recording))
	if asJSON {
		return inv.printJSON(meleeReviewJSONOf(recording.Record, review))
	}
	return plain.MeleeReview(inv.Stdout, recording.Record, review)
}

type meleeReviewJSON struct {
	ID      int64         `json:"id"`
	Game    string        `json:"game"`
	Players []fighterJSON `json:"players"`
	Rounds  []verdictJSON `json:"rounds"`
}

type fighterJSON struct {
	Seat     int        `json:"seat"`
	Name     string     `json:"name"`
	Mistakes int        `json:"mistakes"`
	Habit    *habitJSON `json:"habit"`
}

type habitJSON struct {
	Rule     string       `json:"rule"`
	Times    int          `json:"times"`
	Of       int          `json:"of"`
	Expected float64      `json:"expected"`
	Answer   melee.Choice `json:"answer,omitzero"`
}

// verdictJSON is one seat's choice in one round. Chances, shares and the cost run from 0 to 1.
type verdictJSON struct {
	Round        int                      `json:"round"`
	Seat         int                      `json:"seat"`
	Choice       melee.Choice             `json:"choice"`
	Best         map[melee.Choice]float64 `json:"best"`
	ChanceBefore float64                  `json:"chance_before"`
	ChanceAfter  float64                  `json:"chance_after"`
	Cost         float64                  `json:"cost"`
	Mistake      bool                     `json:"mistake"`
}

func meleeReviewJSONOf(record repo.Record, review tactics.Review) meleeReviewJSON {
	rounded := func(share float64) float64 { return math.Round(share*1e4) / 1e4 }
	data := meleeReviewJSON{ID: record.ID, Game: record.Game, Rounds: []verdictJSON{}}
	for i, habit := range review.Habits {
		data.Players = append(data.Players, fighterJSON{Seat: i + 1, Name: record.Players[i]})
		if habit != nil {
			data.Players[i].Habit = &habitJSON{strings.TrimSpace(habit.Does + " " + habit.When), habit.Times, habit.Of, rounded(habit.Expected), habit.Answer}
		}
	}
	for n, verdicts := range review.Rounds {
		for i, verdict := range verdicts {
			best := map[melee.Choice]float64{}
			for choice := melee.Strike; choice <= melee.Rest; choice++ {
				best[choice] = rounded(verdict.Best.Of(choice))
			}
			data.Rounds = append(data.Rounds, verdictJSON{
				Round: n + 1, Seat: i + 1, Choice: verdict.Choice, Best: best, Cost: rounded(verdict.Cost), Mistake: verdict.Mistake(),
				ChanceBefore: rounded(review.Chance(i+1, n)), ChanceAfter: rounded(review.Chance(i+1, n+1)),
			})
			if verdict.Mistake() {
				data.Players[i].Mistakes++
			}
		}
	}
	return data
}
