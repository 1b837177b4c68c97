package match3

import (
	"slices"
	"strings"
	"testing"
)

const goodLevel = `name     Jam Jar
idea     Reach the bottom.
colours  POYAD
moves    15
stars    2 4
goals    jelly, 20 P, keys

-   .   k   .
.   [P] []~ #
x   xx= .   O
~   =   .   xxx
`

func TestALevelIsWhatItsFileDraws(t *testing.T) {
	level, err := ParsePuzzle("jar.txt", strings.ReplaceAll(goodLevel, "\n", "\r\n"))
	if err != nil {
		t.Fatal(err)
	}
	if level.Name != "Jam Jar" || level.Idea != "Reach the bottom." || level.Moves != 15 || level.Stars != [2]int{2, 4} || level.Board().Size() != 4 {
		t.Errorf("read %+v", level)
	}
	board := attempt(level, 7).View().Board
	want := []string{"- . k .", ". [.] [.]~ #", "x xx= . .", ".~ .= . xxx"}
	if got := spotsOf(board); !slices.Equal(got, want) || board.At(Cell{1, 1}) != 'P' || board.At(Cell{2, 3}) != 'O' {
		t.Errorf("dealt %q as %q", got, board.Rows())
	}
	if got, want := board.Goals(), []Goal{{Jelly, 6, 6}, {'P', 20, 20}, {Key, 1, 1}}; !slices.Equal(got, want) {
		t.Errorf("the goals are %v, want %v", got, want)
	}
}

func TestABadLevelNamesItsLine(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{goodLevel, "", `1: "name" and`},
		{"Jam Jar", "Jam \x1b[2J", "1: this has room for 22"},
		{"idea ", "notion ", `2: "idea" and`},
		{"POYAD", "POY", "3: the colours are"},
		{"POYAD", "POYAP", "3: the colours are"},
		{"15", "31", "4: a level has 8 to 30"},
		{"2 4", "4 4", "5: the stars"},
		{"2 4", "2 15", "5: the stars"},
		{"20 P", "20 G", `6: "20 G" is not`},
		{"20 P", "0 P", `6: "0 P" is not`},
		{"20 P", "jelly", `6: "jelly" repeats`},
		{"20 P", "moss", "6: the board has nothing for goal 2"},
		{"20 P", "20 P, crates", "6: a level has at most 3"},
		{", keys", "", "6: jelly, keys and moss must"},
		{"[P]", "[#]", `9: "[#]" puts`},
		{"[P]", "G", `9: "G" is none`},
		{"xx=", "xxxx", `10: "xxxx" is none`},
		{"xx=", "-=", `10: "-=" puts jelly`},
		{"xx= ", "", "10: the board must be square"},
		{"~   =   .   xxx\n", "", "10: the board must be square"},
		{"xxx\n", "xxx\n\n. . . .", "13: the board must be square"},
		{"~   =   .", "Y   Y   Y", "11: cell 1 of this row starts a run"},
		{"xxx\n", "k\n", "11: cell 4 of this row has a key"},
		{"-   .   k   .\n.", ".   -   k   .\n-", "8: cell 1 of this row lies in no line"},
		{"-   .   k   .\n.   [P] []~ #\nx   xx= .", "-   x   k   x\nx   x   x   x\nx   xx= x", "8: this board cannot be dealt"},
	} {
		_, err := ParsePuzzle("jar.txt", strings.Replace(goodLevel, c.old, c.new, 1))
		if err == nil || !strings.HasPrefix(err.Error(), "jar.txt:"+c.want) {
			t.Errorf("with %q: %v, want line %s", c.new, err, c.want)
		}
	}
}

func FuzzParsePuzzle(f *testing.F) {
	f.Add(goodLevel)
	f.Fuzz(func(t *testing.T, text string) {
		level, err := ParsePuzzle("level", text)
		if err != nil {
			return
		}
		for state := attempt(level, 1); state.Turn() != 0; {
			mustApply(t, state, state.Legal()[0], 0)
		}
	})
}
