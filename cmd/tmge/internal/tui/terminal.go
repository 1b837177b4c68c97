package tui

import (
	"io"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"

	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/stage"
)

// profileOf returns the colours that a terminal has, without asking it.
func profileOf(out io.Writer, environ uv.Environ) colorprofile.Profile {
	if environ.Getenv("NO_COLOR") != "" {
		return colorprofile.ASCII
	}
	// Below ASCII, bold and reverse would be stripped too, and the cursor with them.
	return max(colorprofile.Detect(out, environ), colorprofile.ASCII)
}

func lookOf(profile colorprofile.Profile, ascii bool) canvas.Look {
	look := canvas.Look{Depth: canvas.Full, ASCII: ascii}
	switch profile {
	case colorprofile.ASCII:
		look.Depth = canvas.Mono
	case colorprofile.ANSI:
		look.Depth = canvas.Basic
	}
	return look
}

// backgroundOf reads COLORFGBG, which some terminals set to the numbers of their two colours.
func backgroundOf(environ uv.Environ) stage.Background {
	colours := environ.Getenv("COLORFGBG")
	switch number, err := strconv.Atoi(colours[strings.LastIndex(colours, ";")+1:]); {
	case err != nil:
		return stage.Unknown
	case number == 7 || number > 8:
		return stage.Light
	}
	return stage.Dark
}
