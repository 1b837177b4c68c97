package melee

import (
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	rules "tmge/games/melee"
)

// unlocksNextKnight reports whether a finished fight leads on to the next knight of the ladder.
func unlocksNextKnight(state app.Snapshot) bool {
	record := state.Record
	return record.Setup.Level > 0 && record.Setup.Level < len(state.Kind.Ladder) && !record.SeedChosen && record.Result.Seats[0].Outcome == games.Win
}

// keyAtEnd ignores the fight's keys, so that a late choice cannot close the result unseen.
func (g *game) keyAtEnd(key stage.Key, state app.Snapshot) {
	switch {
	case key.Is("n"):
		g.stage.Pop()
	case key.Is("y") && unlocksNextKnight(state):
		if seat, err := g.stage.Client.AgainAt(g.Seat, state.Record.Setup.Level+1); err != nil {
			g.stage.ShowError(err)
		} else {
			g.stage.Replace(g.nextFightOpener(nil)(seat))
		}
	case key.Is("y"):
		g.Again(g.nextFightOpener(map[string]rules.Arms{state.Side(1).Name: g.fight.Knights[0].Arms, state.Side(2).Name: g.fight.Knights[1].Arms}))
	case key.Is("c"):
		g.Again(g.nextFightOpener(nil))
	case key.Is("r", "v"):
		switch recording, err := kinds.RecordingOf(state.Record); {
		case err != nil:
			g.stage.ShowError(err)
		case key.Is("r"):
			g.stage.Push(Review(g.stage, recording))
		default:
			g.stage.Push(replay.New(g.stage, state.Record, NewPlayback(g.stage, recording)))
		}
	}
}

// nextFightOpener returns the function that opens the next fight's screen.
func (g *game) nextFightOpener(sameArms map[string]rules.Arms) func(*app.Seat) stage.Screen {
	return func(seat *app.Seat) stage.Screen {
		next := newGame(g.stage, seat)
		next.word, next.sameArms = g.word, sameArms
		return next
	}
}

func (g *game) drawEnd(f *stage.Frame, c canvas.Canvas, state app.Snapshot) {
	f.Subtitle, f.Keys = stage.GameOver, g.EndKeys()
	if unlocksNextKnight(state) {
		f.Keys = stage.Hints("y next knight", "n leave")
	} else if g.OffersAgain() {
		f.Keys = slices.Insert(f.Keys, 1, stage.Hints("c change arms")...)
	}
	f.Keys = append(f.Keys, stage.Hints("r review", "v replay", "? rules")...)
	if g.moving() {
		return
	}
	g.drawVerdict(c.Row(0), f.Theme)
	news := g.resultNotes.Lines(g.stage, state)
	if ladder := narrate.LadderNews(state.Record); ladder != "" {
		news = append([]string{ladder}, news...)
	}
	for y, line := range news[:min(len(news), c.H-2)] {
		c.Centre(1+y, line, f.Gold)
	}
	if row := c.Row(min(len(news)+2, c.H-1)); unlocksNextKnight(state) {
		f.Ask(row, g, "Fight on (Y or N)?")
	} else {
		g.AskAgain(row, f.Theme, g)
	}
}
