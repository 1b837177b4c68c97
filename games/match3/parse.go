package match3

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/games"
)

// Limits of a puzzle.
const (
	minPuzzleColours, maxPuzzleColours = 4, 6
	minPuzzleMoves, maxPuzzleMoves     = 8, 30
	maxOrder                           = 999
	maxName, maxIdea                   = 22, 100
)

// ParsePuzzle reads a level of a campaign. The text has these lines, in this order, and then
// the board, with one [Spot] a cell and "." where the colour is left to the deal:
//
//	name     Jam Jar
//	idea     A sentence that tells the player what is special here.
//	colours  POYAD
//	moves    15
//	stars    2 4
//	goals    jelly, 20 P, 2 rockets
//
// An error begins with the file's name and the line's number.
func ParsePuzzle(file, text string) (Puzzle, error) {
	p := parser{lines: strings.Split(text, "\n")}
	if err := p.parse(); err != nil {
		return Puzzle{}, fmt.Errorf("%s:%d: %w", file, p.line, err)
	}
	return p.puzzle, nil
}

type parser struct {
	lines []string
	// line is the number of the line that an error is about, and read how many have been read.
	line, read int
	puzzle     Puzzle
	layout     layout
	// goalsLine and rowLines are where the goals and the board's rows stand.
	goalsLine int
	rowLines  []int
}

// next returns the next line that is not blank, or "" at the end.
func (p *parser) next() string {
	for p.read < len(p.lines) {
		p.read++
		if text := strings.TrimSpace(p.lines[p.read-1]); text != "" {
			p.line = p.read
			return text
		}
	}
	p.line = max(p.line, 1)
	return ""
}

func (p *parser) parse() error {
	for _, field := range []struct {
		key  string
		read func(string) error
	}{
		{"name", func(value string) error { return readWords(value, maxName, &p.puzzle.Name) }},
		{"idea", func(value string) error { return readWords(value, maxIdea, &p.puzzle.Idea) }},
		{"colours", p.readColours},
		{"moves", p.readMoves},
		{"stars", p.readStars},
		{"goals", p.readGoals},
	} {
		words := strings.Fields(p.next())
		if len(words) < 2 || words[0] != field.key {
			return fmt.Errorf("%q and its value must come next", field.key)
		}
		if err := field.read(strings.Join(words[1:], " ")); err != nil {
			return err
		}
	}
	for _, step := range []func() error{p.readBoard, p.checkCells, p.countGoals, p.tryDeal} {
		if err := step(); err != nil {
			return err
		}
	}
	p.puzzle.layout = new(p.layout)
	return nil
}

func readWords(value string, most int, into *string) error {
	if len(value) > most || strings.ContainsFunc(value, func(r rune) bool { return r < ' ' || r > '~' }) {
		return fmt.Errorf("this has room for %d characters of plain ASCII", most)
	}
	*into = value
	return nil
}

func (p *parser) readColours(value string) error {
	if len(value) < minPuzzleColours || len(value) > maxPuzzleColours || !distinctCapitals(value) {
		return fmt.Errorf("the colours are %d to %d different capital letters", minPuzzleColours, maxPuzzleColours)
	}
	p.layout.drawn.colours = value
	return nil
}

func (p *parser) readMoves(value string) (err error) {
	p.puzzle.Moves, err = strconv.Atoi(value)
	if err != nil || p.puzzle.Moves < minPuzzleMoves || p.puzzle.Moves > maxPuzzleMoves {
		return fmt.Errorf("a level has %d to %d moves", minPuzzleMoves, maxPuzzleMoves)
	}
	return nil
}

func (p *parser) readStars(value string) error {
	first, second, _ := strings.Cut(value, " ")
	two, _ := strconv.Atoi(first)
	three, _ := strconv.Atoi(second)
	if two < 1 || three <= two || three >= p.puzzle.Moves {
		return fmt.Errorf("the stars are two rising numbers of spare moves, from 1 to %d", p.puzzle.Moves-1)
	}
	p.puzzle.Stars = [2]int{two, three}
	return nil
}

func (p *parser) readGoals(value string) error {
	p.goalsLine = p.line
	goals, texts := &p.layout.drawn.terrain.goals, strings.Split(value, ",")
	if len(texts) > maxGoals {
		return fmt.Errorf("a level has at most %d goals", maxGoals)
	}
	for i, text := range texts {
		text = strings.TrimSpace(text)
		g, ok := parseGoal(text, p.layout.drawn.colours)
		if !ok {
			return fmt.Errorf("%q is not jelly, keys, crates, cages or moss, nor a number and then a colour, specials, rockets, bombs or sprinkles", text)
		}
		if p.asksFor(g.of) {
			return fmt.Errorf("%q repeats a goal", text)
		}
		goals[i] = g
	}
	return nil
}

