package cli

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/plain"
	"tmge/cmd/tmge/internal/front/tui"
	"tmge/repo"
)

func (inv *invocation) replayCommand() *cobra.Command {
	var flags screenFlags
	var format string
	cmd := &cobra.Command{
		Use:   "replay ID",
		Short: "Watch a stored game",
		Long: `Play a stored game again from its seed and moves. The full screen can pause and
step both ways; --plain and pipes get the whole game as text. IDs such as 12-31,
as the history shows a sitting's, play one game after another.`,
		Example: `  tmge replay 42
  tmge replay 42 --format json`,
		Args:              argCount(1, 1),
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, args []string) error {
			recordings, asJSON, err := inv.loadRecordings(cmd, args[0], format)
			switch {
			case err != nil:
				return err
			case asJSON:
				return inv.printReplaysAsJSON(recordings)
			case inv.fullScreen(flags) && !cmd.Flags().Changed("format"):
				return inv.runFullScreen(cmd.Context(), flags, tui.Config{Replay: recordings})
			}
			return inv.printReplays(recordings)
		},
	}
	addScreenFlags(cmd, &flags)
	addTextOrJSONFlag(cmd, &format)
	return cmd
}

func addTextOrJSONFlag(cmd *cobra.Command, format *string) {
	cmd.Flags().StringVar(format, "format", "text", "the `FORMAT`: text or json")
	completeFlag(cmd, "format", completeWords("text", "json"))
}

func (inv *invocation) printReplays(recordings []kinds.Recording) error {
	for i, recording := range recordings {
		if i > 0 {
			inv.printf("")
		}
		if err := plain.Replay(inv.Stdout, recording, inv.Clock.Now().Location()); err != nil {
			return err
		}
	}
	return nil
}

// printReplaysAsJSON prints one object a line.
func (inv *invocation) printReplaysAsJSON(recordings []kinds.Recording) error {
	for _, recording := range recordings {
		if err := inv.printJSON(replayJSONOf(recording)); err != nil {
			return err
		}
	}
	return nil
}

// loadRecording is loadRecordings for a command about one game.
func (inv *invocation) loadRecording(cmd *cobra.Command, idText, format string) (recording kinds.Recording, asJSON bool, err error) {
	if _, err := parseID(idText); err != nil {
		return recording, false, err
	}
	recordings, asJSON, err := inv.loadRecordings(cmd, idText, format)
	if err != nil {
		return recording, false, err
	}
	return recordings[0], asJSON, nil
}

// loadRecordings checks the IDs and the format, and replays those games as far as the client may see them.
func (inv *invocation) loadRecordings(cmd *cobra.Command, idsText, format string) (recordings []kinds.Recording, asJSON bool, err error) {
	const most, mostMovesOfMember = 1000, 5000
	moves := 0
	switch strings.ToLower(format) {
	case "json":
		asJSON = true
	case "text", "table":
	default:
		return nil, false, usagef("`%s` has no format %q; choose text or json", cmd.CommandPath(), format)
	}
	ranges, err := parseRanges([]string{idsText})
	if err != nil {
		return nil, false, err
	}
	if _, err := inv.existingLedger(cmd.Context()); err != nil {
		return nil, false, err
	}
	load := inv.openClient(cmd.Context()).Recording
	if asJSON {
		load = inv.client.WholeRecording
	}
	for _, ids := range ranges {
		if ids.Last-ids.First >= int64(most-len(recordings)) {
			return nil, false, usagef("at most %d games can be replayed at once", most)
		}
		for id := ids.First; id <= ids.Last; id++ {
			recording, err := load(id)
			if errors.Is(err, repo.ErrNotFound) && id != ids.First && id != ids.Last {
				continue // a range may have gaps where games were removed
			} else if err != nil {
				return nil, false, err
			}
			if inv.member != nil && moves > mostMovesOfMember {
				return nil, false, usagef("in the club, at most %d moves are replayed at once; name fewer games", mostMovesOfMember)
			}
			recordings, moves = append(recordings, recording), moves+len(recording.Frames)
		}
	}
	return recordings, asJSON, nil
}

func (inv *invocation) printJSON(value any) error {
	encoder := json.NewEncoder(inv.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}
