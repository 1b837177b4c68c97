package tui

import (
	"time"

	"tmge/cmd/tmge/internal/front/tui/stage"
)

const (
	// remoteFrame halves the frames of a server, which has many screens to draw.
	remoteFrame  = 2 * stage.NextFrame
	slowestFrame = 250 * time.Millisecond
	// frameGapFactor is the time between frames, as a multiple of how late they are drawn.
	frameGapFactor = 20
)

// framePacer adapts the frame rate to the load. When frames are drawn late, every screen draws fewer, which leaves CPU time for keys.
type framePacer struct {
	fastest time.Duration
	// meanDelay is a running mean of the time from a frame being due to its being drawn.
	meanDelay time.Duration
}

// after records how late a frame was, and returns the time to wait before the next.
func (p *framePacer) after(took time.Duration) time.Duration {
	p.meanDelay += (min(took, slowestFrame/4) - p.meanDelay) / 8
	// Timers are up to a millisecond late on an idle machine too.
	return min(max(frameGapFactor*(p.meanDelay-time.Millisecond), p.fastest), slowestFrame)
}
