package tui

import (
	"fmt"
	"image"
	"time"

	tea "charm.land/bubbletea/v2"

	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/stage"
)

// app is the Bubble Tea model. It turns messages into calls on the stage's present screen.
type app struct {
	stage      *stage.Stage
	look       canvas.Look
	background stage.Background
	window     canvas.Canvas
	content    string
	sized      bool
	suspended  bool
	// wakeAt is when the tick that is on its way will come, or zero.
	wakeAt  time.Time
	failure error

	now   func() time.Time
	timer func(time.Duration, func(time.Time) tea.Msg) tea.Cmd
}

type (
	tickMsg     struct{ due time.Time }
	keeperMsg   struct{}
	finishedMsg struct{ finish func() }
)

func newApp(s *stage.Stage, look canvas.Look, background stage.Background) *app {
	// Keys typed ahead can come before the window's size, and need a screen to act on.
	s.Width = stage.MinWidth
	return &app{
		stage: s, look: look, background: background, window: canvas.New(look, stage.MinWidth, stage.MinHeight),
		now: time.Now, timer: tea.Tick,
	}
}

// Init asks for the background colour. Nothing waits for the answer.
func (a *app) Init() tea.Cmd {
	if a.look.Depth == canvas.Mono {
		return a.awaitKeeper
	}
	return tea.Batch(tea.RequestBackgroundColor, a.awaitKeeper)
}

func (a *app) awaitKeeper() tea.Msg {
	select {
	case <-a.changed():
		return keeperMsg{}
	case <-a.stage.Context.Done():
		return nil
	}
}

// Update handles a message and draws. Drawing is done here so that one recover covers it too.
func (a *app) Update(msg tea.Msg) (model tea.Model, cmd tea.Cmd) {
	defer func() {
		if cause := recover(); cause != nil {
			a.failure = crash(cause)
			model, cmd = a, tea.Quit
		}
	}()
	if a.stage.Top() == nil || a.failure != nil {
		return a, nil
	}
	a.stage.Now = a.now()
	commands := []tea.Cmd{a.handle(msg), a.tick()}
	a.collectNotes()
	if a.stage.Top() == nil {
		return a, tea.Quit
	}
	for _, job := range a.stage.TakeJobs() {
		commands = append(commands, background(job))
	}
	if text := a.stage.TakeCopied(); text != "" {
		commands = append(commands, tea.SetClipboard(text))
	}
	a.window.Reset()
	a.stage.Draw(a.window, stage.NewTheme(a.look, a.background))
	if a.sized {
		a.content = a.window.String()
	}
	return a, tea.Batch(commands...)
}

// close closes the screens that a signal or a fault left open.
func (a *app) close() {
	defer func() {
		if cause := recover(); cause != nil && a.failure == nil {
			a.failure = crash(cause)
		}
	}()
	a.stage.Quit()
}

func (a *app) View() tea.View {
	return tea.View{Content: a.content, AltScreen: true, MouseMode: tea.MouseModeCellMotion}
}

func (a *app) handle(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return a.press(msg)
	case tea.PasteMsg:
		a.key(stage.Key{Name: stage.Paste, Text: msg.Content})
	case tea.MouseMsg:
		a.point(msg)
	case tea.WindowSizeMsg:
		a.window = canvas.New(a.look, msg.Width, msg.Height)
		a.stage.Width, a.sized = msg.Width, true
	case tea.BackgroundColorMsg:
		if a.background = stage.Light; msg.IsDark() {
			a.background = stage.Dark
		}
	case tea.ResumeMsg:
		a.suspended = false
	case tickMsg:
		if msg.due.Equal(a.wakeAt) {
			a.wakeAt = time.Time{}
		}
	case finishedMsg:
		msg.finish()
	case keeperMsg:
		return a.awaitKeeper
	}
	return nil
}

func (a *app) press(msg tea.KeyPressMsg) tea.Cmd {
	switch name := msg.String(); name {
	case "ctrl+c":
		a.stage.Quit()
	case "ctrl+z":
		a.suspended = true
		return tea.Exec(&suspension{ctx: a.stage.Context}, func(error) tea.Msg { return tea.ResumeMsg{} })
	case "ctrl+l":
		return tea.ClearScreen
	case "ctrl+j":
		a.key(stage.Key{Name: "enter"}) // what Enter became if it was typed before the terminal was ours
	default:
		a.key(stage.Key{Name: name, Text: msg.Text})
	}
	return nil
}

func (a *app) key(key stage.Key) {
	if stage.Fits(a.window) {
		a.stage.Dismiss()
		a.stage.Top().Key(key)
	}
}

func (a *app) point(msg tea.MouseMsg) {
	mouse := msg.Mouse()
	event := stage.Mouse{Action: stage.Drag, At: image.Pt(mouse.X, mouse.Y)}
	switch _, released := msg.(tea.MouseReleaseMsg); {
	case mouse.Button == tea.MouseWheelUp:
		a.key(stage.Key{Name: stage.WheelUp})
		return
	case mouse.Button == tea.MouseWheelDown:
		a.key(stage.Key{Name: stage.WheelDown})
		return
	case released:
		event.Action = stage.Release
	case mouse.Button != tea.MouseLeft:
		return
	}
	if _, pressed := msg.(tea.MouseClickMsg); pressed {
		event.Action = stage.Press
		if a.stage.Dismiss(); a.window.Click(event.At) {
			return
		}
	}
	if screen, ok := a.stage.Top().(stage.Pointer); ok && stage.Fits(a.window) {
		screen.Point(event)
	}
}

// tick lets the present screen move on, and sets a timer only if it asks for one.
func (a *app) tick() tea.Cmd {
	if a.suspended || !stage.Fits(a.window) {
		a.stage.Hide()
		return nil
	}
	wait := stage.Still
	for ticked := stage.Screen(nil); ticked != a.stage.Top() && a.stage.Top() != nil; {
		ticked, wait = a.stage.Top(), stage.Still
		if screen, ok := ticked.(stage.Ticker); ok {
			wait = screen.Tick()
		}
	}
	due := a.stage.Now.Add(wait)
	if wait == stage.Still || !a.wakeAt.IsZero() && !a.wakeAt.After(due) {
		return nil
	}
	a.wakeAt = due
	return a.timer(wait, func(time.Time) tea.Msg { return tickMsg{due} })
}

// background runs a job, and hands its panic to Update.
func background(job stage.Job) tea.Cmd {
	return func() (msg tea.Msg) {
		defer func() {
			if cause := recover(); cause != nil {
				msg = finishedMsg{func() { panic(cause) }}
			}
		}()
		return finishedMsg{job()}
	}
}

func crash(cause any) error {
	return fmt.Errorf("the full screen met a fault in tmge (%v); what was played is saved, and --plain may get past it", cause)
}
