package archive

import (
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
	"tmge/players/events"
	"tmge/repo"
)

// formatVersion is the newest version of the format that this tmge reads. Each release has had its
// own, and a file gets the lowest that holds it. An older reader ignores the keys that it does not
// know, so whatever it would misread or refuse must raise the version.
const formatVersion = 3

// versionFor returns the lowest version that holds a game.
func versionFor(game repo.Outline) int {
	version := kinds.FirstRelease(game.Game, game.Setup.Rules)
	if game.Unrated || game.Setup.Race || game.Setup.Level != 0 || game.Wins != 0 || game.Fixture != "" {
		version = max(version, 2)
	}
	if game.Setup.Race && slices.ContainsFunc(game.Players, isBot) {
		version = max(version, 3)
	}
	return version
}

// versionForEvent returns the lowest version that holds an event.
func versionForEvent(event events.Event) int {
	newEntrant := func(e events.Entrant) bool { return e.Disqualified || !e.EnteredAt.IsZero() }
	if !event.StartsAt.IsZero() || len(event.TimeCorrections) > 0 || slices.ContainsFunc(event.Entrants, newEntrant) {
		return 3
	}
	return max(2, kinds.FirstRelease(event.Game, 1))
}

func isBot(name string) bool {
	_, found := players.BotNamed(name)
	return found
}
