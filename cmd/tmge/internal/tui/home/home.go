// Package home has the screens that lead to a game: the menu, who plays, the saved players
// and the unfinished games.
package home

import (
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/kinds"
	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/browse"
	"tmge/cmd/tmge/internal/tui/launch"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/reports"
)

const latestResults = 12

// Home is the menu.
type Home struct {
	stage *stage.Stage
	// options are the choices that the next game starts from.
	options    play.Options
	games      []*kinds.Kind
	unfinished []play.OpenGame
	// calls are the things that wait for those who are playing.
	calls  []entry
	latest []reports.Entry
	// empty says that the latest results have been read, and that there are none.
	empty bool

	game int
	// row is the entry under the cursor, or -1 while that is on the games.
	row int
}

// entry is a line of the menu below the games.
type entry struct {
	key, label string
	open       func()
}

// New returns the menu, with options as its starting choices.
func New(s *stage.Stage, options play.Options) *Home {
	h := &Home{stage: s, options: recall(s, options), games: kinds.All(), row: -1}
	h.Refresh()
	return h
}

// Refresh reads what a game or a change of players may have changed.
func (h *Home) Refresh() {
	h.options.People = h.stage.Session.StillSaved(h.options.People)
	h.unfinished = h.stage.Session.Unfinished()
	h.calls = h.openRuns()
	h.row = min(h.row, len(h.entries())-1)
	s, source := h.stage, h.stage.Reports
	s.Go(func() func() {
		latest, _, err := source.Latest(s.Context, reports.Filter{}, latestResults)
		return func() {
			if h.latest, h.empty = latest, len(latest) == 0; err != nil {
				s.Note(phrase.Reason(err))
			}
		}
	})
}

// openRuns calls those who are playing to their races.
func (h *Home) openRuns() (calls []entry) {
	s, people := h.stage, play.Names(h.options.People)
	for _, open := range h.unfinished {
		if open.Run != 0 && slices.Contains(people, open.Record.Players[open.Run-1]) {
			calls = append(calls, entry{label: narrate.YourTurn(open, len(people) == 1), open: func() {
				launch.Open(s)(s.Session.Resume(open.Record.ID, open.Run))
			}})
		}
	}
	return calls
}

// answerCall opens what is waiting, after asking which if there are several.
func (h *Home) answerCall() {
	calls := h.calls
	if len(calls) == 1 {
		calls[0].open()
		return
	}
	labels := make([]string, len(calls))
	for i, call := range calls {
		labels[i] = call.label
	}
	h.stage.Push(stage.NewPicker(h.stage, "Waiting for you", labels, "", func(label string) { calls[slices.Index(labels, label)].open() }))
}

// entries numbers its lines on from the games.
func (h *Home) entries() (entries []entry) {
	s := h.stage
	number := func(n int) string { return strconv.Itoa(len(h.games) + n) }
	report := func(tab browse.Tab) func() {
		return func() { s.Push(browse.New(s, tab, h.options.Seats()...)) }
	}
	if len(h.unfinished) > 0 {
		entries = append(entries, entry{"r", "Resume (" + strconv.Itoa(len(h.unfinished)) + " unfinished)", func() { s.Push(Resume(s, h.unfinished)) }})
	}
	return append(entries,
		entry{"c", "Daily challenge", h.daily},
		entry{"b", "History and reports", report(browse.History)},
		entry{number(1), "View Player Stats", report(browse.Stats)},
		entry{number(2), "Leaderboards", report(browse.Leaderboards)},
		entry{number(3), "Players", func() { openPlayers(s, &h.options.Lineup) }},
		entry{number(4), "Exit", s.Pop},
	)
}

// Key moves through the menu, or opens an entry.
func (h *Home) Key(key stage.Key) {
	entries := h.entries()
	switch named := slices.IndexFunc(entries, func(e entry) bool { return key.Is(e.key) }); {
	case key.Is("q"):
		h.stage.Pop()
	case key.Is("?"):
		h.stage.Push(launch.Rules(h.stage, h.games[h.game]))
	case key.Digit() > 0 && key.Digit() <= len(h.games):
		h.play(key.Digit() - 1)
	case key.Is("t") && len(h.calls) > 0:
		h.answerCall()
	case named >= 0:
		entries[named].open()
	case key.Confirms() && h.row < 0:
		h.play(h.game)
	case key.Confirms():
		entries[h.row].open()
	case key.Across() != 0:
		h.game, h.row = min(max(h.game+key.Across(), 0), len(h.games)-1), -1
	default:
		h.row = min(max(h.row+key.Down(), -1), len(entries)-1)
	}
}

func (h *Home) play(game int) {
	h.game, h.row = game, -1
	h.setUp(h.games[game], false)
}

func (h *Home) setUp(game *kinds.Kind, daily bool) {
	options := h.options
	options.Kind, options.Daily = game, daily
	h.stage.Push(seating(h.stage, options, func(chosen play.Options) {
		h.options.Lineup = h.options.After(chosen)
		if game.Newest().Timed {
			h.options.Relaxed = chosen.Relaxed
		}
	}))
}
