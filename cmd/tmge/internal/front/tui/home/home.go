// Package home has the screens that lead to a game: the menu, who plays, the saved players
// and the unfinished games.
package home

import (
	"cmp"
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
	options app.Options
	// playersChosen is true if the players were named or chosen in this run, and not just remembered from the last game.
	playersChosen bool
	// noRace is true if the player last chose not to race the computer, so that a race is no longer the default.
	noRace     bool
	today      app.Today
	cards      []card
	unfinished []app.OpenGame
	// agenda is what waits for those who are playing.
	agenda app.Agenda
	club   app.ClubInfo
	role   app.Role
	latest []reports.Entry
	// empty is true if the latest results have been read, and that there are none.
	empty bool

	// game is the card under the cursor.
	game int
	// row is the cursor's index in [Home.cursorEntries], or -1 while it is on the cards.
	row int
}

// New returns the menu, with options as its starting choices. It points at the game last played, or else at the campaign.
func New(s *stage.Stage, options app.Options) *Home {
	h := &Home{stage: s, options: withLastPlayers(s, options), playersChosen: len(options.People) > 0, cards: cardsOf(kinds.All()), row: -1}
	s.Client.BeginVisit()
	h.Refresh()
	h.selectGame(cmp.Or(h.today.LastGame, h.today.Campaigns[0].Kind))
	return h
}

// Refresh reads what a game or a change of players may have changed.
func (h *Home) Refresh() {
	h.options.People = h.stage.Client.RefreshPeople(h.options.People)
	h.readToday()
	h.OnNews()
	if h.stage.Client.InClub() {
		return // the lobby has the latest results
	}
	s, source := h.stage, h.stage.Reports
	s.Go(func() func() {
		latest, _, err := source.Latest(s.Context, reports.Filter{}, latestResults)
		club, clubErr := s.Client.ClubInfo(s.Context)
		return func() {
			h.club = club
			h.latest, h.empty = latest, err == nil && len(latest) == 0
			s.ShowError(cmp.Or(err, clubErr))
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

// OnNews reloads the players' role, unfinished games and agenda, since news may have changed them.
func (h *Home) OnNews() {
	h.role = h.stage.Client.Role(h.stage.Context)
	h.unfinished = h.stage.Client.Unfinished()
	h.agenda = h.stage.Client.ReadAgenda(h.stage.Context, h.options.People...)
	h.row = min(h.row, len(h.cursorEntries())-1)
	event.Celebrate(h.stage)
}

// Key moves through the menu, or opens an entry.
func (h *Home) Key(key stage.Key) {
	entries := h.cursorEntries()
	keyed := slices.Concat(entries, h.shortcuts())
	named := slices.IndexFunc(keyed, func(e entry) bool { return key.Is(e.key) })
	game := slices.IndexFunc(h.cards, func(c card) bool { return c.key != "" && key.Is(c.key) })
	switch {
	case key.Is("q"):
		h.stage.Pop()
	case key.Is("?"):
		h.stage.Push(launch.Rules(h.stage, h.cards[h.game].kind))
	case game >= 0:
		h.play(h.cards[game].kind)
	case key.Is("tab", "shift+tab"):
		h.selectGame(h.cards[h.game].kind.NextVariant())
	case key.Is(watchKey) && h.stage.Client.InClub():
		h.watchSomeone()
	case key.Is(taskKey):
		h.answerTask()
	case key.Is(othersKey):
		h.pickTask()
	case named >= 0:
		keyed[named].open()
	case key.Confirms() && h.row < 0:
		h.play(h.cards[h.game].kind)
	case key.Confirms():
		entries[h.row].open()
	case key.DX() != 0:
		h.game, h.row = min(max(h.game+key.DX(), 0), len(h.cards)-1), -1
	default:
		// The cursor goes round, so up from the cards is the last line of the Today summary.
		h.row = (h.row+1+key.DY()+len(entries)+1)%(len(entries)+1) - 1
	}
}

func (h *Home) play(kind *kinds.Kind) {
	h.selectGame(kind)
	h.setUp(kind, false)
}

func (h *Home) setUp(kind *kinds.Kind, daily bool) {
	options := h.options
	options.Kind, options.Daily = kind, daily
	if kind.Ladder != nil {
		options.Bot = "" // the ladder comes first, whoever the last opponent was
	} else if !h.noRace {
		options = withRace(options)
	}
	h.stage.PushOrShowError(setUp(h.stage, options, h.playersChosen, func(chosen app.Options) {
		h.selectGame(chosen.Kind)
		h.options.Lineup, h.playersChosen = h.options.After(chosen), true
		if chosen.Kind.Newest().Race && len(chosen.People) == 1 && !chosen.Daily {
			h.noRace = !chosen.RaceComputer
		}
		if chosen.Kind.Newest().Timed {
			h.options.Relaxed = chosen.Relaxed
		}
	}))
}
