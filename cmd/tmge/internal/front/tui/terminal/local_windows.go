package terminal

import (
	"cmp"
	"context"
	"io"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/muesli/cancelreader"
)

// readLocal leaves the console to ultraviolet's reader, since it gives records and not bytes.
func readLocal(reader io.Reader, in *input, resized func()) {
	events := make(chan uv.Event)
	var err error
	go func() {
		defer close(events)
		err = uv.NewTerminalReader(reader, "").StreamEvents(context.Background(), events)
	}()
	for event := range events {
		if _, ok := event.(uv.WindowSizeEvent); ok {
			resized()
		}
		in.put(event, time.Now())
		in.signal()
	}
	in.end(cmp.Or(err, cancelreader.ErrCanceled))
}

// watchSize has nothing to do: sizes come with the keys.
func watchSize(func()) (stop func()) { return func() {} }

// There is no job control here.
func inForeground(io.Reader) bool           { return false }
func stopJob(context.Context, Config) error { return nil }
