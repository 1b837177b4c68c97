package ssh

import (
	"bytes"
	"io"
	"log/slog"
	"time"
)

// logQueueLines is how many lines wait for a slow reader of the log, before further ones are dropped.
const logQueueLines = 1024

// NewLog returns a logger that never blocks: it queues lines, and drops them if the queue is full. flush waits briefly for the
// queue to be written.
func NewLog(out io.Writer) (log *slog.Logger, flush func()) {
	lines, flushed := make(lineQueue, logQueueLines), make(chan struct{})
	go func() {
		defer close(flushed)
		for line := <-lines; line != nil; line = <-lines {
			out.Write(line)
		}
	}()
	return slog.New(slog.NewTextHandler(lines, nil)), func() {
		lines.Write(nil)
		select {
		case <-flushed:
		case <-time.After(time.Second / 5):
		}
	}
}

type lineQueue chan []byte

func (b lineQueue) Write(line []byte) (int, error) {
	select {
	case b <- bytes.Clone(line):
	default:
	}
	return len(line), nil
}
