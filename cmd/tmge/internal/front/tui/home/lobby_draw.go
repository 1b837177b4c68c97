package home

import (
	"fmt"
	"strconv"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

// Draw shows the challenges and games on top, the members beside the news, and the games to choose from at the foot.
func (l *lobbyScreen) Draw(f *stage.Frame) {
	items, rivals := l.items(), l.rivals()
	rival := rivals[l.members.At]
	f.Title, f.Keys = "Lobby", l.keys(items)
	f.Subtitle = fmt.Sprintf("%d of %s here", len(l.stage.Client.Lobby.Here())+1, phrase.Count(len(rivals), "member"))
	c := f.Middle(min(f.W-2, 130), min(f.H, 40))

	// The item list shrinks, down to three rows, so that all who are here fit.
	const footRows, framingRows = 3, 8
	itemRows := min(max(len(items), 2), c.H/4, max(c.H-framingRows-len(l.stage.Client.Lobby.Here()), 3))
	l.drawItems(c.Sub(0, 0, c.W, 1+itemRows), f.Theme, items)
	c = c.Below(itemRows + 2)

	left := c.W * 11 / 20
	l.drawRivals(c.Sub(0, 0, left, c.H-footRows-1), f.Theme, rivals)
	right := c.Sub(left+2, 0, c.W-left-2, c.H-footRows-1)
	f.Notes = right
	if rows := drawNews(right.Sub(0, 0, right.W, right.H/2), f.Theme, narrate.AllNews(l.stage.Client.RecentNews())); rows > 0 {
		right = right.Below(rows + 1)
	}
	l.home.drawLatest(right, f.Theme)
	if !l.onItems {
		l.drawGames(c.Below(c.H-footRows), f.Theme, rival)
	}
}

func (l *lobbyScreen) keys(items []item) []stage.Hint {
	keys := []string{"↑↓ move"}
	if l.onItems {
		chosen := items[l.itemList.At]
		keys = append(keys, "Enter "+chosen.enterLabel)
		if chosen.drop != nil {
			keys = append(keys, "x "+chosen.dropLabel)
		}
		return stage.Hints(append(keys, "Tab members", "q back")...)
	}
	keys = append(keys, fmt.Sprintf("1-%d challenge", len(l.games)), "Enter terms")
	if len(l.home.playing()) > 0 {
		keys = append(keys, watchKey+" watch")
	}
	if len(l.home.taskEntries()) > 0 {
		keys = append(keys, taskKey+" most urgent")
	}
	return stage.Hints(append(keys, "/ find", "q back")...)
}

func (l *lobbyScreen) drawItems(c canvas.Canvas, theme stage.Theme, items []item) {
	theme.Heading(c, 0, "Your challenges and games")
	if len(items) == 0 {
		c.Text(2, 1, "None. Press the letter of a member, and then the number of a game.", theme.Muted)
	}
	l.itemList.DrawRows(c.Below(1), theme, len(items), func(row canvas.Canvas, i int) {
		marker, style := "  ", theme.Gold.Strong()
		if items[i].sent {
			style = theme.Plain
		}
		if l.onItems && i == l.itemList.At {
			marker, style = "▸ ", theme.Chosen
		}
		row.Fill(style)
		row.Text(0, 0, marker+items[i].label, style)
	}, func() {
		chosen := items[l.itemList.At]
		if l.onItems && l.item == chosen.label { // a second click, so that a stray one accepts nothing
			chosen.open()
		}
		l.onItems, l.item = true, chosen.label
	})
}

func (l *lobbyScreen) drawRivals(c canvas.Canvas, theme stage.Theme, rivals []app.Member) {
	theme.Heading(c, 0, "Members")
	l.members.DrawRows(c.Below(1), theme, len(rivals), func(row canvas.Canvas, i int) {
		rival, colours := rivals[i], theme
		if !l.onItems && i == l.members.At {
			colours = stage.Theme{Plain: theme.Chosen, Strong: theme.Chosen, Muted: theme.Chosen, Gold: theme.Chosen, Good: theme.Chosen}
			colours.Accent = theme.Chosen
			row.Fill(theme.Chosen)
			row.Text(0, 0, "▸", theme.Chosen)
		}
		if i < len(rowKeys) {
			row.Text(2, 0, rowKeys[i], colours.Accent.Strong())
		}
		if rival.ID == 0 {
			row.Text(4, 0, "+ "+rival.Name, colours.Plain)
			return
		}
		name := colours.Plain
		if rival.Here {
			name = colours.Strong
		}
		x := row.Text(drawPresence(row, 4, colours, rival), 0, canvas.Fit(rival.Name, row.W/2), name)
		if rival.Busy() || !rival.Here {
			drawActivity(row, x+1, colours, rival)
		}
	}, func() { l.onItems, l.member = false, rivals[l.members.At].ID })
}

// drawGames offers the games against the member under the cursor.
func (l *lobbyScreen) drawGames(c canvas.Canvas, theme stage.Theme, rival app.Member) {
	theme.Heading(c, 0, challengeWhom(rival))
	if rival.Playing {
		x := canvas.Width(challengeWhom(rival)) + 3
		playing := c.Sub(x, 0, c.W-x, 1)
		playing.Right(0, " "+canvas.Fit(watchKey+" watches "+narrate.Activity(rival), playing.W-1), theme.Muted)
		playing.OnClick(func() { l.Key(stage.Key{Name: watchKey}) })
	}
	x, y := 2, 1
	for i, game := range l.games {
		hint := stage.Hint{Key: strconv.Itoa(i + 1), Label: game.Title}
		if x+canvas.Width(hint.Key+" "+hint.Label) > c.W {
			x, y = 2, y+1
		}
		x = 3 + theme.Toggle(c.Row(y), x, l, hint)
	}
}
