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
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
	"tmge/games"
	"tmge/reports"
)

const (
	cardsShown = 5
	menuWidth  = 27
)

// Draw shows the games as cards, with the rest of the menu and the latest results under them.
func (h *Home) Draw(f *stage.Frame) {
	f.Title, f.Aside = "tmge", "Nobody is playing yet"
	if len(h.options.People) > 0 {
		f.Aside = "Playing: " + strings.Join(h.options.Seats(), " and ")
	}
	f.Keys = stage.Hints("←↑↓→ move", "Enter choose", "? rules", "q quit")
	if h.stage.Client.InClub() && len(h.playing()) > 0 {
		f.Keys = slices.Insert(f.Keys, 2, stage.Hint{Key: watchKey, Does: "watch"})
	}
	c, cardRows, gap := f.Middle(80, 22), 8, 0
	if f.W >= 114 && f.H >= 28 {
		c, cardRows = f.Middle(115, 32), 13
	}
	if c.H >= cardRows+14 {
		gap = 1
	}
	top := 4
	if h.stage.Client.InClub() {
		const menuRows = 7
		top, gap = min(c.H-cardRows-menuRows, 9), 0
		h.drawClub(c.Sub(1, 1, c.W-2, top-1), f.Theme)
	} else {
		drawLogo(c.Sub(1, 1, c.W-1, 3), f.Theme)
	}
	h.drawCards(c.Sub(0, top, c.W, cardRows), f.Theme)

	c = c.Sub(1, top+cardRows+gap, c.W-2, c.H-top-cardRows-gap)
	h.drawMenu(c.Sub(0, 0, menuWidth, c.H), f.Theme)
	news := c.Sub(menuWidth+2, 0, c.W-menuWidth-2, c.H)
	if !h.stage.Client.InClub() {
		const mostCalls = 3
		news = news.Below(h.drawCalls(news, f.Theme, mostCalls))
	}
	h.drawLatest(news, f.Theme)
	f.Notes = f.Sub(c.Origin().X+menuWidth+2, 0, f.W-c.Origin().X-menuWidth-3, f.H)
}

func drawLogo(c canvas.Canvas, theme stage.Theme) {
	const art = `
		ttttt.m...m..ggg..eeee
		..t...mm.mm.g.....e...
		..t...m.m.m.g..gg.eee.
		..t...m...m.g...g.e...
		..t...m...m..ggg..eeee`
	colours := map[byte]canvas.Colour{'t': theme.Accent.FG, 'm': theme.Gold.FG, 'g': theme.Good.FG, 'e': theme.Cool.FG}
	x := 0
	if !c.ASCII {
		c.Picture(0, 0, canvas.Sprite(art, func(letter byte) canvas.Colour { return colours[letter] }))
		x = 25
	}
	c.Text(x, 0, narrate.MenuTitle, theme.Strong)
	c.Text(x, 1, "Games for the terminal that remember who won.", theme.Muted)
}

func (h *Home) drawCards(c canvas.Canvas, theme stage.Theme) {
	shown := min(len(h.cards), cardsShown)
	first, width := max(0, h.game-shown+1), c.W/shown
	for i := first; i < first+shown; i++ {
		h.drawCard(c.Sub((i-first)*width, 0, width, c.H), theme, i)
	}
	if first+shown < len(h.cards) {
		c.Right(c.H/2, "▶", theme.Accent)
	}
}

func (h *Home) drawCard(c canvas.Canvas, theme stage.Theme, i int) {
	key, kind, style := h.cards[i].key, h.cards[i].kind, theme.Strong
	c.OnClick(func() { h.play(i) })
	if i == h.game && h.row < 0 {
		c, style = c.HeavyBox(theme.Accent), theme.Accent.Strong()
	} else {
		c = c.Box(theme.Line)
	}
	const titleRows = 2
	launch.DrawEmblem(c.Sub(0, 0, c.W, c.H-titleRows), kind)
	title := strings.TrimSpace(key + " " + kind.Title)
	c.Centre(c.CentreWrap(c.H-titleRows, title, style), kind.Blurb, theme.Muted)
	c.Text((c.W-canvas.Width(canvas.Lines(title, c.W)[0]))/2, c.H-titleRows, key, theme.Accent.Strong())
}

func (h *Home) drawMenu(c canvas.Canvas, theme stage.Theme) {
	theme.Heading(c, 0, "More")
	for i, entry := range h.entries() {
		row, key, label := c.Row(i+1), theme.Accent.Strong(), theme.Plain
		if i == h.row {
			key, label = theme.Chosen, theme.Chosen
		}
		row.Fill(label)
		row.Text(row.Text(1, 0, entry.key, key)+1, 0, entry.label, label)
		row.OnClick(entry.open)
	}
}

// drawCalls shows what waits for the player, and returns the rows it took.
func (h *Home) drawCalls(c canvas.Canvas, theme stage.Theme, most int) int {
	calls := h.waiting()
	if len(calls) == 0 {
		return 0
	}
	theme.Heading(c, 0, "Waiting for you")
	shown := calls[:min(len(calls), most)]
	if more := len(calls) - len(shown); more > 0 {
		c.Right(0, fmt.Sprintf(" and %d more", more), theme.Muted)
	}
	for i, call := range shown {
		row := c.Row(i + 1)
		row.Text(2, 0, call.label, theme.Gold.Strong())
		row.OnClick(call.open)
	}
	c.Text(0, 1, callKey, theme.Accent.Strong())
	return len(shown) + 2
}

func (h *Home) drawLatest(c canvas.Canvas, theme stage.Theme) {
	theme.Heading(c, 0, "Latest results")
	latest, empty := h.results()
	if empty {
		c.Wrap(1, "None yet. Pick a game: every result is kept, with a replay.", theme.Muted)
	}
	for i, entry := range latest[:max(min(len(latest), c.H-2), 0)] {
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
