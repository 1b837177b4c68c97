package members

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
	"tmge/repo"
)

// maxModeratorVoids is how many games a moderator may name at once, so that a slip cannot empty the ledger.
const maxModeratorVoids = 200

// IDRange is the games from one ID to another, both included.
type IDRange struct{ First, Last int64 }

func (ids IDRange) String() string {
	if ids.First == ids.Last {
		return strconv.FormatInt(ids.First, 10)
	}
	return fmt.Sprintf("%d-%d", ids.First, ids.Last)
}

// ParseIDs reads IDs and ranges such as 12-31, apart by spaces or commas.
func ParseIDs(typed string) (ranges []IDRange, err error) {
	for word := range strings.FieldsSeq(strings.NewReplacer(",", " ", "–", "-").Replace(typed)) {
		first, last, isRange := strings.Cut(word, "-")
		if !isRange {
			last = first
		}
		var ids IDRange
		if ids.First, err = strconv.ParseInt(strings.TrimPrefix(first, "#"), 10, 64); err == nil {
			ids.Last, err = strconv.ParseInt(strings.TrimPrefix(last, "#"), 10, 64)
		}
		if err != nil || ids.First < 1 || ids.Last < ids.First {
			return nil, Refusal(fmt.Sprintf("%q is neither a game's ID nor a range like 12-31", word))
		}
		ranges = append(ranges, ids)
	}
	if len(ranges) == 0 {
		return nil, Refusal("name at least one game's ID")
	}
	return ranges, nil
}

// Void takes games out of every statistic or puts them back, all of them or none, and returns how many it changed.
func (r Registry) Void(ctx context.Context, ranges []IDRange, void bool) (changed int, err error) {
	// Looking first keeps a wrong ID from creating a ledger. A damaged game can still be voided.
	err = r.Ledger.View(ctx, func(reader *repo.Reader) (err error) {
		if len(ranges) > 0 {
			_, err = reader.Game(ranges[0].First)
		}
		return err
	})
	if errors.Is(err, repo.ErrNotFound) {
		return 0, err
	}
	err = r.update(ctx, RoleModerator, "void games", func(w *repo.Writer, by Authority) error {
		touched, err := by.checkVoids(w.Reader, ranges)
		if err != nil {
			return err
		}
		var named []string
		for _, ids := range ranges {
			count, err := w.SetVoid(ids.First, ids.Last, void, r.Now())
			if err != nil {
				return err
			}
			if changed += count; count > 0 {
				named = append(named, ids.String())
			}
		}
		if changed == 0 {
			return nil
		}
		act := "Made %s of %s void: %s."
		if !void {
			act = "Put %s of %s back: %s."
		}
		text := fmt.Sprintf(act, phrase.Count(changed, "game"), namesOrCount(touched.players), strings.Join(named, ", "))
		return by.Log(w, r.Now(), text, touched.events...)
	})
	return changed, err
}

func namesOrCount(names []string) string {
	if len(names) > 3 {
		return phrase.Count(len(names), "player")
	}
	return phrase.List(names)
}

// voidImpact has the names of the people in some games, and the keys of the events that those were played for.
type voidImpact struct{ players, events []string }

// checkVoids checks that a moderator may void, or bring back, every game in the ranges.
func (a Authority) checkVoids(r *repo.Reader, ranges []IDRange) (touched voidImpact, err error) {
	if a.Role == RoleOrganiser {
		return touched, nil
	}
	room := int64(maxModeratorVoids)
	for _, ids := range ranges {
		if room -= ids.Last - ids.First + 1; room < 0 {
			return touched, Refusal(fmt.Sprintf("a moderator names at most %d games at once", maxModeratorVoids))
		}
		for offset := range ids.Last - ids.First + 1 {
			game, err := r.Game(ids.First + offset)
			if errors.Is(err, repo.ErrNotFound) {
				continue
			}
			if err == nil {
				err = a.checkVoid(r, game, &touched)
			}
			if err != nil {
				return touched, err
			}
		}
	}
	return touched, nil
}

func (a Authority) checkVoid(r *repo.Reader, game repo.Record, touched *voidImpact) error {
	refuse := func(why string) error {
		return Refusal(fmt.Sprintf("game %d is %s, so only the organiser can void it or put it back; nothing changed", game.ID, why))
	}
	for _, name := range game.Players {
		player, err := r.Player(name)
		switch {
		case err != nil:
			return err
		case player.ID == a.Player.ID:
			return refuse("your own")
		case a.isModerator(player.ID):
			return refuse("another moderator's")
		case !player.IsBot && !slices.Contains(touched.players, name):
			touched.players = append(touched.players, name)
		}
	}
	event, found, err := r.EventByKey(game.Fixture)
	switch {
	case game.Setup.Daily:
		return refuse("an attempt at a daily challenge")
	case event.Kind == events.Sprint:
		return refuse("an attempt in a sprint")
	case event.SeedOf(a.Player.ID) != 0:
		return refuse("from " + event.Name + ", which you entered")
	case found && !slices.Contains(touched.events, event.Key):
		touched.events = append(touched.events, event.Key)
	}
	return err
}
