package events

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
)

// Turn is a fixture from the side of one of its players, who is Seed.
type Turn struct {
	Event   events.Event
	Fixture events.Fixture
	Seed    int
	// now is when it was read, in the club's zone.
	now time.Time
	// unentered says that its player has yet to enter a sprint.
	unentered bool
	// OpponentOutside says that its player is a member, and the opponent, who has not begun it, cannot connect to the club.
	// It is false in the last call, when the player wins by turning up.
	OpponentOutside bool
}

func newTurn(event events.Event, f events.Fixture, seed int, now time.Time) Turn {
	return Turn{Event: withoutSeed(event), Fixture: f, Seed: seed, now: now}
}

// withoutSeed removes the seed of a sprint's boards, which screens must not see.
func withoutSeed(event events.Event) events.Event {
	event.BoardSeed = 0
	return event
}

func (t Turn) person(seed int) play.Person {
	entrant := t.Event.Entrant(seed)
	return play.Person{ID: entrant.Player, Name: entrant.Name}
}

// Player returns whose turn it is.
func (t Turn) Player() play.Person { return t.person(t.Seed) }

// Opponent returns whom they meet.
func (t Turn) Opponent() play.Person { return t.person(t.Fixture.Opponent(t.Seed)) }

// String names the turn, such as "Friday, semi-final: Kit v Sam, at 1-0; due Fri 12:30, waiting for both".
func (t Turn) String() string {
	text := fmt.Sprintf("%s: %s v %s", eventview.FixtureTitle(t.Event, t.Fixture), t.Player().Name, t.Opponent().Name)
	if progress := eventview.Progress(t.Event, t.Fixture, t.Seed); progress != "" {
		text += ", " + progress
	}
	if t.IsSprint() {
		text = fmt.Sprintf("%s: %s's %s sprint", t.Event.Name, t.Player().Name, kinds.Title(t.Event.Game))
		if t.Fixture.Status == events.Playing {
			text += ", under way"
		}
	}
	if !t.Fixture.DueAt.IsZero() {
		text += eventview.Deadline(t.Event, t.Fixture, t.now)
	}
	return phrase.Sanitize(text)
}

// NextTurns returns, for each event in which one of these people can play now, their next fixture.
// Those that are due first come first.
func (sv *Service) NextTurns(ctx context.Context, people ...play.Person) (next []Turn, err error) {
	sv.runDueAtKeyboard(ctx)
	err = sv.view(ctx, func(r *repo.Reader) error {
		forAll, err := r.EventsToEnter()
		if err != nil {
			return err
		}
		for _, person := range people {
			if person.ID == 0 {
				continue // this profile is not stored yet
			}
			awaiting, err := r.EventsUnderWay(person.ID)
			if err != nil {
				return err
			}
			for _, event := range awaiting {
				turns, err := sv.turnsOf(r, event, event.SeedOf(person.ID))
				if err != nil {
					return err
				}
				sv.Follow(event)
				turns = slices.DeleteFunc(turns, Turn.waitsForChoice)
				if len(turns) > 0 && !slices.ContainsFunc(next, turns[0].isSameSitting) {
					next = append(next, turns[0])
				}
			}
			for _, sprint := range forAll {
				if !sprint.Undrawn && sprint.SeedOf(person.ID) == 0 {
					next = append(next, newcomersTurn(sprint, person, sv.session.Now()))
				}
			}
		}
		return nil
	})
	slices.SortStableFunc(next, func(a, b Turn) int { return compareDeadlines(a.Fixture, b.Fixture) })
	return next, err
}

// TurnIn returns the turn that an open game is, if its fixture can be played.
func (sv *Service) TurnIn(ctx context.Context, open play.OpenGame) (turn Turn, found bool) {
	sv.view(ctx, func(r *repo.Reader) error { // without the ledger, it is shown as any other game
		event, known, err := r.EventByKey(open.Record.Fixture)
		if !known {
			return err
		}
		seed, _ := (&eventState{Event: event, reader: r}).seedOf(open.Record.Players[open.Run-1])
		fixtures, err := r.PlayableFixtures(event, seed)
		if i := slices.IndexFunc(fixtures, func(f events.Fixture) bool { return f.Game == open.Record.ID }); i >= 0 {
			turn, found = newTurn(event, fixtures[i], seed, sv.session.Now()), true
		}
		return err
	})
	return turn, found
}

