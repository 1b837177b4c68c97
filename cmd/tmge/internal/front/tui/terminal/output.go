package terminal

import (
	"io"
	"time"
)

// Frame is the bytes of one write.
type Frame []byte

// output writes on its own goroutine, so that a terminal that does not read blocks nobody. Its one buffer passes between free
// and full, so frames cannot queue behind a slow write.
type output struct {
	free, full chan Frame
	// stalled is true if a write has timed out.
	stalled bool
}

func newOutput(w io.Writer, failed func(error)) *output {
	o := &output{free: make(chan Frame, 1), full: make(chan Frame, 1)}
	o.free <- nil
	go func() {
		for frame := range o.full {
			if _, err := w.Write(frame); err != nil {
				failed(err)
			}
			o.free <- frame[:0]
		}
	}()
	return o
}

// write waits until text and all before it has been written, and reports whether that was in time.
func (o *output) write(text string, timeout <-chan time.Time) bool {
	frame, ok := o.await(timeout)
	if ok && text != "" {
		o.full <- append(frame, text...)
		frame, ok = o.await(timeout)
	}
	if ok {
		o.free <- frame
	}
	return ok
}

func (o *output) await(timeout <-chan time.Time) (Frame, bool) {
	if o.stalled {
		return nil, false
	}
	select {
	case frame := <-o.free:
		return frame, true
	case <-timeout:
		o.stalled = true
		return nil, false
	}
}

func (o *output) close() { close(o.full) }
