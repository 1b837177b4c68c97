package questmap

import (
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

const starArt = `
	.......+.......
	......++#......
	......+##......
	.....++###.....
	+++++++#######-
	.++###########.
	..+#########-..
	...########-...
	...+########...
	..+####-####-..
	..+##-...-##-..
	.+#-.......-#-.`

// drawStars draws three stars, of which the first landed are filled. A fraction makes the next one flash.
func drawStars(c canvas.Canvas, theme stage.Theme, landed float64) {
	const width, gap = 15, 4
	c = c.Middle(3*width+2*gap, c.H)
	for i := range 3 {
		age, box := landed-float64(i), c.Sub(i*(width+gap), 1-i%2, width, c.H-1)
		if age <= 0 && !c.HasPictures() {
			box.Centre(box.H/2, "·", theme.Line) // a silhouette would look earned
			continue
		}
		metal := canvas.Grey | 0x4e4d63
		if age > 0 {
			metal = canvas.White.Mix(canvas.BrightYellow|0xf5b82e, age)
		}
		box.Picture(0, 0, canvas.Sprite(starArt, func(letter byte) canvas.Colour {
			switch letter {
			case '+':
				return metal.Mix(canvas.White, 0.35*min(max(age, 0), 1))
			case '-':
				return metal.Mix(stage.BoardBackground, 0.3)
			case '#':
				return metal
			}
			return 0
		}))
	}
}

const crownArt = `
	...............r...............
	..r...........+##...........r..
	..+#.........++###.........##..
	..+##.......++#####.......##-..
	..+####....++#######....####-..
	..+######.++#########.######-..
	...+#######################-...
	...+###bb#####rrr#####bb###-...
	...+###bb#####rrr#####bb###-...
	....+#####################-....
	....-----------------------....
	....++++++++++++++++++++++-....`

// drawCrown draws the prize for clearing every level, which comes down into its place.
func drawCrown(c canvas.Canvas, landed float64) {
	const gold = canvas.BrightYellow | 0xf5b82e
	crown := canvas.Sprite(crownArt, func(letter byte) canvas.Colour {
		return map[byte]canvas.Colour{
			'#': gold, '+': gold.Mix(canvas.White, 0.35), '-': gold.Mix(stage.BoardBackground, 0.3),
			'r': canvas.BrightRed | 0xff4757, 'b': canvas.BrightCyan | 0x3ccff5,
		}[letter]
	})
	c.Picture((c.W-crown.W)/2, 1-int((1-landed)*float64(c.H)), crown)
}

// drawConfetti draws the confetti a share of the way through its fall. At the end none is left.
func drawConfetti(c canvas.Canvas, fallen float64) {
	const pieces = 60
	for i := range pieces {
		// Steps that share no factor with the window scatter the pieces without any randomness.
		x, late, speed := i*37%c.W, float64(i*13%20)/20, 2+float64(i%3)/2
		y := (speed*fallen - late) * float64(c.H)
		if y >= 0 {
			c.Text(x+int(y)/3%2, int(y), [...]string{"*", "o", "+"}[i%3], canvas.Style{FG: landOf(1+i%6*perRow).colour.Mix(canvas.White, 0.35), Bold: true})
		}
	}
}
