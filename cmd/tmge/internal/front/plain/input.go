package plain

import (
	"bufio"
	"errors"
	"io"
	"strings"
)

const maxLineBytes = 4096

// line is one line of input, without its ending.
type line struct {
	text    string
	tooLong bool
}

func (l line) isQuit() bool { return strings.EqualFold(strings.TrimSpace(l.text), "quit") }

// readLines is the one reader of the input for the life of a front end. Were each prompt to
// read for itself, one that had timed out would swallow the next line.
func readLines(in io.Reader, done <-chan struct{}) <-chan line {
	lines := make(chan line)
	go func() {
		defer close(lines)
		reader := bufio.NewReaderSize(in, maxLineBytes+len("\r\n"))
		for {
			next, err := readLine(reader)
			if err != nil && next == (line{}) {
				return
			}
			select {
			case lines <- next:
			case <-done:
				return
			}
			if err != nil {
				return
			}
		}
	}()
	return lines
}

// readLine never holds more than its buffer, however long the line.
func readLine(reader *bufio.Reader) (next line, err error) {
	data, err := reader.ReadSlice('\n')
	for errors.Is(err, bufio.ErrBufferFull) {
		next.tooLong = true
		data, err = reader.ReadSlice('\n')
	}
	text := strings.TrimRight(string(data), "\r\n")
	if next.tooLong || len(text) > maxLineBytes {
		return line{tooLong: true}, err
	}
	return line{text: strings.TrimPrefix(text, "\ufeff")}, err
}
