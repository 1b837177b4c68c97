package home

import (
	"cmp"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

const cardsShown = 5

// card is a game on the home screen, or one of two variants that share a card. One without a key is reached by the arrows.
type card struct {
	key  string
	kind *kinds.Kind
}

// cardsOf puts games in the order of their keys. The fifth has 0, since 5 to 8 have other uses.
func cardsOf(games []*kinds.Kind) (cards []card) {
	keys := []string{"1", "2", "3", "4", "0"}
	for _, kind := range games {
		if cardOf(cards, kind) < 0 {
			cards = append(cards, card{kind: kind.Variants()[0]})
		}
	}
	keyed := cards[:min(len(cards), len(keys))]
	for i := range keyed {
		keyed[i].key = keys[i]
	}
	slices.SortFunc(keyed, func(a, b card) int { return cmp.Compare(a.key, b.key) })
	return cards
}

func cardOf(cards []card, kind *kinds.Kind) int {
	return slices.IndexFunc(cards, func(c card) bool { return slices.Contains(c.kind.Variants(), kind) })
}

// selectGame moves the cursor to a game's card, and makes the card show that variant.
func (h *Home) selectGame(kind *kinds.Kind) {
	h.game, h.row = cardOf(h.cards, kind), -1
	h.cards[h.game].kind = kind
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
	c.OnClick(func() { h.play(kind) })
	if i == h.game && h.row < 0 {
		c, style = c.HeavyBox(theme.Accent), theme.Accent.Strong()
	} else {
		c = c.Box(theme.Line)
	}
	const titleRows = 2
	launch.DrawIcon(c.Sub(0, 0, c.W, c.H-titleRows), kind)
	title := strings.TrimSpace(key + " " + kind.Title)
	below := c.Row(c.CentreWrap(c.H-titleRows, title, style))
	c.Text((c.W-canvas.Width(canvas.Lines(title, c.W)[0]))/2, c.H-titleRows, key, theme.Accent.Strong())
	if sister := kind.NextVariant(); sister != kind {
		below.Centre(0, "or "+sister.Title, theme.Muted)
		below.OnClick(func() { h.play(sister) })
	} else {
		below.Centre(0, kind.Blurb, theme.Muted)
	}
}
