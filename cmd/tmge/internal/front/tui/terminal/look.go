package terminal

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"

	"tmge/cmd/tmge/internal/front/tui/canvas"
)

func (c Config) getenv(name string) string { return uv.Environ(c.Environ).Getenv(name) }

// LacksGlyphs reports whether a terminal with this environment cannot show all of Unicode.
func LacksGlyphs(environ []string) bool {
	c := Config{Environ: environ}
	return c.asciiOnly() || c.console()
}

// asciiOnly reports whether the locale can show no more. None at all, as on Windows and in containers,
// is taken for UTF-8, except in tmux and screen, which then draw underscores.
func (c Config) asciiOnly() bool {
	locale := strings.ToLower(cmp.Or(c.getenv("LC_ALL"), c.getenv("LC_CTYPE"), c.getenv("LANG")))
	if locale == "" {
		return c.getenv("TMUX") != "" || c.termIs("tmux") || c.termIs("screen")
	}
	return !strings.Contains(strings.ReplaceAll(locale, "-", ""), "utf8")
}

func (c Config) console() bool { return c.termIs("linux") }

func (c Config) termIs(family string) bool { return strings.HasPrefix(c.getenv("TERM"), family) }

// Look returns what the terminal can show, without asking it.
func (c Config) Look() canvas.Look {
	look := canvas.Look{ASCII: c.asciiOnly(), Console: c.console()}
	switch profile := c.profile(); {
	case c.getenv("NO_COLOR") != "" || profile < colorprofile.ANSI:
		look.Depth = canvas.Mono
	case profile == colorprofile.ANSI || look.Console:
		look.Depth = canvas.Basic
	default:
		look.Depth, look.Palette = canvas.Full, profile == colorprofile.ANSI256
	}
	return look
}

func (c Config) profile() colorprofile.Profile {
	if c.Remote != nil {
		return colorprofile.Env(c.Environ) // Detect would read files and run tmux, based on variables that the client sets
	}
	return colorprofile.Detect(c.Out, c.Environ)
}

// Background reads COLORFGBG, which some terminals set to the numbers of their two colours.
func (c Config) Background() (dark, known bool) {
	colours := c.getenv("COLORFGBG")
	number, err := strconv.Atoi(colours[strings.LastIndex(colours, ";")+1:])
	return number != 7 && number <= 8, err == nil
}
