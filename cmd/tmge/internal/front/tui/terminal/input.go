package terminal

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/muesli/cancelreader"
)

// Event is something that the terminal reports.
type Event = uv.Event

// Size is a window's, in cells. One that is unknown is 0 by 0, and is taken for 80 by 24.
type Size struct{ W, H int }

// Of a larger window only this much is used, which bounds the memory that a client can ask for.
const (
	maxWidth  = 400
	maxHeight = 120
)

// Usable returns the part of a window that tmge draws in.
func (s Size) Usable() Size {
	if s.W <= 0 || s.H <= 0 {
		return Size{80, 24}
	}
	return Size{min(s.W, maxWidth), min(s.H, maxHeight)}
}

const (
	// queueLimit is how many events may wait. Later ones are dropped.
	queueLimit = 4096
	// typedAhead is more events than a person could type ahead. Ctrl-C discards a longer queue.
	typedAhead = 256
)

// input is the events that have been read and not yet handled. Reading never waits for them
// to be handled, so Ctrl-C is seen behind any flood.
type input struct {
	ready   chan struct{}
	answers *atomic.Int64

	mu       sync.Mutex
	queue    []Event
	resized  Size
	keyboard keyboard
	err      error
}

func newInput(answers *atomic.Int64) *input {
	return &input{ready: make(chan struct{}, 1), answers: answers}
}

// read queues the events of a stream until it ends.
func (in *input) read(r io.Reader) {
	defer in.recoverPanic()
	var mu sync.Mutex
	var scanner scanner
	scan := func(data []byte) time.Duration {
		mu.Lock()
		defer mu.Unlock()
		now := time.Now()
		defer in.signal()
		return scanner.scan(data, now, func(event uv.Event) { in.put(event, now) })
	}
	silence := time.AfterFunc(time.Hour, func() {
		defer in.recoverPanic()
		scan(nil)
	})
	defer silence.Stop()
	chunk := make([]byte, 4096)
	for {
		n, err := r.Read(chunk)
		if wait := scan(chunk[:n]); wait > 0 {
			silence.Reset(wait)
		}
		if err != nil {
			in.end(err)
			return
		}
	}
}

// recoverPanic keeps a fault in decoding from ending any terminal but this one.
func (in *input) recoverPanic() {
	if cause := recover(); cause != nil {
		in.end(fmt.Errorf("its input could not be decoded: %v", cause))
	}
}

func (in *input) put(event uv.Event, now time.Time) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch event := event.(type) {
	case uv.PrimaryDeviceAttributesEvent:
		in.answers.Add(1)
	case uv.KeyReleaseEvent:
		in.keyboard = keyboard{}
	case uv.KeyPressEvent:
		key, ok := in.keyboard.press(uv.Key(event), now)
		if key.Name == "ctrl+c" && len(in.queue) > typedAhead {
			in.queue = nil
		}
		if ok {
			in.enqueue(key)
		}
	case uv.MouseEvent, uv.PasteEvent, uv.FocusEvent, uv.BlurEvent, uv.BackgroundColorEvent:
		in.enqueue(event)
	}
}

func (in *input) enqueue(event Event) {
	if _, paste := event.(uv.PasteEvent); paste && len(in.queue) > typedAhead {
		return // pastes are large, and a queue full of them would be too
	}
	if len(in.queue) < queueLimit {
		in.queue = append(in.queue, event)
	}
}

// resize puts a size ahead of all other events, in place of any that still waits.
func (in *input) resize(size Size) {
	in.mu.Lock()
	defer in.mu.Unlock()
	in.resized = size.Usable()
	in.signal()
}

// end records the error that ended the input. It ignores a cancelled read.
func (in *input) end(err error) {
	in.mu.Lock()
	defer in.mu.Unlock()
	if in.err == nil && !errors.Is(err, cancelreader.ErrCanceled) {
		in.err = err
	}
	in.signal()
}

func (in *input) signal() {
	select {
	case in.ready <- struct{}{}:
	default:
	}
}

// next takes an event, and signals again if it leaves something.
func (in *input) next() (event Event, ok bool) {
	in.mu.Lock()
	defer in.mu.Unlock()
	switch {
	case in.resized != Size{}:
		event, in.resized = in.resized, Size{}
	case len(in.queue) > 0:
		event, in.queue = in.queue[0], in.queue[1:]
	default:
		return nil, false
	}
	if len(in.queue) > 0 || in.err != nil {
		in.signal()
	}
	return event, true
}

func (in *input) closed() bool {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.err != nil
}

func (in *input) ended() error {
	in.mu.Lock()
	defer in.mu.Unlock()
	if len(in.queue) > 0 {
		return nil
	}
	return in.err
}
