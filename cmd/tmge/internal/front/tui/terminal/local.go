package terminal

import (
	"errors"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/term"
)

// attachLocal makes the program's own terminal raw and reads it, until detach is called.
func attachLocal(config Config, in *input) (detach func(), err error) {
	keys, isFile := config.In.(term.File)
	screen, alsoFile := config.Out.(term.File)
	if !isFile || !alsoFile {
		return nil, errors.New("it is not a terminal")
	}
	settings, err := term.MakeRaw(keys.Fd())
	if err != nil {
		return nil, err
	}
	reader, err := uv.NewCancelReader(keys)
	if err != nil {
		term.Restore(keys.Fd(), settings)
		return nil, err
	}
	measure := func() {
		width, height, _ := term.GetSize(screen.Fd()) // 0 by 0 if it fails
		in.resize(Size{width, height})
	}
	stopWatching := watchSize(measure)
	measure()
	done := make(chan struct{})
	go func() {
		defer close(done)
		readLocal(reader, in, measure)
	}()
	return func() {
		stopWatching()
		reader.Cancel()
		select {
		case <-done:
		case <-time.After(answerTime): // some systems cannot cancel a read
		}
		reader.Close()
		term.Restore(keys.Fd(), settings)
	}, nil
}
