package home

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/browse"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/reports"
)

const menuWidth = 27

// Draw shows the player's day, the games as cards, and the rest of the menu and the latest results.
func (h *Home) Draw(f *stage.Frame) {
	f.Title, f.Subtitle = cmp.Or(h.clubInfo().Name, "tmge"), "Welcome"
	if len(h.options.People) > 0 {
		f.Subtitle = "Playing: " + strings.Join(h.options.Seats(), " and ")
	}
	f.Keys = stage.Hints("←↑↓→ move", "Enter choose", "? rules", "q quit")
	if h.stage.Client.InClub() && len(h.playing()) > 0 {
		f.Keys = slices.Insert(f.Keys, 2, stage.Hint{Key: watchKey, Label: "watch"})
	}
	if kind := h.cards[h.game].kind; h.row < 0 && kind.NextVariant() != kind {
		f.Keys = slices.Insert(f.Keys, 2, stage.Hint{Key: "Tab", Label: kind.NextVariant().Title})
	}
	c, cardRows := f.Middle(80, 22), 8
	if f.W >= 114 && f.H >= 28 {
		c, cardRows = f.Middle(115, 32), 13
	}
	// The Today summary is beside the logo. In a club, that row has the members and tasks, and the summary goes below the cards.
	const menuRows, mostTasks, mostNoticeRows = 6, 3, 3
	top := min(c.H-cardRows-menuRows, 9)
	above, below := c.Sub(1, 1, c.W-2, top-1), c.Sub(1, top+cardRows, c.W-2, c.H-top-cardRows)
	right := func(c canvas.Canvas) canvas.Canvas { return c.Sub(menuWidth+2, 0, c.W-menuWidth-2, c.H) }
	news := right(below)
	if h.stage.Client.InClub() {
		noticeRows := h.drawNotice(c.Sub(1, 0, c.W-2, mostNoticeRows), f.Theme)
		h.drawClub(above.Below(max(noticeRows-1, 0)), f.Theme)
		h.drawToday(news, f.Theme)
		news = news.Below(todayRows + 1)
	} else {
		h.drawNotice(c.Sub(1, 0, c.W-2, 1), f.Theme)
		drawLogo(above.Sub(0, 0, menuWidth, above.H), f.Theme)
		h.drawToday(right(above), f.Theme)
		news = news.Below(h.drawTasks(news, f.Theme, mostTasks))
	}
	h.drawCards(c.Sub(0, top, c.W, cardRows), f.Theme)
	h.drawMenu(below.Sub(0, 0, menuWidth, below.H), f.Theme)
	if news.H > 1 {
		h.drawLatest(news, f.Theme)
	}
	f.Notes = f.Sub(news.Origin().X, 0, f.W-news.Origin().X-1, f.H)
}

func drawLogo(c canvas.Canvas, theme stage.Theme) {
	const art = `
		ttttt.m...m..ggg..eeee
		..t...mm.mm.g.....e...
		..t...m.m.m.g..gg.eee.
		..t...m...m.g...g.e...
		..t...m...m..ggg..eeee`
	colours := map[byte]canvas.Colour{'t': theme.Accent.FG, 'm': theme.Gold.FG, 'g': theme.Good.FG, 'e': theme.Cool.FG}
	y := 0
	if !c.ASCII {
		c.Picture(1, 0, canvas.Sprite(art, func(letter byte) canvas.Colour { return colours[letter] }))
		y = 3
	}
	c.Text(1, y, "Games that remember.", theme.Muted)
	c.Text(1, y+2, narrate.MenuTitle, theme.Strong)
}

func (h *Home) drawMenu(c canvas.Canvas, theme stage.Theme) {
	entries := h.entries()
	if len(entries) < c.H {
		theme.Heading(c, 0, "More")
		c = c.Below(1)
	}
	for i, entry := range entries {
		drawEntry(c.Row(i), theme, entry, 1, i == h.row)
	}
}

// drawEntry writes an entry's key and label from column x.
func drawEntry(row canvas.Canvas, theme stage.Theme, entry entry, x int, chosen bool) {
	key, label := theme.Accent.Strong(), theme.Plain
	if chosen {
		key, label = theme.Chosen, theme.Chosen
	}
	row.Fill(label)
	row.Text(row.Text(x, 0, entry.key, key)+1, 0, entry.label, label)
	row.OnClick(entry.open)
}

// drawTasks shows what waits for the player, and returns the rows it took.
func (h *Home) drawTasks(c canvas.Canvas, theme stage.Theme, most int) int {
	tasks := h.taskEntries()
	if len(tasks) == 0 {
		return 0
	}
	theme.Heading(c, 0, "Waiting for you")
	shown := tasks[:min(len(tasks), most)]
	if len(tasks) > 1 {
		all := fmt.Sprintf(" all %d", len(tasks))
		c.Right(0, " "+othersKey+all, theme.Accent.Strong())
		c.Right(0, all, theme.Muted)
		c.Row(0).OnClick(h.pickTask)
	}
	for i, task := range shown {
		row := c.Row(i + 1)
		row.Text(2, 0, task.label, theme.Gold.Strong())
		row.OnClick(task.open)
	}
	c.Text(0, 1, taskKey, theme.Accent.Strong())
	return len(shown) + 2
}

func (h *Home) drawLatest(c canvas.Canvas, theme stage.Theme) {
	theme.Heading(c, 0, "Latest results")
	latest, empty := h.results()
	if empty {
		c.Wrap(1, "None yet. Pick a game: every result is kept, with a replay.", theme.Muted)
	}
	for i, entry := range latest[:max(min(len(latest), c.H-1), 0)] {
		row := c.Row(i + 1)
		row.OnClick(func() { browse.Open(h.stage, entry, false) })
		if row.W >= 64 {
			x := row.Text(0, 0, entry.At.In(h.stage.Zone()).Format("Jan _2 15:04  "), theme.Muted)
			row = row.Sub(x, 0, row.W-x, 1)
		}
		row.Text(0, 0, shortTitle(entry), theme.Muted)
		drawScores(row.Sub(12, 0, row.W-12, 1), theme, entry)
	}
}

func drawScores(row canvas.Canvas, theme stage.Theme, entry reports.Entry) {
	if entry.Campaign != nil { // the scores of different levels add up to nothing
		attempts := ", " + render.CampaignEntry(entry)
		row.Text(0, 0, canvas.Fit(entry.Seats[0].Player, max(row.W-len(attempts), 8))+attempts, theme.Plain)
		return
	}
	x := 0
	for i, seat := range entry.Seats {
		style, score := theme.Plain, " "+strconv.Itoa(seat.Score)
		if seat.Outcome == games.Win {
			style = theme.Good.Strong()
		}
		room := (row.W - x) / (len(entry.Seats) - i)
		if i > 0 {
			x = row.Text(x, 0, ", ", theme.Muted)
		}
		x = row.Text(x, 0, canvas.Fit(seat.Player, room-len(score)-2)+score, style)
	}
	if !entry.Finished {
		row.Text(x, 0, " so far", theme.Muted)
	}
}

func shortTitle(entry reports.Entry) string {
	game, err := kinds.Find(entry.Game)
	if err != nil {
		return entry.Game
	}
	return canvas.Fit(cmp.Or(game.Short, game.Title), 11)
}
