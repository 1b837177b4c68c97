package duel

import (
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/games/knightfight"
)

// knightArt faces right. A and a are the armor, T and t the seat's colour, and k the visor's slit.
const knightArt = `
	..TTT.........
	.TTtTsss......
	.Tt.sSSSs.....
	.t..sSkkk.....
	....sSSSs.....
	.....sss......
	..tAAAAAAA....
	.ttAaATAaAAA..
	.ttaAATAAa.AS.
	.ttAaTTTaA....
	ttt.bbybb.....
	tt..aAaAa.....
	....Aa.Aa.....
	....Aa.Aa.....
	....ssS.ssS...`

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

func palette(seat int, armor knightfight.Armor) func(byte) canvas.Colour {
	const steel, darkSteel = canvas.BrightWhite | 0xdfe4f0, canvas.Silver | 0x8e96ad
	livery := canvas.BrightBlue | 0x4a8cff
	if seat == 2 {
		livery = canvas.BrightYellow | 0xf5b82e
	}
	armors := [...][2]canvas.Colour{
		0:                     {canvas.Silver | 0x6b6880, canvas.Silver | 0x5d5a70}, // not chosen, or not shown yet
		knightfight.Leather:   {canvas.Red | 0xa8683a, canvas.Red | 0x8a522c},
		knightfight.ChainMail: {canvas.Silver | 0xaab2c6, canvas.Grey | 0x666e86},
		knightfight.Plate:     {steel, canvas.BrightWhite | 0xc3cadc},
	}
	colours := map[byte]canvas.Colour{
		'S': steel, 's': darkSteel, 'k': canvas.Black | 0x0c0b14, 'b': canvas.Red | 0x8f5630, 'y': canvas.BrightYellow | 0xffe04a,
		'T': livery, 't': livery.Mix(stage.Night, 0.35), 'A': armors[armor][0], 'a': armors[armor][1],
	}
	return func(letter byte) canvas.Colour { return colours[letter] }
}

// figureWidth has room for a weapon held level.
const figureWidth, figureHeight = 21, 15

// figure returns a knight facing right, with the weapon raised or striking.
func figure(knight knightfight.Knight, seat int, striking bool) canvas.Picture {
	colours := palette(seat, knight.Armor)
	picture, weapon := canvas.NewPicture(figureWidth, figureHeight), canvas.Sprite(weaponArt(knight.Weapon), colours)
	if striking {
		picture.Paste(11, 5, weapon.Turned())
	} else {
		picture.Paste(9, 0, weapon)
	}
	picture.Paste(0, 0, canvas.Sprite(knightArt, colours))
	return picture
}

// scenery returns the night, a castle wall and the ground, in pixels before scaling.
func scenery(w, h int) canvas.Picture {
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

// DrawEmblem draws a knight, or a helmet and sword where there is no room for one.
func DrawEmblem(c canvas.Canvas, _ *kinds.Kind) {
	const helmet = `
		..TTT.......S.
		.TTtTssss...S.
		.Tt.sSSSSs..S.
		.t..sSkkkk..S.
		....sSSSks..S.
		....sSSSSs.yyy
		...ssssss...b.`
	knight := canvas.NewPicture(15, figureHeight)
	knight.Paste(0, 0, figure(knightfight.Knight{Weapon: knightfight.LongSword, Armor: knightfight.Plate}, 1, false))
	c.Largest(knight, canvas.Sprite(helmet, palette(1, knightfight.Plate)))
}
