package play

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
)

// DefaultWins is the length of a match between two people, unless they choose another.
const DefaultWins = 3

// Lineup is who plays.
type Lineup struct {
	// People has one or two, as [Session.LookupOrAdd] returned them.
	People []Person
	// Bot is the computer player in seat 2. With one person and no Bot, a game is solo if it
	// can be, and otherwise against the easy computer.
	Bot players.Bot
}

// Options is what the players chose for a sitting.
type Options struct {
	// Kind is nil while the game is still to be chosen.
	Kind *kinds.Kind
	Lineup
	// Against asks for one race, duel or match of the first person against the second: the
	// oldest that they have open, or else a new one.
	Against bool
	// RaceComputer gives the computer a run of its own on the person's boards, in place of turns.
	RaceComputer bool
	// Fixture is the key of the event's fixture that the game is for, if any, and Event that event's name.
	Fixture, Event string
	// Wins makes the sitting a match: the first to so many.
	Wins int
	// Level is that of a campaign or a ladder. With 0 a campaign plays the player's next.
	Level int
	// Seed is the chosen seed, or nil for a random one.
	Seed    *int64
	Relaxed bool
	Daily   bool
}

// Check says why these options do not go together. The game and the people may still be unchosen.
func (o Options) Check() error {
	two := len(o.People) == 2
	switch {
	case len(o.People) > 2:
		return errors.New("a game has at most two players")
	case two && Same(o.People[0], o.People[1]) && o.Against:
		return fmt.Errorf("%s cannot play against themselves; name someone else", o.People[0].Name)
	case two && Same(o.People[0], o.People[1]):
		return fmt.Errorf("%s cannot take both seats; name a second player", o.People[0].Name)
	case o.Against && o.Bot != "":
		return errors.New("a game is against a person or against the computer, not both")
	case o.RaceComputer && o.Bot == "":
		return errors.New("a race needs a rival: the computer at some strength, or a person to play against")
	case o.Against && o.Daily:
		return errors.New("the daily challenge is played alone, not against anyone")
	case two && o.Bot != "":
		return errors.New("the computer needs the second seat; name only one player")
	case o.Fixture != "" && (o.Seed != nil || o.Relaxed):
		return errors.New("an event's games have no chosen seed and no relaxed clock")
	case o.Kind == nil:
		return nil
	case o.Bot != "" && o.ladderBot() != "" && o.Bot != o.ladderBot():
		return errors.New("each level of the ladder has a strength of its own; choose a level or a strength, not both")
	}
	return o.Kind.CheckTerms(o.completed().terms())
}

// completed fills in the game's defaults: the computer opponent and the length of a match.
func (o Options) completed() Options {
	if len(o.People) == 1 && o.Bot == "" && !o.Against && !o.Kind.Solo {
		o.Bot = cmp.Or(o.ladderBot(), players.Easy)
	}
	if o.Against && o.Wins == 0 && o.Kind.Newest().Match {
		o.Wins = DefaultWins
	}
	return o
}

// ladderBot returns the computer player that the level seats, if it is one of a ladder.
func (o Options) ladderBot() players.Bot {
	if o.Level < 1 || o.Level > len(o.Kind.Ladder) {
		return ""
	}
	return o.Kind.Ladder[o.Level-1]
}

func (o Options) terms() kinds.Terms {
	terms := kinds.Terms{
		Rules: o.Kind.Rules, People: len(o.People), Bot: o.Bot, SeedChosen: o.Seed != nil,
		Relaxed: o.Relaxed, Daily: o.Daily, Race: o.Race(), Wins: o.Wins, Level: o.Level,
	}
	if o.Against {
		terms.People = 2
	}
	return terms
}

// Race reports whether each of the two players is to have a run of their own.
func (o Options) Race() bool { return o.RaceComputer || o.Against && o.Kind.Newest().Race }

// WantsSecond reports whether a second person could take a seat.
func (o Options) WantsSecond() bool {
	if o.Bot != "" || o.Daily || o.Sprint() {
		return false
	}
	return o.Kind == nil || o.Against || o.Wins > 0 || o.Kind.Newest().Turns
}

// WithLineup returns the options with the people of an earlier lineup, and with its computer
// player too, unless the options name one or the game has no place for it.
func (o Options) WithLineup(earlier Lineup) Options {
	o.People = earlier.People
	withBot := o
	withBot.Bot = earlier.Bot
	if o.Bot == "" && withBot.Check() == nil {
		return withBot
	}
	return o
}

// After returns the lineup to offer next, once a game with these options has been played. A solo game by one of two
// people keeps both in the lineup.
func (l Lineup) After(played Options) Lineup {
	forOne := len(played.People) == 1 && !Options{Kind: played.Kind, Daily: played.Daily}.WantsSecond()
	if forOne && len(l.People) == 2 && IndexOf(l.People, played.People[0]) >= 0 {
		return l
	}
	return played.Lineup
}

// Seats returns the names of the people, and then the computer player's.
func (l Lineup) Seats() []string { return Names(l.seated()) }

func (l Lineup) seated() []Person {
	seated := slices.Clone(l.People)
	if l.Bot != "" {
		seated = append(seated, Person{Name: l.Bot.Name(), IsBot: true})
	}
	return seated
}

func lineupOf(seated []Person) (lineup Lineup) {
	for _, player := range seated {
		if bot, isBot := players.BotNamed(player.Name); isBot {
			lineup.Bot = bot
		} else {
			lineup.People = append(lineup.People, player)
		}
	}
	return lineup
}

// DailySeed returns the seed of the daily challenge for a local time: its date, as 20260301.
func DailySeed(local time.Time) int64 {
	year, month, day := local.Date()
	return int64(year*10000 + int(month)*100 + day)
}

// SittingKey makes the key of a sitting. The time comes first so that keys arrive in order,
// which keeps the ledger's index of them cheap to add to.
func SittingKey(start time.Time, random uint64) string {
	return fmt.Sprintf("%09x%016x", start.Unix(), random)
}
