package home

import (
	"fmt"

	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/browse"
	"tmge/cmd/tmge/internal/front/tui/event"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// Digits start games, and letters open the rest. A, d, h, j, k, l, s and w steer, so no entry can have them.

const (
	// taskKey answers the most urgent of what is waiting, and othersKey lists all of that.
	taskKey, othersKey = "g", "o"
	resumeKey          = "r"
)

// ResumeKey opens the list of unfinished games.
func (h *Home) ResumeKey() string { return resumeKey }

// entry is a line of the menu below the games, or something that waits for the player.
type entry struct {
	key, label string
	open       func()
}

// entries are the lines of the menu: first the ways to play, then the records.
func (h *Home) entries() (entries []entry) {
	s := h.stage
	if s.Client.InClub() {
		entries = append(entries, entry{lobbyKey, "Lobby: meet the members", h.openLobby})
	}
	if len(h.unfinished) > 0 {
		entries = append(entries, entry{resumeKey, fmt.Sprintf("Resume (%d unfinished)", len(h.unfinished)), func() { s.Push(Resume(s, h.unfinished)) }})
	}
	entries = append(entries,
		entry{"e", "Events", func() { s.Push(event.List(s)) }},
		entry{"t", "Train on your mistakes", func() { s.Push(Train(s, h.options.People)) }},
		entry{"b", "Reports and leaderboards", h.report(browse.History)},
	)
	if h.atKeyboard() {
		entries = append(entries, entry{"p", "Players: switch or add", h.players})
	} else {
		entries = append(entries, entry{"p", dialog.ClubLabel(h.role), h.openClubMenu})
	}
	return entries
}

// cursorEntries returns the lines that the cursor can be on besides the cards: the menu's, and then the Today summary's.
func (h *Home) cursorEntries() []entry {
	stops := h.entries()
	for _, line := range h.todayLines() {
		stops = append(stops, line.entry)
	}
	return stops
}

// shortcuts are the numbers of the plain menu. They work here too, but take no line.
func (h *Home) shortcuts() []entry {
	shortcuts := []entry{
		{key: "5", open: h.report(browse.Stats)},
		{key: "6", open: h.report(browse.Leaderboards)},
		{key: "8", open: h.stage.Pop},
	}
	if h.atKeyboard() {
		shortcuts = append(shortcuts, entry{key: "7", open: h.players})
	}
	if h.cards[0].key == "0" {
		shortcuts = append(shortcuts, entry{key: "9", open: func() { h.play(h.cards[0].kind) }})
	}
	return shortcuts
}

func (h *Home) atKeyboard() bool { return !h.stage.Client.InClub() }

func (h *Home) players() {
	openPlayers(h.stage, &h.options.Lineup, func() { h.playersChosen = true })
}

func (h *Home) report(report browse.Report) func() {
	return func() { h.stage.Push(browse.New(h.stage, report, h.options.Seats()...)) }
}

// answerTask opens the most urgent of what is waiting.
func (h *Home) answerTask() {
	if tasks := h.taskEntries(); len(tasks) > 0 {
		tasks[0].open()
	}
}

// pickTask asks which of what is waiting to open.
func (h *Home) pickTask() {
	tasks := h.taskEntries()
	if len(tasks) == 0 {
		return
	}
	labels := make([]string, len(tasks))
	for i, task := range tasks {
		labels[i] = task.label
	}
	h.stage.Push(stage.NewPicker(h.stage, "Waiting for you", labels, "", func(i int) { tasks[i].open() }))
}
