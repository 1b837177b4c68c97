package archive

import (
	"slices"
	"time"

	"tmge/players/events"
	"tmge/repo"
)

// Filter selects the games of an export. The zero value selects the whole ledger.
type Filter struct {
	// Game is the ID of one kind of game, or "".
	Game string
	// Players keeps the games of any of these players, by current or former name.
	Players []string
	// Since is the first instant included and Until the first one left out; zero means no bound.
	Since, Until time.Time
}

// IsZero reports whether the filter leaves nothing out.
func (f Filter) IsZero() bool {
	return f.Game == "" && len(f.Players) == 0 && f.Since.IsZero() && f.Until.IsZero()
}

// plan is what an export will hold. It is made first, since the header says so before any game is streamed.
type plan struct {
	scope    repo.Scope
	version  int
	profiles []repo.Profile
	events   []events.Event
	games    int
}

func (p plan) header() Header {
	return Header{Format: formatName, Version: p.version, Lines: len(p.profiles) + len(p.events) + p.games}
}

func planExport(r *repo.Reader, rules Rules, filter Filter) (plan, error) {
	p := plan{version: 1, scope: repo.Scope{Game: filter.Game, Since: filter.Since, Until: filter.Until}}
	for _, name := range filter.Players {
		player, err := r.Player(name)
		if err != nil {
			return p, err
		}
		p.scope.Players = append(p.scope.Players, player.ID)
	}
	seated := map[string]bool{}
	err := r.EachOutline(p.scope, func(game repo.Outline) error {
		if isLeftOut(r, rules, game) {
			return nil
		}
		p.games, p.version = p.games+1, max(p.version, versionFor(game))
		for _, name := range game.Players {
			seated[name] = true
		}
		return nil
	})
	if err != nil {
		return p, err
	}
	// Without all of its games an event would show false standings, so a filter leaves events out.
	if filter.IsZero() {
		if p.events, err = r.Events(); err != nil {
			return p, err
		}
	}
	for _, event := range p.events {
		p.version = max(p.version, versionForEvent(event))
	}
	p.profiles, err = r.Profiles()
	if !filter.IsZero() {
		p.profiles = slices.DeleteFunc(p.profiles, func(profile repo.Profile) bool { return !seated[profile.Name] })
	}
	return p, err
}

// isLeftOut reports whether a game is void and no longer replays.
func isLeftOut(r *repo.Reader, rules Rules, game repo.Outline) bool {
	return game.Void && newStoredGame(r.Game(game.ID)).fault(rules) != nil
}
