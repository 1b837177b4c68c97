package replay

import "tmge/cmd/tmge/internal/front/tui/stage"

// Reel is a stored game as a row of steps. Step 0 is its start.
type Reel interface {
	// Last returns the number of the last step.
	Last() int
	// Show goes to a step, and with animate shows how it came from the one before.
	Show(step int, animate bool)
	// Moving says that this is still being shown.
	Moving() bool
	Draw(*stage.Frame)
}

// Nothing is a reel without steps, which says why it has none.
type Nothing string

func (Nothing) Last() int { return 0 }

func (Nothing) Show(int, bool) {}

func (Nothing) Moving() bool { return false }

func (why Nothing) Draw(f *stage.Frame) { f.Middle(60, 4).CentreWrap(0, string(why), f.Muted) }

// Join returns one reel that plays several in turn.
func Join(reels []Reel) Reel { return &joined{reels[0], reels} }

type joined struct {
	Reel  // the one being shown
	reels []Reel
}

func (j *joined) Last() int {
	steps := 0
	for _, reel := range j.reels {
		steps += reel.Last() + 1
	}
	return steps - 1
}

func (j *joined) Show(step int, animate bool) {
	for _, j.Reel = range j.reels {
		if step <= j.Reel.Last() {
			j.Reel.Show(step, animate && step > 0)
			return
		}
		step -= j.Reel.Last() + 1
	}
}
