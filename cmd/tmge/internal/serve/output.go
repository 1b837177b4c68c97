package serve

import (
	"io"
	"slices"
	"sync"
	"time"
)

// outputChunk is small enough for a slow link to take well within the stall limit.
const outputChunk = 16 << 10

// output is one stream to a client. A write that the client leaves unread for too long closes
// the connection, since nothing else would ever free the writer.
type output struct {
	mu       sync.Mutex
	stream   io.Writer
	patience time.Duration
	stalled  *time.Timer
}

func (v *session) output(stream io.Writer) *output {
	o := &output{stream: stream, patience: v.Limits.Stall}
	o.stalled = time.AfterFunc(o.patience, func() {
		v.Log.Warn("stalled", "player", v.roll.keyOf(v.c).Player.Name, "from", v.c.host())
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
		o.stalled.Reset(o.patience)
		n, err := o.stream.Write(chunk)
		written += n
		if err != nil {
			return written, err
		}
	}
	return written, nil
}
