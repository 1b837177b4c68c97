// Package questmap has a campaign's own screens: the map of its levels, and the end of an attempt.
// The attempt itself is played on the screen that every tile game has.
package questmap

import (
	"cmp"
	"fmt"
	"image"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/board"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/replay"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/front/tui/tiles"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/match3"
)

// Map shows one player's way through a campaign, and where the others are.
type Map struct {
	stage   *stage.Stage
	options app.Options
	rules   match3.Rules
	// newElements are the elements that first appear in each level.
	newElements map[int][]narrate.Element
	progress    app.CampaignProgress
	// unfinished has the ID of the attempt that each level would go on with.
	unfinished map[int]int64
	// others are the other players, those with most stars first.
	others []otherPlayer

	cursor int
	// firstRow is the lowest row of the road that is shown.
	firstRow int
}

type otherPlayer struct {
	name         string
	level, stars int
	progress     app.CampaignProgress
}

// New returns the map of the campaign and the one person in the options, with the cursor on their level if they name one.
func New(s *stage.Stage, options app.Options) stage.Screen {
	m := &Map{stage: s, options: options, rules: kinds.TileRules(options.Kind.Game, options.Kind.Rules)}
	m.newElements = narrate.NewElements(m.rules.Campaign)
	m.Refresh()
	m.cursor = cmp.Or(options.Level, m.progress.Next())
	return m
}

// DrawIcon draws some of what a campaign has beyond tiles.
func DrawIcon(c canvas.Canvas, _ *kinds.Kind) {
	board.DrawSpots(c, "", match3.Spot{Tile: match3.Key, Jelly: 1}, match3.Spot{Tile: match3.Crate, Layers: 1})
}

func (m *Map) player() string { return m.options.People[0].Name }

// Refresh reads the progress anew.
func (m *Map) Refresh() {
	s, kind, person := m.stage, m.options.Kind, m.options.People[0]
	m.progress, m.unfinished = s.Client.Progress(kind, person), s.Client.UnfinishedAttempts(kind, person)
	source, levels := s.Reports, len(m.progress)
	s.Go(func() func() {
		standings, _ := source.CampaignStandings(s.Context, kind.ID) // the standings are optional
		var others []otherPlayer
		for _, standing := range standings {
			if progress := app.CampaignProgressOf(levels, standing.Levels); standing.Player != person.Name {
				others = append(others, otherPlayer{standing.Player, progress.Furthest(), standing.Stars, progress})
			}
		}
		return func() { m.others = others }
	})
}

// othersAt names the other players who have got as far as a level.
func (m *Map) othersAt(level int) (names []string) {
	for _, other := range m.others {
		if other.level == level {
			names = append(names, other.name)
		}
	}
	return names
}

// record returns the other players' best score at a level, or 0.
func (m *Map) record(level int) (holder string, score int) {
	for _, other := range m.others {
		if best := other.progress.At(level).BestScore; best > score {
			holder, score = other.name, best
		}
	}
	return holder, score
}

// Key moves over the map, or plays the level under the cursor.
func (m *Map) Key(key stage.Key) {
	switch {
	case key.Leaves():
		m.stage.Pop()
	case key.Is("?"):
		m.stage.Push(tiles.Rules(m.stage, m.options.Kind))
	case key.Confirms():
		m.play()
	case key.Is("v", "r"):
		m.listAttempts()
	case key.Is("n"):
		m.cursor = m.progress.Next()
	default:
		to := gridPosition(m.cursor).Add(image.Pt(key.DX(), -key.DY()))
		if to.X >= 0 && to.X < perRow && to.Y >= 0 && levelAt(to) <= len(m.progress) {
			m.cursor = levelAt(to)
		}
	}
}

// listAttempts lists the attempts at the level under the cursor, for a replay or a review.
func (m *Map) listAttempts() {
	s, level := m.stage, m.cursor
	s.Go(func() func() {
		attempts, err := s.Client.Attempts(s.Context, m.options.Kind, m.options.People[0], level)
		return func() {
			switch {
			case s.Top() != m:
			case err != nil:
				s.ShowError(err)
			case len(attempts) == 0:
				s.Note(fmt.Sprintf("There is no attempt at level %d to look back on yet.", level))
			default:
				s.Push(replay.Attempts(s, attempts, func(attempt kinds.Recording, review bool) { tiles.OpenRecording(s, attempt, review) }))
			}
		}
	})
}

func (m *Map) play() {
	options := m.options
	options.Level = m.cursor
	seat, err := m.stage.Client.Sit(options)
	if err != nil {
		m.stage.ShowError(err)
		return
	}
	m.stage.Push(attemptFlow{stage: m.stage, from: m}.attempt(seat, true))
}
