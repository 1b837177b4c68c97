package home

import (
	"tmge/cmd/tmge/internal/app"
	"tmge/players"
)

// candidate is a row of a seat's list: a person, a computer player, a ladder, nobody, a person still to be
// named, or whichever member takes an open challenge.
type candidate struct {
	person  app.Person
	bot     players.Bot
	unnamed bool
	anyone  bool
	ladder  bool
	// here marks a member who is connected.
	here bool
}

func (c candidate) isPerson() bool { return c.unnamed || c.anyone || c.person.Name != "" }

func (c candidate) label() string {
	switch {
	case c.unnamed:
		return "+ New player"
	case c.anyone:
		return anyone
	case c.ladder:
		return "The ladder of knights"
	case c.here:
		return c.person.Name + " (here)"
	case c.bot == players.Easy:
		return c.bot.Name() + " (easy)"
	case c.bot != "":
		return c.bot.Name()
	case c.person.Name == "":
		return "Nobody: play alone"
	}
	return c.person.Name
}

func labelsOf(candidates []candidate) (labels []string) {
	for _, who := range candidates {
		labels = append(labels, who.label())
	}
	return labels
}
