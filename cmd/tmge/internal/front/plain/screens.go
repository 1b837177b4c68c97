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

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/attention"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/render"
)

// Config is what the plain screens work with.
type Config struct {
	Client *app.Client
	In     io.Reader
	// Out gets the output that scripts rely on, and Notes all other messages.
	Out, Notes io.Writer
	// Terminal is true if a person types the input, so it needs no echo.
	Terminal bool
	// Alerts is nil unless a terminal shows the output.
	Alerts *attention.Signal
	// HideInput stops a terminal from showing what is typed, until show is called. It may be nil.
	HideInput func() (show func())
	// Height is the number of lines to a page, or 0 for no paging.
	Height int
	// Printer prints the reports.
	Printer render.Printer
}

// Screens is one run of the plain front end. Call one of its methods, once.
type Screens struct {
	Config
	ctx       context.Context
	stop      context.CancelFunc
	lines     <-chan line
	outputErr error
	// typedAhead is a line that has been read, and is kept for the next prompt.
	typedAhead *line
	// prompt is the one awaiting an answer. live, if set, returns lines on what has changed in the lobby meanwhile.
	prompt       string
	lobbyChanges func() []string

	hidingInput    bool
	explainedSwaps bool
	// rivalNews is the last line printed about the rival's run in a race.
	rivalNews string
	// knightNames are those of the last duel, by seat.
	knightNames [2]string
}

// New starts reading the input. When ctx ends, the screens are left as at the end of input.
func New(ctx context.Context, config Config) *Screens {
	s := &Screens{Config: config}
	s.Printer.InMenu = true
	s.ctx, s.stop = context.WithCancel(ctx)
	s.lines = readLines(config.In, s.ctx.Done())
	return s
}

// Play plays one sitting, asking who plays if the options do not say.
func (s *Screens) Play(options app.Options) error {
	if len(options.People) == 0 {
		s.seatingTips(options.WantsSecond())
	}
	return s.end(s.seatAndPlay(options))
}

// PlayAgainst asks who plays, and then plays their one game against a rival.
func (s *Screens) PlayAgainst(options app.Options, rival app.Person) error {
	challenger, err := s.askOpponentOf(rival)
	if err == nil {
		options.People = []app.Person{challenger, rival}
		s.println()
		err = s.seatAndPlay(options)
	}
	return s.end(err)
}

// PlayAt plays at a seat that has been taken already.
func (s *Screens) PlayAt(seat *app.Seat) error { return s.end(s.playAt(seat)) }

// Resume goes on with an unfinished game, after asking which if there are several.
func (s *Screens) Resume(unfinished []app.OpenGame) error { return s.end(s.pickResume(unfinished)) }

// end stops reading input, and returns err unless it only means that the player quit or the input ended.
func (s *Screens) end(err error) error {
	s.stop()
	s.alert("")
	if err == nil || errors.Is(err, errQuit) || errors.Is(err, errInputEnd) {
		return s.outputErr
	}
	return err
}

func (s *Screens) pickResume(unfinished []app.OpenGame) error {
	sameGame := func(a, b app.OpenGame) bool { return a.Record.ID == b.Record.ID }
	chosen := unfinished[0]
	if !sameGame(chosen, unfinished[len(unfinished)-1]) {
		s.println("Unfinished games:")
		for _, open := range unfinished {
			s.print("%d) %s\n", open.Record.ID, narrate.Unfinished(open, s.Printer.Zone))
		}
		err := s.ask(fmt.Sprintf("Which game (Enter for %d)?", chosen.Record.ID), func(answer string) error {
			i := slices.IndexFunc(unfinished, func(open app.OpenGame) bool {
				return answer == "" || strings.TrimPrefix(answer, "#") == strconv.FormatInt(open.Record.ID, 10)
			})
			if i < 0 {
				return errors.New("type the number in front of one of these games")
			}
			chosen = unfinished[i]
			return nil
		})
		if err != nil {
			return err
		}
		s.println()
	}
	runs := slices.DeleteFunc(slices.Clone(unfinished), func(open app.OpenGame) bool { return !sameGame(open, chosen) })
	if len(runs) > 1 {
		s.println("Both runs of this race are open. Whose goes on? Type a number or a name.")
		names := chosen.Record.Players
		run, err := s.askOneOf([]app.Person{{Name: names[0]}, {Name: names[1]}})
		if err != nil {
			return err
		}
		chosen = runs[run]
	}
	return s.resume(chosen.Record.ID, chosen.Run)
}

func (s *Screens) resume(id int64, run int) error {
	seat, err := s.Client.Resume(id, run)
	if err != nil {
		return err
	}
	game := seat.Snapshot()
	open := app.OpenGame{Record: game.Record}
	if game.Record.Setup.Race {
		open.Run = game.Seat
	}
	s.print("Resuming game %d: %s.\n\n", id, narrate.Unfinished(open, s.Printer.Zone))
	return s.playAt(seat)
}
