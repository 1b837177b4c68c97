package prs

import "math"

// The linear congruential generator that java.util.Random specifies.
const (
	javaMultiplier = 0x5DEECE66D
	javaIncrement  = 0xB
	javaMask       = 1<<48 - 1
)

// Chooser gives the ordinary computer's throws: those of nextInt(3) on a
// java.util.Random with the same seed, as in the classic Java version.
type Chooser struct{ state uint64 }

// NewChooser returns a chooser for a whole sitting.
func NewChooser(seed int64) *Chooser {
	return &Chooser{state: (uint64(seed) ^ javaMultiplier) & javaMask}
}

// Next returns the next throw.
func (c *Chooser) Next() Throw {
	for {
		c.state = (c.state*javaMultiplier + javaIncrement) & javaMask
		draw := c.state >> 17
		// Java draws again within the last, incomplete group of three, to stay uniform.
		if draw-draw%3+2 <= math.MaxInt32 {
			return Throw(draw % 3)
		}
	}
}
