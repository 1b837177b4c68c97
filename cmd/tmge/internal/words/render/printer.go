// Package render writes reports as text, CSV and JSON. The commands, the plain menu
// and the full screen all show the same text through a [Printer].
package render

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"time"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// Format is the form in which a report is written.
type Format string

// The formats. The zero value is Table.
const (
	Table Format = "table"
	CSV   Format = "csv"
	JSON  Format = "json"
)

// Formats lists the formats, the default first.
func Formats() []Format { return []Format{Table, CSV, JSON} }

// Printer writes the reports of a ledger.
type Printer struct {
	Source
	Out    io.Writer
	Format Format
	// Delimiter parts the fields of CSV; zero means a comma. With ';', fractions have a decimal comma.
	Delimiter rune
	// Notes gets the warning that CSV or JSON was truncated. It may be nil.
	Notes io.Writer
	// OnTruncate is called when a limit truncates a list. It may be nil.
	OnTruncate func()
	// Width is the number of cells that a line may take; 0 means any.
	Width int
	// ASCII keeps everything but names within ASCII.
	Colour, ASCII bool
	// InMenu leaves out advice about commands and flags, for readers who are inside a menu.
	InMenu bool
	// Commands rewrites that advice for a member.
	Commands phrase.Commands
	// Zone is the time zone of tables; nil means the local one.
	Zone *time.Location
	// Now decides what counts as today and as this year. Zero means the present.
	Now time.Time
}

// sheet is one report being written. Its buffer keeps the first write error, which stops long lists and is returned by print.
type sheet struct {
	Printer
	*bufio.Writer
}

func (p Printer) sheet() *sheet {
	p.Format, p.Zone = cmp.Or(p.Format, Table), cmp.Or(p.Zone, time.Local)
	p.Delimiter = cmp.Or(p.Delimiter, ',')
	if p.Now.IsZero() {
		p.Now = time.Now()
	}
	return &sheet{p, bufio.NewWriterSize(p.Out, 32<<10)}
}

func (p Printer) print(write func(*sheet) error) error {
	s := p.sheet()
	if err := write(s); err != nil {
		return err
	}
	return s.Flush()
}

// printFirst is print for the first limit rows of a list, or for all if that is 0.
func printFirst[Row any](p Printer, rows []Row, limit int, noun string, write func(*sheet, []Row) error) error {
	return p.print(func(s *sheet) error {
		if limit == 0 || len(rows) <= limit {
			return write(s, rows)
		}
		err := write(s, rows[:limit])
		s.noteTruncated(fmt.Sprintf("Showing only %d of %s", limit, phrase.Count(len(rows), noun)))
		return err
	})
}

func (s *sheet) line(text string) error {
	s.WriteString(text)
	return s.WriteByte('\n')
}

// noteTruncated prints a note that a limit has truncated the report.
func (s *sheet) noteTruncated(what string) {
	if s.OnTruncate != nil {
		s.OnTruncate()
	}
	if !s.InMenu {
		what += "; --limit 0 shows all"
	}
	if s.Format == Table {
		s.paragraph(faint, what+".")
	} else if s.Notes != nil && s.Flush() == nil {
		fmt.Fprintln(s.Notes, what+".")
	}
}

// printEmpty prints the reason why a table has no rows or, if the ledger is empty, how to start playing.
func (s *sheet) printEmpty(ctx context.Context, reason string) error {
	empty := true
	_, err := reports.History(ctx, s.ledger, reports.Filter{}, reports.Listing{Limit: 1}, func(reports.Entry) error {
		empty = false
		return nil
	})
	switch {
	case err != nil:
		return err
	case !empty && reason == "":
	case !empty:
		s.paragraph(plain, reason)
	case s.InMenu:
		s.paragraph(plain, "No games yet. Pick one from the menu, and it will show here.")
	default:
		s.advise(plain, s.Commands.Format(phrase.Advise("No games yet.", " Start with %s", "")), ", or %s for a quick one.", "play prs")
	}
	return nil
}

const noMatch = "No games match."
