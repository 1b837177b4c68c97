package web

import (
	"cmp"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/web/gamejson"
	"tmge/cmd/tmge/internal/words/narrate"
)

type home struct {
	Name string
	// Joined says that the device was made just now, perhaps in a chat program's own browser.
	Joined bool
	// Challenge tells of the one whose answer will take the browser to its game.
	Challenge  string
	Unfinished []unfinishedGame
	Games      []gameCard
}

type unfinishedGame struct{ Key, Text string }

// gameCard offers the ways to start one game.
type gameCard struct {
	*kinds.Kind
	kinds.Traits
	gamejson.Look
	// Level is the player's next, in a game of levels.
	Level int
}

func (r *request) homePage() error {
	page := home{Name: r.key.Player.Name, Joined: r.URL.Query().Has("joined"), Games: r.gameCards()}
	if wait := r.device.challenge; wait != nil {
		page.Challenge = narrate.Sent(wait.Challenge) + ". " + narrate.WaitStatus(wait)
	}
	for _, open := range r.client.Unfinished() {
		page.Unfinished = append(page.Unfinished, unfinishedGame{app.KeyOf(open.Record), narrate.Unfinished(open, r.client.Zone())})
	}
	return r.render("home", page)
}

func (r *request) gameCards() (cards []gameCard) {
	for _, kind := range kinds.All() {
		card := gameCard{Kind: kind, Traits: kind.Newest(), Look: gamejson.LookOf(kind)}
		if kind.LastLevel() > 0 {
			card.Level = r.client.Progress(kind, r.key.Player).Next()
		}
		cards = append(cards, card)
	}
	slices.SortStableFunc(cards, func(a, b gameCard) int { return cmp.Compare(a.Place, b.Place) })
	return cards
}
