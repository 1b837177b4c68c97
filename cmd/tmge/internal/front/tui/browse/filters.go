package browse

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games"
	"tmge/players"
	"tmge/reports"
)

const everyone = "(everyone)"

// completedQuery completes the choices with the window's width, and with players where a report needs them.
func (b *Browser) completedQuery() query {
	q := b.chosen
	q.width = min(b.stage.Width-2, widest) - 3
	q.nobodySaved = len(b.playerNames) == len(players.Bots())
	if q.report.personal() {
		q.player = cmp.Or(q.player, b.playerNames[0])
	}
	if rivals := b.rivalsOf(q.player); q.report == Versus && !slices.Contains(rivals, q.rival) {
		q.rival = rivals[0]
	}
	return q
}

func (b *Browser) rivalsOf(player string) []string {
	return slices.DeleteFunc(slices.Clone(b.playerNames), func(name string) bool { return name == player })
}

// filters returns the settings that apply to the report, each with its key.
func (b *Browser) filters() []stage.Hint {
	const nameWidth = 16
	q, game := b.completedQuery(), "all games"
	if q.game != "" {
		game = b.stage.Reports.Title(q.game)
	}
	hints := stage.Hints("g "+canvas.Fit(game, 12), "t "+periods()[q.period].label, "p "+canvas.Fit(cmp.Or(q.player, "everyone"), nameWidth))
	switch {
	case q.report == Leaderboards && q.bots:
		return append(hints, stage.Hints("o by "+string(reports.Orders()[q.order]), "b with bots")...)
	case q.report == Leaderboards:
		return append(hints, stage.Hints("o by "+string(reports.Orders()[q.order]), "b no bots")...)
	case q.report == Versus:
		return append(hints, stage.Hints("v against "+canvas.Fit(q.rival, nameWidth+2))...)
	}
	return hints
}

func (b *Browser) changeFilter(key stage.Key) {
	switch q := &b.chosen; {
	case key.Is("g"):
		all := slices.Concat(b.stage.Reports.Games(), []games.Game{{}})
		q.game = all[(slices.IndexFunc(all, func(game games.Game) bool { return game.ID == q.game })+1)%len(all)].ID
	case key.Is("t"):
		q.period = (q.period + 1) % len(periods())
	case key.Is("o") && q.report == Leaderboards:
		q.order = (q.order + 1) % len(reports.Orders())
	case key.Is("b") && q.report == Leaderboards:
		q.bots = !q.bots
	case key.Is("p") && q.report.personal():
		b.pick("Whose report?", b.playerNames, b.completedQuery().player, &q.player)
	case key.Is("p"):
		b.pick("Whose games?", append([]string{everyone}, b.playerNames...), q.player, &q.player)
	case key.Is("v") && q.report == Versus:
		b.pick("Against whom?", b.rivalsOf(b.completedQuery().player), b.completedQuery().rival, &q.rival)
	}
}

func (b *Browser) pick(title string, names []string, current string, choice *string) {
	b.stage.Push(stage.NewPicker(b.stage, title, names, current, func(i int) {
		*choice = names[i]
		if i == 0 && names[0] == everyone {
			*choice = ""
		}
		b.rewind()
	}))
}
