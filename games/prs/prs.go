// Package prs is Paper, Rock, Scissors: one game is one round between two seats.
//
// Its moves are "paper", "rock" and "scissors". Seat 1 throws first; the state keeps
// that throw hidden until seat 2 has thrown.
package prs

import (
	"errors"
	"io"
	"strings"
)

// Throw is one of the three hands.
type Throw int

// The throws, numbered as in the classic program.
const (
	Paper Throw = iota
	Rock
	Scissors
)

// String returns the throw's name in lower case.
func (t Throw) String() string {
	switch t {
	case Paper:
		return "paper"
	case Rock:
		return "rock"
	case Scissors:
		return "scissors"
	}
	return "no throw"
}

// ParseThrow reads a throw's name or first letter, in any case.
func ParseThrow(text string) (Throw, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for throw := Paper; throw <= Scissors; throw++ {
		if name := throw.String(); text == name || text == name[:1] {
			return throw, nil
		}
	}
	return 0, errors.New("choose paper, rock or scissors (p, r or s)")
}

// Verdict says who won a round.
type Verdict int

// The verdicts, numbered as in the classic program.
const (
	PlayerWins   Verdict = 1
	ComputerWins Verdict = 2
	Tie          Verdict = 3
)

// AnalyzeRound says who wins when these throws meet.
func AnalyzeRound(player, computer Throw) Verdict {
	switch computer {
	case player:
		return Tie
	case (player + 1) % 3: // each throw beats the next in order
		return PlayerWins
	}
	return ComputerWins
}

// Instructions writes the classic instructions to w.
func Instructions(w io.Writer) error {
	_, err := io.WriteString(w, `This is the popular game of paper, rock, scissors. Enter your
choice by typing the word "paper", the word "rock" or the word
"scissors". The computer will also make a choice from the three
options. After you have entered your choice, the winner of the
game will be determined according to the following rules:

Paper wraps rock (paper wins)
Rock breaks scissors (rock wins)
Scissors cuts paper (scissors wins)

If both you and the computer enter the same choice, then the game is tied.
`)
	return err
}
