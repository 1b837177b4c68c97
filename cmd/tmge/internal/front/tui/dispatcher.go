package tui

import (
	"image"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// dispatcher turns events into calls on the stage's present screen. It has no terminal and no clock.
type dispatcher struct {
	stage      *stage.Stage
	look       canvas.Look
	background stage.Background
	window     canvas.Canvas
	// away is true while the terminal has lost focus, or after Ctrl-Z.
	away bool
	// word swallows the rest of a typed "yes", "no" or "quit" whose first letter closed a screen.
	word stage.WordFilter
	// frameGap is the time from one frame of an animation to the next.
	frameGap time.Duration
	// wakeAt is when the screen wants its next tick, or zero.
	wakeAt time.Time
}

// The events that do not come from the terminal. A tick is nil.
type (
	// jobDone is a background job's callback, to be run on the loop's goroutine.
	jobDone func()
	// suspendRequest is Ctrl-Z where there is no shell to suspend to.
	suspendRequest struct{}
)

func newDispatcher(s *stage.Stage, look canvas.Look, background stage.Background) *dispatcher {
	d := &dispatcher{stage: s, look: look, background: background, frameGap: stage.NextFrame}
	d.resize(terminal.Size{W: stage.MinWidth, H: stage.MinHeight})
	return d
}

func (d *dispatcher) running() bool { return d.stage.Top() != nil }

// update handles an event, and then ticks the top screen.
func (d *dispatcher) update(event terminal.Event, now time.Time) {
	d.stage.Now = now
	d.handle(event)
	d.tick()
	news := d.collectNotes()
	if screen, listens := d.stage.Top().(stage.NewsListener); listens && news {
		screen.OnNews()
		d.tick()
	}
}

func (d *dispatcher) draw() {
	d.window.Reset()
	switch theme := stage.NewTheme(d.look, d.background); {
	case !d.running():
	case d.paused():
		stage.DrawPaused(d.window, theme)
	default:
		d.stage.Draw(d.window, theme)
	}
}

func (d *dispatcher) handle(event terminal.Event) {
	switch event := event.(type) {
	case terminal.Key:
		d.press(stage.Key(event))
	case uv.PasteEvent:
		d.key(stage.Key{Name: stage.Paste, Text: event.Content})
	case uv.MouseEvent:
		d.point(event)
	case terminal.Size:
		d.resize(event)
	case uv.BackgroundColorEvent:
		d.background = backgroundOf(event.IsDark(), true)
	case uv.BlurEvent, suspendRequest:
		d.away = true
	case uv.FocusEvent:
		d.away = false
	case jobDone:
		event()
	}
}

func (d *dispatcher) resize(size terminal.Size) {
	d.window, d.stage.Width = canvas.New(d.look, size.W, size.H), size.W
}

func backgroundOf(dark, known bool) stage.Background {
	switch {
	case !known:
		return stage.Unknown
	case dark:
		return stage.Dark
	}
	return stage.Light
}

// paused reports whether a clock is stopped, and its screen covered, because the player is away.
func (d *dispatcher) paused() bool {
	screen, timed := d.stage.Top().(stage.Timed)
	return d.away && timed && screen.CanPause()
}

// unpause records that the player is back, and reports whether the game was paused until now.
func (d *dispatcher) unpause() bool {
	paused := d.paused()
	d.away = false
	return paused
}

func (d *dispatcher) press(key stage.Key) {
	if key.Name == "ctrl+c" {
		d.stage.Quit()
		return
	}
	typing := d.window.HasCaret()
	if key.Held && !repeats(key, typing) {
		return
	}
	inWord := d.word.Swallows(key, d.stage.Now)
	if inWord && !typing {
		return
	}
	before := d.stage.Top()
	d.key(key)
	if d.stage.Top() != before {
		d.word = stage.NewWordFilter(key, d.stage.Now)
	}
}

// repeats reports whether a held key should auto-repeat. Keys that play, choose or leave do not.
func repeats(key stage.Key, typing bool) bool {
	if typing {
		return !key.Is("enter", "esc")
	}
	return key.IsDirection() && !key.Shifted() || key.Is("pgup", "pgdown", "tab", "shift+tab", "backspace")
}

func (d *dispatcher) key(key stage.Key) {
	wasPaused := d.unpause()
	if !wasPaused && stage.Fits(d.window) {
		d.stage.Dismiss()
		d.stage.Top().Key(key)
	}
}

func (d *dispatcher) point(event uv.MouseEvent) {
	mouse := event.Mouse()
	_, pressed := event.(uv.MouseClickEvent)
	_, released := event.(uv.MouseReleaseEvent)
	switch at := image.Pt(mouse.X, mouse.Y); {
	case mouse.Button == uv.MouseWheelUp:
		d.key(stage.Key{Name: stage.WheelUp})
	case mouse.Button == uv.MouseWheelDown:
		d.key(stage.Key{Name: stage.WheelDown})
	case released:
		d.pointAt(stage.Mouse{Action: stage.Release, At: at})
	case mouse.Button == uv.MouseLeft && pressed:
		d.click(at)
	case mouse.Button == uv.MouseLeft:
		d.pointAt(stage.Mouse{Action: stage.Drag, At: at})
	}
}

func (d *dispatcher) click(at image.Point) {
	wasPaused := d.unpause()
	if wasPaused {
		return
	}
	d.stage.Dismiss()
	onButton := d.window.Click(at)
	if !onButton {
		d.pointAt(stage.Mouse{Action: stage.Press, At: at})
	}
}

func (d *dispatcher) pointAt(mouse stage.Mouse) {
	if screen, ok := d.stage.Top().(stage.Pointer); ok && !d.hidden() {
		screen.Point(mouse)
	}
}

func (d *dispatcher) hidden() bool { return d.paused() || !stage.Fits(d.window) }

// tick calls the top screen's Tick, and sets wakeAt to when it wants the next.
func (d *dispatcher) tick() {
	wait := stage.NoTick
	for ticked := stage.Screen(nil); ticked != d.stage.Top() && d.running() && !d.hidden(); {
		ticked, wait = d.stage.Top(), stage.NoTick
		if screen, ok := ticked.(stage.Ticker); ok {
			wait = screen.Tick()
		}
	}
	if wait == stage.NextFrame {
		wait = d.frameGap
	}
	switch due := d.stage.Now.Add(wait); {
	case d.hidden():
		d.stage.Hide()
		d.wakeAt = time.Time{}
	case wait == stage.NoTick:
		d.wakeAt = time.Time{}
	case !d.wakeAt.After(d.stage.Now) || due.Before(d.wakeAt):
		d.wakeAt = due
	}
}
