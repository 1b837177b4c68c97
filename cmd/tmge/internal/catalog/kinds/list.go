package kinds

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"tmge/games"
	"tmge/games/bejeweled"
	"tmge/games/blitz"
	"tmge/games/candycrush"
	"tmge/games/knightfight"
	"tmge/games/quest"
	"tmge/players"
)

var list = sync.OnceValue(func() []*Kind {
	return []*Kind{
		tiles(bejeweled.Game()),
		tiles(candycrush.Game(), "candy"),
		throws(),
		duel(),
		campaign(quest.Game()),
		variantOf(bejeweled.Game(), tiles(blitz.Game())),
		variantOf(knightfight.Game(), meleeKind()),
	}
})

// All returns every kind, in the order of the menu.
func All() []*Kind { return slices.Clone(list()) }

// Games returns the rules of every kind, in that order.
func Games() (all []games.Game) {
	for _, kind := range list() {
		all = append(all, kind.Game)
	}
	return all
}

// Find returns the kind with this ID, alias or title, in any case.
func Find(name string) (*Kind, error) {
	var ids, spellings []string
	typed := normalizeName(name)
	for _, kind := range list() {
		if typed == kind.ID || typed == normalizeName(kind.Title) || slices.Contains(kind.Aliases, typed) {
			return kind, nil
		}
		ids, spellings = append(ids, kind.ID), append(append(spellings, kind.ID), kind.Aliases...)
	}
	if nearest, ok := players.Nearest(name, spellings); ok {
		meant, _ := Find(nearest)
		return nil, fmt.Errorf("there is no game %.40q; did you mean %s?", name, meant.ID)
	}
	return nil, fmt.Errorf("there is no game %.40q; choose one of %s", name, strings.Join(ids, ", "))
}

// Title returns the title of the game with this ID, or the ID if this tmge does not know the game.
func Title(id string) string {
	if kind, err := Find(id); err == nil {
		return kind.Title
	}
	return id
}

func normalizeName(text string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(" ,-_", r) {
			return -1
		}
		return r
	}, strings.ToLower(text))
}
