package ssh

import (
	"bytes"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"tmge/cmd/tmge/internal/front/tui/terminal"
)

// Terminal is a client's terminal. It does for a session what the kernel does for a local one:
// Read gives lines, with echo and editing, Ctrl-C interrupts, and Write turns \n into \r\n.
type Terminal struct {
	out     io.Writer
	keys    keyQueue
	resizes chan terminal.Size
	size    atomic.Pointer[terminal.Size]
	raw     atomic.Bool

	// mu guards the editor, and keeps echo and output in the order in which it saw them.
	mu     sync.Mutex
	editor lineEditor
	// line is what was entered and is not read yet.
	line []byte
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

// Raw switches to raw mode for the full screen, and returns the unedited keys, Ctrl-C included, and the window's sizes.
func (t *Terminal) Raw() (io.Reader, *terminal.Remote) {
	t.raw.Store(true)
	return &t.keys, &terminal.Remote{Size: t.Size(), Resizes: t.resizes}
}

// Read gives the input line by line. Ctrl-D on an empty line ends it. Keys are edited only
// as they are read, so those that were typed ahead of a full screen reach it untouched.
func (t *Terminal) Read(buffer []byte) (int, error) {
	for len(t.line) == 0 {
		if !t.keys.wait() {
			return 0, io.EOF
		}
		if err := t.edit(); err != nil {
			return 0, err
		}
	}
	n := copy(buffer, t.line)
	t.line = t.line[n:]
	return n, nil
}

// edit takes the keys that have come, up to the end of a line, and echoes them in one write.
func (t *Terminal) edit() error {
	t.mu.Lock()
	defer t.mu.Unlock()
	result := t.keys.edit(&t.editor, t.Size().W)
	t.line = result.entered
	_, err := io.WriteString(t.out, result.echo)
	if result.ended {
		return io.EOF
	}
	return err
}

func (t *Terminal) Write(data []byte) (int, error) {
	sent := data
	if bytes.IndexByte(data, '\n') >= 0 {
		sent = bytes.ReplaceAll(data, []byte("\n"), []byte("\r\n"))
	}
	if !t.raw.Load() {
		t.mu.Lock()
		defer t.mu.Unlock()
		sent = t.editor.withOutput(sent, t.Size().W)
	}
	n, err := t.out.Write(sent)
	return min(n, len(data)), err
}

// receive takes the client's input as it comes, so that Ctrl-C and a flood are noticed whatever the command is doing.
func (t *Terminal) receive(in io.Reader, limit Rate, end func(error)) {
	defer t.finish()
	allowance, buffer := limit.limiter(), make([]byte, 1024)
	for {
		n, err := in.Read(buffer)
		switch {
		case !t.raw.Load() && bytes.IndexByte(buffer[:n], ctrl&'c') >= 0:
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

// keyQueue is the input that has arrived and is not read yet.
type keyQueue struct {
	mu      sync.Mutex
	arrived sync.Cond
	waiting bytes.Buffer
	closed  bool
}

func (k *keyQueue) add(data []byte) (unread int) {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.waiting.Write(data)
	k.arrived.Broadcast()
	return k.waiting.Len()
}

func (k *keyQueue) close() {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.closed = true
	k.arrived.Broadcast()
}

// wait waits for input, and returns false if there will be no more.
func (k *keyQueue) wait() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	for k.waiting.Len() == 0 && !k.closed {
		k.arrived.Wait()
	}
	return k.waiting.Len() > 0
}

func (k *keyQueue) Read(buffer []byte) (int, error) {
	k.wait()
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.waiting.Read(buffer)
}

func (k *keyQueue) edit(editor *lineEditor, width int) editResult {
	k.mu.Lock()
	defer k.mu.Unlock()
	result := editor.edit(k.waiting.Bytes(), width)
	k.waiting.Next(result.used)
	return result
}
