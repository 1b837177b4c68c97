package ssh

import (
	"io"
	"slices"
	"sync"
	"time"
)

// outputChunk is small enough for a slow link to take well within the stall limit.
const outputChunk = 16 << 10

// input reads what a client sends. If the client has disconnected, it cancels the session's context before it returns the
// error, so that a game can tell a lost connection from the end of input.
type input struct{ *session }

func (in input) Read(buffer []byte) (int, error) {
	n, err := in.channel.Read(buffer)
	if err != nil {
		if _, gone := in.channel.SendRequest(keepalive, true, nil); gone != nil {
			in.end(errDisconnected)
		}
	}
	return n, err
}

// output is one stream to a client. A write that the client leaves unread for too long closes
// the connection, since nothing else would ever free the writer.
type output struct {
	mu      sync.Mutex
	stream  io.Writer
	timeout time.Duration
	stalled *time.Timer
	end     func(error)
}

func (v *session) output(stream io.Writer) *output {
	o := &output{stream: stream, timeout: v.Limits.WriteTimeout, end: v.end}
	o.stalled = time.AfterFunc(o.timeout, func() {
		v.Log.Warn("stalled", "player", v.conns.keyOf(v.c).Player.Name, "from", v.c.host())
		v.c.Close()
	})
	o.stalled.Stop()
	return o
}

func (o *output) Write(data []byte) (written int, err error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	defer o.stalled.Stop()
	for chunk := range slices.Chunk(data, outputChunk) {
		o.stalled.Reset(o.timeout)
		n, err := o.stream.Write(chunk)
		written += n
		if err != nil {
			o.end(errDisconnected)
			return written, err
		}
	}
	return written, nil
}
