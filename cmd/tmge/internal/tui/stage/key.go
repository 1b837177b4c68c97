package stage

import (
	"slices"
	"strings"

	"tmge/games/match3"
)

// Key is a key press, a paste or a turn of the wheel.
type Key struct {
	// Name is such as "a", "A", "enter" or "shift+left", or one of those below. A letter of
	// another alphabet is named by the Latin one on the same key.
	Name string
	// Text is what was typed or pasted, if anything.
	Text string
	// Held says that the keyboard is repeating it. Only keys that steer or edit come this way.
	Held bool
}

// The names of what is not a key.
const (
	Paste     = "paste"
	WheelUp   = "wheelup"
	WheelDown = "wheeldown"
)

// Is says that the key has one of these names, in either case.
func (k Key) Is(names ...string) bool { return slices.Contains(names, strings.ToLower(k.Name)) }

// Confirms says that the key chooses.
func (k Key) Confirms() bool { return k.Is("enter", "space") }

// Leaves says that the key goes back.
func (k Key) Leaves() bool { return k.Is("esc", "q") }

// Digit returns the number of a key from 1 to 9, and otherwise 0.
func (k Key) Digit() int {
	if len(k.Name) == 1 && '1' <= k.Name[0] && k.Name[0] <= '9' {
		return int(k.Name[0] - '0')
	}
	return 0
}

// Direction reads an arrow, WASD or hjkl, with or without shift.
func (k Key) Direction() (direction match3.Direction, ok bool) {
	switch strings.TrimPrefix(strings.ToLower(k.Name), "shift+") {
	case "left", "a", "h":
		return match3.Left, true
	case "right", "d", "l":
		return match3.Right, true
	case "up", "w", "k":
		return match3.Up, true
	case "down", "s", "j":
		return match3.Down, true
	}
	return 0, false
}

// Shifted says that shift was held.
func (k Key) Shifted() bool {
	return strings.HasPrefix(k.Name, "shift+") || k.Name != strings.ToLower(k.Name)
}

// Across returns -1 for a key that goes left, 1 for right, and otherwise 0.
func (k Key) Across() int { return k.step().Col }

// Down returns -1 for a key or wheel that goes up, 1 for down, and otherwise 0.
func (k Key) Down() int {
	switch k.Name {
	case WheelUp:
		return -1
	case WheelDown:
		return 1
	}
	return k.step().Row
}

func (k Key) step() match3.Cell {
	if direction, ok := k.Direction(); ok {
		return match3.Swap{Direction: direction}.To()
	}
	return match3.Cell{}
}
