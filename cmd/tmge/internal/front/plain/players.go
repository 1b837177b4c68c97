package plain

import (
	"errors"
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/players"
)

func (s *Screens) playersMenu() error {
	roster, err := s.Client.Roster()
	if err != nil {
		return err
	}
	entries := []entry{
		{label: "Add", run: func() error { return s.askChange("Name of the new player:", roster.Add) }},
		{label: "Rename", run: func() error { return s.renamePlayer(roster) }},
		{label: "Remove", run: func() error { return s.removePlayer(roster) }},
		{label: "Merge two profiles", run: func() error { return s.mergePlayers(roster) }},
		{label: "Back"},
	}
	for {
		if err := roster.List(s.Out); err != nil {
			return err
		}
		s.println()
		s.showMenu("Players", entries)
		i, err := askFor(s, "Your choice:", func(answer string) (int, error) {
			if answer == "" {
				return len(entries) - 1, nil
			}
			return pickEntry(answer, entries)
		})
		if err != nil || i == len(entries)-1 {
			return err
		}
		if err := s.runEntry(entries[i].run); err != nil {
			return err
		}
	}
}

func (s *Screens) renamePlayer(roster app.Roster) error {
	old, err := s.askSaved("Rename whom?")
	if err != nil {
		return err
	}
	return s.askChange("New name for "+old+":", func(name string) (string, error) {
		return roster.Rename(old, name)
	})
}

func (s *Screens) removePlayer(roster app.Roster) error {
	name, err := s.askSaved("Remove whom?")
	if err != nil {
		return err
	}
	return s.printResult(roster.Remove(name))
}

func (s *Screens) mergePlayers(roster app.Roster) error {
	from, err := s.askSaved("Which profile is to go?")
	if err != nil {
		return err
	}
	into, err := s.askSaved("Who gets its games?")
	if err != nil {
		return err
	}
	if sure, err := s.confirm(fmt.Sprintf("Merge %s into %s for good (Y or N)?", from, into)); !sure {
		return err
	}
	return s.printResult(roster.Merge(from, into))
}

// askChange asks until a change goes through, or an empty line calls it off.
func (s *Screens) askChange(prompt string, change func(answer string) (done string, err error)) error {
	return s.printResult(askFor(s, prompt, func(answer string) (string, error) {
		if answer == "" {
			return "Nothing was changed.", nil
		}
		return change(answer)
	}))
}

func (s *Screens) printResult(done string, err error) error {
	if err == nil {
		s.println(done)
	}
	return err
}

func (s *Screens) askSaved(prompt string) (string, error) {
	people := s.Client.People()
	if len(people) == 0 {
		return "", errors.New("there are no players yet")
	}
	printNumbered(s, app.Names(people))
	return askFor(s, prompt, func(answer string) (string, error) {
		person, saved, err := s.personNamed(answer, people)
		name := person.Name
		if err != nil || saved {
			return name, err
		} else if nearest, ok := players.Nearest(name, app.Names(people)); ok {
			return "", fmt.Errorf("there is no player %s; did you mean %s?", name, nearest)
		}
		return "", fmt.Errorf("there is no player %s; type a number from the list, or quit", name)
	})
}
