package canvas

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"
)

// Pairs of a character and its fallback.
const (
	asciiPairs   = "─-━=│|┃|╭+╮+╰+╯+┏+┓+┗+┛+←<→>↑^↓v◀<▶>▲^▼v▸>●*○o·-….×x✓+✗x★*█=▆=░.’'–-"
	consolePairs = "━═┃║╭┌╮┐╰└╯┘┏╔┓╗┗╚┛╝◀◄▶►▸►●•✓√▆■▔─"
)

// consoleSymbols are those that the console's font has in the places of control codes.
const consoleSymbols = "←↑→↓◄►▲▼○•"

// fallback returns the fallback for a grapheme cluster that the terminal cannot show.
func (l Look) fallback(cluster string, width int) (glyph rune, lacking bool) {
	if !l.ASCII && !l.Console || len(cluster) == 1 && cluster[0] < utf8.RuneSelf {
		return 0, false
	}
	base, _ := utf8.DecodeRuneInString(norm.NFD.String(cluster))
	if !l.ASCII {
		if glyph, ok := consoleGlyph(cluster, base); ok && width == 1 {
			return glyph, true
		}
	}
	if glyph, ok := paired(asciiPairs, cluster); ok {
		return glyph, true
	}
	if base < utf8.RuneSelf {
		return base, true
	}
	return '?', true
}

// consoleGlyph looks in the Linux console's own font, which is code page 437. Letters of other
// alphabets are kept, since whoever writes them has loaded a font that has them.
func consoleGlyph(cluster string, base rune) (rune, bool) {
	glyph, _ := utf8.DecodeRuneInString(norm.NFC.String(cluster))
	_, inFont := charmap.CodePage437.EncodeRune(glyph)
	if inFont || strings.ContainsRune(consoleSymbols, glyph) || unicode.IsLetter(base) && !unicode.Is(unicode.Latin, base) {
		return glyph, true
	}
	return paired(consolePairs, cluster)
}

func paired(pairs, cluster string) (rune, bool) {
	_, rest, found := strings.Cut(pairs, cluster)
	glyph, _ := utf8.DecodeRuneInString(rest)
	return glyph, found
}
