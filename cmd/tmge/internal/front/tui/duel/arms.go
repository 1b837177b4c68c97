package duel

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
)

const nameWidth = 18

// Rules returns the page that explains KnightFight.
func Rules(s *stage.Stage, _ *kinds.Kind) stage.Screen {
	return stage.NewPage(s, "How to play KnightFight", func(f *stage.Frame) {
		c := f.Middle(76, 17)
		f.Heading(c, 0, "Rules")
		y := c.Wrap(1, strings.Join(narrate.DuelRules(), "\n\n"), f.Plain)
		f.Heading(c, y+1, "Weapons against armor")
		drawWeapons(c.Below(y+2), f.Theme, -1, nil)
	})
}

// drawChoice draws the start of a picker's row.
func drawChoice(row canvas.Canvas, theme stage.Theme, i int, name string, chosen int, choose func(int)) {
	marker, style := " ", theme.Plain
	if i == chosen {
		marker, style = "▸", theme.Chosen
	}
	row.Text(0, 0, fmt.Sprintf("%s %d) %-12s", marker, i+1, name), style)
	if choose != nil {
		row.OnClick(func() { choose(i) })
	}
}

// drawWeapons shows how each weapon does against each armor.
func drawWeapons(c canvas.Canvas, theme stage.Theme, chosen int, choose func(int)) {
	const left, width = nameWidth + 10, 16
	c.Text(nameWidth+1, 0, "Roll", theme.Muted)
	for i, weapon := range knightfight.Weapons() {
		drawChoice(c.Row(i+1), theme, i, weapon.String(), chosen, choose)
		least, most := weapon.Roll()
		c.Text(nameWidth+1, i+1, fmt.Sprintf("%d-%d", least, most), theme.Plain)
		for j, armor := range knightfight.Armors() {
			percent := weapon.Percent(armor)
			word, style := percentLabel(percent, "strong", "weak", theme.Good, theme.Bad)
			c.Text(left+j*width, 0, "v "+armor.String(), theme.Muted)
			c.Text(left+j*width, i+1, fmt.Sprintf("%3d%% %s", percent, word), style)
		}
	}
}

// drawArmors shows how much of the opponent's weapon gets through each armor.
func drawArmors(c canvas.Canvas, theme stage.Theme, threat knightfight.Weapon, chosen int, choose func(int)) {
	c.Text(nameWidth+1, 0, "Damage taken from a "+threat.String(), theme.Muted)
	for i, armor := range knightfight.Armors() {
		drawChoice(c.Row(i+1), theme, i, armor.String(), chosen, choose)
		percent := threat.Percent(armor)
		word, style := percentLabel(percent, "exposed", "safest", theme.Bad, theme.Good)
		c.Text(nameWidth+1, i+1, fmt.Sprintf("%3d%% %s", percent, word), style)
		c.Text(nameWidth+15, i+1, strings.Repeat("▆", percent/5), style)
	}
}

// percentLabel returns the label and style for a percentage well above or below 100.
func percentLabel(percent int, high, low string, highStyle, lowStyle canvas.Style) (string, canvas.Style) {
	switch {
	case percent > 110:
		return high, highStyle
	case percent < 90:
		return low, lowStyle
	}
	return "", canvas.Style{}
}
