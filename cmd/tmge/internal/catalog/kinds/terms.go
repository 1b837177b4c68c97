package kinds

import (
	"errors"
	"fmt"
	"slices"

	"tmge/players"
)

// MaxWins is the longest match.
const MaxWins = 99

// Terms is how a game is to be played, or was.
type Terms struct {
	Rules int
	// People counts the seats that no computer player takes.
	People                           int
	Bot                              players.Bot
	SeedChosen, Relaxed, Daily, Race bool
	Wins, Level                      int
}

// CheckTerms says why the game cannot be played on these terms, if so.
func (k *Kind) CheckTerms(terms Terms) error {
	can, two := k.Can(terms.Rules), terms.People == 2
	switch {
	case terms.Wins < 0 || terms.Wins > MaxWins:
		return fmt.Errorf("a match takes from 1 to %d wins", MaxWins)
	case terms.Level != 0 && k.LastLevel() == 0:
		return fmt.Errorf("%s has no levels to choose from; Quest and Melee have", k.Title)
	case terms.Level < 0 || terms.Level > k.LastLevel():
		return fmt.Errorf("%s has no level %d; its levels are 1 to %d", k.Title, terms.Level, k.LastLevel())
	case terms.Level > 0 && two && k.Ladder != nil:
		return fmt.Errorf("%s's ladder is for one player; name only one, or no level", k.Title)
	case terms.Wins > 0 && !can.Match:
		return fmt.Errorf("%s has no matches, so no number of wins ends it", k.Title)
	case terms.Race && !can.Race:
		return fmt.Errorf("%s has no races", k.Title)
	case two && can.Match && terms.Wins == 0:
		return fmt.Errorf("%s is one player against the computer; name only one, or play a match with --against", k.Title)
	case two && !can.Match && !can.Turns && !terms.Race:
		return fmt.Errorf("%s is for one player; name only one", k.Title)
	case terms.Bot != "" && len(can.Bots) == 0:
		return fmt.Errorf("%s has no computer player", k.Title)
	case terms.Bot != "" && !slices.Contains(can.Bots, terms.Bot):
		return fmt.Errorf("%s has only the %s computer player", k.Title, can.Bots[0])
	case terms.Relaxed && !can.Timed:
		return fmt.Errorf("%s has no clock to relax", k.Title)
	case terms.Daily && !can.Daily:
		return fmt.Errorf("%s has no daily challenge; Blitz, Bejeweled and Candy Crush have", k.Title)
	case terms.Daily && terms.SeedChosen:
		return errors.New("the daily challenge takes its boards from the date, so it cannot have a seed")
	case terms.Daily && (two || terms.Bot != ""):
		return errors.New("the daily challenge is played alone; name one player and no computer")
	}
	return nil
}
