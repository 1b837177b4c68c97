// Package terminal takes over a terminal, the program's own or one at the end of a connection:
// it turns what the terminal sends into events, shows canvases on it, and gives it back.
package terminal

import (
	"context"
	"io"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/front/attention"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/words/phrase"
)

// Config says which terminal to use.
type Config struct {
	In      io.Reader
	Out     io.Writer
	Environ []string
	// Remote is nil for the program's own terminal.
	Remote *Remote
}

// The modes that every terminal is put in, and taken out of.
const (
	enterModes = ansi.SetModeAltScreenSaveCursor + ansi.ResetModeAutoWrap + ansi.SetModeBracketedPaste +
		ansi.SetModeFocusEvent + ansi.SetModeMouseButtonEvent + ansi.SetModeMouseExtSgr + ansi.SetModeUnicodeCore
	leaveModes = ansi.ResetModeUnicodeCore + ansi.ResetModeMouseExtSgr + ansi.ResetModeMouseButtonEvent + ansi.ResetModeFocusEvent +
		ansi.ResetModeBracketedPaste + ansi.SetModeAutoWrap + ansi.ResetModeAltScreenSaveCursor + ansi.ShowCursor
)

// What is asked of a terminal with the kitty keyboard protocol. To play, every key is reported
// with its Latin twin, Caps Lock and repeats. To type, text comes as it is, which suits every
// input method.
const (
	playingKeys = ansi.KittyAllFlags
	typingKeys  = ansi.KittyDisambiguateEscapeCodes | ansi.KittyReportAlternateKeys
)

// Terminal is one that has been taken over. It belongs to one goroutine, and only
// leaving it can block.
type Terminal struct {
	config Config
	look   canvas.Look
	in     *input
	out    *output
	lag    lagMeter
	// detach stops the reading and restores the settings. It is nil while the terminal is not ours.
	detach func()

	display canvas.Display
	typing  bool
	signal  attention.Signal
	// pending goes out with the next frame.
	pending string
}

// Open takes a terminal over. Its size is the first event.
func Open(config Config, look canvas.Look) (*Terminal, error) {
	t := &Terminal{config: config, look: look, signal: attention.Signal{BellOnly: look.Console}}
	t.in = newInput(&t.lag.answers)
	if err := t.attach(); err != nil {
		return nil, err
	}
	t.out = newOutput(config.Out, t.in.end)
	t.enter()
	return t, nil
}

func (t *Terminal) attach() (err error) {
	if t.config.Remote != nil {
		t.detach = t.config.Remote.attach(t.config, t.in)
	} else {
		t.detach, err = attachLocal(t.config, t.in)
	}
	return err
}

// enter sets the modes and asks for the background colour. Nothing waits for the answer.
func (t *Terminal) enter() {
	sequences := enterModes
	if t.usesKittyKeys() {
		sequences += ansi.PushKittyKeyboard(playingKeys)
	}
	if !t.look.Console && t.look.Depth != canvas.Mono { // older consoles print what they do not know
		sequences += ansi.RequestBackgroundColor
	}
	t.typing = false
	t.display.Invalidate()
	t.send(sequences + t.lag.query(time.Now()))
}

// usesKittyKeys is false over a link, which can drop before the protocol is turned off. Even its
// mildest level would then take Ctrl-C and Ctrl-D from the shell, and the full one every key.
func (t *Terminal) usesKittyKeys() bool { return t.config.Remote == nil && !t.look.Console }

// Ready signals that [Terminal.Next] or [Terminal.Ended] may have something new.
func (t *Terminal) Ready() <-chan struct{} { return t.in.ready }

// Next returns the oldest event that is waiting: a [Key], a [Size], or one of ultraviolet's.
func (t *Terminal) Next() (Event, bool) { return t.in.next() }

// Ended returns why no event is left or to come, or nil. That is io.EOF if the input was closed.
func (t *Terminal) Ended() error { return t.in.ended() }

