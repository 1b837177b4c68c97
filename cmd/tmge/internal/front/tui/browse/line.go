package browse

import (
	"strings"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// drawLine writes a line of a report from column x, with the theme's styles for the printer's.
func drawLine(row canvas.Canvas, theme stage.Theme, x int, line string) {
	for i, run := range strings.Split(line, "\x1b[") {
		codes := ""
		if i > 0 {
			codes, run, _ = strings.Cut(run, "m")
		}
		x = row.Text(x, 0, run, styleOf(theme, strings.Split(codes, ";")))
	}
}

func styleOf(theme stage.Theme, codes []string) (style canvas.Style) {
	for _, code := range codes {
		switch code {
		case "1":
			style.Bold = true
		case "2":
			style.FG = theme.Muted.FG
		case "31":
			style.FG = theme.Bad.FG
		case "32":
			style.FG = theme.Good.FG
		case "35":
			style.FG = theme.Accent.FG
		}
	}
	return style
}
