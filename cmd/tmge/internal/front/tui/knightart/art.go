// Package knightart draws the knights of KnightFight and Melee, and the field that they fight on.
package knightart

import (
	"cmp"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/knightfight"
)

// In all art here, A and a are the armor, T and t the livery, S and s steel, and k the visor's slit.
// A knight faces right.
const (
	plumeArt = `
		..........
		..........
		..TTT.....
		.TTtT.....
		.Tt.......
		.t........`
	bodyArt = `
		.....sss......
		....sSSSs.....
		....sSkkk.....
		....sSSSs.....
		.....sss......
		..tAAAAAAA....
		.ttAaATAa.....
		.ttaAATAAa....
		.ttAaTTTaA....
		ttt.bbybb.....
		tt..aAaAa.....`
	armArt       = "AAA. ..AS"
	raisedArmArt = "..S ..A ..A ..A ..A .AA AA."
	legsArt      = "....Aa.Aa..... ....Aa.Aa..... ....ssS.ssS..."
	kneelingArt  = ".ssAAa.AssS..."
	swingArt     = "yyy........ ..yyyy..... .....yyy... ......yyy.. .......yyy. ........yy. ........yyy .........yy .........yy"
	shieldArt    = "ssssss sTTTTs sTyyTs syyyys sTyyTs sTyyTs sTTTTs .sTTs. .sTTs. ..ss.."
)

// weaponArt stands upright. Its grip is in the middle column, three pixels from the foot.
func weaponArt(weapon knightfight.Weapon) string {
	switch weapon {
	case knightfight.LongSword:
		return "...S... ...Ss.. ...Ss.. ...Ss.. ...Ss.. ...Ss.. ...Ss.. ..yyyy. ...b... ...y..."
	case knightfight.BattleAxe:
		return ".S.b.S. SSsbsSS SssbssS SSsbsSS .S.b.S. ...b... ...b... ...b... ...b... ...b..."
	case knightfight.Spear:
		return "...S... ..SSs.. ..SSs.. ...T... ...b... ...b... ...b... ...b... ...b... ...b..."
	case knightfight.Warhammer:
		return "....... .SSSSs. .Sssss. .sssss. ...b... ...b... ...b... ...b... ...b... ...b..."
	}
	return ""
}

// Look is how one knight is drawn.
type Look struct {
	Weapon knightfight.Weapon
	Armor  knightfight.Armor
	Livery canvas.Colour
	// Dyed gives the armor the livery's colour.
	Dyed bool
	// Crest is the art on the helmet, whose top is in row 3, columns 5 to 7. Without one there is a plume.
	Crest string
}

// SeatColour returns a seat's colour.
func SeatColour(seat int) canvas.Colour {
	if seat == 2 {
		return canvas.BrightYellow | 0xf5b82e
	}
	return canvas.BrightBlue | 0x4a8cff
}

func (l Look) sprite(art string) canvas.Picture {
	const steel, darkSteel = canvas.BrightWhite | 0xdfe4f0, canvas.Silver | 0x8e96ad
	armors := [...][2]canvas.Colour{
		0:                     {canvas.Silver | 0x6b6880, canvas.Silver | 0x5d5a70}, // not chosen, or not shown yet
		knightfight.Leather:   {canvas.Red | 0xa8683a, canvas.Red | 0x8a522c},
		knightfight.ChainMail: {canvas.Silver | 0xaab2c6, canvas.Grey | 0x666e86},
		knightfight.Plate:     {steel, canvas.BrightWhite | 0xc3cadc},
	}
	if l.Dyed {
		armors[l.Armor] = [2]canvas.Colour{l.Livery, l.Livery.Mix(stage.BoardBackground, 0.35)}
	}
	colours := map[byte]canvas.Colour{
		'S': steel, 's': darkSteel, 'k': canvas.Black | 0x0c0b14, 'b': canvas.Red | 0x8f5630, 'y': canvas.BrightYellow | 0xffe04a,
		'T': l.Livery, 't': l.Livery.Mix(stage.BoardBackground, 0.35), 'A': armors[l.Armor][0], 'a': armors[l.Armor][1],
	}
	return canvas.Sprite(art, func(letter byte) canvas.Colour { return colours[letter] })
}

// Pose is what a knight is doing.
type Pose int

const (
	Ready Pose = iota
	Striking
	// WindingUp has the weapon back over the head, and Smashing has brought it down.
	WindingUp
	Smashing
	Guarding
	// GuardBroken has the shield in two.
	GuardBroken
	Resting
)

