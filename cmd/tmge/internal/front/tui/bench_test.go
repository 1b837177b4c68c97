package tui

import (
	"fmt"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// BenchmarkRedraw times, on the 8x8 screen, a key and all the frames that a server draws for one
// swap: the update, the drawing, and the comparison that gives the bytes for the terminal.
func BenchmarkRedraw(b *testing.B) {
	for _, size := range []terminal.Size{{W: 80, H: 24}, {W: 132, H: 43}} {
		r := candy(b, false, "Ann")
		r.reach(5)
		r.send(size)
		var display canvas.Display
		var out []byte
		frame := func(event terminal.Event, now time.Time) (bytes int) {
			r.update(event, now)
			r.draw()
			out = display.Update(out[:0], r.window)
			return len(out)
		}
		measure := func(name string, work func(i int) (bytes int)) {
			b.Run(fmt.Sprintf("%s/%dx%d", name, size.W, size.H), func(b *testing.B) {
				b.ReportAllocs()
				bytes := 0
				for i := 0; b.Loop(); i++ {
					bytes += work(i)
				}
				b.ReportMetric(float64(bytes)/float64(b.N), "sent-B/op")
				b.ReportMetric(60*b.Elapsed().Seconds()/float64(b.N), "frames/op")
			})
		}
		keys := []terminal.Event{keyNamed("left"), keyNamed("right")}
		measure("key", func(i int) int { return frame(keys[i%2], r.time) })

		// The animation is stopped short of its end, so that it can be shown again.
		const shortestSwap = 360 * time.Millisecond
		r.stage.Animate = true
		r.swap(r.legalSwap())
		measure("swap", func(int) (bytes int) {
			for shown := time.Duration(0); shown < shortestSwap; shown += remoteFrame {
				bytes += frame(nil, r.time.Add(shown))
			}
			return bytes
		})
	}
}