func (p *parser) asksFor(of Tile) bool {
	return slices.ContainsFunc(p.layout.drawn.terrain.goals[:], func(g goal) bool { return g.of == of })
}

func parseGoal(text, colours string) (goal, bool) {
	if of, ok := map[string]Tile{"jelly": Jelly, "keys": Key, "crates": Crate, "cages": Cage, "moss": Moss}[text]; ok {
		return goal{of: of}, true
	}
	number, what, _ := strings.Cut(text, " ")
	count, err := strconv.Atoi(number)
	if err != nil || count < 1 || count > maxOrder {
		return goal{}, false
	}
	if colour := strings.Index(colours, what); len(what) == 1 && colour >= 0 {
		return goal{of: Tile(what[0]), colour: uint8(colour), ordered: int16(count)}, true
	}
	of, ok := map[string]Tile{"special": AnySpecial, "rocket": Rocket, "bomb": Bomb, "sprinkle": Sprinkle}[strings.TrimSuffix(what, "s")]
	return goal{of: of, ordered: int16(count)}, ok
}

func (p *parser) readBoard() error {
	cells := strings.Fields(p.next())
	size := len(cells)
	if size < minSize || size > maxSize {
		return fmt.Errorf("a board of %d to %d columns must follow the goals, with spaces between its cells", minSize, maxSize)
	}
	p.layout.drawn.size = size
	for row := range size {
		if len(cells) != size {
			return fmt.Errorf("the board must be square: %d rows of %d cells, with - for a hole", size, size)
		}
		for col, text := range cells {
			spot, err := parseSpot(text, p.layout.drawn.colours)
			if err != nil {
				return fmt.Errorf("%q %w", text, err)
			}
			p.layout.drawn.put(Cell{row, col}, spot)
			if spot.Tile == anyTile {
				p.layout.undealt |= setOf(Cell{row, col})
			}
		}
		p.rowLines = append(p.rowLines, p.line)
		cells = strings.Fields(p.next())
	}
	if len(cells) > 0 {
		return fmt.Errorf("the board must be square, and has had its %d rows", size)
	}
	return nil
}

// checkCells refuses a board that would move by itself, or has a cell that only a blast reaches.
func (p *parser) checkCells() error {
	t, e := p.layout.drawn.tiles, newEngine(p.layout.drawn, true)
	inLine := runs{e.board & (e.board >> 1) & (e.board >> 2) &^ (lastColumn | lastColumn>>1), e.board & (e.board >> 8) & (e.board >> 16)}
	for _, fault := range []struct {
		cells set
		says  string
	}{
		{t.runs(e.area &^ p.layout.undealt).cells(), "starts a run"},
		{t.keys() & e.exits, "has a key that is at the foot of its column already"},
		{e.board &^ inLine.cells(), "lies in no line of three cells"},
	} {
		if fault.cells != 0 {
			p.line = p.rowLines[fault.cells.cell().Row]
			return fmt.Errorf("cell %d of this row %s", fault.cells.cell().Col+1, fault.says)
		}
	}
	return nil
}

// countGoals finds each goal's total, and holds the goals against the board.
func (p *parser) countGoals() error {
	p.line = p.goalsLine
	board := &p.layout.drawn
	for i, g := range board.terrain.goals {
		total := board.terrain.left(g, board.tiles)
		if g.of != 0 && total == 0 {
			return fmt.Errorf("the board has nothing for goal %d", i+1)
		}
		board.terrain.goals[i].total = int16(total)
	}
	for _, of := range []Tile{Jelly, Key, Moss} {
		if board.terrain.left(goal{of: of}, board.tiles) > 0 && !p.asksFor(of) {
			return errors.New("jelly, keys and moss must be among the goals if they are on the board")
		}
	}
	return nil
}

func (p *parser) tryDeal() error {
	random := games.Setup{}.Stream(0)
	p.layout.sample = p.layout.deal(&random)
	if p.layout.sample == (Board{}) {
		p.line = p.rowLines[0]
		return errors.New("this board cannot be dealt with a legal swap and no run")
	}
	return nil
}
