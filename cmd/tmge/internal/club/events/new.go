package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// newEvent returns an event with its random parts.
func newEvent(kind events.Kind, game string, wins int, now time.Time) events.Event {
	e := events.Event{Key: fmt.Sprintf("%016x", rand.Uint64()), Kind: kind, Game: game, Wins: wins, CreatedAt: now}
	if kind == events.Sprint {
		e.BoardSeed = kinds.RandomSeed()
	}
	return e
}

// New makes an event, and returns it with the names of the profiles that were made for it.
func (sv *Service) New(ctx context.Context, plan Plan) (event events.Event, added []string, err error) {
	if err := plan.Check(); err != nil {
		return event, nil, err
	}
	if plan.Game.Newest().Match {
		plan.Wins = cmp.Or(plan.Wins, play.DefaultWins)
	}
	now := sv.now()
	calendar, err := plan.Calendar(now)
	if err != nil {
		return event, nil, err
	}
	event = newEvent(plan.Kind, plan.Game.ID, plan.Wins, now)
	calendar.BoardSeed = event.BoardSeed
	event.GivenName, event.Name, event.Calendar = tidyName(plan.Name), tidyName(plan.Name), calendar
	prepare := func(r *repo.Reader, by members.Authority) error {
		if err := nameIsFree(r, event.Name); err != nil {
			return err
		}
		if event.Entrants, err = entrants(r, plan, now); err != nil {
			return err
		}
		if len(plan.Players) == 1 {
			return errors.New("an event has 2 to 128 players, not 1")
		} else if len(plan.Players) == 0 && !plan.Everyone && !plan.MayBeForAnyone() {
			return errors.New("an event has 2 to 128 players, not 0; enter some, or give it a start to sign up for")
		}
		return cmp.Or(event.Check(), refuseUnknownPlayers(by, event))
	}
	err = sv.change(ctx, prepare, func(w *repo.Writer) (act string, err error) {
		added, err = save(w, event)
		return fmt.Sprintf("Made %s, a %s of %s.", event.Name, eventview.Kind(event.Kind), plan.Game.Title), err
	})
	return withoutSeed(event), added, err
}

// save stores an event, and returns the names of the profiles that it made for entrants who had none.
func save(w *repo.Writer, event events.Event) (added []string, err error) {
	for i, entrant := range event.Entrants {
		if entrant.Player != 0 || entrant.Withdrawn { // one who was removed is withdrawn
			continue
		}
		player, err := w.AddPlayer(entrant.Name)
		if err != nil {
			return nil, err
		}
		event.Entrants[i].Player, added = player.ID, append(added, player.Name)
	}
	_, err = w.SaveEvent(event)
	return added, err
}

// Warnings returns what the organiser should know of an event that they have just made.
func (sv *Service) Warnings(ctx context.Context, event events.Event) (warnings []string) {
	sv.view(ctx, func(r *repo.Reader) error { // the event has been made, with or without warnings
		members, err := memberIDs(r)
		for _, entrant := range event.Entrants {
			if len(members) > 0 && !members[entrant.Player] {
				warnings = append(warnings, phrase.Sanitize(entrant.Name)+" is entered, but is not a member and cannot connect to the club.")
			}
		}
		return err
	})
	if event.Kind == events.League && needsBothPresent(event) {
		warnings = append(warnings, "Each fixture needs both of its players at once, online or at one keyboard. In a league of races, each plays when they like.")
	}
	if event.Undrawn && event.Kind != events.Sprint && event.RoundLength == 0 && event.EndsAt.IsZero() {
		warnings = append(warnings, "It has neither a time for each round nor an end, so a fixture that nobody plays will wait until it is awarded.")
	}
	return warnings
}

// memberIDs returns the players who can connect to the club. Without a club there are none.
func memberIDs(r *repo.Reader) (map[int64]bool, error) {
	keys, err := r.ClubKeys()
	members := map[int64]bool{}
	for _, key := range keys {
		members[key.Player.ID] = true
	}
	return members, err
}

// needsBothPresent reports whether an event's games cannot be played a part at a time: they are matches or duels.
func needsBothPresent(event events.Event) bool {
	kind, err := kinds.Find(event.Game)
	return err == nil && !kind.Newest().Resumable
}