// Free yields a blank frame once the one before has been written.
func (t *Terminal) Free() <-chan Frame { return t.out.free }

// Lagging reports whether frames are piling up on the way, so that one more would delay the answer to a key.
func (t *Terminal) Lagging() bool { return t.lag.lagging() }

// Show writes what has changed in a canvas, on a frame that came from [Terminal.Free].
func (t *Terminal) Show(frame Frame, window canvas.Canvas) {
	if typing := window.HasCaret(); typing != t.typing && t.usesKittyKeys() {
		flags := playingKeys
		if typing {
			flags = typingKeys
		}
		t.typing, t.pending = typing, t.pending+ansi.KittyKeyboard(flags, 1)
	}
	frame = append(frame, ansi.SetModeSynchronizedOutput+t.pending...)
	frame, t.pending = t.display.Update(frame, window), ""
	if len(frame) == len(ansi.SetModeSynchronizedOutput) {
		t.out.free <- frame[:0]
		return
	}
	frame = append(frame, ansi.ResetModeSynchronizedOutput...)
	t.out.full <- append(frame, t.lag.sent(len(frame), time.Now())...)
}

// Repaint makes the next frame a whole one.
func (t *Terminal) Repaint() { t.display.Invalidate() }

// Copy sends text to the clipboard with the next frame.
func (t *Terminal) Copy(text string) { t.pending += ansi.SetSystemClipboard(text) }

// Alert rings the bell and sets the window's title with the next frame, unless it has this text already. With "" it gives the title back.
func (t *Terminal) Alert(text string) { t.pending += t.signal.Show(text) }

// Leave goes back to the normal screen. Keys can be read until [Terminal.Close].
func (t *Terminal) Leave() {
	if t.detach == nil {
		return
	}
	sequences := t.pending + t.signal.Show("") + ansi.ResetStyle
	t.pending = ""
	if t.look.Console { // older ones have no second screen
		sequences += ansi.CursorHomePosition + ansi.EraseEntireScreen
	}
	if t.usesKittyKeys() {
		sequences += ansi.PopKittyKeyboard(1)
	}
	t.send(sequences + leaveModes)
}

// Print writes lines on the normal screen.
func (t *Terminal) Print(lines []string) {
	text := ""
	for _, line := range lines {
		text += phrase.Sanitize(line) + "\r\n"
	}
	t.send(text)
}

// Close gives the terminal back, after [Terminal.Leave].
func (t *Terminal) Close() {
	t.release()
	t.out.close()
}

// release restores the terminal's settings. It first reads pending input, or the shell would get it: answers to queries, the
// rest of a paste, the release of the last key.
func (t *Terminal) release() {
	if t.detach == nil {
		return
	}
	question, timeout := t.lag.lastQuery(time.Now())
	sent := t.send(question)
	if sent {
		t.awaitAnswers(timeout)
	}
	t.detach()
	t.detach = nil
}

func (t *Terminal) awaitAnswers(timeout time.Duration) {
	expired := time.After(timeout)
	for t.lag.unanswered() > 0 && !t.in.closed() {
		select {
		case <-t.in.ready:
		case <-expired:
			return
		}
	}
}

// send writes text and waits until it has gone, and reports whether it has.
func (t *Terminal) send(text string) bool {
	var timeout <-chan time.Time
	if t.config.Remote != nil {
		timeout = time.After(remoteWriteTimeout)
	}
	return t.out.write(text, timeout)
}

// CanSuspend reports whether the terminal is this process's own, and that it runs in the foreground there.
func (t *Terminal) CanSuspend() bool { return t.config.Remote == nil && inForeground(t.config.In) }

// Suspend hands the terminal to the shell until the program is continued or ctx ends.
func (t *Terminal) Suspend(ctx context.Context) error {
	t.Leave()
	t.release()
	if err := stopJob(ctx, t.config); err != nil || ctx.Err() != nil {
		return err
	}
	if err := t.attach(); err != nil {
		return err
	}
	t.enter()
	return nil
}
