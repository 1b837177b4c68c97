package gamejson

import (
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
)

// layout is a board as `tmge replay` prints it in JSON. Cells is there only in a level with goals.
type layout struct {
	Board []string   `json:"board,omitzero"`
	Cells [][]string `json:"cells,omitzero"`
}

type cell [2]int

type tileView struct {
	layout
	Level       int          `json:"level"`
	Levels      int          `json:"levels"`
	Seat        int          `json:"seat"`
	Colours     string       `json:"colours"`
	Points      int          `json:"points"`
	Target      int          `json:"target,omitzero"`
	MovesLeft   *int         `json:"moves_left,omitzero"`
	HintsLeft   *int         `json:"hints_left,omitzero"`
	MsAllowed   int64        `json:"ms_allowed,omitzero"`
	MsLeft      int64        `json:"ms_left,omitzero"`
	Fresh       bool         `json:"fresh,omitzero"`
	Hint        []cell       `json:"hint,omitzero"`
	Goals       []goal       `json:"goals,omitzero"`
	Multipliers []multiplier `json:"multipliers,omitzero"`
	Tip         string       `json:"tip,omitzero"`
	Intro       *intro       `json:"intro,omitzero"`
	Task        string       `json:"task,omitzero"`
}

type goal struct {
	Of    string `json:"of"`
	Left  int    `json:"left"`
	Total int    `json:"total"`
	Text  string `json:"text"`
}

// multiplier is one step of Blitz's decaying multiplier: Value lasts for Ms after the steps before it.
type multiplier struct {
	Value int   `json:"value"`
	Ms    int64 `json:"ms"`
}

type intro struct {
	Name   string  `json:"name"`
	Idea   string  `json:"idea"`
	Stars  string  `json:"stars"`
	Lesson *lesson `json:"lesson,omitzero"`
}

type lesson struct {
	layout
	Name  string      `json:"name"`
	Rule  string      `json:"rule"`
	Moves []tileEvent `json:"moves"`
}

type tileEvent struct {
	Kind    match3.Kind   `json:"kind"`
	Swap    []cell        `json:"swap,omitzero"`
	Cascade []cascadeStep `json:"cascade,omitzero"`
	Finale  []cascadeStep `json:"finale,omitzero"`
	Redealt layout        `json:"redealt,omitzero"`
	Ended   *levelEnd     `json:"ended,omitzero"`
}

type levelEnd struct {
	Cleared bool `json:"cleared"`
	Score   int  `json:"score"`
}

// cascadeStep is one step of a cascade, with the board and the goals that it leaves.
type cascadeStep struct {
	Cleared []cell  `json:"cleared"`
	Made    []made  `json:"made,omitzero"`
	Fired   []blast `json:"fired,omitzero"`
	Points  int     `json:"points"`
	Goals   []int   `json:"goals,omitzero"`
	layout
}

type made struct {
	At   cell   `json:"at"`
	Tile string `json:"tile"`
}

type blast struct {
	At    cell   `json:"at"`
	Shape string `json:"shape"`
}

func (tileView) isView()   {}
func (tileEvent) isEvent() {}

func cellOf(at match3.Cell) cell { return cell{at.Row, at.Col} }

func cellsOf(swap match3.Swap) []cell { return []cell{cellOf(swap.From), cellOf(swap.To())} }

func layoutOf(board match3.Board) layout {
	drawn := layout{Board: board.Rows()}
	if board.Goals() == nil {
		return drawn
	}
	for row := range board.Size() {
		line := make([]string, board.Size())
		for col := range line {
			line[col] = board.Spot(match3.Cell{Row: row, Col: col}).String()
		}
		drawn.Cells = append(drawn.Cells, line)
	}
	return drawn
}

func tilesView(game app.Snapshot, seat int) View {
	side := game.Side(seat)
	seen := side.View.(kinds.Board)
	view := tileView{
		Level: seen.Level, Levels: len(seen.Rules.Levels), Seat: seen.Seat, Colours: seen.Spec.Colours, Points: seen.Points,
		Target: seen.Spec.Target, MsAllowed: seen.MillisAllowed, MsLeft: seen.MillisLeft, Fresh: seen.Fresh,
	}
	if seen.Spec.Moves > 0 {
		view.MovesLeft = new(seen.MovesLeft)
	}
	if seen.Rules.Hints > 0 {
		view.HintsLeft = new(seen.HintsLeft)
	}
	for spent, lasts := seen.MillisLeft-side.TimeLeft.Milliseconds(), int64(1); seen.Rules.Blitz && lasts > 0; spent += lasts + 1 {
		var value int
		value, lasts = seen.Multiplier(spent)
		view.Multipliers = append(view.Multipliers, multiplier{value, lasts})
	}
	if app.AwaitsClock(side) {
		if seen.Rules.Blitz {
			view.Tip = narrate.MultiplierRule
		}
		return view
	}
	view.layout = layoutOf(seen.Board)
	if seen.Hint != nil {
		view.Hint = cellsOf(*seen.Hint)
	}
	for _, g := range seen.Board.Goals() {
		view.Goals = append(view.Goals, goal{g.Of.String(), g.Left, g.Total, narrate.Goal(g)})
	}
	if seen.Fresh && view.Goals != nil && side.Mine {
		view.Intro = &intro{seen.Puzzle.Name, seen.Puzzle.Idea, narrate.StarThresholds(seen.Puzzle), lessonOf(seen.View)}
	}
	return view
}

