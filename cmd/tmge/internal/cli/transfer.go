package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/archive"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
)

const importPatience = 5 * time.Second

func (a *app) exportCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "export",
		Short:   "Write all players and games as JSON Lines",
		Long:    "Write all players and games, with their moves, to standard output as JSON Lines,\nfor tmge db import on another machine.",
		Example: "  tmge db export > our-games.jsonl",
		Args:    arguments(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return a.export(cmd.Context()) },
	}
}

func (a *app) export(ctx context.Context) error {
	ledger, err := a.existingLedger(ctx)
	if err != nil {
		return err
	}
	var exported archive.Exported
	write := func(bar *progressBar) (err error) {
		exported, err = archive.Export(ctx, ledger, play.Rerun, a.Stdout, bar.set)
		return err
	}
	if isTerminal(a.Stdout) {
		err = write(&progressBar{}) // a bar would be drawn into the lines
	} else {
		err = a.withProgress("Exporting", "The export is incomplete.", write)
	}
	for _, id := range exported.LeftOut {
		a.notef("Left out game %d, which is void and does not replay.", id)
	}
	if err == nil && exported.Fault != nil {
		return fmt.Errorf("an import would refuse this export (%w); run `tmge db check`, then export again", exported.Fault)
	}
	if err == nil && isTerminal(a.Stderr) {
		a.notef("Exported %s and %s.", phrase.Count(exported.Players, "player"), phrase.Count(exported.Games, "game"))
	}
	return err
}

func (a *app) importCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "import FILE",
		Short: "Merge an export into the ledger",
		Long: `Merge a file written by tmge db export; - is standard input. Players are matched
by name, former names included, and every game is verified by replay. Importing
twice is harmless. A bad line stops the import with nothing changed.
Limits: 1 MiB a line, 10,000 moves a game.`,
		Example: `  tmge db import their-games.jsonl
  tmge db export --db old.db | tmge db import -`,
		Args: arguments(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.importFile(cmd.Context(), args[0]) },
	}
}

func (a *app) importFile(ctx context.Context, name string) error {
	source, size := a.Stdin, int64(0)
	if name == "-" {
		name = "standard input"
	} else {
		file, err := os.Open(name)
		if err != nil {
			return fmt.Errorf("%s cannot be read: %w", name, errors.Unwrap(err))
		}
		defer file.Close()
		source = file
	}
	if file, ok := source.(*os.File); ok {
		if info, err := file.Stat(); err == nil && info.IsDir() {
			return fmt.Errorf("%s is a folder; name a file written by `tmge db export`", name)
		} else if err == nil {
			size = info.Size()
		}
	}
	ledger, err := a.openLedger(ctx)
	if err != nil {
		return err
	}
	var imported archive.Imported
	err = a.withProgress("Importing", nothingChanged, func(bar *progressBar) (err error) {
		reader := interruptible(ctx, source)
		defer reader.Close()
		imported, err = archive.Import(ctx, ledger, play.Rerun, &countingReader{Reader: reader, total: size, bar: bar}, importPatience)
		return err
	})
	if err != nil {
		return fmt.Errorf("nothing was imported from %s: %w", name, err)
	}
	return a.tellImported(imported)
}

// tellImported names every change to what the ledger already had.
func (a *app) tellImported(imported archive.Imported) error {
	if imported.Backup != "" {
		a.printf("Backed up the ledger to %s", imported.Backup)
	}
	for _, renamed := range imported.Renamed {
		a.printf("%s is now %s, as in the file.", renamed.From, renamed.To)
	}
	for _, merged := range imported.Merged {
		a.printf("Merged %s into %s, since the file has both names for one player.", merged.From, merged.To)
	}
	if imported.VoidForGood > 0 {
		a.printf("Void for good: %s that they played against each other.", phrase.Count(imported.VoidForGood, "game"))
	}
	a.tellGames("Made void, as in the file", imported.Voided)
	a.tellGames("Put back, as in the file", imported.Restored)
	a.tellGames("Replaced by a copy that ended otherwise", imported.Replaced)
	return a.printf("Imported %s and %s; %d updated, %d already here.",
		phrase.Count(imported.Added, "new game"), phrase.Count(imported.NewPlayers, "new player"), imported.Updated, imported.Unchanged)
}

func (a *app) tellGames(what string, ids []int64) {
	if len(ids) > 0 {
		a.printf("%s: %s", what, rangesText(ids))
	}
}

// interruptible returns a reader that fails when ctx ends, even while the source is silent.
func interruptible(ctx context.Context, source io.Reader) io.ReadCloser {
	reader, writer := io.Pipe()
	stop := context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		defer stop()
		_, err := io.Copy(writer, source)
		writer.CloseWithError(err)
	}()
	return reader
}

type countingReader struct {
	io.Reader
	done, total int64
	bar         *progressBar
}

func (r *countingReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.done += int64(n)
	r.bar.set(r.done, r.total)
	return n, err
}