// A figure has room for a crest, and for a weapon held level. Its hand is in column hand.
const width, height, hand = 21, 17, 13

// Figure returns the knight facing right.
func (l Look) Figure(pose Pose) canvas.Picture {
	picture, weapon := canvas.NewPicture(width, height), l.sprite(weaponArt(l.Weapon))
	legs, sunk := l.sprite(legsArt), 0
	switch pose {
	case Striking:
		picture.Paste(11, 7, weapon.Turned())
	case WindingUp: // its weapon is in front of the head
	case Smashing:
		legs, sunk = l.sprite(kneelingArt), 2
		picture.Paste(11, 10, weapon.Turned())
	case Resting:
		legs, sunk = l.sprite(kneelingArt), 2
		picture.Paste(9, 7, weapon)
	case Guarding, GuardBroken:
		picture.Paste(7, 2, weapon)
	default:
		picture.Paste(9, 2, weapon)
	}
	picture.Paste(0, height-legs.H, legs)
	picture.Paste(0, 3+sunk, l.sprite(bodyArt))
	picture.Paste(0, sunk, l.sprite(cmp.Or(l.Crest, plumeArt)))
	if pose != WindingUp {
		picture.Paste(9, 9+sunk, l.sprite(armArt))
	}
	switch pose {
	case WindingUp:
		picture.Paste(3, -1, weapon.Turned().Mirrored())
		picture.Paste(9, 2, l.sprite(raisedArmArt))
	case Smashing:
		picture.Paste(10, 0, l.sprite(swingArt))
	case Guarding:
		picture.Paste(11, 5, l.sprite(shieldArt))
	case GuardBroken:
		picture.Paste(11, 6, l.sprite("sss. sTT. sTyy syy. sT.. sTy. sT.. .s.."))
		picture.Paste(14, 14, l.sprite("..T.y.. .sTyyTs ssTTsss"))
	}
	return picture
}

// Fallen returns the knight on its back, with the weapon dropped.
func (l Look) Fallen() canvas.Picture {
	l.Weapon = 0
	return l.Figure(Ready).Turned().Turned().Turned()
}

// Hurt returns a figure reddened by a hit, by a share from 0 to 1.
func Hurt(figure canvas.Picture, share float64) canvas.Picture {
	return figure.Tinted(canvas.BrightRed|0xff4757, share)
}

// Scenery returns the night, a castle wall and the ground, in pixels before scaling.
func Scenery(w, h int) canvas.Picture {
	const wall, turf = canvas.Black | 0x2f2e3a, canvas.Black | 0x27452f
	picture := canvas.NewPicture(w, h)
	picture.Rect(0, h-8, w, 7, wall)
	for x := 1; x < w; x += 4 {
		picture.Rect(x, h-9, 2, 1, wall)
	}
	for _, x := range []int{3, w - 10} {
		picture.Rect(x, h-13, 7, 6, wall)
		for merlon := 0; merlon < 7; merlon += 2 {
			picture.Set(x+merlon, h-14, wall)
		}
		picture.Rect(x+3, h-11, 1, 2, canvas.Black|0xb98a2c)
	}
	picture.Rect(0, h-1, w, 1, turf)
	return picture
}

// PlaceFigure puts a seat's figure on the ground of a scenery, facing the middle, with its hand so far from that.
func PlaceFigure(field, figure canvas.Picture, seat, fromMiddle int) {
	x := field.W/2 - fromMiddle - hand
	if seat == 2 {
		figure, x = figure.Mirrored(), field.W-x-figure.W
	}
	field.Paste(x, field.H-1-figure.H, figure)
}

// DrawIcon draws a knight, or a helmet and sword where there is no room for one.
func DrawIcon(c canvas.Canvas, _ *kinds.Kind) {
	const helmet = `
		..TTT.......S.
		.TTtTssss...S.
		.Tt.sSSSSs..S.
		.t..sSkkkk..S.
		....sSSSks..S.
		....sSSSSs.yyy
		...ssssss...b.`
	look, knight := Look{Weapon: knightfight.LongSword, Armor: knightfight.Plate, Livery: SeatColour(1)}, canvas.NewPicture(15, 15)
	knight.Paste(0, knight.H-height, look.Figure(Ready))
	c.Largest(knight, look.sprite(helmet))
}