// lessonOf returns nil for a level with nothing that is new.
func lessonOf(view match3.View) *lesson {
	for _, element := range narrate.NewElements(view.Rules.Campaign[:view.Level])[view.Level] {
		if events, err := element.Demonstrate(); err == nil {
			shown := &lesson{layout: layoutOf(events[0].Before), Name: element.Name, Rule: element.Rule}
			for _, event := range events {
				shown.Moves = append(shown.Moves, tileEventOf(event))
			}
			return shown
		}
	}
	return nil
}

func tilesEvent(game app.Snapshot, seat int, happened games.Event) (Event, string) {
	event, name := happened.(match3.Event), game.Side(seat).Name
	text := narrate.WatchedMove(name, event)
	switch {
	case event.Ended != nil, event.Redealt != nil:
	case event.Kind == match3.KindSwap && game.Seat == 0 && game.Record.Setup.Race: // a watcher sees two boards
		text = name + ": " + narrate.SwapBriefly(event)
	case event.Kind == match3.KindSwap:
		text = narrate.SwapBriefly(event)
	case seat == game.Seat:
		text = "Try the two tiles that are marked."
	}
	return tileEventOf(event), text
}

func tileEventOf(event match3.Event) tileEvent {
	shown := tileEvent{Kind: event.Kind, Cascade: cascadeSteps(event.Steps), Finale: cascadeSteps(event.Finale)}
	if event.Kind == match3.KindSwap || event.Kind == match3.KindHint {
		shown.Swap = cellsOf(event.Swap)
	}
	if event.Redealt != nil {
		shown.Redealt = layoutOf(*event.Redealt)
	}
	if event.Ended != nil {
		shown.Ended = &levelEnd{event.Ended.Cleared, event.Ended.Score}
	}
	return shown
}

func cascadeSteps(steps []match3.Step) (rounds []cascadeStep) {
	shapes := [...]string{
		match3.Row: "row", match3.Column: "column", match3.Square: "square",
		match3.OneColour: "colour", match3.AllSpecials: "specials", match3.WholeBoard: "board",
	}
	for _, step := range steps {
		added := cascadeStep{Cleared: make([]cell, len(step.Cleared)), Points: step.Points, layout: layoutOf(step.Board)}
		for i, at := range step.Cleared {
			added.Cleared[i] = cellOf(at)
		}
		for _, tile := range step.Made {
			added.Made = append(added.Made, made{cellOf(tile.At), tile.Tile.String()})
		}
		for _, fired := range step.Fired {
			added.Fired = append(added.Fired, blast{cellOf(fired.At), shapes[fired.Shape]})
		}
		for _, g := range step.Board.Goals() {
			added.Goals = append(added.Goals, g.Left)
		}
		rounds = append(rounds, added)
	}
	return rounds
}

func tilesAfter(before kinds.View, happened games.Event) kinds.View {
	seen, event := before.(kinds.Board), happened.(match3.Event)
	seen.View = kinds.ViewAfter(seen.View, event)
	seen.Fresh = false
	return seen
}

func tilesRules(kind *kinds.Kind, version int) []string {
	rules := kinds.TileRules(kind.Game, version)
	lines := narrate.TileRules(rules)
	for _, special := range narrate.Specials() {
		if rules.Specials {
			lines = append(lines, fmt.Sprintf("A group of %s makes a %s. Swap that to clear %s.", special.MadeBy, bots.TileName(special.Tile), special.Clears))
		}
	}
	return lines
}

func puzzleLevels(kind *kinds.Kind) (levels []Level) {
	campaign := kinds.TileRules(kind.Game, kind.Rules).Campaign
	novelties := narrate.NewElements(campaign)
	for i, puzzle := range campaign {
		level := Level{Name: puzzle.Name, Land: narrate.Land(i + 1)}
		for _, element := range novelties[i+1] {
			switch sample := element.Samples[len(element.Samples)/2]; {
			case sample.Caged:
				level.Picture = match3.Cage.String()
			case sample.Jelly > 0:
				level.Picture = match3.Jelly.String()
			default:
				level.Picture = sample.String()
			}
		}
		levels = append(levels, level)
	}
	return levels
}
