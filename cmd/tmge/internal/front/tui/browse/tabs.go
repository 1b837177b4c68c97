package browse

import (
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// tab is a group of reports, which runs from its first to that of the next tab.
type tab struct {
	title string
	first Report
}

func tabs() []tab {
	return []tab{{"Me", Overview}, {"Games", History}, {"Rankings", Leaderboards}, {"Records", Summary}}
}

// tab returns the place of the report's tab.
func (r Report) tab() int {
	if next := slices.IndexFunc(tabs(), func(t tab) bool { return t.first > r }); next >= 0 {
		return next - 1
	}
	return len(tabs()) - 1
}

// firstOfTab returns the first report of the tab with this index, which wraps around.
func firstOfTab(place int) Report { return tabs()[(place+len(tabs()))%len(tabs())].first }

// drawTabs shows the tabs in one row, and the reports of the chosen one in the next.
func (b *Browser) drawTabs(c canvas.Canvas, theme stage.Theme) {
	draw := func(x, y int, text string, style canvas.Style, opens Report) int {
		end := c.Text(x, y, " "+text+" ", style)
		c.Sub(x, y, end-x, 1).OnClick(func() {
			b.chosen.report = opens
			b.rewind()
		})
		return end
	}
	chosen, x := b.chosen.report, 0
	for i, t := range tabs() {
		style := theme.Muted
		if i == chosen.tab() {
			style = theme.Bar
		}
		x = draw(x, 0, strconv.Itoa(i+1)+" "+t.title, style, t.first) + 1
	}
	x = 0
	for report := firstOfTab(chosen.tab()); report < reportCount && report.tab() == chosen.tab(); report++ {
		style := theme.Plain
		if report == chosen {
			style = theme.Chosen
		}
		x = draw(x, 1, report.info().title, style, report)
	}
}
