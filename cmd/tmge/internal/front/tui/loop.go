package tui

import (
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"tmge/cmd/tmge/internal/fault"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// loop joins a dispatcher to a terminal and to the real clock. It sleeps until something happens.
type loop struct {
	*dispatcher
	terminal *terminal.Terminal
	pace     framePacer
	results  chan jobDone
	// newsAt is the earliest time at which news is looked at again.
	newsAt time.Time
	// needsDraw is true if the canvas is out of date, and needsFlush if the terminal is.
	needsDraw, needsFlush bool
	// urgent is true if the next frame answers a key, and so is sent even to a lagging terminal.
	urgent bool
}

// run handles events until the last screen closes, the context ends or the terminal is lost.
func (l *loop) run() error {
	timer := time.NewTimer(0)
	defer timer.Stop()
	for l.running() {
		// Frames that come due while the terminal is behind are never drawn.
		var free <-chan terminal.Frame
		if l.needsFlush && (l.urgent || !l.terminal.Lagging()) {
			free = l.terminal.Free()
		}
		select {
		case <-l.stage.Context.Done():
			return nil
		case <-l.terminal.Ready():
			if err := l.readEvents(); err != nil {
				return err
			}
		case frame := <-free:
			l.show(frame)
		case result := <-l.results:
			l.step(result)
		case <-l.changed():
			l.onClientChange()
		case <-timer.C:
			l.nextFrame()
		}
		if l.wakeAt.IsZero() {
			timer.Stop()
		} else {
			timer.Reset(time.Until(l.wakeAt))
		}
	}
	return nil
}

// readEvents handles what is waiting, for a frame's time at most.
func (l *loop) readEvents() error {
	for start := time.Now(); l.running() && time.Since(start) < stage.NextFrame && l.stage.Context.Err() == nil; {
		event, ok := l.terminal.Next()
		if !ok {
			return l.terminal.Ended()
		}
		if err := l.receive(event); err != nil {
			return err
		}
	}
	return nil
}

func (l *loop) receive(event terminal.Event) error {
	l.drawIfNeeded() // drawing lays out the buttons, pages and fields that the event may be for
	l.urgent = true
	key, _ := event.(terminal.Key)
	_, resized := event.(terminal.Size)
	if _, clicked := event.(uv.MouseClickEvent); clicked || key != (terminal.Key{}) {
		l.stage.Client.Touch()
	}
	switch {
	case key.Name == "ctrl+z" && l.terminal.CanSuspend():
		l.stage.Now = time.Now()
		l.stage.Hide()
		if err := l.terminal.Suspend(l.stage.Context); err != nil || l.stage.Context.Err() != nil {
			return err
		}
		event = nil
	case key.Name == "ctrl+z":
		event = suspendRequest{}
	case key.Name == "ctrl+l":
		l.terminal.Repaint()
		event = nil
	case resized:
		l.terminal.Repaint()
	}
	l.step(event)
	return nil
}

func (l *loop) step(event terminal.Event) {
	l.update(event, time.Now())
	l.needsDraw, l.needsFlush = true, true
	for _, job := range l.stage.TakeJobs() {
		go l.work(job)
	}
	if text := l.stage.TakeCopied(); text != "" {
		l.terminal.Copy(text)
	}
	l.terminal.Alert(l.stage.Client.Alert())
}

func (l *loop) nextFrame() {
	if !l.wakeAt.IsZero() {
		l.frameGap = l.pace.after(time.Since(l.wakeAt))
	}
	l.step(nil)
}

// onClientChange handles a change of the client at once, or at the next frame if another was handled within frameGap.
func (l *loop) onClientChange() {
	if now := time.Now(); !now.Before(l.newsAt) {
		l.newsAt = now.Add(l.frameGap)
		l.step(nil)
	} else if l.wakeAt.IsZero() || l.newsAt.Before(l.wakeAt) {
		l.wakeAt = l.newsAt
	}
}

func (l *loop) drawIfNeeded() {
	if l.needsDraw {
		l.draw()
		l.needsDraw = false
	}
}

func (l *loop) show(frame terminal.Frame) {
	// Hand the buffer back even if drawing panics, since restoring the terminal needs it.
	defer func() { l.terminal.Show(frame, l.window) }()
	l.drawIfNeeded()
	l.needsFlush, l.urgent = false, false
}

// work runs a job, and hands its panic to the loop.
func (l *loop) work(job stage.Job) {
	var result jobDone
	if caught := fault.Catch(func() { result = job() }); caught != nil {
		result = func() { panic(caught) }
	}
	select {
	case l.results <- result:
	case <-l.stage.Context.Done():
	}
}

// How long the program's end waits for the next letter of a word.
const (
	secondLetter = 400 * time.Millisecond
	laterLetter  = stage.TypingPause
)

// discardRestOfWord consumes the rest of a typed "quit" or "no" whose first letter closed the last screen, or the shell would get it.
func (l *loop) discardRestOfWord() {
	silence := time.NewTimer(secondLetter)
	defer silence.Stop()
	for l.word.Unfinished() && l.terminal.Ended() == nil {
		select {
		case <-l.terminal.Ready():
		case <-silence.C:
			return
		case <-l.stage.Context.Done():
			return
		}
		event, _ := l.terminal.Next()
		if key, ok := event.(terminal.Key); ok {
			l.word.Swallows(stage.Key(key), time.Now())
			silence.Reset(laterLetter)
		}
	}
}
