package tui

import (
	"image"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// app turns events into calls on the stage's present screen. It has no terminal and no clock.
type app struct {
	stage      *stage.Stage
	look       canvas.Look
	background stage.Background
	window     canvas.Canvas
	// away says that the player has turned to something else.
	away bool
	// word is the answer whose first letter closed a screen.
	word stage.Word
	// frameGap is the time from one frame of an animation to the next.
	frameGap time.Duration
	// wakeAt is when the screen wants its next tick, or zero.
	wakeAt time.Time
}

// The events that do not come from the terminal. A tick is nil.
type (
	// finished is what a job has returned.
	finished func()
	// leftAlone is Ctrl-Z.
	leftAlone struct{}
)

func newApp(s *stage.Stage, look canvas.Look, background stage.Background) *app {
	a := &app{stage: s, look: look, background: background, frameGap: stage.NextFrame}
	a.resize(terminal.Size{W: stage.MinWidth, H: stage.MinHeight})
	return a
}

func (a *app) running() bool { return a.stage.Top() != nil }

// update handles an event, and lets the present screen move on.
func (a *app) update(event terminal.Event, now time.Time) {
	a.stage.Now = now
	a.handle(event)
	a.tick()
	news := a.collectNotes()
	if screen, listens := a.stage.Top().(stage.Listener); listens && news {
		screen.Heard()
		a.tick()
	}
}

func (a *app) draw() {
	a.window.Reset()
	switch theme := stage.NewTheme(a.look, a.background); {
	case !a.running():
	case a.paused():
		stage.DrawPaused(a.window, theme)
	default:
		a.stage.Draw(a.window, theme)
	}
}

func (a *app) handle(event terminal.Event) {
	switch event := event.(type) {
	case terminal.Key:
		a.press(stage.Key(event))
	case uv.PasteEvent:
		a.key(stage.Key{Name: stage.Paste, Text: event.Content})
	case uv.MouseEvent:
		a.point(event)
	case terminal.Size:
		a.resize(event)
	case uv.BackgroundColorEvent:
		a.background = backgroundOf(event.IsDark(), true)
	case uv.BlurEvent, leftAlone:
		a.away = true
	case uv.FocusEvent:
		a.away = false
	case finished:
		event()
	}
}

func (a *app) resize(size terminal.Size) {
	a.window, a.stage.Width = canvas.New(a.look, size.W, size.H), size.W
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

// paused says that a clock is stopped, and its screen covered, because the player is away.
func (a *app) paused() bool {
	screen, timed := a.stage.Top().(stage.Timed)
	return a.away && timed && screen.CanPause()
}

// comeBack notes that the player is here, and says whether that only ends a pause.
func (a *app) comeBack() bool {
	paused := a.paused()
	a.away = false
	return paused
}

func (a *app) press(key stage.Key) {
	if key.Name == "ctrl+c" {
		a.stage.Quit()
		return
	}
	typing := a.window.HasCaret()
	if key.Held && !repeats(key, typing) {
		return
	}
	inWord := a.word.Swallows(key, a.stage.Now)
	if inWord && !typing {
		return
	}
	before := a.stage.Top()
	a.key(key)
	if a.stage.Top() != before {
		a.word = stage.WordBegunBy(key, a.stage.Now)
	}
}

// repeats says that a key acts again while it is held. Those that play, choose or leave do not.
func repeats(key stage.Key, typing bool) bool {
	if typing {
		return !key.Is("enter", "esc")
	}
	return key.Steers() && !key.Shifted() || key.Is("pgup", "pgdown", "tab", "shift+tab", "backspace")
}

func (a *app) key(key stage.Key) {
	wasPaused := a.comeBack()
	if !wasPaused && stage.Fits(a.window) {
		a.stage.Dismiss()
		a.stage.Top().Key(key)
	}
}

func (a *app) point(event uv.MouseEvent) {
	mouse := event.Mouse()
	_, pressed := event.(uv.MouseClickEvent)
	_, released := event.(uv.MouseReleaseEvent)
	switch at := image.Pt(mouse.X, mouse.Y); {
	case mouse.Button == uv.MouseWheelUp:
		a.key(stage.Key{Name: stage.WheelUp})
	case mouse.Button == uv.MouseWheelDown:
		a.key(stage.Key{Name: stage.WheelDown})
	case released:
		a.pointAt(stage.Mouse{Action: stage.Release, At: at})
	case mouse.Button == uv.MouseLeft && pressed:
		a.click(at)
	case mouse.Button == uv.MouseLeft:
		a.pointAt(stage.Mouse{Action: stage.Drag, At: at})
	}
}

func (a *app) click(at image.Point) {
	wasPaused := a.comeBack()
	if wasPaused {
		return
	}
	a.stage.Dismiss()
	onButton := a.window.Click(at)
	if !onButton {
		a.pointAt(stage.Mouse{Action: stage.Press, At: at})
	}
}

func (a *app) pointAt(mouse stage.Mouse) {
	if screen, ok := a.stage.Top().(stage.Pointer); ok && !a.hidden() {
		screen.Point(mouse)
	}
}

func (a *app) hidden() bool { return a.paused() || !stage.Fits(a.window) }

// tick lets the present screen move on, and notes when it wants to again.
func (a *app) tick() {
	wait := stage.Still
	for ticked := stage.Screen(nil); ticked != a.stage.Top() && a.running() && !a.hidden(); {
		ticked, wait = a.stage.Top(), stage.Still
		if screen, ok := ticked.(stage.Ticker); ok {
			wait = screen.Tick()
		}
	}
	if wait == stage.NextFrame {
		wait = a.frameGap
	}
	switch due := a.stage.Now.Add(wait); {
	case a.hidden():
		a.stage.Hide()
		a.wakeAt = time.Time{}
	case wait == stage.Still:
		a.wakeAt = time.Time{}
	case !a.wakeAt.After(a.stage.Now) || due.Before(a.wakeAt):
		a.wakeAt = due
	}
}
