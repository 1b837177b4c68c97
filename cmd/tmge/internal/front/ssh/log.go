package ssh

import (
	"bytes"
	"io"
	"log/slog"
	"time"
)

// logQueueLines is how many lines wait for a slow reader of the log, before further ones are dropped.
const logQueueLines = 1024

// NewLog returns a log that quotes whatever could steer a terminal, and that never holds up
// a member, not even if nobody reads it. Flush gives the waiting lines a moment to be written.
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
