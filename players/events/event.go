// Package events has the rules of leagues, knock-outs and sprints.
//
// An [Event] holds only what was decided: who entered, the dates, and what the organiser or a deadline
// ruled. Its fixtures follow from that and from the games, and its standings from the fixtures, so there
// is no result to keep in step when a game is voided or arrives from another ledger.
package events

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"tmge/players"
)

const (
	maxEntrants   = 128
	maxNameLength = 48
	maxKeyLength  = 40
)

// Kind is how an event pairs its entrants.
type Kind string

const (
	League   Kind = "league"
	Knockout Kind = "knockout"
	// Sprint pairs nobody: each entrant has one attempt at the same boards.
	Sprint Kind = "sprint"
)

// Event is a league, a knock-out or a sprint in one game.
type Event struct {
	// Key is random, and names the event in every ledger.
	Key string
	// GivenName is what the organiser called it. Name is the same, but has a number added if an
	// older event from another ledger has that name.
	GivenName, Name string
	Kind            Kind
	// Game is the ID of the game that is played.
	Game string
	// Wins is the number of rounds that win a fixture's match, or 0 where one game decides.
	Wins int
	// Entrants are in the order of their seeds, from seed 1.
	Entrants []Entrant
	Awards   []Award

	CreatedAt time.Time
	// ClosedAt is when the organiser ended a league, a sprint ended, or an undrawn event was called off.
	ClosedAt time.Time
	Calendar
	TimeCorrections []TimeCorrection
	// Imported says that another ledger made the event, and so keeps its calendar.
	Imported bool
}

// Entrant is a player's place in an event.
type Entrant struct {
	// Player is the ID in one ledger, or 0 for a player who was removed from it.
	Player int64
	Name   string
	// Withdrawn is the organiser's latest ruling, made at WithdrawnSetAt. [Event.Withdrawn] also
	// knows the players who were removed or merged.
	Withdrawn      bool
	WithdrawnSetAt time.Time
	// Disqualified is a withdrawal that also takes away the title, even after the end.
	Disqualified bool
	// EnteredAt is set for one who entered after the draw. In a knock-out, they take the place
	// opposite the seed TakesByeOf.
	EnteredAt  time.Time
	TakesByeOf int
	// PointsAtEnd is the score of an attempt that was unfinished when its sprint ended.
	PointsAtEnd int
}

// Pair is two seeds, the better first. They meet at most once, so they name a fixture.
type Pair [2]int

// PairOf returns the pair of two seeds.
func PairOf(a, b int) Pair { return Pair{min(a, b), max(a, b)} }

// Award decides a fixture without a game.
type Award struct {
	Pair Pair
	// Winner is a seed, or 0 for nobody. Without a Reason, 0 takes an award back.
	Winner int
	SetAt  time.Time
	// Reason is empty for the organiser's award, and otherwise one that [Reason.AtDeadline].
	Reason Reason
}

// Entrant returns the entrant with this seed, and the zero value for seed 0.
func (e Event) Entrant(seed int) Entrant {
	if seed == 0 {
		return Entrant{}
	}
	return e.Entrants[seed-1]
}

// SeedOf returns a player's seed, or 0. Of two entrants who were merged, it is the better one's.
func (e Event) SeedOf(player int64) int {
	return 1 + slices.IndexFunc(e.Entrants, func(entrant Entrant) bool { return player != 0 && entrant.Player == player })
}

// Withdrawn reports whether an entrant forfeits what they have left: by the organiser's ruling, or because the player was
// removed, or merged with a better seed.
func (e Event) Withdrawn(seed int) bool {
	entrant := e.Entrant(seed)
	return entrant.Withdrawn || e.SeedOf(entrant.Player) != seed
}

// FixtureKey returns what a game must carry to count for a pair's fixture.
// All attempts of a sprint have the same one.
func (e Event) FixtureKey(pair Pair) string {
	if e.Kind == Sprint {
		return e.Key + "/sprint"
	}
	return fmt.Sprintf("%s/%d-%d", e.Key, pair[0], pair[1])
}

// PairIn returns the pair that a fixture key names, if it is one of this event's.
func (e Event) PairIn(key string) (Pair, bool) {
	var pair Pair
	_, err := fmt.Sscanf(strings.TrimPrefix(key, e.Key), "/%d-%d", &pair[0], &pair[1])
	return pair, err == nil && e.has(pair) && e.FixtureKey(pair) == key
}

func (e Event) has(pair Pair) bool {
	return 1 <= pair[0] && pair[0] < pair[1] && pair[1] <= len(e.Entrants) && !e.Undrawn && e.Kind != Sprint
}

// drawn counts the entrants that were in the draw. Latecomers follow them.
func (e Event) drawn() int {
	count := len(e.Entrants)
	for count > 0 && !e.Entrants[count-1].EnteredAt.IsZero() {
		count--
	}
	return count
}

// Check says why there can be no such event, or returns nil.
func (e Event) Check() error {
	notInKey := func(r rune) bool { return r <= ' ' || r > '~' || r == '/' }
	switch {
	case e.Key == "" || len(e.Key) > maxKeyLength || strings.ContainsFunc(e.Key, notInKey):
		return fmt.Errorf("an event's key is 1 to %d visible ASCII characters, without a slash", maxKeyLength)
	case e.Kind != League && e.Kind != Knockout && e.Kind != Sprint:
		return fmt.Errorf("an event is a league, a knockout or a sprint, not %.20q", e.Kind)
	case e.drawn() < 2 && !e.Undrawn && e.Kind != Sprint || len(e.Entrants) > maxEntrants:
		return fmt.Errorf("an event has 2 to %d players, not %d", maxEntrants, len(e.Entrants))
	case e.Kind == Knockout && !e.ClosedAt.IsZero() && !e.Undrawn:
		return errors.New("a knock-out cannot be closed")
	case e.Kind == Knockout && !e.Undrawn && !e.latecomersFit():
		return errors.New("a latecomer to a knock-out must take a bye")
	}
	if err := e.Calendar.check(e.Kind); err != nil {
		return err
	}
	awarded := map[Pair]bool{}
	for _, award := range e.Awards {
		winnerFits := award.Winner == 0 || slices.Contains(award.Pair[:], award.Winner)
		if !e.has(award.Pair) || !winnerFits || award.Reason != "" && !award.Reason.AtDeadline() || awarded[award.Pair] {
			return fmt.Errorf("the award between seeds %d and %d fits no fixture", award.Pair[0], award.Pair[1])
		}
		awarded[award.Pair] = true
	}
	return CheckName(e.GivenName)
}

// CheckName says why an event cannot have this name, or returns nil.
func CheckName(name string) error {
	steers := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control, unicode.Zl, unicode.Zp) }
	switch length := utf8.RuneCountInString(name); {
	case !utf8.ValidString(name) || strings.ContainsFunc(name, steers):
		return errors.New("an event's name must be text without control characters")
	case players.Key(name) == "":
		return errors.New("an event needs a name")
	case length > maxNameLength:
		return fmt.Errorf("an event's name has at most %d characters, and this one has %d", maxNameLength, length)
	}
	return nil
}
