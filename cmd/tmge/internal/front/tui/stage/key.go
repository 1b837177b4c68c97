package stage

import (
	"image"
	"slices"
	"strings"
)

// Key is a key press, a paste or a turn of the wheel.
type Key struct {
	// Name is such as "a", "A", "enter" or "shift+left", or one of those below. A letter of
	// another alphabet is named by the Latin one on the same key.
	Name string
	// Text is what was typed or pasted, if anything.
	Text string
	// Held is true if the keyboard is repeating it. Only keys that steer or edit come this way.
	Held bool
}

// The names of what is not a key.
const (
	Paste     = "paste"
	WheelUp   = "wheelup"
	WheelDown = "wheeldown"
)

// Is reports whether the key has one of these names, in either case.
func (k Key) Is(names ...string) bool { return slices.Contains(names, strings.ToLower(k.Name)) }

// Confirms reports whether the key chooses.
func (k Key) Confirms() bool { return k.Is("enter", "space") }

// Leaves reports whether the key goes back.
func (k Key) Leaves() bool { return k.Is("esc", "q") }

// Digit returns the number of a key from 1 to 9, and otherwise 0.
func (k Key) Digit() int {
	if len(k.Name) == 1 && '1' <= k.Name[0] && k.Name[0] <= '9' {
		return int(k.Name[0] - '0')
	}
	return 0
}

// Step returns the way that an arrow, WASD or hjkl points, with or without shift. Y grows downward.
// For any other key it is zero.
func (k Key) Step() image.Point {
	switch strings.TrimPrefix(strings.ToLower(k.Name), "shift+") {
	case "left", "a", "h":
		return image.Pt(-1, 0)
	case "right", "d", "l":
		return image.Pt(1, 0)
	case "up", "w", "k":
		return image.Pt(0, -1)
	case "down", "s", "j":
		return image.Pt(0, 1)
	}
	return image.Point{}
}

// IsDirection reports whether the key is a direction: an arrow, WASD or hjkl.
func (k Key) IsDirection() bool { return k.Step() != image.Point{} }

// Shifted reports whether shift was held.
func (k Key) Shifted() bool {
	return strings.HasPrefix(k.Name, "shift+") || k.Name != strings.ToLower(k.Name)
}

// Scrolls reports whether the key moves through a [List].
func (k Key) Scrolls() bool { return k.DY() != 0 || k.Is("pgup", "pgdown", "home", "end") }

// DX returns -1 for a key that goes left, 1 for right, and otherwise 0.
func (k Key) DX() int { return k.Step().X }

// DY returns -1 for a key or wheel that goes up, 1 for down, and otherwise 0.
func (k Key) DY() int {
	switch k.Name {
	case WheelUp:
		return -1
	case WheelDown:
		return 1
	}
	return k.Step().Y
}
