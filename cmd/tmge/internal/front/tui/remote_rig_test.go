package tui

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// probe is a screen that does what its keys say, and remembers what it was told.
type probe struct {
	stage *stage.Stage
	keys  []string
	// moving fills the screen anew in every frame.
	moving, timed, hidden, closed, doomed bool
	frames, width, height                 int
}

func (p *probe) Key(key stage.Key) {
	p.keys = append(p.keys, key.Name)
	switch key.Name {
	case "m":
		p.moving = !p.moving
	case "t":
		p.timed = true
	case "f":
		p.stage.Push(&stage.Prompt{Stage: p.stage, Question: "Who?"})
	case "q":
		p.stage.Pop()
	case "1":
		panic("in a key")
	case "2":
		p.stage.Go(func() func() { panic("in a job") })
	case "3":
		p.doomed = true
	}
}

func (p *probe) Draw(f *stage.Frame) {
	if p.doomed {
		panic("in drawing")
	}
	p.frames, p.width, p.height = p.frames+1, f.W, f.H+2
	f.Text(0, 0, strings.Join(p.keys, ""), f.Plain)
	for y := 1; y < f.H && p.moving; y++ {
		f.Text(0, y, strings.Repeat(fmt.Sprint(p.frames%10), 80), f.Plain)
	}
}

func (p *probe) Tick() time.Duration {
	p.hidden = false
	if p.moving {
		return stage.NextFrame
	}
	return stage.NoTick
}

func (p *probe) Hide()          { p.hidden = true }
func (p *probe) CanPause() bool { return p.timed }

func (p *probe) Close() {
	p.closed = true
	p.stage.PrintOnExit("Goodbye")
}

// client is the far end of a full screen that shows a probe. It runs in a synctest bubble,
// where time passes only when all wait.
type client struct {
	*testing.T
	probe
	keyboard *io.PipeWriter
	resizes  chan terminal.Size
	cancel   func()
	ended    chan error
	// stall, once it has a value, blocks the next write until the test ends.
	stall chan struct{}

	mu       sync.Mutex
	received bytes.Buffer
}

func withClient(t *testing.T, test func(*client)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithCancel(t.Context())
		in, keyboard := io.Pipe()
		c := &client{
			T: t, keyboard: keyboard, cancel: cancel,
			resizes: make(chan terminal.Size), ended: make(chan error, 1), stall: make(chan struct{}, 1),
		}
		config := newRig(t).with(Config{
			In: in, Out: c, Environ: []string{"TERM=xterm-256color"}, Remote: &terminal.Remote{Resizes: c.resizes},
		})
		go func() {
			defer close(c.ended)
			c.ended <- run(ctx, config, func(s *stage.Stage, _ Config) (stage.Screen, error) {
				c.stage = s
				return &c.probe, nil
			})
		}()
		defer func() {
			keyboard.Close()
			cancel()
			<-c.ended
		}()
		synctest.Wait()
		test(c)
	})
}

func (c *client) Write(data []byte) (int, error) {
	select {
	case <-c.stall:
		<-c.Context().Done()
		return 0, io.ErrClosedPipe
	default:
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.received.Write(data)
}

// take returns what has been sent since it was last called.
func (c *client) take() string {
	synctest.Wait()
	c.mu.Lock()
	defer c.mu.Unlock()
	defer c.received.Reset()
	return c.received.String()
}

func (c *client) press(keys string) {
	io.WriteString(c.keyboard, keys)
	synctest.Wait()
}

func (c *client) pass(span time.Duration) {
	time.Sleep(span)
	synctest.Wait()
}

const answer = "\x1b[?62c"

// answerAll answers the questions in what was sent.
func (c *client) answerAll(sent string) {
	c.press(strings.Repeat(answer, strings.Count(sent, ansi.RequestPrimaryDeviceAttributes)))
}

func (c *client) gets(texts ...string) {
	c.Helper()
	sent := c.take()
	for _, text := range texts {
		if !strings.Contains(sent, text) {
			c.Errorf("%q is missing from %q", text, sent)
		}
	}
}

func (c *client) getsTheTerminalBack() {
	c.Helper()
	c.gets(ansi.ResetModeAltScreenSaveCursor, ansi.ShowCursor, ansi.SetModeAutoWrap,
		ansi.ResetModeMouseButtonEvent, ansi.ResetModeFocusEvent, ansi.ResetModeBracketedPaste, "Goodbye\r\n")
}
