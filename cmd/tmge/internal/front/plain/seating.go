package plain

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/players"
)

// seatingTips explains the prompts for players. Only a terminal gets it, so that scripts see unchanged output.
func (s *Screens) seatingTips(offerComputer bool) {
	if !s.Terminal || s.Client.MemberID() != 0 {
		return
	}
	var tips []string
	if last := s.Client.LastLineup(); len(last.People) > 0 {
		tips = append(tips, fmt.Sprintf(`Enter at "Player 1:" keeps %s.`, strings.Join(last.Seats(), " and ")))
	}
	if offerComputer {
		tips = append(tips, "To play the computer, answer easy, medium or hard as Player 2.")
	}
	if len(tips) > 0 {
		s.println(append(tips, "")...)
	}
}

// askPlayers completes the options with who plays.
func (s *Screens) askPlayers(options app.Options) (app.Options, error) {
	var err error
	if member, isMember := s.Client.Member(); isMember && len(options.People) == 0 {
		options.People = []app.Person{member}
	}
	if len(options.People) == 0 {
		if options, err = s.askLineup(options); err != nil {
			return options, err
		}
		s.println()
	}
	if len(options.People) == 1 && options.Against && !s.Client.InClub() {
		rival, err := s.askOpponentOf(options.People[0])
		if err != nil {
			return options, err
		}
		options.People = []app.Person{options.People[0], rival}
		s.println()
	}
	if len(options.People) == 2 && !options.WantsSecond() {
		s.println("Who plays this one? Type a number or a name.")
		i, err := s.askOneOf(options.People)
		if err != nil {
			return options, err
		}
		options.People = options.People[i : i+1]
	}
	return options, nil
}

// askOneOf asks for one of two people, and returns their place.
func (s *Screens) askOneOf(people []app.Person) (int, error) {
	printNumbered(s, app.Names(people))
	i, err := askFor(s, "Player:", func(answer string) (int, error) {
		person, _, err := s.personNamed(answer, people)
		i := app.IndexOf(people, person)
		if err == nil && i < 0 && len(people) == 2 {
			err = fmt.Errorf("choose %s or %s", people[0].Name, people[1].Name)
		} else if err == nil && i < 0 {
			err = errors.New("choose one of these players")
		}
		return i, err
	})
	if err == nil {
		s.println()
	}
	return i, err
}

// askOpponentOf asks who is to play against a person.
func (s *Screens) askOpponentOf(rival app.Person) (app.Person, error) {
	people := s.Client.People()
	s.println("Who is playing against " + rival.Name + "? Type a number or a name.")
	printNumbered(s, app.Names(people))
	return s.askPerson("Player:", people, func(answer string) (bool, error) {
		if person, saved, _ := s.personNamed(answer, people); saved && app.Same(person, rival) {
			return true, fmt.Errorf("%s cannot play against themselves; name someone else", rival.Name)
		}
		return false, nil
	})
}

func (s *Screens) askLineup(options app.Options) (app.Options, error) {
	people := s.Client.People()
	s.println("Who is playing? Type a number or a name.")
	printNumbered(s, app.Names(people))

	kept := false
	first, err := s.askPerson("Player 1:", people, func(answer string) (bool, error) {
		if answer != "" {
			return false, nil
		}
		last := s.Client.LastLineup()
		if len(last.People) == 0 {
			return true, errors.New("type a name; a new one becomes a saved player")
		}
		kept, options = true, options.WithLineup(last)
		return true, nil
	})
	if kept && options.Check() == nil {
		s.println("Playing: " + strings.Join(options.Seats(), " and "))
	}
	if err != nil || kept {
		return options, err
	}
	options.People = []app.Person{first}
	if !options.WantsSecond() || options.Against {
		return options, nil
	}

	second, err := s.askPerson("Player 2 (Enter to play alone):", people, func(answer string) (bool, error) {
		person, saved, _ := s.personNamed(answer, people)
		bot, isBot := botNamed(answer)
		switch {
		case person.Name == first.Name:
			return true, fmt.Errorf("%s is Player 1 already; name someone else, or easy, medium or hard for the computer", first.Name)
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
	if second.Name != "" {
		options.People = append(options.People, second)
	}
	return options, err
}

// askPerson asks for a saved or new player, and saves a new one. special sees each answer first; if it takes the answer, the
// zero Person is returned.
func (s *Screens) askPerson(prompt string, people []app.Person, special func(answer string) (taken bool, err error)) (app.Person, error) {
	for {
		var typed app.Person
		var saved bool
		err := s.ask(prompt, func(answer string) (err error) {
			if taken, err := special(answer); taken {
				return err
			}
			typed, saved, err = s.personNamed(answer, people)
			return err
		})
		if err != nil || typed.Name == "" || saved {
			return typed, err
		}
		confirmed := true
		if s.Terminal { // a script must run the same whether or not the name is new
			question := fmt.Sprintf("Add %s as a new player (Y or N)?", typed.Name)
			nearest, ok := players.LookAlike(typed.Name, app.Names(people))
			if !ok {
				nearest, ok = players.Nearest(typed.Name, app.Names(people))
			}
			if ok {
				question = fmt.Sprintf("There is already %s. %s", nearest, question)
			}
			if confirmed, err = s.confirm(question); err != nil {
				return app.Person{}, err
			}
		}
		if confirmed {
			return s.Client.LookupOrAdd(typed.Name)
		}
	}
}

// personNamed reads a number from the list of people, or a name.
func (s *Screens) personNamed(answer string, people []app.Person) (person app.Person, saved bool, err error) {
	number, err := strconv.Atoi(answer)
	switch {
	case err != nil:
		return s.Client.Lookup(answer)
	case len(people) == 0:
		return person, false, errors.New("nobody is saved yet, so type a name; it cannot be digits alone")
	case number < 1 || number > len(people):
		return person, false, fmt.Errorf("type a number from 1 to %d, or a name", len(people))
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
