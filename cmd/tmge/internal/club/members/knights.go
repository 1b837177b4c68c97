package members

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/players"
	"tmge/repo"
)

// latestKnights is how many of the most recent knights are searched for typed names.
const latestKnights = 1000

// KnightName is a name that was typed for a knight, with the last duel that had it and the player of its seat.
type KnightName struct {
	Game         int64
	Player, Name string
	Hidden       bool
}

// typedNames returns the names in a duel that are not just their players'.
func typedNames(r *repo.Reader, id int64) (names []KnightName, err error) {
	duel, err := r.Game(id)
	for seat, name := range kinds.TypedNames(duel) {
		if err == nil && players.Key(name) != players.Key(duel.Players[seat]) {
			typed := KnightName{Game: id, Player: duel.Players[seat], Name: name}
			typed.Hidden, err = kinds.IsNameHidden(r, name)
			names = append(names, typed)
		}
	}
	return names, err
}

// KnightNames lists the names in the latest duels, the newest first.
func (r Registry) KnightNames(ctx context.Context) (names []KnightName, err error) {
	err = r.view(ctx, func(reader *repo.Reader, by Authority) error {
		if err := by.require(RoleModerator, "list the knights' names"); err != nil {
			return err
		}
		duels, err := reader.LatestDuels(latestKnights)
		listed := map[string]bool{}
		for _, id := range duels {
			typed, _ := typedNames(reader, id) // a damaged duel is shown nowhere
			for _, knight := range typed {
				if key := players.Key(knight.Name); !listed[key] {
					names, listed[key] = append(names, knight), true
				}
			}
		}
		return err
	})
	return names, err
}

// HideKnightName hides the name of a player's knight in this duel, or shows it again. Every duel with a hidden name
// shows the player's name instead. Player may be "" if only one name was typed.
func (r Registry) HideKnightName(ctx context.Context, game int64, player string, hide bool) (done string, err error) {
	err = r.Ledger.View(ctx, func(reader *repo.Reader) error { // so that a wrong ID creates no ledger
		_, err := reader.Game(game)
		return err
	})
	if err != nil {
		return "", err
	}
	err = r.update(ctx, RoleModerator, "hide a knight's name", func(w *repo.Writer, by Authority) error {
		knight, err := findKnight(w.Reader, game, player)
		if err != nil {
			return err
		}
		owner, err := w.Player(knight.Player)
		whose := fmt.Sprintf("the name of %s's knight in game %d", knight.Player, game)
		switch err = cmp.Or(err, by.MayActOn(owner)); {
		case err != nil:
			return err
		case knight.Hidden == hide:
			done = "Not hidden; nothing changed."
			if hide {
				done = "Already hidden; nothing changed."
			}
			return nil
		case hide:
			done = "Hid " + whose + ", and in every other duel."
		case owner.ID == by.Player.ID:
			return Refusal("that knight is your own, so someone else must show its name again")
		default:
			done = "Brought back " + whose + "."
		}
		return cmp.Or(kinds.SetNameHidden(w, knight.Name, hide), by.Log(w, r.Now(), done))
	})
	return done, err
}

func findKnight(r *repo.Reader, game int64, player string) (KnightName, error) {
	names, err := typedNames(r, game)
	whose := "no knight"
	if err == nil && player != "" {
		var owner players.Player
		owner, err = r.Player(player)
		names = slices.DeleteFunc(names, func(knight KnightName) bool { return knight.Player != owner.Name })
		whose = "no knight of " + owner.Name
	}
	switch {
	case err != nil:
		return KnightName{}, err
	case len(names) == 0:
		return KnightName{}, Refusal(fmt.Sprintf("game %d has %s with a name of its own", game, whose))
	case len(names) > 1 && names[0].Player != names[1].Player:
		return KnightName{}, Refusal(fmt.Sprintf("both knights in game %d have a name; say whose: %s or %s", game, names[0].Player, names[1].Player))
	}
	return names[0], nil
}
