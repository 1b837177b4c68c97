package plain

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/play"
	"tmge/players"
)

// seatingTips stand above the fixed screens, and only a terminal gets them.
func (s *Screens) seatingTips(offerComputer bool) {
	if !s.Terminal {
		return
	}
	var tips []string
	if last := s.Host.LastLineup(); len(last.People) > 0 {
		tips = append(tips, fmt.Sprintf(`Enter at "Player 1:" keeps %s.`, strings.Join(last.Seats(), " and ")))
	}
	if offerComputer {
		tips = append(tips, "To play the computer, answer easy, medium or hard as Player 2.")
	}
	if len(tips) > 0 {
		s.println(append(tips, "")...)
	}
}

// seat completes the options with who plays.
func (s *Screens) seat(options play.Options) (play.Options, error) {
	var err error
	if len(options.People) == 0 {
		if options, err = s.askLineup(options); err != nil {
			return options, err
		}
		s.println()
	}
	if len(options.People) == 2 && !options.WantsSecond() {
		s.println("Who plays this one? Type a number or a name.")
		list(s, options.People)
		name, err := askFor(s, "Player:", func(answer string) (string, error) {
			name, _, err := s.personNamed(answer, options.People)
			if err == nil && !slices.Contains(options.People, name) {
				err = fmt.Errorf("choose %s or %s", options.People[0], options.People[1])
			}
			return name, err
		})
		if err != nil {
			return options, err
		}
		options.People = []string{name}
		s.println()
	}
	return options, nil
}

func (s *Screens) askLineup(options play.Options) (play.Options, error) {
	people := s.Host.People()
	s.println("Who is playing? Type a number or a name.")
	list(s, people)

	kept := false
	first, err := s.askPerson("Player 1:", people, func(answer string) (bool, error) {
		if answer != "" {
			return false, nil
		}
		last := s.Host.LastLineup()
		if len(last.People) == 0 {
			return true, errors.New("type a name; a new one becomes a saved player")
		}
		kept, options = true, options.Keeping(last)
		return true, nil
	})
	if kept && options.Check() == nil {
		s.println("Playing: " + strings.Join(options.Seats(), " and "))
	}
	if err != nil || kept {
		return options, err
	}
	options.People = []string{first}
	if !options.WantsSecond() {
		return options, nil
	}

	second, err := s.askPerson("Player 2 (Enter to play alone):", people, func(answer string) (bool, error) {
		name, saved, _ := s.personNamed(answer, people)
		bot, isBot := botNamed(answer)
		switch {
		case name == first:
			return true, fmt.Errorf("%s is Player 1 already; name someone else, or easy, medium or hard for the computer", first)
		case isBot && !saved:
			against := options
			against.Bot = bot
			if err := against.Check(); err != nil {
				return true, err
			}
			options = against
			return true, nil
		}
		return answer == "", nil
	})
	if second != "" {
		options.People = append(options.People, second)
	}
	return options, err
}

// askPerson asks for a saved or new player and admits them. Special sees each answer first,
// and may take it, in which case the name is "".
func (s *Screens) askPerson(prompt string, people []string, special func(answer string) (taken bool, err error)) (string, error) {
	for {
		var typed string
		var saved bool
		err := s.ask(prompt, func(answer string) (err error) {
			if taken, err := special(answer); taken {
				return err
			}
			typed, saved, err = s.personNamed(answer, people)
			return err
		})
		if err != nil || typed == "" || saved {
			return typed, err
		}
		confirmed := true
		if s.Terminal { // a script must run the same whether or not the name is new
			question := fmt.Sprintf("Add %s as a new player (Y or N)?", typed)
			if nearest, ok := players.Nearest(typed, people); ok {
				question = fmt.Sprintf("There is already %s. %s", nearest, question)
			}
			if confirmed, err = s.confirm(question); err != nil {
				return "", err
			}
		}
		if confirmed {
			return s.Host.Admit(typed)
		}
	}
}

// personNamed reads a number from the list of people, or a name.
func (s *Screens) personNamed(answer string, people []string) (name string, saved bool, err error) {
	number, err := strconv.Atoi(answer)
	switch {
	case err != nil:
		return s.Host.Lookup(answer)
	case len(people) == 0:
		return "", false, errors.New("nobody is saved yet, so type a name; it cannot be digits alone")
	case number < 1 || number > len(people):
		return "", false, fmt.Errorf("type a number from 1 to %d, or a name", len(people))
	}
	return people[number-1], true, nil
}

// botNamed reads a computer player's name or strength.
func botNamed(answer string) (players.Bot, bool) {
	if bot, ok := players.BotNamed(answer); ok {
		return bot, true
	}
	bot, err := players.ParseBot(strings.Trim(strings.TrimPrefix(players.Key(answer), "computer"), " ()"))
	return bot, err == nil
}
