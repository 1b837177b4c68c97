package events

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// Plan is an event as the organiser asks for it.
type Plan struct {
	Name string
	Kind events.Kind
	Game *kinds.Kind
	// Wins is the number of rounds that win a match. 0 means the usual number, in a game that has matches.
	Wins int
	// Players names the entrants, unless Everyone enters. A new name makes a profile.
	Players  []string
	Everyone bool
}

// Check says why the plan's game cannot be played that way in an event, or returns nil.
func (p Plan) Check() error {
	if can := p.Game.Newest(); !can.Turns && !can.Race && !can.Match {
		return fmt.Errorf("%s is for one player, so it has no events", p.Game.Title)
	}
	return play.Options{Kind: p.Game, Against: true, Wins: p.Wins}.Check()
}

// New makes an event, and returns it with the names of the profiles that were made for it.
func (sv *Service) New(ctx context.Context, plan Plan) (event events.Event, added []string, err error) {
	if err := plan.Check(); err != nil {
		return event, nil, err
	}
	if plan.Game.Newest().Match {
		plan.Wins = cmp.Or(plan.Wins, play.DefaultWins)
	}
	event = events.Event{
		Key: fmt.Sprintf("%016x", rand.Uint64()), GivenName: tidyName(plan.Name),
		Kind: plan.Kind, Game: plan.Game.ID, Wins: plan.Wins, CreatedAt: sv.now(),
	}
	event.Name = event.GivenName
	prepare := func(r *repo.Reader) error {
		if err := nameIsFree(r, event.Name); err != nil {
			return err
		}
		if event.Entrants, err = entrants(r, plan); err != nil {
			return err
		}
		return event.Check()
	}
	err = sv.change(ctx, prepare, func(w *repo.Writer) error {
		for i, entrant := range event.Entrants {
			if entrant.Player != 0 {
				continue
			}
			player, err := w.AddPlayer(entrant.Name)
			if err != nil {
				return err
			}
			event.Entrants[i].Player, added = player.ID, append(added, player.Name)
		}
		_, err := w.SaveEvent(event)
		return err
	})
	return event, added, err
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
func entrants(r *repo.Reader, plan Plan) (entered []events.Entrant, err error) {
	saved, err := r.Players()
	if err != nil {
		return nil, err
	}
	saved = slices.DeleteFunc(saved, func(p players.Player) bool { return p.IsBot })
	people := saved
	if !plan.Everyone {
		if people, err = named(r, plan.Players); err != nil {
			return nil, err
		}
	}
	for _, person := range people {
		if err := refuseTypo(person, people, saved); err != nil {
			return nil, err
		}
		entered = append(entered, events.Entrant{Player: person.ID, Name: person.Name})
	}
	return entered, Seed(r, plan.Game.ID, entered)
}

func named(r *repo.Reader, names []string) (people []players.Player, err error) {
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

// refuseTypo stops a new name that is most likely a slip for a saved player who was left out.
// The entrants cannot be changed later, so this is the moment to ask.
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
		return fmt.Errorf("there is no player %q; did you mean %s? If not, run `tmge players add %s` first",
			person.Name, meant, phrase.ShellWord(person.Name))
	}
	return nil
}

// Seed sorts entrants by their rating in a game, and then by name.
func Seed(r *repo.Reader, game string, entered []events.Entrant) error {
	totals, err := r.Totals(repo.Scope{Game: game})
	ratings := map[int64]float64{}
	for _, t := range totals {
		if t.Rating != nil {
			ratings[t.Player] = t.Rating.Value
		}
	}
	rating := func(e events.Entrant) float64 { return cmp.Or(ratings[e.Player], players.NewRating().Value) }
	slices.SortFunc(entered, func(a, b events.Entrant) int {
		return cmp.Or(cmp.Compare(rating(b), rating(a)), cmp.Compare(players.Key(a.Name), players.Key(b.Name)))
	})
	return err
}
