package questmap

import (
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
)

// land is the scenery of one row of ten levels.
type land struct {
	name   string
	colour canvas.Colour
	// skyline is the height in pixels of each column of its scenery, and repeats.
	skyline string
}

// landOf returns the land of a level. Levels beyond the last land's belong to it too.
func landOf(level int) land {
	lands := [...]land{
		{colour: canvas.Magenta | 0xa3308c, skyline: "33444555555444333334445544433"},
		{colour: canvas.Yellow | 0x96632f, skyline: "3355553444466664444333555533"},
		{colour: canvas.Cyan | 0x17778a, skyline: "2345665432234554322"},
		{colour: canvas.Blue | 0x4a55c0, skyline: "4646444333355355333"},
		{colour: canvas.Green | 0x2f7d32, skyline: "2456542355324666422"},
		{colour: canvas.Red | 0xb3362f, skyline: "1234565434543212345432"},
	}
	found := lands[min(gridPosition(level).Y, len(lands)-1)]
	found.name = narrate.Land(level)
	return found
}

// paint fills c with the land's scenery, which is in shadow until the player gets there.
func (l land) paint(c canvas.Canvas, reached bool) {
	light := 0.17
	if reached {
		light = 0.42
	}
	picture := canvas.NewPicture(c.W, 2*c.H)
	picture.Rect(0, 0, picture.W, picture.H, stage.BoardBackground.Mix(l.colour, light/3))
	for x := range picture.W {
		height := int(l.skyline[x%len(l.skyline)]-'0') + c.H - levelRows
		picture.Rect(x, picture.H-height, 1, height, stage.BoardBackground.Mix(l.colour, light))
	}
	c.Picture(0, 0, picture)
}
