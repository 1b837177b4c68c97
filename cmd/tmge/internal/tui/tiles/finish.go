package tiles

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/replay"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/games"
	"tmge/games/match3"
)

// tallyTime is how long the bars of the level table take to grow.
const tallyTime = 600 * time.Millisecond

// finish is the end screen of a match.
type finish struct {
	stage     *stage.Stage
	match     *play.Match
	last      match3.Ending
	opened    time.Time
	aftermath stage.Aftermath
}

func newFinish(s *stage.Stage, match *play.Match, last match3.Ending) *finish {
	return &finish{stage: s, match: match, last: last, opened: s.Now}
}

// Key takes none of the board's keys, so that a late swap cannot close the result unseen.
func (e *finish) Key(key stage.Key) {
	switch record := e.match.Record(); {
	case key.Is("y"):
		e.stage.Replace(Play(e.stage, e.match.Sitting().Next()))
	case key.Is("n") || key.Leaves():
		e.stage.Pop()
	case key.Is("r"):
		e.stage.Push(Review(e.stage, e.match.Game(), record))
	case key.Is("v"):
		recording, err := play.RecordingOf(record)
		if err != nil {
			e.stage.Note(phrase.Reason(err))
			return
		}
		e.stage.Push(replay.New(e.stage, record, NewReel(e.stage, recording)))
	case key.Is("c") && record.Setup.Daily:
		e.stage.Copy(strings.Join(narrate.Share(e.match, e.stage.ASCII), "\n"))
		e.stage.Note("Sent to the clipboard, if this terminal allows it. It is also printed when you leave tmge.")
	case key.Is("?"):
		e.stage.Push(Rules(e.stage, e.match.View().Rules))
	}
}

func (e *finish) Tick() time.Duration {
	if e.stage.Progress(e.opened, tallyTime) < 1 {
		return stage.NextFrame
	}
	return stage.Still
}

func (e *finish) Draw(f *stage.Frame) {
	record := e.match.Record()
	f.Title, f.Aside = narrate.Title(record), stage.GameOver(e.match)
	f.Keys = stage.Hints("y play again", "n leave", "r review", "v replay")
	news := e.aftermath.Lines(e.stage, e.match)
	if record.Setup.Daily {
		f.Keys = append(f.Keys, stage.Hints("c copy result")...)
	}
	f.Keys = append(f.Keys, stage.Hints("? rules")...)

	c := f.Middle(76, 22)
	head := c
	if c.Rich() {
		c.Picture(1, 1, trophy(record.Result, record.Setup))
		head = c.Sub(17, 0, c.W-17, c.H)
	}
	head.Text(0, 2, stage.Brief(narrate.Verdict(record.Players, record.Result), e.match), f.Accent.Strong())
	y := head.Wrap(3, stage.Brief(narrate.FinalScore(record.Players, record.Result), e.match), f.Strong)
	lastTurn := narrate.LevelEnd(e.match.Name(e.last.Seat), e.last)
	if record.Moves[len(record.Moves)-1].Text == match3.MoveResign {
		lastTurn = fmt.Sprintf("%s resigned in level %d.", e.match.Name(e.last.Seat), e.last.Level)
	}
	y = head.Wrap(y, stage.Brief(lastTurn, e.match), f.Muted)

	foot := news
	if record.Setup.Daily {
		foot = append(append(news[:len(news):len(news)], ""), narrate.Share(e.match, c.ASCII)...)
	}
	y = max(y, 8)
	y += 1 + e.drawLevels(c.Sub(1, y, c.W-2, c.H-y-len(foot)-2), f.Theme)
	y = min(y, c.H-1-len(foot))
	for i, line := range foot {
		if i < len(news) {
			c.Text(1, y+i, line, f.Gold)
		} else {
			c.Text(1, y+i, line, f.Plain)
		}
	}
	y = min(y+len(foot)+1, c.H-1)
	f.PlayAgain(c.Row(y), e)
	offer := c.Row(y+2).Middle(51, 1)
	f.Toggle(offer, f.Toggle(offer, 0, e, stage.Hint{Key: "r", Does: "Review: see what you missed"})+4, e, stage.Hint{Key: "v", Does: "Watch the replay"})
}

// drawLevels shows each level's scores as bars, and returns the rows it took. Of more levels
// than there is room for, it shows the last.
func (e *finish) drawLevels(c canvas.Canvas, theme stage.Theme) int {
	const left, figures = 14, 6
	result, levels := e.match.State().Result(), e.match.View().Rules.Levels
	rows, highest := min(len(levels), c.H-1), 1
	for _, level := range result.Levels {
		highest = max(highest, level.Score)
	}
	c.Text(0, 0, "Level Target", theme.Muted)
	for seat := 1; seat <= len(result.Seats); seat++ {
		width := (c.W - left) / len(result.Seats)
		column := c.Sub(left+(seat-1)*width, 0, width-1, c.H)
		column.Text(1, 0, e.match.Name(seat), theme.Seat(seat).Strong())
		for row := 1; row <= rows; row++ {
			number := len(levels) - rows + row
			c.Text(2, row, strconv.Itoa(number), theme.Plain)
			c.Text(6, row, fmt.Sprintf("%6d", levels[number-1].Target), theme.Muted)
			if level, ok := levelOf(result, number, seat); ok {
				drawLevelScore(column.Sub(0, row, figures, 1), theme, level)
				length := float64((column.W-figures-1)*level.Score) / float64(highest) * e.stage.Progress(e.opened, tallyTime)
				column.Text(figures+1, row, strings.Repeat("▆", int(length+0.5)), theme.Seat(seat))
			} else {
				column.Text(3, row, "·", theme.Line)
			}
		}
	}
	return rows + 1
}

// trophy is gold, unless the computer won or nothing was cleared.
func trophy(result games.Result, setup games.Setup) canvas.Picture {
	const art = `
		..+########-..
		#++########--#
		#.+#+######-.#
		#.+#+######-.#
		.#.+######-.#.
		..#.+####-.#..
		.....+##-.....
		......#-......
		......#-......
		....+####-....
		...bbbbbbbb...
		...bbbbbbbb...`
	metal := canvas.Silver | 0x9aa0b4
	for _, level := range result.Levels {
		if level.Cleared && !(setup.Computer && result.Seats[0].Outcome == games.Loss) {
			metal = canvas.BrightYellow | 0xf5b82e
		}
	}
	return canvas.Sprite(art, func(letter byte) canvas.Colour {
		return map[byte]canvas.Colour{
			'#': metal, '+': metal.Mix(canvas.White, 0.45), '-': metal.Mix(stage.Night, 0.3), 'b': canvas.Red | 0x8f5630,
		}[letter]
	})
}
