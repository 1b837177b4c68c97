package players

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// LookAlike returns a saved name that is easily taken for this one although it is another
// player's: the two differ only by accents, the dot of an i, or letters of the same shape.
func LookAlike(name string, saved []string) (alike string, ok bool) {
	key, own := Key(name), outlines(name)
	for _, other := range saved {
		shared := slices.ContainsFunc(outlines(other), func(outline string) bool { return slices.Contains(own, outline) })
		if shared && Key(other) != key {
			return other, true
		}
	}
	return "", false
}

// outlines returns a name without accents and with look-alike letters made Latin, both as typed and in lower case. Both
// are needed, as a Greek Ν looks like N, but its ν like v.
func outlines(name string) []string {
	return []string{Key(outline(name)), outline(Key(name))}
}

func outline(name string) string {
	var bare strings.Builder
	previous := ' '
	for _, r := range norm.NFKD.String(name) {
		switch {
		case isAccent(r):
			continue
		case r == 'I' && unicode.IsLetter(previous): // at the start, it would make Ian like Lan
			bare.WriteRune('l')
		default:
			bare.WriteRune(latinTwin(r))
		}
		previous = r
	}
	return bare.String()
}

// isAccent reports the marks that people leave out: accents, and the vowel points of Hebrew
// and Arabic. The marks of other scripts are as much part of a name as its letters.
func isAccent(r rune) bool {
	return unicode.Is(unicode.Mn, r) && (r <= '\u036f' || '\u0591' <= r && r <= '\u06ed')
}

// latinTwin returns the plain Latin letter that r looks like, or else r.
func latinTwin(r rune) rune {
	for _, twins := range [...]struct{ others, latin string }{
		{"АВЕКМНОРСТУХЅІЈԚԜаеорсухѕіјһԁԛԝӏ", "ABEKMHOPCTYXSIJQWaeopcyxsijhdqwl"}, // Cyrillic
		{"ΑΒΕΖΗΙΚΜΝΟΡΤΥΧαικνορυχ", "ABEZHIKMNOPTYXaikvopux"},                     // Greek
		{"ıȷØøŁłĐđÐðĦħŦŧɑɡ", "ijOoLlDdDdHhTtag"},                                 // Latin that Unicode does not take apart
		{"01", "ol"},
	} {
		if before, _, found := strings.Cut(twins.others, string(r)); found {
			return rune(twins.latin[len([]rune(before))])
		}
	}
	return r
}
