package cli

import (
	"encoding/json"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/plain"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui"
)

func (a *app) replayCommand() *cobra.Command {
	var flags screenFlags
	var format string
	cmd := &cobra.Command{
		Use:   "replay ID",
		Short: "Watch a stored game",
		Long: `Play a stored game again from its seed and moves. The full screen can pause and
step both ways; --plain and pipes get the whole game as text.`,
		Example: `  tmge replay 42
  tmge replay 42 --format json`,
		Args:              arguments(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			recording, asJSON, err := a.loadRecording(cmd, args[0], format)
			switch {
			case err != nil:
				return err
			case asJSON:
				return a.printJSON(replayJSONOf(recording))
			case a.fullScreen(flags) && !cmd.Flags().Changed("format"):
				return a.runFullScreen(cmd.Context(), flags, tui.Config{Host: play.NewHost(a.keeper), Replay: &recording})
			}
			return plain.Replay(a.Stdout, recording, a.Clock.Now().Location())
		},
	}
	addScreenFlags(cmd, &flags)
	addTextOrJSONFlag(cmd, &format)
	return cmd
}

func addTextOrJSONFlag(cmd *cobra.Command, format *string) {
	cmd.Flags().StringVar(format, "format", "text", "the `FORMAT`: text or json")
	cmd.RegisterFlagCompletionFunc("format", completeWords("text", "json"))
}

// loadRecording checks the ID and the format of a command about one game, and replays that game.
func (a *app) loadRecording(cmd *cobra.Command, idText, format string) (recording play.Recording, asJSON bool, err error) {
	switch strings.ToLower(format) {
	case "json":
		asJSON = true
	case "text", "table":
	default:
		return recording, false, usagef("`%s` has no format %q; choose text or json", cmd.CommandPath(), format)
	}
	id, err := parseID(idText)
	if err != nil {
		return recording, false, err
	}
	ledger, err := a.existingLedger(cmd.Context())
	if err == nil {
		recording, err = play.Replay(cmd.Context(), ledger, id)
	}
	return recording, asJSON, err
}

func (a *app) printJSON(value any) error {
	encoder := json.NewEncoder(a.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
