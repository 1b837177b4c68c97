package tui

import (
	"fmt"
	"io"
	"testing"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
)

// BenchmarkRedraw times a key, and a frame of a cascade, on the 8x8 screen: the update, the
// drawing, and Bubble Tea's renderer parsing the whole screen and writing what changed.
// It reports them as shares of a 60 Hz frame, of which a key may take a quarter.
func BenchmarkRedraw(b *testing.B) {
	for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 132, Height: 43}} {
		r := candy(b, false, "Ann")
		r.reach(5)
		r.send(size)
		cells := uv.NewScreenBuffer(size.Width, size.Height)
		terminal := uv.NewTerminalRenderer(io.Discard, []string{"TERM=xterm-256color"})
		terminal.SetColorProfile(colorprofile.TrueColor)
		terminal.SetFullscreen(true)
		measure := func(name string, next func(i int) tea.Msg) {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.Width, size.Height), func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					r.Update(next(i))
					uv.NewStyledString(r.View().Content).Draw(cells, cells.Bounds())
					terminal.Render(cells.RenderBuffer)
					terminal.Flush()
				}
				b.ReportMetric(60*b.Elapsed().Seconds()/float64(b.N), "frames/op")
			})
		}
		keys := []tea.Msg{keyNamed("left"), keyNamed("right")}
		measure("key", func(i int) tea.Msg { return keys[i%2] })

		r.stage.Animate = true
		r.swap(r.legalSwap())
		swapped := r.time
		measure("cascade", func(i int) tea.Msg {
			r.time = swapped.Add(time.Duration(i%21) * time.Second / 60)
			return tickMsg{}
		})
	}
}
