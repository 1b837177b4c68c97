// Package plain is the append-only front end, for pipes and screen readers.
package plain

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/render"
	"tmge/repo"
)

// Config is what the plain screens work with.
type Config struct {
	Host *play.Host
	In   io.Reader
	// Out takes the screens, and Notes whatever is no part of their fixed layouts.
	Out, Notes io.Writer
	// Terminal says that a person types the input, so it needs no echo.
	Terminal bool
	// Height is the number of lines to a page, or 0 for no paging.
	Height int
	// Printer is how reports look.
	Printer render.Printer
}

// Screens is one run of the plain front end. Call one of its methods, once.
type Screens struct {
	Config
	ctx       context.Context
	stop      context.CancelFunc
	lines     <-chan line
	outputErr error

	explainedSwaps bool
}

// New starts reading the input. When ctx ends, the screens are left as at the end of input.
func New(ctx context.Context, config Config) *Screens {
	s := &Screens{Config: config}
	s.Printer.Browsing = true
	s.ctx, s.stop = context.WithCancel(ctx)
	s.lines = readLines(config.In, s.ctx.Done())
	return s
}

// Play plays one sitting, asking who plays if the options do not say.
func (s *Screens) Play(options play.Options) error {
	if len(options.People) == 0 {
		s.seatingTips(options.WantsSecond())
	}
	return s.end(s.seatAndPlay(options))
}

// Resume plays on from a resumed match.
func (s *Screens) Resume(match *play.Match) error { return s.end(s.resume(match)) }

// PickResume asks which of several games to go on with.
func (s *Screens) PickResume(unfinished []repo.Record) error { return s.end(s.pickResume(unfinished)) }

// end sorts a player's ways of leaving from real failures.
func (s *Screens) end(err error) error {
	s.stop()
	if err == nil || errors.Is(err, errQuit) || errors.Is(err, errInputEnd) {
		return s.outputErr
	}
	return err
}

func (s *Screens) pickResume(unfinished []repo.Record) error {
	id := unfinished[0].ID
	if len(unfinished) > 1 {
		s.println("Unfinished games:")
		for _, record := range unfinished {
			s.print("%d) %s\n", record.ID, narrate.Unfinished(record, s.Printer.Zone))
		}
		err := s.ask(fmt.Sprintf("Which game (Enter for %d)?", id), func(answer string) error {
			i := slices.IndexFunc(unfinished, func(record repo.Record) bool {
				return answer == "" || strings.TrimPrefix(answer, "#") == strconv.FormatInt(record.ID, 10)
			})
			if i < 0 {
				return errors.New("type the number in front of one of these games")
			}
			id = unfinished[i].ID
			return nil
		})
		if err != nil {
			return err
		}
		s.println()
	}
	match, err := s.Host.Resume(s.ctx, id)
	if err != nil {
		return err
	}
	return s.resume(match)
}

func (s *Screens) resume(match *play.Match) error {
	record := match.Record()
	s.print("Resuming game %d: %s.\n\n", record.ID, narrate.Unfinished(record, s.Printer.Zone))
	return s.playSitting(match, s.tiles)
}