func (t Turn) inLastCall() bool {
	return !t.Fixture.DueAt.IsZero() && t.now.After(t.Fixture.LastCallAt)
}

// waitsForChoice reports whether the player has chosen in a game over days, and the opponent has not.
func (t Turn) waitsForChoice() bool {
	return !needsBothPresent(t.Event) && !t.Fixture.Awaits[slices.Index(t.Fixture.Seeds[:], t.Seed)]
}

// compareDeadlines puts the earlier deadline first, and none last.
func compareDeadlines(a, b events.Fixture) int {
	if a.DueAt.IsZero() || b.DueAt.IsZero() {
		return b.DueAt.Compare(a.DueAt)
	}
	return a.DueAt.Compare(b.DueAt)
}

// isSameSitting reports whether two turns lead to the same seats: those of a match or a duel, seen from both sides.
func (t Turn) isSameSitting(other Turn) bool {
	return t.Event.Key == other.Event.Key && t.Fixture.Pair() == other.Fixture.Pair() && !isRace(t.Event)
}

// IsRace reports whether the turn's fixture is a race, in which each side has a run of its own.
func (t Turn) IsRace() bool { return isRace(t.Event) }

func isRace(event events.Event) bool {
	kind, err := kinds.Find(event.Game)
	return err == nil && kind.Newest().Race
}

// turnsOf returns what a seed can play now: first against whoever waits at the table, then what is near its deadline,
// then what has begun, then against those who are here, and otherwise by round. Opponents who cannot connect to the
// club come last.
func (sv *Service) turnsOf(r *repo.Reader, event events.Event, seed int) (turns []Turn, err error) {
	fixtures, err := r.PlayableFixtures(event, seed)
	if err != nil {
		return nil, err
	}
	members, err := memberIDs(r)
	now := sv.session.Now()
	for _, f := range fixtures {
		if ownRunEnded := isRace(event) && !f.Awaits[slices.Index(f.Seeds[:], seed)]; !ownRunEnded {
			turn := newTurn(event, f, seed, now)
			turn.OpponentOutside = !turn.inLastCall() && opponentOutside(event, f, seed, members)
			turns = append(turns, turn)
		}
	}
	here, sittingAt := map[int64]bool{}, map[int64]string{}
	for _, session := range sv.hall.Sessions() {
		here[session.MemberID()] = true
		if game, playing := session.PublicSnapshot(); playing {
			sittingAt[session.MemberID()] = game.Record.Fixture
		}
	}
	place := func(t Turn) int {
		opponent := t.Opponent().ID
		switch {
		case sittingAt[opponent] == event.FixtureKey(t.Fixture.Pair()):
			return 0
		case t.OpponentOutside:
			return 5
		case t.inLastCall():
			return 1
		case t.Fixture.Status == events.Playing:
			return 2
		case here[opponent]:
			return 3
		}
		return 4
	}
	slices.SortStableFunc(turns, func(a, b Turn) int { return cmp.Compare(place(a), place(b)) })
	return turns, err
}

// opponentOutside is [Turn.OpponentOutside] for one seed of a fixture.
func opponentOutside(event events.Event, f events.Fixture, seed int, members map[int64]bool) bool {
	opponent := f.Opponent(seed)
	return opponent != 0 && f.Status == events.Ready && members[event.Entrant(seed).Player] && !members[event.Entrant(opponent).Player]
}

// PlayersAtFixtures returns, for each of these fixtures that is being played just now, a member who plays it.
func (sv *Service) PlayersAtFixtures(event events.Event, fixtures ...events.Fixture) map[events.Pair]play.Person {
	playing := map[events.Pair]play.Person{}
	for _, session := range sv.hall.Sessions() {
		seed := event.SeedOf(session.MemberID())
		game, seated := session.PublicSnapshot()
		for _, f := range fixtures {
			if seated && seed != 0 && f.Has(seed) && game.Record.Fixture == event.FixtureKey(f.Pair()) {
				playing[f.Pair()] = Turn{Event: event, Seed: seed}.Player()
			}
		}
	}
	return playing
}
