package gamejson

import (
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/prs"
)

// throwView is empty: there is nothing to see before both throws are in.
type throwView struct{}

// throwEvent is empty for the first of the two throws.
type throwEvent struct {
	Throws []string `json:"throws,omitzero"`
	Winner int      `json:"winner,omitzero"`
}

func (throwView) isView()   {}
func (throwEvent) isEvent() {}

func throwsView(app.Snapshot, int) View { return throwView{} }

func throwsEvent(game app.Snapshot, _ int, happened games.Event) (Event, string) {
	round := happened.(prs.Event)
	if round.Verdict == 0 {
		return throwEvent{}, ""
	}
	winner := map[prs.Verdict]int{prs.PlayerWins: 1, prs.ComputerWins: 2}[round.Verdict]
	_, _, verdict := narrate.Round(round, game.Record.Players, false)
	return throwEvent{[]string{round.Player.String(), round.Computer.String()}, winner}, fmt.Sprintf("%s against %s. %s", phrase.Capital(round.Player.String()), round.Computer, verdict)
}

func throwsAfter(before kinds.View, _ games.Event) kinds.View { return before }

func throwsRules(*kinds.Kind, int) []string {
	return []string{"Both throw unseen. Paper wraps rock, rock breaks scissors, and scissors cut paper.", "The same throw twice is a tie."}
}
