package plain

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

// askMove asks until the player makes a swap or resigns, or the time runs out. Hints and
// refusals lead back to the row prompt.
func (s *Screens) askMove(seat *app.Seat) (match3.Event, error) {
	for offerHint := boardOf(seat.Snapshot()).HintsLeft > 0; ; offerHint = false {
		dialogue := swapDialogue{Screens: s, view: boardOf(seat.Snapshot()), seat: seat}
		text, err := dialogue.run(offerHint)
		if errors.Is(err, errTimeUp) {
			return dialogue.timeout.Event.(match3.Event), nil
		} else if err != nil {
			return match3.Event{}, err
		}
		step, err := move(seat, text)
		event, _ := step.Event.(match3.Event)
		switch _, ended := errors.AsType[errEnded](err); {
		case ended:
			return event, err
		case err != nil:
			s.println(s.reason(err))
		case event.Kind == match3.KindHint:
			s.printMove("", event)
			seat.StartClock()
		default:
			return event, nil
		}
	}
}

var errTimeUp = errors.New("the time ran out")

// swapDialogue is the prompts that lead to one move. Any of them may be answered with a
// whole move, which ends the dialogue early.
type swapDialogue struct {
	*Screens
	view match3.View
	seat *app.Seat
	// timeout is the step that ended the dialogue, if the time ran out.
	timeout app.Step
	move    string
	// place holds the row and the column, and known counts how many of the two have been entered.
	place [2]int
	known int
}

func (d *swapDialogue) run(offerHint bool) (move string, err error) {
	if offerHint {
		err = d.step("Do you want to use the hint?(Yes/No):", d.wantHint)
	}
	if err == nil {
		err = d.step("Enter the row of the position:", d.index)
	}
	if err == nil && d.known < 2 {
		err = d.step("Enter the col of the position:", d.index)
	}
	if err == nil {
		err = d.step("Switch with (left, right, up, down):", func(answer string) (err error) {
			swap := match3.Swap{From: match3.Cell{Row: d.place[0], Col: d.place[1]}}
			if swap.Direction, err = match3.ParseDirection(answer); err == nil {
				d.move = swap.String()
			}
			return err
		})
	}
	return d.move, err
}

func (d *swapDialogue) interruption() error {
	var timedOut bool
	d.timeout, timedOut = d.seat.Next()
	if timedOut {
		return errTimeUp
	}
	return interruptOnEnd(d.seat)()
}

// step asks one prompt, unless the move is already known.
func (d *swapDialogue) step(prompt string, accept func(answer string) error) error {
	if d.move != "" {
		return nil
	}
	return d.askUntil(d.interruption, prompt, func(answer string) error {
		switch word := strings.ToLower(answer); {
		case word == "help" || word == "?":
			return d.help(d.view)
		case word == match3.MoveHint && d.view.HintsLeft == 0:
			return errors.New("you have no hint to use")
		case word == match3.MoveHint, word == match3.MoveResign, word == match3.MoveStop && narrate.RivalResigned(d.seat.Snapshot()):
			d.move = word
			return nil
		case len(splitSwap(word)) > 2:
			swap, err := match3.ParseSwap(word)
			if err == nil {
				d.move = swap.String()
			}
			return err
		}
		return accept(answer)
	})
}

func (d *swapDialogue) wantHint(answer string) error {
	wanted, err := parseYesNo(answer)
	if err != nil && answer != "" {
		return errors.New("answer yes or no, or type a whole swap such as 2 3 left")
	}
	if wanted {
		d.move = match3.MoveHint
	}
	return nil
}

// index takes the row, the column, or both in one line.
func (d *swapDialogue) index(answer string) error {
	refusal := fmt.Errorf("type a %s from 0 to %d, or a whole swap such as 2 3 left", []string{"row", "column"}[d.known], d.view.Board.Size()-1)
	numbers := splitSwap(answer)
	if len(numbers) == 0 || d.known+len(numbers) > len(d.place) {
		return refusal
	}
	for i, text := range numbers {
		number, err := strconv.Atoi(text)
		if err != nil || number < 0 || number >= d.view.Board.Size() {
			return refusal
		}
		d.place[d.known+i] = number
	}
	d.known += len(numbers)
	return nil
}

func splitSwap(answer string) []string { return strings.Fields(strings.ReplaceAll(answer, ",", " ")) }