// CheckName says why a new event cannot have this name, or returns nil.
func (sv *Service) CheckName(ctx context.Context, name string) error {
	if err := events.CheckName(tidyName(name)); err != nil {
		return err
	}
	return sv.view(ctx, func(r *repo.Reader) error { return nameIsFree(r, name) })
}

// tidyName drops spare spaces, and the invisible marks that come with pasted text. Joiners stay,
// since some scripts and emoji are spelled with them.
func tidyName(typed string) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cf, r) && !unicode.Is(unicode.Join_Control, r) {
			return -1
		}
		return r
	}, typed)
	return strings.Join(strings.Fields(visible), " ")
}

func nameIsFree(r *repo.Reader, name string) error {
	holder, err := r.Event(name)
	if err == nil {
		return fmt.Errorf("there is already an event called %s; choose another name", holder.Name)
	} else if errors.Is(err, repo.ErrNotFound) {
		return nil
	}
	return err
}

// entrants returns the plan's people in the order of their seeds. New ones have no ID yet.
func entrants(r *repo.Reader, plan Plan, now time.Time) (entered []events.Entrant, err error) {
	saved, err := savedPeople(r)
	if err != nil {
		return nil, err
	}
	people := saved
	if !plan.Everyone || plan.Kind == events.Sprint {
		if people, err = resolveNames(r, plan.Players); err != nil {
			return nil, err
		}
	}
	for _, person := range people {
		if err := refuseTypo(person, people, saved); err != nil {
			return nil, err
		}
		entered = append(entered, events.Entrant{Player: person.ID, Name: person.Name})
	}
	return entered, Seed(r, plan.Game.ID, entered, now)
}

func savedPeople(r *repo.Reader) ([]players.Player, error) {
	saved, err := r.Players()
	return slices.DeleteFunc(saved, func(p players.Player) bool { return p.IsBot }), err
}

func resolveNames(r *repo.Reader, names []string) (people []players.Player, err error) {
	for _, name := range names {
		person, err := r.Player(name)
		if errors.Is(err, repo.ErrNotFound) {
			person = players.Player{}
			person.Name, err = players.CleanName(name)
		}
		switch {
		case err != nil:
			return nil, err
		case person.IsBot:
			return nil, fmt.Errorf("%s is a computer player, and events are for people", person.Name)
		case slices.ContainsFunc(people, func(p players.Player) bool { return players.Key(p.Name) == players.Key(person.Name) }):
			return nil, fmt.Errorf("%s is named twice; each player enters once", person.Name)
		}
		people = append(people, person)
	}
	return people, nil
}

// refuseTypo stops a new name that is most likely a misspelling of a saved player who is not entered. An entrant cannot
// be taken out of a draw, so this is the moment to ask.
func refuseTypo(person players.Player, people, saved []players.Player) error {
	if person.ID != 0 {
		return nil
	}
	start := func(name string) string { return fmt.Sprintf("%.2s", players.Key(name)) }
	var leftOut, beginningAlike []string
	for _, other := range saved {
		if slices.Contains(people, other) {
			continue
		}
		leftOut = append(leftOut, other.Name)
		if start(other.Name) == start(person.Name) {
			beginningAlike = append(beginningAlike, other.Name)
		}
	}
	meant, likely := players.LookAlike(person.Name, leftOut)
	if !likely {
		meant, likely = players.Nearest(person.Name, beginningAlike)
	}
	if likely {
		return phrase.Advise(fmt.Sprintf("there is no player %q; did you mean %s?", person.Name, meant),
			" If not, run %s first", "players add "+phrase.ShellWord(person.Name))
	}
	return nil
}

// Seed sorts entrants by their rating in a game at a time, and then by name.
func Seed(r *repo.Reader, game string, entered []events.Entrant, at time.Time) (err error) {
	ratings := map[int64]float64{}
	for _, entrant := range entered {
		if ratings[entrant.Player], err = r.RatingAt(entrant.Player, game, at); err != nil {
			return err
		}
	}
	slices.SortFunc(entered, func(a, b events.Entrant) int {
		return cmp.Or(cmp.Compare(ratings[b.Player], ratings[a.Player]), cmp.Compare(players.Key(a.Name), players.Key(b.Name)))
	})
	return nil
}
