package throws

import (
	"math"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/prs"
	"tmge/repo"
)

// The hands reach in from the left: c is the cuff, and k a crease between fingers.
const (
	paperArt = `
		............+++.........
		..........++###.........
		........++###-..........
		......++####kk++++++++..
		ccCC+++###############-.
		ccCC#########kkkkkkkkk..
		ccCC###################-
		ccCC#########kkkkkkkkkk.
		ccCC##################-.
		ccCC#########kkkkkkkk...
		ccCC---#############-...
		......--------------....`
	rockArt = `
		........................
		........+++++++.........
		......++########+++.....
		.....+####kkkk####-#....
		ccCC+#########kkkk##-...
		ccCC#########k######-...
		ccCC##########kkkkkk....
		ccCC#########k######-...
		ccCC##########kkkkkk....
		ccCC#########k#####-....
		ccCC--##########---.....
		......----------........`
	scissorsArt = `
		....................+++.
		.................+++###-
		.......+++++..+++###--..
		.....++#####++###---....
		ccCC+####kkk###kk.......
		ccCC########k###+++++++.
		ccCC#####kkk###########-
		ccCC#########kkkk------.
		ccCC########k####-......
		ccCC#########kkkk.......
		ccCC--######k###-.......
		......----------........`
)

const arenaRows = 9

// hand returns a seat's hand: the player's skin and blue cuff, or the computer's steel and gold.
func hand(art string, seat int) canvas.Picture {
	skin, cuff := canvas.BrightYellow|0xffc83d, canvas.BrightBlue|0x4a8cff
	if seat == 2 {
		skin, cuff = canvas.Silver|0xb9c2d8, canvas.BrightRed|0xe5484d
	}
	palette := map[byte]canvas.Colour{
		'#': skin, '+': skin.Mix(canvas.White, 0.4), '-': skin.Mix(stage.BoardBackground, 0.22), 'k': skin.Mix(stage.BoardBackground, 0.51),
		'c': cuff, 'C': canvas.White,
	}
	picture := canvas.Sprite(art, func(letter byte) canvas.Colour { return palette[letter] })
	if seat == 2 {
		return picture.Mirrored()
	}
	return picture
}

// DrawIcon draws a hand that throws scissors.
func DrawIcon(c canvas.Canvas, _ *kinds.Kind) {
	const small = `
		...........+++
		....++++++##--
		cC++####--....
		cC###kk#++++++
		cC######------
		cC#####k##....
		...-------....`
	c.Largest(hand(scissorsArt, 1), hand(small, 1))
}

// drawHands draws a round. While shaken is below 1, it draws two shaking fists in place of the throws.
func drawHands(c canvas.Canvas, round prs.Event, shaken float64) {
	scale := c.H / arenaRows
	picture := stage.Backdrop(c)
	loser := map[prs.Verdict]int{prs.PlayerWins: 2, prs.ComputerWins: 1}[round.Verdict]
	for i, throw := range []prs.Throw{round.Player, round.Computer} {
		lift := 0
		if shaken < 1 || round.Verdict == 0 {
			throw, lift = prs.Rock, int(3.5*float64(scale)*math.Abs(math.Sin(2*math.Pi*shaken)))
		}
		drawn := hand([...]string{prs.Paper: paperArt, prs.Rock: rockArt, prs.Scissors: scissorsArt}[throw], i+1).Scaled(scale)
		if shaken == 1 && loser == i+1 {
			drawn = drawn.Tinted(stage.BoardBackground, 0.4)
		}
		x := c.W/2 - 5*scale - drawn.W + i*(10*scale+drawn.W)
		picture.Paste(x, (picture.H-drawn.H)/2+scale-lift, drawn)
	}
	c.Picture(0, 0, picture)
}

// drawRound shows the hands with three lines under them, and returns the rows it took.
func drawRound(c canvas.Canvas, theme stage.Theme, record repo.Record, round prs.Event, shaken float64, rows int) int {
	drawHands(c.Sub(0, 0, c.W, rows), round, shaken)
	if shaken == 1 && round.Verdict != 0 {
		names := []string{canvas.Fit(record.Players[0], stage.LongestName), canvas.Fit(record.Players[1], stage.LongestName)}
		first, second, verdict := narrate.Round(round, names, record.Setup.Computer)
		c.Sub(0, 0, c.W/2-4, c.H).Centre(rows, first, theme.Seat(1))
		c.Sub(c.W/2+4, 0, c.W/2-4, c.H).Centre(rows, second, theme.Seat(2))
		c.Centre(rows+1, verdict, verdictStyle(theme, round.Verdict, record).Strong())
	}
	return rows + 2
}

func verdictStyle(theme stage.Theme, verdict prs.Verdict, record repo.Record) canvas.Style {
	if !record.Setup.Computer && verdict != prs.Tie {
		return theme.Seat(1 + int(verdict-prs.PlayerWins))
	}
	return [...]canvas.Style{prs.PlayerWins: theme.Good, prs.ComputerWins: theme.Bad, prs.Tie: theme.Plain}[verdict]
}

// arena returns the window that the game takes, and the rows of it that the hands take.
func arena(f *stage.Frame, below int) (canvas.Canvas, int) {
	scale := min(max(min((f.H-below)/arenaRows, f.W/60), 1), 2)
	return f.Middle(min(f.W-2, 16+60*scale), arenaRows*scale+below), arenaRows * scale
}
