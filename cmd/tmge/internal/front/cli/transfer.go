package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/store/archive"
	"tmge/cmd/tmge/internal/words/phrase"
)

const importLockTimeout = 5 * time.Second

func (inv *invocation) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write players and games as JSON Lines",
		Long: `Write all players and games, with their moves, to standard output as JSON Lines,
for tmge db import on another machine. With --player, --game, --since or --until,
write just the games that fit, and name only the people who sat in them.`,
		Example: `  tmge db export > our-games.jsonl
  tmge db export --player Ann --game candy --since 7d > for-kit.jsonl`,
		Args: argCount(0, 0),
	}
	flags := addFilterFlags(cmd)
	cmd.Flags().StringArrayVar(&flags.players, "player", nil, "only the games of the player `NAME`; may be repeated")
	completeFlag(cmd, "player", inv.completePlayers)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		filter, err := inv.reportFilter(cmd, flags)
		if err != nil {
			return err
		}
		return inv.export(cmd.Context(), archive.Filter{Game: filter.Game, Players: filter.Players, Since: filter.Since, Until: filter.Until})
	}
	return cmd
}

func (inv *invocation) export(ctx context.Context, filter archive.Filter) error {
	ledger, err := inv.existingLedger(ctx)
	if err != nil {
		return err
	}
	var exported archive.Exported
	write := func(bar *progressBar) (err error) {
		exported, err = archive.Export(ctx, ledger, kinds.Rerun, filter, inv.Stdout, bar.set)
		return err
	}
	if isTerminal(inv.Stdout) {
		err = write(&progressBar{}) // a bar would be drawn into the lines
	} else {
		err = inv.withProgress("Exporting", "The export is incomplete.", write)
	}
	for _, id := range exported.LeftOut {
		inv.notef("Left out game %d, which is void and does not replay.", id)
	}
	if err == nil && exported.Fault != nil {
		return fmt.Errorf("an import would refuse this export (%w); run `tmge db check`, then export again", exported.Fault)
	}
	if err == nil && exported.Games == 0 && !filter.IsZero() {
		inv.notef("No game fits these flags, so the export is empty.")
	} else if err == nil && isTerminal(inv.Stderr) {
		inv.notef("Exported %s and %s.", phrase.Count(exported.Players, "player"), phrase.Count(exported.Games, "game"))
	}
	return err
}

func (inv *invocation) importCommand() *cobra.Command {
	var dryRun bool
	cmd := &cobra.Command{
		Use:   "import FILE...",
		Short: "Merge exports into the ledger",
		Long: `Merge files written by tmge db export; - is standard input. Players are matched
by name, former names included; --dry-run shows who would be. Every game is
verified by replay, and importing twice is harmless. A bad line in any file stops
the import with nothing changed. Limits: 1 MiB a line, 10,000 moves a game.`,
		Example: `  tmge db import --dry-run their-games.jsonl
  tmge db import kit.jsonl sam.jsonl
  tmge db export --db old.db | tmge db import -`,
		Args: argCount(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error { return inv.importFiles(cmd.Context(), args, dryRun) },
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "say what the import would do, and change nothing")
	return cmd
}

// importFile is one of the files of an import.
type importFile struct {
	io.ReadCloser
	name string
	size int64
}

func (inv *invocation) openImportFile(path string) (importFile, error) {
	file := importFile{ReadCloser: io.NopCloser(inv.Stdin), name: "standard input"}
	onDisk, _ := inv.Stdin.(*os.File)
	if path != "-" {
		var err error
		if onDisk, err = os.Open(path); err != nil {
			return file, fmt.Errorf("%s cannot be read: %w", path, errors.Unwrap(err))
		}
		file.ReadCloser, file.name = onDisk, path
	}
	if info, err := onDisk.Stat(); err == nil && info.IsDir() {
		file.Close()
		return file, fmt.Errorf("%s is a folder; name a file written by `tmge db export`", file.name)
	} else if err == nil {
		file.size = info.Size()
	}
	return file, nil
}

func (inv *invocation) importFiles(ctx context.Context, paths []string, dryRun bool) error {
	if i := slices.Index(paths, "-"); i >= 0 && slices.Contains(paths[i+1:], "-") {
		return usagef("standard input can be read only once; give one -")
	}
	report := importReport{invocation: inv, dryRun: dryRun}
	var readers []io.Reader
	var read, size int64
	for _, path := range paths {
		file, err := inv.openImportFile(path)
		if err != nil {
			return err
		}
		defer file.Close()
		reader := interruptible(ctx, file)
		defer reader.Close()
		report.names, readers, size = append(report.names, file.name), append(readers, reader), size+file.size
	}
	ledger, err := inv.openLedger(ctx)
	if err != nil {
		return err
	}
	if !dryRun {
		inv.keepTime(ctx) // so that a game which came too late counts no more than it would with a server
	}
	importer := archive.Importer{Ledger: ledger, Rules: kinds.Rerun, LockTimeout: importLockTimeout, Now: inv.Clock.Now()}
	err = inv.withProgress("Importing", nothingChanged, func(bar *progressBar) (err error) {
		for i, reader := range readers {
			readers[i] = countingReader{reader, func(n int) {
				read += int64(n)
				bar.set(read, size)
			}}
		}
		if dryRun {
			report.files, err = importer.DryRun(ctx, readers...)
		} else {
			report.files, report.backup, err = importer.Import(ctx, readers...)
		}
		return err
	})
	refused, inFile := errors.AsType[archive.FileError](err)
	switch {
	case err == nil:
		return report.print()
	case len(paths) == 1:
		return fmt.Errorf("nothing was imported from %s: %w", report.names[0], err)
	case inFile:
		return fmt.Errorf("nothing was imported from any file, because of %s: %w", report.names[refused.Index], err)
	}
	return fmt.Errorf("nothing was imported: %w", err)
}

// interruptible returns a reader that fails when ctx ends, even while a read of the source blocks.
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
	count func(bytes int)
}

func (r countingReader) Read(buffer []byte) (int, error) {
	n, err := r.Reader.Read(buffer)
	r.count(n)
	return n, err
}
