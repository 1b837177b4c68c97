package stage

import "tmge/cmd/tmge/internal/front/tui/canvas"

// List is a cursor in rows that scroll. The rows themselves are the screen's.
type List struct {
	At int
	// Page is how far PgUp and PgDown go. Drawing sets it.
	Page  int
	first int
}

// Move follows a key that [Key.Scrolls], in a list of count rows.
func (l *List) Move(key Key, count int) {
	switch {
	case key.DY() != 0:
		l.At += key.DY()
	case key.Is("pgdown"):
		l.At += l.Page
	case key.Is("pgup"):
		l.At -= l.Page
	case key.Is("home"):
		l.At = 0
	case key.Is("end"):
		l.At = count - 1
	default:
		return
	}
	l.At = max(0, min(l.At, count-1))
}

// Draw shows labels around the cursor. A click moves the cursor to its row, and calls clicked.
func (l *List) Draw(c canvas.Canvas, t Theme, labels []string, focused bool, clicked func()) {
	l.DrawRows(c, t, len(labels), func(row canvas.Canvas, i int) {
		marker, style := "  ", t.Plain
		if i == l.At {
			marker, style = "▸ ", t.Accent.Strong()
			if focused {
				style = t.Chosen
			}
		}
		row.Fill(style)
		row.Text(0, 0, marker+labels[i], style)
	}, clicked)
}

// DrawRows is [List.Draw] for rows that the screen draws itself.
func (l *List) DrawRows(c canvas.Canvas, t Theme, count int, draw func(row canvas.Canvas, i int), clicked func()) {
	l.Page = c.H
	l.At = max(0, min(l.At, count-1))
	l.first = max(0, min(l.first, l.At, count-c.H), l.At-c.H+1)
	for i := l.first; i < min(count, l.first+c.H); i++ {
		row := c.Sub(0, i-l.first, c.W-1, 1)
		draw(row, i)
		row.OnClick(func() {
			l.At = i
			clicked()
		})
	}
	t.ScrollMarks(c, l.first > 0, l.first+c.H < count)
}

// ScrollMarks shows in the last column of c that there is more above or below.
func (t Theme) ScrollMarks(c canvas.Canvas, above, below bool) {
	if above {
		c.Right(0, "↑", t.Accent)
	}
	if below {
		c.Right(c.H-1, "↓", t.Accent)
	}
}
