package ssh

import (
	"bytes"
	"errors"
	"io"
	"math"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/term"

	"tmge/cmd/tmge/internal/front/tui/terminal"
)

const ctrlC = 3

// Terminal is a client's terminal. It does for a session what the kernel does for a local one:
// Read gives lines, with echo and editing, Ctrl-C interrupts, and Write turns \n into \r\n.
type Terminal struct {
	out     io.Writer
	keys    keys
	resizes chan terminal.Size
	size    atomic.Pointer[terminal.Size]
	raw     atomic.Bool

	// editor is made by the first Read, and line is what it gave that is not read yet.
	editor atomic.Pointer[term.Terminal]
	line   []byte
}

func newTerminal(out io.Writer, columns, rows uint32) *Terminal {
	t := &Terminal{out: out, resizes: make(chan terminal.Size, 1)}
	t.keys.arrived.L = &t.keys.mu
	t.resize(columns, rows)
	return t
}

// Size returns the usable part of the window.
func (t *Terminal) Size() terminal.Size { return *t.size.Load() }

func (t *Terminal) resize(columns, rows uint32) {
	size := terminal.Size{W: int(columns), H: int(rows)}.Usable()
	t.size.Store(&size)
	select {
	case <-t.resizes:
	default:
	}
	t.resizes <- size
}

// Raw hands the terminal to a full screen: the keys as they are pressed, Ctrl-C among them, and the window's sizes.
func (t *Terminal) Raw() (io.Reader, *terminal.Remote) {
	t.raw.Store(true)
	return &t.keys, &terminal.Remote{Size: t.Size(), Resizes: t.resizes}
}

// Read gives the input line by line. Ctrl-D on an empty line ends it.
func (t *Terminal) Read(buffer []byte) (int, error) {
	if t.editor.Load() == nil {
		editor := term.NewTerminal(struct {
			io.Reader
			io.Writer
		}{&t.keys, t.out}, "")
		// The editor does not know how wide the prompt is, so wrapping is left to the terminal.
		editor.SetSize(math.MaxInt16, t.Size().H)
		t.editor.Store(editor)
	}
	if len(t.line) == 0 {
		line, err := t.editor.Load().ReadLine()
		if err != nil && !errors.Is(err, term.ErrPasteIndicator) {
			return 0, err
		}
		t.line = []byte(line + "\n")
	}
	n := copy(buffer, t.line)
	t.line = t.line[n:]
	return n, nil
}

func (t *Terminal) Write(data []byte) (int, error) {
	if editor := t.editor.Load(); editor != nil && !t.raw.Load() {
		return editor.Write(data) // which keeps a half-typed line below the output
	}
	whole := data
	if bytes.IndexByte(data, '\n') >= 0 {
		whole = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	n, err := t.out.Write(whole)
	return min(n, len(data)), err
}

// receive takes the client's input as it comes, so that Ctrl-C and a flood are noticed whatever the command is doing.
func (t *Terminal) receive(in io.Reader, limit Rate, end func(error)) {
	defer t.finish()
	allowance, buffer := limit.limiter(), make([]byte, 1024)
	for {
		n, err := in.Read(buffer)
		switch {
		case !t.raw.Load() && bytes.IndexByte(buffer[:n], ctrlC) >= 0:
			end(errInterrupted)
			return
		case !allowance.AllowN(time.Now(), n) || t.keys.add(buffer[:n]) > limit.Burst:
			end(errFlood)
			return
		case err != nil:
			return
		}
	}
}

// finish ends the input, once what has come is read.
func (t *Terminal) finish() { t.keys.close() }

// keys is the input that has arrived and is not read yet.
type keys struct {
	mu      sync.Mutex
	arrived sync.Cond
	waiting bytes.Buffer
	closed  bool
}

func (k *keys) add(data []byte) (unread int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.waiting.Write(data)
	k.arrived.Broadcast()
	return k.waiting.Len()
}

func (k *keys) close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	k.arrived.Broadcast()
}

func (k *keys) Read(buffer []byte) (int, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for k.waiting.Len() == 0 && !k.closed {
		k.arrived.Wait()
	}
	return k.waiting.Read(buffer)
}
