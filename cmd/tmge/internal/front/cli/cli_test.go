package cli

import (
	"strings"
	"testing"
)

func TestOnlyANamedLocaleWithoutUTF8MeansASCII(t *testing.T) {
	for environ, want := range map[string]bool{
		"": false, "LANG=en_GB.UTF-8": false, "LANG=de_DE.utf8": false,
		"LANG=en_US.UTF-8 LC_ALL=C": true, "LC_CTYPE=fr_FR.ISO-8859-15": true,
	} {
		if got := (Env{Environ: strings.Fields(environ)}).asciiOnly(); got != want {
			t.Errorf("%q: got %v", environ, got)
		}
	}
}

func TestRangesAreWrittenAsTheyAreRead(t *testing.T) {
	text := rangesText([]int64{13, 7, 12, 14, 31, 14})
	ranges, err := parseRanges([]string{text})
	if text != "7 12-14 31" || err != nil || len(ranges) != 3 || ranges[1].String() != "12-14" {
		t.Errorf("%q reads as %v, %v", text, ranges, err)
	}
}
