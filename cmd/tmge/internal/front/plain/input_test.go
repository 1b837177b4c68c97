package plain

import (
	"bufio"
	"io"
	"slices"
	"strings"
	"testing"
)

func TestLinesAreReadUpToTheLimit(t *testing.T) {
	longest := strings.Repeat("x", maxLineBytes)
	input := "\ufeffy\r\n\n" + longest + "\r\n" + longest + "x\n" + strings.Repeat(longest, 3) + "\nlast"
	var got []line
	for next := range readLines(strings.NewReader(input), nil) {
		got = append(got, next)
	}
	if want := []line{{text: "y"}, {}, {text: longest}, {tooLong: true}, {tooLong: true}, {text: "last"}}; !slices.Equal(got, want) {
		t.Errorf("got %.20v", got)
	}
}

func TestALongLineIsNotHeldInMemory(t *testing.T) {
	huge := strings.NewReader(strings.Repeat("x", 1<<22))
	reader := bufio.NewReader(huge)
	allocations := testing.AllocsPerRun(1, func() {
		huge.Seek(0, io.SeekStart)
		if next, _ := readLine(reader); !next.tooLong {
			t.Error("the line was accepted")
		}
	})
	if allocations > 1 {
		t.Errorf("%v allocations", allocations)
	}
}
