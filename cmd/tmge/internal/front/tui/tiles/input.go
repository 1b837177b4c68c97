package tiles

import (
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games"
	"tmge/games/match3"
)

func (g *Game) keys() []stage.Hint {
	switch {
	case g.phase == timeUp && g.stage.Now.Sub(g.timeUpAt) > timeUpSpan:
		return stage.Hints("Enter skip", "q leave")
	case g.phase == timeUp:
		return stage.Hints("q leave")
	case g.phase == aborted:
		return g.choices()
	case g.phase != playing:
		return append(g.choices(), stage.Hints("? rules", "q leave")...)
	case g.computersSeat():
		return stage.Hints("Space skip the computer's turn", "p pause", "? rules", "q leave")
	case g.picked:
		return stage.Hints("←↑↓→ swap that way", "Space put it back", "? rules", "q leave")
	}
	// There is room for one of these. Without hints, there is most likely a clock to pause.
	keys := stage.Hints("←↑↓→ move", "Space pick", "Shift+→ swap")
	if g.view.Rules.Hints > 0 {
		keys = append(keys, stage.Hints("i hint")...)
	} else if g.CanPause() {
		keys = append(keys, stage.Hints("p pause")...)
	}
	resign := "r resign"
	if g.rival != nil && g.rival.result.Run == games.RunResigned {
		resign = "r win"
	}
	return append(keys, stage.Hints(resign, "? rules", "q leave")...)
}

// Key skips any animation, and then acts on the board if the same turn goes on. A key meant for
// one board must not start the next player's clock.
func (g *Game) Key(key stage.Key) {
	switch {
	case key.Is("q"):
		g.stage.Pop()
	case key.Is("?") && g.phase != timeUp:
		g.stage.Push(help(g.stage, g.view))
	case g.phase == timeUp && key.Is("enter") && g.stage.Now.Sub(g.timeUpAt) > timeUpSpan:
		g.finishAnimation()
	case g.phase != playing:
		g.answerCard(key)
	case g.computersSeat() && !key.Is("p", "esc"):
		g.skipping = true
		g.finishAnimation()
	default:
		g.finishAnimation()
		if g.phase == playing {
			g.keyOnBoard(key)
		}
	}
}

func (g *Game) keyOnBoard(key stage.Key) {
	switch {
	case g.handles(key):
		if swap, swaps := g.press(key, g.view.Spec.Size); swaps {
			g.swap(swap)
		}
	case key.Is("p", "esc") && g.view.MillisAllowed > 0 && g.Seat.Snapshot().NoPause:
		g.setMessage("In the club this clock does not stop.")
	case key.Is("p", "esc"):
		g.interrupt(paused)
	case key.Is("r"):
		g.interrupt(resigning)
	case key.Is("i") && g.hint != nil:
		g.setMessage("The hint is on the board: " + g.hint.String())
	case key.Is("i"):
		g.play(match3.MoveHint)
	}
}

func (g *Game) interrupt(card phase) {
	g.phase = card
	g.Seat.PauseClock()
}

func (g *Game) swap(swap match3.Swap) {
	// The clock runs on through a bounce, or refused swaps would buy time to look.
	g.Seat.StartClock()
	accepted := g.play(swap.String())
	if !accepted {
		g.animate(board.Bounce(g.view.Board, swap))
	}
}

// Point swaps by two clicks or by a drag.
func (g *Game) Point(mouse stage.Mouse) {
	if g.phase != playing {
		return
	}
	if mouse.Action == stage.Press && g.computersSeat() {
		g.Key(stage.Key{Name: "space"})
		return
	}
	if mouse.Action == stage.Press {
		g.finishAnimation()
	}
	if g.phase != playing {
		return
	}
	swap, swaps := g.point(mouse, &g.display)
	if swaps {
		g.finishAnimation()
	}
	if swaps && g.phase == playing {
		g.swap(swap)
	}
}
