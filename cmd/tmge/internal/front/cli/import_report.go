package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/store/archive"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// importReport describes what an import did or, after a dry run, would do.
type importReport struct {
	invocation *invocation
	dryRun     bool
	backup     string
	// names and files have an entry for each file.
	names []string
	files []archive.Imported
}

func (r importReport) print() error {
	if r.dryRun {
		r.printf("A dry run. The import would report:")
	}
	if r.backup != "" {
		r.printf("Backed up the ledger to %s", r.backup)
	}
	var total archive.Imported
	for i, file := range r.files {
		if len(r.files) > 1 {
			r.printf("From %s: %s", r.names[i], importCounts(file))
		}
		r.printPlayers(file)
		r.printGames(file)
		if len(file.Events) > 0 {
			r.printf("Events added or updated: %s.", strings.Join(file.Events, ", "))
		}
		r.warn(r.names[i], file)
		total.Added, total.NewPlayers = total.Added+file.Added, total.NewPlayers+file.NewPlayers
		total.Updated, total.Unchanged = total.Updated+file.Updated, total.Unchanged+file.Unchanged
	}
	if r.dryRun {
		return r.printf("Would import %s %s", importCounts(total), nothingChanged)
	}
	return r.printf("Imported %s", importCounts(total))
}

func (r importReport) printf(format string, args ...any) error {
	return r.invocation.printf("%s", phrase.Sanitize(fmt.Sprintf(format, args...)))
}

func importCounts(imported archive.Imported) string {
	return fmt.Sprintf("%s and %s; %d updated, %d already here.",
		phrase.Count(imported.Added, "new game"), phrase.Count(imported.NewPlayers, "new player"), imported.Updated, imported.Unchanged)
}

func (r importReport) printPlayers(file archive.Imported) {
	var matched []string
	for _, match := range file.Matched {
		if match.From == match.To {
			matched = append(matched, match.From)
		} else {
			matched = append(matched, fmt.Sprintf("%s (%s here)", match.From, match.To))
		}
	}
	if len(matched) > 0 {
		r.printf("Matched by name with players already here: %s.", strings.Join(matched, ", "))
	}
	for _, renamed := range file.Renamed {
		r.printf("%s is now %s, as in the file.", renamed.From, renamed.To)
	}
	for _, merged := range file.Merged {
		r.printf("Merged %s into %s, since the file has both names for one player.", merged.From, merged.To)
	}
}

func (r importReport) printGames(file archive.Imported) {
	if len(file.VoidForGood) > 0 {
		r.printf("Void for good: %s that they played against each other.", phrase.Count(len(file.VoidForGood), "game"))
		r.listGames(file.VoidForGood)
	}
	for _, change := range []struct {
		what  string
		games []repo.Outline
	}{
		{"Made void, as in the file", file.Voided},
		{"Put back, as in the file", file.Restored},
		{"Replaced by a copy that ended otherwise", file.Replaced},
	} {
		if len(change.games) > 0 {
			r.printf("%s: %s", change.what, rangesText(idsOf(change.games)))
			r.listGames(change.games)
		}
	}
}

// listGames prints a line for each game, and merges consecutive games with the same description into one range.
func (r importReport) listGames(games []repo.Outline) {
	games = slices.SortedFunc(slices.Values(games), func(a, b repo.Outline) int { return cmp.Compare(a.ID, b.ID) })
	for len(games) > 0 {
		text, alike := outlineText(games[0]), 1
		for alike < len(games) && games[alike].ID <= games[alike-1].ID+1 && outlineText(games[alike]) == text {
			alike++
		}
		r.printf("  %s: %s", rangesText(idsOf(games[:alike])), text)
		games = games[alike:]
	}
}

func outlineText(outline repo.Outline) string {
	title := outline.Game
	if game, err := findGame(outline.Game); err == nil {
		title = game.Title
	}
	return fmt.Sprintf("%s at %s on %s", strings.Join(outline.Players, " and "), title, outline.PlayedAt.Local().Format(time.DateOnly))
}

func idsOf(games []repo.Outline) (ids []int64) {
	for _, game := range games {
		ids = append(ids, game.ID)
	}
	return ids
}

func (r importReport) warn(name string, file archive.Imported) {
	for _, alike := range file.LookAlikes {
		r.invocation.notef("%s", phrase.LookAlike(alike.From, alike.To))
	}
	if len(file.Future) > 0 {
		r.invocation.notef("Warning: %s has %s dated in the future, up to %s: %s. "+
			"Until its date comes, such a game is in no rating, streak or report by date. Check the clocks of both computers.",
			name, phrase.Count(len(file.Future), "game"), file.Latest.Local().Format("2006-01-02 15:04"), rangesText(file.Future))
	}
	if file.LinesMissing > 0 {
		r.invocation.notef("Warning: %s is incomplete: it ends %s early. If it was cut short, import the whole file too, which adds the rest.",
			name, phrase.Count(file.LinesMissing, "line"))
	}
}
