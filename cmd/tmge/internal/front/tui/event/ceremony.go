package event

import (
	"math"
	"math/rand/v2"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/reports"
)

const (
	liftTime     = 1200 * time.Millisecond
	confettiTime = 7 * time.Second
	confettiRate = time.Second / 20
)

// ceremony celebrates an event's winner with a cup, confetti and their results.
type ceremony struct {
	stage  *stage.Stage
	event  reports.Event
	opened time.Time
}

func (c *ceremony) Key(key stage.Key) {
	if key.Leaves() || key.Confirms() {
		c.stage.Pop()
	}
}

func (c *ceremony) Tick() time.Duration {
	if c.stage.Progress(c.opened, confettiTime) < 1 {
		return confettiRate
	}
	return stage.NoTick
}

func (c *ceremony) Draw(f *stage.Frame) {
	e := c.event
	f.Title, f.Subtitle, f.Keys = e.Name, eventview.Format(e.Event, c.stage.Reports.Title(e.Game)), stage.Hints("Enter go on")
	f.OnClick(c.stage.Pop)
	tribute := eventview.WinnerSummary(e)
	page := f.Middle(76, 14+len(tribute))
	scene := page.Sub(0, 0, page.W, 11)
	c.drawScene(scene)
	y := page.CentreWrap(scene.H+1, eventview.WinnerText(e), f.Gold.Strong())
	for i, line := range tribute {
		page.Centre(y+1+i, line, f.Plain)
	}
}

func (c *ceremony) drawScene(scene canvas.Canvas) {
	picture := scene.Scratch()
	if scene.HasPictures() {
		picture = stage.Backdrop(scene)
		c.drawConfetti(picture)
	}
	prize := cup()
	rest := 1 - c.stage.Progress(c.opened, liftTime)
	picture.Paste((picture.W-prize.W)/2, (picture.H-prize.H)/2+int(rest*rest*float64(picture.H)), prize)
	scene.Picture(0, 0, picture)
}

// drawConfetti draws the confetti, which hangs where it is once its time is up.
func (c *ceremony) drawConfetti(picture canvas.Picture) {
	colours := []canvas.Colour{canvas.Magenta | 0xff7ac6, canvas.Cyan | 0x7cc4ff, canvas.Green | 0x6ee7a0, canvas.Yellow | 0xffd166, canvas.Red | 0xff7b72}
	seconds := c.stage.Progress(c.opened, confettiTime) * confettiTime.Seconds()
	random := rand.New(rand.NewPCG(1, 1)) // the same pieces in every frame
	for i := range 70 {
		x, delay, speed := random.IntN(picture.W-6)+3, 3*random.Float64(), 5+5*random.Float64()
		if fallen := int((seconds - delay) * speed); fallen >= 0 {
			picture.Set(x+int(math.Round(1.5*math.Sin(3*seconds+float64(i)))), fallen%picture.H, colours[i%len(colours)])
		}
	}
}

func cup() canvas.Picture {
	const art = `
		....++############--....
		.###++############--###.
		##..++#####**#####--..##
		#...++#####**#####--...#
		#...++##********##--...#
		##..++###******###--..##
		.##..++###****###--..##.
		..###++##**##**##--###..
		......++########--......
		.......++######--.......
		.........+####-.........
		...........#-...........
		...........#-...........
		..........+##-..........
		........++####--........
		......bbbbbbbbbbbb......
		......bbbppppppbbb......
		......bbbbbbbbbbbb......`
	gold := canvas.BrightYellow | 0xf5b82e
	colours := map[byte]canvas.Colour{
		'#': gold, 'p': gold, '+': gold.Mix(canvas.White, 0.45), '-': gold.Mix(stage.BoardBackground, 0.3), '*': canvas.Black | 0xfff6d8, 'b': canvas.Red | 0x8f5630,
	}
	return canvas.Sprite(art, func(letter byte) canvas.Colour { return colours[letter] })
}
