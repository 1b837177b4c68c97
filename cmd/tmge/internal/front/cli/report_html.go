package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/words/page"
	"tmge/cmd/tmge/internal/words/render"
)

const defaultPage = "tmge-report.html"

func (inv *invocation) htmlReport() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:   "html",
		Short: "Write one web page of leaderboards, charts, records and players",
		Long: `Write one self-contained web page to pass around. It needs no network and no
server. Without --output it goes to standard output, or, if that is a terminal,
to ` + defaultPage + ` in the current folder.`,
		Example:           "  tmge report html --output family.html",
		Args:              argCount(0, 0),
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags := addFilterFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write the page to `FILE`; - is standard output")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if output == "" && cmd.Flags().Changed("output") {
			return usagef("--output needs the path of a file")
		} else if output == "" && isTerminal(inv.Stdout) && inv.member == nil {
			output = defaultPage
		}
		printer, filter, err := inv.openReport(cmd, flags)
		if err != nil {
			return err
		}
		ledger, err := inv.openLedger(cmd.Context())
		if err != nil {
			return err
		}
		endpoint, err := inv.process.Registry().Endpoint(cmd.Context())
		if err != nil {
			return err
		}
		write := func(printer render.Printer) error {
			site := page.Site{Printer: printer, Ledger: ledger}
			if endpoint.URLGiven { // where a server happened to listen is no address to pass around
				site.Root = endpoint.URL + "/"
			}
			return site.Write(cmd.Context(), filter)
		}
		if output == "" || output == "-" {
			return inv.printReport(cmd.Context(), printer, write)
		}
		if isDatabaseFile(output, inv.ledgerPath()) {
			return fmt.Errorf("%s belongs to a database and was left alone; give --output another name", output)
		}
		// A report that fails or is interrupted must not cost the earlier page.
		var html bytes.Buffer
		printer.Out = &html
		if err := write(printer); err != nil {
			return err
		}
		if failed, ok := errors.AsType[*fs.PathError](os.WriteFile(output, html.Bytes(), 0o666)); ok {
			return fmt.Errorf("the page could not be written to %s (%v); give --output another place", output, failed.Err)
		}
		inv.notef("Wrote %s; open it in a browser.", output)
		return nil
	}
	return cmd
}

// isDatabaseFile reports whether a path is the ledger, its -wal or -shm file, or any other SQLite database.
func isDatabaseFile(path, ledger string) bool {
	const magic = "SQLite format 3\x00"
	path = strings.TrimSuffix(strings.TrimSuffix(path, "-wal"), "-shm")
	ledger, _ = filepath.Abs(ledger)
	if absolute, _ := filepath.Abs(path); absolute == ledger {
		return true
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, int64(len(magic))))
	return string(start) == magic
}
