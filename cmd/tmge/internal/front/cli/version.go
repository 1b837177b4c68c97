package cli

import (
	"cmp"
	"runtime/debug"
)

// commit is set by the Makefile. If it is empty, the version comes from Go's build information.
var commit string

func version() string {
	noted := "unknown"
	if info, ok := debug.ReadBuildInfo(); ok && commit == "" {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" {
				noted = setting.Value[:min(12, len(setting.Value))]
			}
		}
	}
	return "commit " + cmp.Or(commit, noted)
}
