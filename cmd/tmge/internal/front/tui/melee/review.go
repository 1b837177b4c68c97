package melee

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	rules "tmge/games/melee"
	"tmge/repo"
)

// review steps through a fight's rounds under a graph of one seat's winning chance.
type review struct {
	stage  *stage.Stage
	record repo.Record
	names  [2]string
	// Review is nil until the fight's pairing of arms is solved.
	*tactics.Review
	seat, round int
}

// Review returns the review of a finished Melee.
func Review(s *stage.Stage, recording kinds.Recording) stage.Screen {
	fight := kinds.FightOf(recording)
	r := &review{stage: s, record: recording.Record, names: newArena(s, recording.Record, fight).names, seat: 1}
	if member, isMember := s.Client.Member(); isMember {
		r.seat = max(slices.Index(r.record.Players, member.Name)+1, 1)
	}
	s.Go(func() func() {
		judged := tactics.ReviewOf(fight)
		return func() {
			r.Review = &judged
			r.toCostliest()
		}
	})
	return r
}

func (r *review) toCostliest() {
	r.round = 0
	for n, verdicts := range r.Rounds {
		if verdict := verdicts[r.seat-1]; verdict.Mistake() && verdict.Cost > r.Rounds[r.round][r.seat-1].Cost {
			r.round = n
		}
	}
}

func (r *review) Key(key stage.Key) {
	switch {
	case key.Leaves():
		r.stage.Pop()
	case r.Review == nil || len(r.Rounds) == 0:
	case key.Is("tab", "shift+tab") && !r.record.Setup.Computer:
		r.seat = 3 - r.seat
		r.toCostliest()
	case key.DY() != 0:
		for n := r.round + key.DY(); n >= 0 && n < len(r.Rounds); n += key.DY() {
			if r.Rounds[n][r.seat-1].Mistake() {
				r.round = n
				break
			}
		}
	default:
		r.round = min(max(r.round+key.DX(), 0), len(r.Rounds)-1)
	}
}

func (r *review) Draw(f *stage.Frame) {
	f.Title, f.Keys = "Review: "+narrate.Title(r.record), stage.Hints("q back")
	c, name := f.Middle(78, 21), r.names[r.seat-1]
	switch {
	case r.Review == nil:
		c.Centre(9, "Solving the fight…", f.Plain)
		return
	case len(r.Rounds) == 0:
		c.Centre(9, narrate.NoRounds, f.Plain)
		return
	case !r.record.Setup.Computer:
		f.Keys = append(stage.Hints("Tab other player"), f.Keys...)
	}
	f.Keys = append(stage.Hints("←→ rounds", "↑↓ mistakes"), f.Keys...)
	habit := narrate.Habit(r.Habits[r.seat-1], name)
	if rivals := r.Habits[2-r.seat]; rivals != nil && r.Habits[r.seat-1] == nil { // only one habit fits, so the rival's shows if this player has none
		habit = narrate.Habit(rivals, r.names[2-r.seat])
	}
	c.Text(0, 0, narrate.Mistakes(*r.Review, r.seat, name), f.Strong)
	c.Sub(0, 1, c.W, 2).Wrap(0, habit, f.Plain)
	f.Heading(c, 3, name+"'s chance to win after each round, if both then play perfectly")
	r.drawGraph(c.Sub(0, 4, c.W, 9), f.Theme)
	r.drawRound(c.Below(14), f.Theme)
}

// drawGraph has a bar for each round, over its number and its choices.
func (r *review) drawGraph(c canvas.Canvas, theme stage.Theme) {
	const left, rows = 9, 6
	c.Text(0, 0, "100%", theme.Muted)
	c.Text(0, rows-1, "  0%", theme.Muted)
	c.Text(0, rows, "Round", theme.Muted)
	c.Text(0, rows+1, canvas.Fit(r.names[r.seat-1], left-1), theme.Seat(r.seat))
	c.Text(0, rows+2, canvas.Fit(r.names[2-r.seat], left-1), theme.Seat(3-r.seat))
	width := min((c.W-left+1)/len(r.Rounds), 7) // the last column needs no gap
	letters := width - 1
	if width < len("strike ") {
		letters = min(letters, 3) // an abbreviation reads better than a word that lacks one letter
	}
	for n, verdicts := range r.Rounds {
		column, chance := c.Sub(left+n*width, 0, width-1, c.H), r.Chance(r.seat, n+1)
		style := theme.Good
		if chance < 0.5 {
			style = theme.Bad
		}
		column.Sub(0, 0, column.W, rows).Column(chance, style)
		number, style := fmt.Sprint(n+1), theme.Muted
		if verdicts[r.seat-1].Mistake() {
			number, style = "?"+number, theme.Bad.Strong()
		}
		if n == r.round {
			style = theme.Chosen
			column.Row(rows).Fill(style)
		}
		column.Centre(rows, number, style)
		for y, seat := range []int{r.seat, 3 - r.seat} {
			choice := verdicts[seat-1].Choice
			word := choice.String()
			c.Text(left+n*width, rows+1+y, word[:min(len(word), letters)], styleOf(choice, theme))
		}
		column.OnClick(func() { r.round = n })
	}
}

// drawRound sets the choice on show against the solution's.
func (r *review) drawRound(c canvas.Canvas, theme stage.Theme) {
	verdict, knights := r.Rounds[r.round][r.seat-1], r.Fight.Before(r.round)
	own, other := knights[r.seat-1], knights[2-r.seat]
	theme.Heading(c, 0, fmt.Sprintf("Round %d: hitpoints %d to %d, stamina %d to %d; chance %.0f%%, then %.0f%%", r.round+1,
		own.Hitpoints, other.Hitpoints, own.Stamina, other.Stamina, 100*r.Chance(r.seat, r.round), 100*r.Chance(r.seat, r.round+1)))
	c.Text(0, 1, narrate.MeleeRound(r.Fight.Rounds[r.round], r.names), theme.Plain)
	c.Text(0, 2, "Perfect play chooses:", theme.Muted)
	for choice := rules.Strike; choice <= rules.Rest; choice++ {
		row, marker := c.Sub(0, 2+int(choice), 30, 1), " "
		if choice == verdict.Choice {
			marker = "▸"
		}
		row.Text(0, 0, fmt.Sprintf("%s %-6v %3.0f%%", marker, choice, 100*verdict.Best.Of(choice)), styleOf(choice, theme))
		row.Sub(14, 0, 16, 1).Bar(0, verdict.Best.Of(choice), styleOf(choice, theme), theme.Line)
	}
	switch remark := c.Sub(34, 3, c.W-34, 4); {
	case verdict.Mistake():
		remark.Wrap(0, narrate.Mistake(*r.Review, r.seat, r.round), theme.Bad)
	case verdict.Never():
		remark.Wrap(0, "Perfect play chooses otherwise here, but it made next to no difference.", theme.Plain)
	case verdict.Best.Of(verdict.Choice) < 0.995:
		remark.Wrap(0, "A sound choice. No single one is right here, so the rest was outguessing.", theme.Good)
	default:
		remark.Wrap(0, "The one right choice.", theme.Good)
	}
}
