package replay

import "tmge/cmd/tmge/internal/front/tui/stage"

// Playback is a stored game that can be shown at any step. Step 0 is its start.
type Playback interface {
	// Last returns the number of the last step.
	Last() int
	// Show goes to a step, and with animate shows how it came from the one before.
	Show(step int, animate bool)
	// Moving reports whether the step's animation is still running.
	Moving() bool
	Draw(*stage.Frame)
}

// Empty is a [Playback] without steps. It shows its text as the reason.
type Empty string

func (Empty) Last() int { return 0 }

func (Empty) Show(int, bool) {}

func (Empty) Moving() bool { return false }

func (why Empty) Draw(f *stage.Frame) { f.Middle(60, 4).CentreWrap(0, string(why), f.Muted) }

// Join returns one playback that plays several in turn.
func Join(playbacks []Playback) Playback { return &joinedPlayback{playbacks[0], playbacks} }

type joinedPlayback struct {
	Playback // the one being shown
	parts    []Playback
}

func (j *joinedPlayback) Last() int {
	steps := 0
	for _, playback := range j.parts {
		steps += playback.Last() + 1
	}
	return steps - 1
}

func (j *joinedPlayback) Show(step int, animate bool) {
	for _, j.Playback = range j.parts {
		if step <= j.Playback.Last() {
			j.Playback.Show(step, animate && step > 0)
			return
		}
		step -= j.Playback.Last() + 1
	}
}
