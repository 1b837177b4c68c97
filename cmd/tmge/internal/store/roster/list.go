package roster

import (
	"context"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/repo"
)

// List writes one line a person: the name, the number of games stored, and former names.
func List(ctx context.Context, ledger *repo.Ledger, out io.Writer) error {
	var text strings.Builder
	err := ledger.View(ctx, func(r *repo.Reader) error {
		profiles, err := r.Profiles()
		width := 0
		for _, profile := range profiles {
			width = max(width, ansi.StringWidth(profile.Name))
		}
		for _, profile := range profiles {
			player, err := r.Player(profile.Name)
			if err != nil {
				return err
			}
			games, err := r.CountGamesOf(player)
			if err != nil {
				return err
			}
			padding := strings.Repeat(" ", 2+width-ansi.StringWidth(profile.Name))
			text.WriteString(phrase.Sanitize(profile.Name+padding+phrase.Count(games, "game")+formerNames(profile)) + "\n")
		}
		return err
	})
	if err != nil {
		return err
	}
	if text.Len() == 0 {
		text.WriteString("No players yet. Start a game with `tmge`, or add one with `tmge players add NAME`.\n")
	}
	_, err = io.WriteString(out, text.String())
	return err
}

func formerNames(profile repo.Profile) string {
	var former []string
	for _, given := range profile.Names {
		if players.Key(given.Name) != players.Key(profile.Name) {
			former = append(former, given.Name)
		}
	}
	if len(former) == 0 {
		return ""
	}
	return ", formerly " + strings.Join(former, ", ")
}
