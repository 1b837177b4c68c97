package tui

import (
	"time"

	"tmge/cmd/tmge/internal/front/tui/stage"
)

const (
	// remoteFrame halves the frames of a server, which has many screens to draw.
	remoteFrame  = 2 * stage.NextFrame
	slowestFrame = 250 * time.Millisecond
	// framesApart is the time between frames, as a multiple of what one takes.
	framesApart = 20
)

// pace spaces the frames of an animation. On a busy machine a frame waits for a core, and then
// every screen draws fewer, which leaves the cores to the keys.
type pace struct {
	fastest time.Duration
	// usual is a running mean of the time from a frame being due to its being drawn.
	usual time.Duration
}

// after counts a frame, and returns the time to leave before the next.
func (p *pace) after(took time.Duration) time.Duration {
	p.usual += (min(took, slowestFrame/4) - p.usual) / 8
	// Timers are up to a millisecond late on an idle machine too.
	return min(max(framesApart*(p.usual-time.Millisecond), p.fastest), slowestFrame)
}
