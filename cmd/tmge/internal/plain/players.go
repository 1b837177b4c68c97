package plain

import (
	"errors"
	"fmt"

	"tmge/cmd/tmge/internal/roster"
	"tmge/players"
)

func (s *Screens) playersMenu() error {
	entries := []entry{
		{label: "Add", run: s.addPlayer},
		{label: "Rename", run: s.renamePlayer},
		{label: "Remove", run: s.removePlayer},
		{label: "Merge two profiles", run: s.mergePlayers},
		{label: "Back"},
	}
	for {
		if err := roster.List(s.ctx, s.Host.Ledger(), s.Out); err != nil {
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

func (s *Screens) addPlayer() error {
	return s.askChange("Name of the new player:", func(name string) (string, error) {
		return roster.Add(s.ctx, s.Host.Ledger(), name)
	})
}

func (s *Screens) renamePlayer() error {
	old, err := s.askSaved("Rename whom?")
	if err != nil {
		return err
	}
	return s.askChange("New name for "+old+":", func(name string) (string, error) {
		return roster.Rename(s.ctx, s.Host.Ledger(), old, name, s.Host.Clock().Now())
	})
}

func (s *Screens) removePlayer() error {
	name, err := s.askSaved("Remove whom?")
	if err != nil {
		return err
	}
	return s.tell(roster.Remove(s.ctx, s.Host.Ledger(), name, false))
}

func (s *Screens) mergePlayers() error {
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
	return s.tell(roster.Merge(s.ctx, s.Host.Ledger(), from, into, s.Host.Clock().Now()))
}

// askChange asks until a change goes through, or an empty line calls it off.
func (s *Screens) askChange(prompt string, change func(answer string) (done string, err error)) error {
	return s.tell(askFor(s, prompt, func(answer string) (string, error) {
		if answer == "" {
			return "Nothing was changed.", nil
		}
		return change(answer)
	}))
}

func (s *Screens) tell(done string, err error) error {
	if err == nil {
		s.println(done)
	}
	return err
}

func (s *Screens) askSaved(prompt string) (string, error) {
	people := s.Host.People()
	if len(people) == 0 {
		return "", errors.New("there are no players yet")
	}
	list(s, people)
	return askFor(s, prompt, func(answer string) (string, error) {
		name, saved, err := s.personNamed(answer, people)
		if err != nil || saved {
			return name, err
		} else if nearest, ok := players.Nearest(name, people); ok {
			return "", fmt.Errorf("there is no player %s; did you mean %s?", name, nearest)
		}
		return "", fmt.Errorf("there is no player %s; type a number from the list, or quit", name)
	})
}
