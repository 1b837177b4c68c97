package plain

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
)

// The ways in which a prompt ends without an answer.
var (
	errQuit     = errors.New("the player typed quit")
	errInputEnd = errors.New("the input ended")
	// errAskAgain is an answer that was dealt with and needs no reason, such as "help".
	errAskAgain = errors.New("ask again")
)

// print writes to the screen, with control characters replaced so that names and input cannot inject escape sequences.
func (s *Screens) print(format string, args ...any) {
	lines := strings.Split(fmt.Sprintf(format, args...), "\n")
	for i, text := range lines {
		lines[i] = phrase.Sanitize(text)
	}
	s.write(strings.Join(lines, "\n"))
}

// write sends text unchanged. It records the first error, which the next prompt returns.
func (s *Screens) write(text string) {
	if s.outputErr == nil {
		_, s.outputErr = io.WriteString(s.Out, text)
	}
}

func (s *Screens) println(lines ...string) { s.print("%s\n", strings.Join(lines, "\n")) }

func (s *Screens) note(lines ...string) {
	for _, text := range lines {
		fmt.Fprintln(s.Notes, phrase.Sanitize(text))
	}
}

// reason formats an error as a sentence, with advice that this player can follow.
func (s *Screens) reason(err error) string { return s.Printer.Commands.Reason(err) }

func (s *Screens) showNotes() { s.note(s.takeNotes()...) }

// takeNotes returns the client's notes and news that have yet to be shown.
func (s *Screens) takeNotes() (lines []string) {
	for _, note := range s.Client.Notes() {
		lines = append(lines, note.Text)
	}
	return append(lines, narrate.AllNews(s.Client.TakeNews())...)
}

// ask repeats a prompt until accept takes the answer, and shows each refusal as one line.
func (s *Screens) ask(prompt string, accept func(answer string) error) error {
	return s.askUntil(nil, prompt, accept)
}

// askUntil is ask that gives up as soon as interruption, which may be nil, returns an error.
func (s *Screens) askUntil(interruption func() error, prompt string, accept func(answer string) error) error {
	for {
		s.showNotes()
		s.print("%s ", prompt)
		s.prompt = prompt
		next, err := s.await(true, interruption)
		s.prompt = ""
		if err != nil {
			s.println()
			return err
		}
		if s.hidingInput {
			s.println("(hidden)")
		} else if !s.Terminal {
			s.println(next.text)
		}
		if next.isQuit() {
			return errQuit
		}
		if next.tooLong {
			err = errors.New("that line is longer than 4 KiB, so it was not read")
		} else if err = accept(strings.TrimSpace(next.text)); err == nil {
			return nil
		}
		if _, ended := errors.AsType[errEnded](err); ended {
			return err
		} else if !errors.Is(err, errAskAgain) {
			s.println(s.reason(err))
		}
	}
}

// await waits for a line of input, or with wantLine false for none. Whenever the client changes, it calls interruption, and
// returns any error from that.
func (s *Screens) await(wantLine bool, interruption func() error) (line, error) {
	lines := s.lines
	if !wantLine {
		lines = nil
	} else if kept := s.typedAhead; kept != nil {
		s.typedAhead = nil
		return *kept, nil
	}
	for {
		if err := errors.Join(s.outputErr, s.ctx.Err()); err != nil {
			return line{}, err
		}
		select {
		case next, open := <-lines:
			if !open {
				return line{}, errInputEnd
			}
			s.Client.Touch()
			s.alert("")
			return next, nil
		case <-s.Client.Changed():
			s.alert(s.Client.Alert())
			s.showNews()
			if interruption == nil {
				continue
			}
			if err := interruption(); err != nil {
				return line{}, err
			}
		case <-s.ctx.Done():
		}
	}
}

// alert rings the bell and sets the window's title. An empty text restores the title.
func (s *Screens) alert(text string) {
	if s.Alerts != nil {
		s.write(s.Alerts.Show(text))
	}
}

// showNews prints a member's news at once, and repeats the prompt below it. While their clock runs, it waits for the next
// prompt.
func (s *Screens) showNews() {
	if game, playing := s.Client.PublicSnapshot(); !s.Client.InClub() || playing && game.Own().Timed && game.Own().Running {
		return
	}
	lines := s.takeNotes()
	if s.lobbyChanges != nil {
		lines = append(lines, s.lobbyChanges()...)
	}
	if len(lines) > 0 && s.Terminal && s.prompt != "" {
		s.println()
		defer s.print("%s ", s.prompt)
	}
	s.note(lines...)
}

// askFor asks until parse takes the answer.
func askFor[Value any](s *Screens, prompt string, parse func(answer string) (Value, error)) (value Value, err error) {
	err = s.ask(prompt, func(answer string) (err error) {
		value, err = parse(answer)
		return err
	})
	return value, err
}

func (s *Screens) confirm(question string) (bool, error) { return askFor(s, question, parseYesNo) }

func parseYesNo(answer string) (bool, error) {
	switch strings.ToLower(answer) {
	case "y", "yes":
		return true, nil
	case "n", "no":
		return false, nil
	}
	return false, errors.New("please answer y or n")
}

// printNumbered prints choices as "1) Andres".
func printNumbered[Choice any](s *Screens, choices []Choice) {
	for i, choice := range choices {
		s.print("%d) %v\n", i+1, choice)
	}
}
