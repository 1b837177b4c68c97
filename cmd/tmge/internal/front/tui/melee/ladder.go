package melee

import (
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/knightart"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
)

// lookOf returns how a knight of the ladder is drawn.
func lookOf(level int) knightart.Look {
	look := [...]knightart.Look{
		{Livery: canvas.Green | 0x5c9e46, Crest: "........... .....TtT... ....TtTtT.. ...TTTTTTT."},
		{Livery: canvas.BrightYellow | 0xf2d04b, Crest: "....T...... .....T..... ......T...."},
		{Livery: canvas.Yellow | 0xe0782b, Crest: "..S.......S ..S.......S ..SS.....SS ...SS...SS."},
		{Livery: canvas.BrightCyan | 0x52d6d0, Crest: "..TT...TT.. ...TT...TT. .....T..T.."},
		{Livery: canvas.BrightMagenta | 0xf07ab8, Crest: "..TTTT..... .TSkSSTT... ..TTTTTTT.."},
		{Livery: canvas.Yellow | 0xb98a4c, Crest: ".....yyy... ....yykyy.. .....yyy..."},
		{Livery: canvas.BrightGreen | 0x7be06a, Crest: "....TT.TT.. ....TT.TT.. .....T.T..."},
		{Livery: canvas.Silver | 0xb4b4c2, Crest: "........... ........... ..SSSSS.... .SS........ .S......... ........... .......SSS. ........SS."},
		{Livery: canvas.BrightRed | 0xe5383b, Crest: "...T..T.... ..TTyTT.T.. .TTyyyTTT.. TTTT....... TTT........ TT........."},
		{Livery: canvas.BrightMagenta | 0x9b6bf2, Crest: "....y...y.. ....y...y.. .....yyy..."},
		{Livery: canvas.Red | 0x9c3d54, Crest: "TT....SSy.. .TTT..S.... ..TTTTT...."},
		{Livery: canvas.Grey | 0x55506b, Dyed: true, Crest: "....y.y.y.. ....yyyyy.. ....ybyby.."},
	}[level-1]
	arms := tactics.Ladder()[level-1].Arms
	look.Weapon, look.Armor = arms.Weapon, arms.Armor
	return look
}

// ladder lets a player pick an opponent: a knight of the ladder, or a computer for a rated fight.
type ladder struct {
	stage    *stage.Stage
	options  app.Options
	rungs    []tactics.Opponent
	progress app.CampaignProgress
	list     stage.List
}

// Ladder returns the screen on which one player picks whom to fight.
func Ladder(s *stage.Stage, options app.Options) stage.Screen {
	l := &ladder{stage: s, options: options, rungs: tactics.Ladder()}
	l.Refresh()
	return l
}

// Refresh moves the cursor to the next knight, if that has changed.
func (l *ladder) Refresh() {
	before := l.progress
	l.progress = l.stage.Client.Progress(l.options.Kind, l.options.People[0])
	if before == nil || before.Next() != l.progress.Next() {
		l.list.At = l.progress.Next() - 1
	}
}

func (l *ladder) entries() int { return len(l.rungs) + len(players.Bots()) }

func (l *ladder) Key(key stage.Key) {
	switch {
	case key.Leaves():
		l.stage.Pop()
	case key.Is("?"):
		l.stage.Push(Rules(l.stage, nil))
	case key.Confirms():
		l.fight()
	default:
		l.list.Move(key, l.entries())
	}
}

func (l *ladder) fight() {
	options := l.options
	if l.list.At < len(l.rungs) {
		options.Level = l.list.At + 1
	} else {
		options.Bot = players.Bots()[l.list.At-len(l.rungs)]
	}
	if seat, err := l.stage.Client.Sit(options); err != nil {
		l.stage.ShowError(err)
	} else {
		l.stage.Push(Play(l.stage, seat))
	}
}

func (l *ladder) Draw(f *stage.Frame) {
	_, beaten := l.progress.Totals()
	f.Title, f.Keys = "Melee", stage.Hints("↑↓ move", "Enter fight", "? rules", "q leave")
	f.Subtitle = fmt.Sprintf("%s has beaten %d of %d", canvas.Fit(l.options.People[0].Name, stage.LongestName), beaten, len(l.rungs))
	c := f.Middle(78, 19)
	list := c.Sub(0, 0, 32, c.H)
	f.Heading(list, 0, "The ladder")
	f.Heading(list, len(l.rungs)+2, "Rated fights")
	for i := range l.entries() {
		row := list.Row(i + 1 + 2*min(i/len(l.rungs), 1))
		l.drawEntry(row, f.Theme, i)
		row.OnClick(func() {
			if l.list.At == i {
				l.fight()
			}
			l.list.At = i
		})
	}
	l.drawOpponent(c.Sub(35, 0, c.W-35, c.H), f.Theme)
}

func (l *ladder) drawEntry(row canvas.Canvas, theme stage.Theme, i int) {
	marker, name, mark, style := " ", "", "", theme.Plain
	if i >= len(l.rungs) {
		name = "   " + string(players.Bots()[i-len(l.rungs)]) + " computer"
	} else {
		name, mark = fmt.Sprintf("%2d %s", i+1, l.rungs[i].Name), narrate.RungStanding(l.progress, i+1)
		if l.progress.At(i+1).Stars > 0 {
			mark, style = "✓ beaten", theme.Good
		} else if !l.progress.Open(i + 1) {
			style = theme.Muted
		}
	}
	if i == l.list.At {
		marker, style = "▸", theme.Chosen
	}
	row.Fill(style)
	row.Text(0, 0, marker+name, style)
	row.Right(0, mark+" ", style)
}

func fightsText(count, bestWin int) string {
	if bestWin == 0 {
		return phrase.Count(count, "fight") + ", and no win yet"
	}
	return phrase.Count(count, "fight") + "; best win: " + phrase.Count(bestWin, "hitpoint") + " left"
}

func (l *ladder) drawOpponent(c canvas.Canvas, theme stage.Theme) {
	look, level, text := knightart.Look{Livery: knightart.SeatColour(2)}, l.list.At+1, c.Below(fieldRows+1)
	if level > len(l.rungs) {
		bot := players.Bots()[l.list.At-len(l.rungs)]
		text.Centre(0, bot.Name(), theme.Strong)
		text.CentreWrap(2, map[players.Bot]string{
			players.Easy:   "Has habits that are easy to spot.",
			players.Medium: "Plays soundly, with lapses.",
			players.Hard:   "Plays perfectly, until it finds a habit of yours to punish.",
		}[bot], theme.Plain)
	} else {
		rung, fights := l.rungs[level-1], l.progress.At(level)
		look = lookOf(level)
		text.Centre(0, rung.Name, theme.Strong)
		text.Centre(1, narrate.Arms(rung.Arms), theme.Muted)
		text.Centre(2, `"`+rung.Boast+`"`, theme.Gold)
		switch {
		case !l.progress.Open(level):
			text.Centre(4, "Beat "+l.rungs[level-2].Name+" first.", theme.Muted)
		case fights.Count > 0:
			text.Centre(4, fightsText(fights.Count, fights.BestScore), theme.Muted)
			text.CentreWrap(6, rung.Hint, theme.Plain)
		default:
			text.CentreWrap(4, "Every knight has a habit. Find it!", theme.Plain)
		}
	}
	field, picture := knightart.Scenery(c.W, 2*fieldRows), stage.Backdrop(c.Sub(0, 0, c.W, fieldRows))
	knightart.PlaceFigure(field, look.Figure(knightart.Ready), 2, -6)
	picture.Paste(0, 0, field)
	c.Picture(0, 0, picture)
}
