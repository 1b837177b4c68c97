// Package home has the screens that lead to a game: the menu, who plays, the saved players
// and the unfinished games.
package home

import (
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/tui/event"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/reports"
)

const latestResults = 12

// Home is the menu.
type Home struct {
	stage *stage.Stage
	// options are the choices that the next game starts from.
	options    app.Options
	games      []*kinds.Kind
	cards      []card
	unfinished []app.OpenGame
	// agenda is what waits for those who are playing.
	agenda app.Agenda
	latest []reports.Entry
	// empty says that the latest results have been read, and that there are none.
	empty bool

	// game is the card under the cursor.
	game int
	// row is the entry under the cursor, or -1 while that is on the games.
	row int
}

// New returns the menu, with options as its starting choices.
func New(s *stage.Stage, options app.Options) *Home {
	h := &Home{stage: s, options: recall(s, options), games: kinds.All(), cards: cardsOf(kinds.All()), row: -1}
	h.game = slices.IndexFunc(h.cards, func(c card) bool { return c.key == "1" })
	s.Client.Welcome()
	h.Refresh()
	return h
}

// Refresh reads what a game or a change of players may have changed.
func (h *Home) Refresh() {
	h.options.People = h.stage.Client.StillSaved(h.options.People)
	h.Heard()
	if h.stage.Client.InClub() {
		return // it has the latest results
	}
	s, source := h.stage, h.stage.Reports
	s.Go(func() func() {
		latest, _, err := source.Latest(s.Context, reports.Filter{}, latestResults)
		return func() {
			h.latest, h.empty = latest, err == nil && len(latest) == 0
			s.Complain(err)
		}
	})
}

// results returns the latest ones, and whether it is known that there are none.
func (h *Home) results() (latest []reports.Entry, empty bool) {
	if h.stage.Client.InClub() {
		latest = h.stage.Client.Lobby.Results()
		return latest, len(latest) == 0
	}
	return h.latest, h.empty
}

// Heard reads again what waits for the players, since a note may have told of more.
func (h *Home) Heard() {
	h.unfinished = h.stage.Client.Unfinished()
	h.agenda = h.stage.Client.ReadAgenda(h.stage.Context, h.options.People...)
	h.row = min(h.row, len(h.entries())-1)
	event.Celebrate(h.stage)
}

// Key moves through the menu, or opens an entry.
func (h *Home) Key(key stage.Key) {
	entries := h.entries()
	keyed := slices.Concat(entries, h.shortcuts())
	named := slices.IndexFunc(keyed, func(e entry) bool { return key.Is(e.key) })
	game := slices.IndexFunc(h.cards, func(c card) bool { return c.key != "" && key.Is(c.key) })
	switch {
	case key.Is("q"):
		h.stage.Pop()
	case key.Is("?"):
		h.stage.Push(launch.Rules(h.stage, h.cards[h.game].kind))
	case game >= 0:
		h.play(game)
	case key.Is(watchKey) && h.stage.Client.InClub():
		h.watchSomeone()
	case key.Is(callKey):
		h.answerCall()
	case named >= 0:
		keyed[named].open()
	case key.Confirms() && h.row < 0:
		h.play(h.game)
	case key.Confirms():
		entries[h.row].open()
	case key.Across() != 0:
		h.game, h.row = min(max(h.game+key.Across(), 0), len(h.cards)-1), -1
	default:
		h.row = min(max(h.row+key.Down(), -1), len(entries)-1)
	}
}

func (h *Home) play(game int) {
	h.game, h.row = game, -1
	h.setUp(h.cards[game].kind, false)
}

func (h *Home) setUp(game *kinds.Kind, daily bool) {
	options := h.options
	options.Kind, options.Daily = game, daily
	can := game.Newest()
	alone := daily || len(can.Bots) == 0 && !can.Turns && !can.Race && !can.Match
	if alone && !h.atKeyboard() && !options.Relaxed { // a member would have nothing to choose
		options.Bot = ""
		h.start(options)
		return
	}
	h.stage.Push(seating(h.stage, options, func(chosen app.Options) {
		h.options.Lineup = h.options.After(chosen)
		if can.Timed {
			h.options.Relaxed = chosen.Relaxed
		}
	}))
}
