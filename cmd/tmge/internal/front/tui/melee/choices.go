package melee

import (
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
	rules "tmge/games/melee"
)

// menu is a numbered list to choose from. Its cursor is 0 while there is none, and choose may be nil.
type menu struct {
	cursor int
	choose func(number int)
}

// drawEntry draws the start of an entry's row.
func (m menu) drawEntry(row canvas.Canvas, theme stage.Theme, number int, name string, style canvas.Style) {
	marker := " "
	if number == m.cursor {
		marker, style = "▸", theme.Chosen
	}
	row.Text(0, 0, fmt.Sprintf("%s %d %s ", marker, number, name), style)
	if m.choose != nil {
		row.OnClick(func() { m.choose(number) })
	}
}

func (m menu) drawWeapons(c canvas.Canvas, theme stage.Theme) {
	for y, weapon := range knightfight.Weapons() {
		m.drawEntry(c.Row(y), theme, y+1, fmt.Sprintf("%-10v", weapon), theme.Strong)
		c.Text(17, y, narrate.WeaponRule(weapon), theme.Plain)
	}
}

func (m menu) drawArmors(c canvas.Canvas, theme stage.Theme) {
	for y, armor := range knightfight.Armors() {
		m.drawEntry(c.Row(y), theme, y+1, fmt.Sprintf("%-10v", armor), theme.Strong)
		c.Text(17, y, narrate.ArmorRule(armor), theme.Plain)
	}
}

// drawChoices shows what each of a knight's choices does against each of the other's, with their
// arms and hitpoints as they are. What either has no stamina for is left out.
func (m menu) drawChoices(c canvas.Canvas, theme stage.Theme, own, other rules.Knight) {
	const left, width = 17, 16
	for theirs := rules.Strike; theirs <= rules.Rest; theirs++ {
		heading, style := "if they "+theirs.String(), theme.Plain
		if !other.Can(theirs) {
			heading, style = "can't "+theirs.String(), theme.Line
		}
		c.Text(left+int(theirs-1)*width, 0, heading, style)
	}
	for choice := rules.Strike; choice <= rules.Rest; choice++ {
		row, style, price := c.Row(int(choice)), styleOf(choice, theme).Strong(), "-"+strings.Repeat("●", choice.Cost())
		if choice == rules.Rest {
			price = "+●●●"
		}
		if !own.Can(choice) {
			style = theme.Line
		}
		name := choice.String()
		m.drawEntry(row, theme, int(choice), fmt.Sprintf("%-6s", strings.ToUpper(name[:1])+name[1:]), style)
		switch {
		case own.Can(choice):
			row.Text(12, 0, price, theme.Gold)
		case choice == rules.Rest:
			row.Text(12, 0, "your stamina is full", theme.Line)
			continue
		default:
			row.Text(12, 0, fmt.Sprintf("needs %d stamina", choice.Cost()), theme.Line)
			continue
		}
		for theirs := rules.Strike; theirs <= rules.Rest; theirs++ {
			if other.Can(theirs) {
				text, style := outcomeOf(rules.Clash([2]rules.Knight{own, other}, [2]rules.Choice{choice, theirs}), theme)
				row.Text(left+int(theirs-1)*width, 0, text, style)
			}
		}
	}
}

// outcomeOf describes a round for its first knight.
func outcomeOf(round rules.Round, theme stage.Theme) (string, canvas.Style) {
	taken, dealt := round.Damage[0], round.Damage[1]
	switch falls, fells := round.After[0].Hitpoints == 0, round.After[1].Hitpoints == 0; {
	case falls && fells:
		return "  both fall", theme.Gold.Strong()
	case fells:
		return "✓ YOU WIN", theme.Good.Strong()
	case falls:
		return "✗ YOU FALL", theme.Bad.Strong()
	case dealt > taken:
		return fmt.Sprint("✓ deal ", dealt), theme.Good
	case taken > dealt:
		return fmt.Sprint("✗ take ", taken), theme.Bad
	case dealt > 0:
		return fmt.Sprintf("  %d each", dealt), theme.Muted
	}
	return "  no harm", theme.Muted
}

// Rules returns the page that explains Melee.
func Rules(s *stage.Stage, _ *kinds.Kind) stage.Screen {
	return stage.NewPage(s, "How to play Melee", func(f *stage.Frame) {
		c := f.Middle(78, 20)
		c.Text(0, 0, narrate.MeleeInBrief, f.Strong)
		c.Text(0, 1, narrate.MeleeEnd, f.Plain)
		f.Heading(c, 3, "Each round")
		knight := rules.Arms{}.Knight()
		menu{}.drawChoices(c.Below(4), f.Theme, knight, knight)
		c.Text(2, 9, "You start with 3 stamina of 5. A guard that stops a strike gains 2.", f.Plain)
		f.Heading(c, 11, "Arms, hidden until both knights have theirs")
		menu{}.drawWeapons(c.Below(12), f.Theme)
		menu{}.drawArmors(c.Below(17), f.Theme)
	})
}
