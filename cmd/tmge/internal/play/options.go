package play

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/games"
	"tmge/players"
)

// Lineup is who plays.
type Lineup struct {
	// People has one or two names, as [Host.Admit] returned them.
	People []string
	// Bot is the computer player in seat 2. With one person and no Bot, a match-3 game is
	// solo and the other games are against the easy computer.
	Bot players.Bot
}

// Options is what the players chose for a sitting.
type Options struct {
	Game games.Game
	Lineup
	// Seed is the chosen seed, or nil for a random one.
	Seed    *int64
	Relaxed bool
	Daily   bool
}

// Check says why these options do not go together. The game and the people may still be unchosen.
func (o Options) Check() error {
	switch {
	case len(o.People) > 2:
		return errors.New("a game has at most two players")
	case len(o.People) == 2 && players.Key(o.People[0]) == players.Key(o.People[1]):
		return fmt.Errorf("%s cannot take both seats; name a second player", o.People[0])
	}
	return o.checkGame()
}

// checkGame is the part of Check that a stored game must pass too. Who sits there is left
// out, since a merge may have put one player in both seats.
func (o Options) checkGame() error {
	family, two := FamilyOf(o.Game), len(o.People) == 2
	switch {
	case two && family == Throws:
		return fmt.Errorf("%s is one player against the computer; name only one", o.Game.Title)
	case two && o.Bot != "":
		return errors.New("the computer needs the second seat; name only one player")
	case o.Game.ID == "":
		return nil
	case family == Duel && o.Bot != "" && o.Bot != players.Easy:
		return fmt.Errorf("%s has only the easy computer player", o.Game.Title)
	case o.Relaxed && !Timed(o.Game):
		return fmt.Errorf("%s has no clock to relax", o.Game.Title)
	case o.Daily && family != Tiles:
		return fmt.Errorf("%s has no daily challenge; the match-3 games have", o.Game.Title)
	case o.Daily && o.Seed != nil:
		return errors.New("the daily challenge takes its boards from the date, so it cannot have a seed")
	case o.Daily && (two || o.Bot != ""):
		return errors.New("the daily challenge is played alone; name one player and no computer")
	}
	return nil
}

// WantsSecond says that a second person could take a seat.
func (o Options) WantsSecond() bool { return FamilyOf(o.Game) != Throws && o.Bot == "" && !o.Daily }

// Keeping returns the options with the people of an earlier lineup, and with its computer
// player too, unless the options name one or the game has no place for it.
func (o Options) Keeping(earlier Lineup) Options {
	o.People = earlier.People
	against := o
	if against.Bot = earlier.Bot; o.Bot == "" && against.Check() == nil {
		return against
	}
	return o
}

// After returns the lineup to offer next, once a game with these options has been played.
// A game for one does not part a pair.
func (l Lineup) After(played Options) Lineup {
	forOne := !Options{Game: played.Game, Daily: played.Daily}.WantsSecond()
	if forOne && len(l.People) == 2 && slices.Contains(l.People, played.People[0]) {
		return l
	}
	return played.Lineup
}

// Seats returns the names of the people, and then the computer player's.
func (l Lineup) Seats() []string {
	if l.Bot == "" {
		return l.People
	}
	return append(slices.Clone(l.People), l.Bot.Name())
}

func lineupOf(seats []string) (lineup Lineup) {
	for _, name := range seats {
		if bot, isBot := players.BotNamed(name); isBot {
			lineup.Bot = bot
		} else {
			lineup.People = append(lineup.People, name)
		}
	}
	return lineup
}

// DailySeed returns the seed of the daily challenge for a local time: its date, as 20260301.
func DailySeed(local time.Time) int64 {
	year, month, day := local.Date()
	return int64(year*10000 + int(month)*100 + day)
}
