package archive

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\ufeff"

// decoder reads a file line by line, in whatever way an editor or a shell saved it.
type decoder struct {
	scanner *bufio.Scanner
	number  int // of the line last read
	// due is how many of the lines that the last header announced have not come yet.
	due int
	// missing adds those up for the earlier headers of files that were joined into one.
	missing int
}

// linesMissing says, at the end of a file, how many lines were announced and never came.
func (d *decoder) linesMissing() int { return d.missing + d.due }

func (d *decoder) count(l line) {
	if l.Type == typeHeader {
		d.missing, d.due = d.linesMissing(), min(max(l.Lines, 0), maxCounter)
	} else if d.due > 0 {
		d.due--
	}
}

// newDecoder reads up to the end of the file's header.
func newDecoder(r io.Reader) (*decoder, error) {
	d := &decoder{scanner: bufio.NewScanner(asUTF8(r))}
	d.scanner.Buffer(nil, maxLineBytes+len("\r\n"))
	d.scanner.Split(splitLines)
	first, err := d.next()
	switch {
	case errors.Is(err, io.EOF):
		return nil, errors.New("it is empty, so it is no tmge export")
	case err == nil && first.Type != typeHeader:
		return nil, d.at(errors.New("a tmge export starts with its header line"))
	}
	return d, err
}

func asUTF8(r io.Reader) io.Reader {
	buffered := bufio.NewReader(r)
	start, _ := buffered.Peek(2) // a failure to read comes up again at the first line
	order := unicode.LittleEndian
	switch {
	case len(start) < 2:
		return buffered
	case start[0] == 0 || string(start) == "\xfe\xff":
		order = unicode.BigEndian
	case start[1] != 0 && string(start) != "\xff\xfe":
		return buffered
	}
	return transform.NewReader(buffered, unicode.UTF16(order, unicode.IgnoreBOM).NewDecoder())
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	switch {
	case end < 0 || data[end] == '\n' || end+1 == len(data) || data[end+1] == '\n':
		return bufio.ScanLines(data, atEOF)
	default:
		return end + 1, data[:end], nil
	}
}

// at adds the number of the line last read to an error.
func (d *decoder) at(err error) error { return fmt.Errorf("line %d: %w", d.number, err) }

// next returns the next line that is not blank, or io.EOF.
func (d *decoder) next() (line, error) {
	errTooLong := errors.New("it is longer than the limit of 1 MiB")
	// After a failure to read, the scanner would still give out the half line before it.
	for d.scanner.Scan() && d.scanner.Err() == nil {
		d.number++
		if len(d.scanner.Bytes()) > maxLineBytes {
			return line{}, d.at(errTooLong)
		}
		// Concatenated files have a byte order mark in the middle, and old tools end a file with Ctrl-Z.
		if text := bytes.Trim(d.scanner.Bytes(), " \t\x1a"+byteOrderMark); len(text) > 0 {
			parsed, err := parseLine(text)
			if err != nil {
				return line{}, d.at(err)
			}
			d.count(parsed)
			return parsed, nil
		}
	}
	switch err := d.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		d.number++
		return line{}, d.at(errTooLong)
	case err != nil:
		return line{}, err
	}
	return line{}, io.EOF
}

func parseLine(text []byte) (l line, err error) {
	switch {
	case bytes.HasPrefix(text, []byte("SQLite format 3")):
		return l, errors.New("this is a database, not an export; `tmge db export --db FILE` makes one from a ledger")
	case bytes.HasPrefix(text, []byte("\x1f\x8b")), bytes.HasPrefix(text, []byte("PK\x03\x04")):
		return l, errors.New("the file is compressed; unpack it first")
	case text[0] == '[', string(text) == "{":
		return l, errors.New("it is not one whole JSON object; an export has one on each line, and is no list")
	case !utf8.Valid(text):
		return l, errors.New("it is not UTF-8 or UTF-16 text; save the file as UTF-8")
	}
	if err := json.Unmarshal(text, &l); err != nil {
		return l, explainJSON(err)
	}
	switch {
	case l.Type == typeHeader && (l.Header == nil || l.Format != formatName || l.Header.Version < 1):
		return l, errors.New("this is not the header of a tmge export")
	case l.Type == typeHeader && l.Header.Version > formatVersion:
		return l, fmt.Errorf("the file is from a newer tmge (format %d; this one reads %d); upgrade tmge", l.Header.Version, formatVersion)
	case l.Type == typeHeader, l.Type == typePlayer && l.Player != nil, l.Type == typeGame && l.Game != nil,
		l.Type == typeEvent && l.Event != nil:
		return l, nil
	}
	return l, errors.New("it is not a header, a player, an event or a game of a tmge export")
}

func explainJSON(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		key := wrong.Field[strings.LastIndex(wrong.Field, ".")+1:]
		return fmt.Errorf("%q cannot be a JSON %.40s", key, wrong.Value)
	} else if ok {
		return errors.New("it is not a JSON object")
	}
	if wrong, ok := errors.AsType[*time.ParseError](err); ok {
		return fmt.Errorf("%.40q is not a time like 2026-03-01T18:04:05Z", wrong.Value)
	}
	if strings.HasPrefix(err.Error(), "unexpected end") {
		return errors.New("it is not one whole JSON object, but ends early, as in a file that was cut short")
	}
	return fmt.Errorf("it is not one whole JSON object (%w)", err)
}
