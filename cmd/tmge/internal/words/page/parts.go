package page

import (
	"context"
	"fmt"
	"html/template"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/games"
	"tmge/players"
	"tmge/repo"
	"tmge/reports"
)

// Part is the content of one of the server's pages. The methods that make one return [repo.ErrNotFound] if there is no such
// page.
type Part struct {
	Title, Lead string
	Icon        template.HTML
	// Who has the players that it is about.
	Who      []Badge
	Sections []Section
}

// Query holds the URL parameters that filter or extend a page's lists. Their names are the fields' in lower case.
type Query struct {
	Game string
	// Member keeps the recent games of one player, and Before those finished earlier.
	Member int64
	Before time.Time
	// Entrant is the seed whose fixtures an event lists.
	Entrant int
	All     bool
}

type notFound string

func (e notFound) Error() string      { return string(e) }
func (notFound) Is(target error) bool { return target == repo.ErrNotFound }

// Results returns one section of the whole report, as a page of its own.
func (s Site) Results(ctx context.Context, section string, query Query) (part Part, err error) {
	m := &builder{Site: s, all: query.All, filter: reports.Filter{Game: query.Game}}
	if section == "recent" { // with dates, the other sections would have to read every game
		m.filter.Until = query.Before
	}
	if section == "recent" && query.Member != 0 {
		member, err := s.player(ctx, query.Member)
		if err != nil {
			return part, err
		}
		m.filter.Players, part.Who = []string{member.Name}, []Badge{BadgeOf(member)}
	}
	steps, found := map[string][]func(context.Context) error{
		"events": {m.addEventList}, "daily": {m.addDaily}, "season": {m.addSeason}, "leaderboards": {m.addBoards},
		"achievements": {m.addAchievements}, "recent": {m.findRecent, m.addRecent}, "players": {m.addPeople},
	}[section]
	if !found {
		return part, notFound("there are no such results")
	}
	err = m.build(ctx, steps...)
	part.Sections = m.sections
	return part, err
}

// player returns the player with an ID, or the one whom they were merged into.
func (s Site) player(ctx context.Context, id int64) (player players.Player, err error) {
	err = s.Ledger.View(ctx, func(r *repo.Reader) (err error) {
		player, err = r.PlayerByID(id)
		return err
	})
	return player, err
}

// Member returns a player's page, which reads only totals, or with a topic one of the pages behind
// it: "rivals", "achievements" or the ID of a game.
func (s Site) Member(ctx context.Context, id int64, topic string) (Part, error) {
	member, err := s.player(ctx, id)
	if err != nil {
		return Part{}, err
	}
	m := &builder{Site: s, all: topic != "", filter: reports.Filter{Players: []string{member.Name}}}
	own := memberPage{m, member}
	switch {
	case topic == "":
		err = m.build(ctx, own.addFixtures, own.addTotals, own.addAchievements, own.addRivals, own.addLatest)
	case topic == "rivals":
		err = m.build(ctx, own.addRivals)
	case topic == "achievements":
		err = m.build(ctx, own.addAchievements)
	case slices.ContainsFunc(s.Games(), func(game games.Game) bool { return game.ID == topic }):
		m.filter.Game, m.all = topic, false
		err = m.build(ctx, m.findRecent, own.addCareer, m.addRecent)
	default:
		err = notFound("a member has no such page")
	}
	return Part{Title: member.Name, Who: []Badge{BadgeOf(member)}, Sections: m.sections}, err
}

// Rivals returns what two players have played against each other.
func (s Site) Rivals(ctx context.Context, ids [2]int64, query Query) (part Part, err error) {
	for _, id := range ids {
		player, err := s.player(ctx, id)
		if err != nil {
			return part, err
		}
		part.Who = append(part.Who, BadgeOf(player))
	}
	first, second := part.Who[0].Player, part.Who[1].Player
	if first.ID == second.ID {
		return part, notFound("those two are one player")
	}
	m := &builder{Site: s, all: query.All, filter: reports.Filter{Game: query.Game}}
	err = m.build(ctx, func(ctx context.Context) error { return m.addRivalry(ctx, first, second) })
	part.Title, part.Sections = first.Name+" v "+second.Name, m.sections
	return part, err
}

// Event returns an event's page, and the event as that shows it.
func (s Site) Event(ctx context.Context, key string, query Query) (part Part, e reports.Event, err error) {
	if e.Name, err = s.EventName(ctx, key); err != nil {
		return part, e, err
	}
	if e, err = s.EventNamed(ctx, e.Name); err != nil {
		return part, e, err
	}
	m := &builder{Site: s, all: query.All}
	err = m.build(ctx, func(context.Context) error { return m.addEvent(e, query.Entrant) })
	lead := eventview.Format(e.Event, s.Title(e.Game)) + ": " + eventview.StateWithDate(e, s.Now.In(s.Zone))
	return Part{Title: e.Name, Lead: lead, Icon: s.Icons[e.Game], Sections: m.sections}, e, err
}

// EventName returns the name of the event with a key.
func (s Site) EventName(ctx context.Context, key string) (name string, err error) {
	err = s.Ledger.View(ctx, func(r *repo.Reader) error {
		event, found, err := r.EventByKey(key)
		if name = event.Name; err == nil && !found {
			return notFound("there is no such event; it may have been removed")
		}
		return err
	})
	return name, err
}

// Game returns a finished game's page, and whether the game is void.
func (s Site) Game(ctx context.Context, id int64) (part Part, void bool, err error) {
	m := &builder{Site: s}
	var game repo.Record
	err = s.Ledger.View(ctx, func(r *repo.Reader) (err error) {
		game, err = r.Game(id)
		return err
	})
	if err == nil && !game.Result.Over {
		err = notFound(fmt.Sprintf("game %d is not finished", id))
	}
	if err == nil {
		err = m.build(ctx, func(ctx context.Context) error { return m.addGame(ctx, game) })
	}
	lead := fmt.Sprintf("Game %d, %s", id, m.dateTime(game.PlayedAt))
	if len(game.Result.Seats) > 0 && game.Result.Seats[0].Throw != "" {
		lead += fmt.Sprint(", round ", game.Number, " of its sitting")
	}
	if game.Void {
		lead += ". It is void, and counts for nothing."
	}
	return Part{s.Title(game.Game), lead, s.Icons[game.Game], convert(game.Players, m.badge), m.sections}, game.Void, err
}
