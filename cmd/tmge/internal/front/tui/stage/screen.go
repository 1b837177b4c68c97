// Package stage is what all full screens share: the Screen interface, the stack of open screens, the frame around them and a
// few widgets.
package stage

import (
	"image"
	"time"
)

// Screen is one page of the full screen. It may also meet the interfaces below.
type Screen interface {
	Key(Key)
	Draw(*Frame)
}

// Ticker is a screen on which something can move. Tick is called after every event while the
// screen can be seen, and returns how soon it wants to be called again, or [NoTick].
type Ticker interface{ Tick() time.Duration }

// Hider is a screen that is notified when it is covered, suspended or in too small a window.
type Hider interface{ Hide() }

// Timed is a [Hider] with a clock. While CanPause holds, the screen is hidden whenever its
// player is away: in another window, or after Ctrl-Z where there is no shell to go back to.
type Timed interface{ CanPause() bool }

// Refresher is a screen that is notified when the screen above it has closed.
type Refresher interface{ Refresh() }

// Resumer is a screen from which an unfinished game can be taken up. ResumeKey is the key that does.
type Resumer interface{ ResumeKey() string }

// NewsListener is a screen that is notified when news arrives.
type NewsListener interface{ OnNews() }

// Closer is a screen that is notified when it is closed, also at the end of the program.
type Closer interface{ Close() }

// Pointer takes the mouse events that hit no button.
type Pointer interface{ Point(Mouse) }

// What a [Ticker] returns.
const (
	NoTick    time.Duration = -1
	NextFrame               = time.Second / 60
)

// Mouse is the left button at a place on the screen.
type Mouse struct {
	Action MouseAction
	At     image.Point
}

// MouseAction is what the button did.
type MouseAction int

const (
	Press MouseAction = iota
	Drag
	Release
)
