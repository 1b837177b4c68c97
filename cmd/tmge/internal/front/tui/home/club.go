package home

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/event"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/narrate"
)

// This file has what a member's home shows of the club.

const (
	lobbyKey, watchKey = "m", "v"
	// longestName leaves room on the home for the game that follows a name.
	longestName = 14
)

// taskEntries returns the current players' challenges, turns and fixtures, the most urgent first. It reads no ledger.
func (h *Home) taskEntries() (entries []entry) {
	for _, task := range h.agenda.Tasks() {
		listed := entry{label: task.Text, open: func() { h.answer(task) }}
		if brief := task.Challenge; task.Kind == app.TaskChallenge {
			brief.From.Name = canvas.Fit(brief.From.Name, longestName)
			listed = entry{label: narrate.ReceivedChallenge(brief), open: func() { h.askToAccept(task) }}
		}
		entries = append(entries, listed)
	}
	return entries
}

// answer opens the game that a task is for, above the screen of its event if it has one.
func (h *Home) answer(task app.Task) {
	s := h.stage
	if task.Kind == app.TaskEvent {
		s.PushOrShowError(event.Open(s, task.Event))
		return
	}
	wait, err := s.Client.OpenTask(s.Context, task)
	var screen stage.Screen
	if err == nil {
		screen, err = s.Await(wait, func(seat *app.Seat) stage.Screen {
			event.PushEventOf(s, seat)
			return launch.Seat(s, seat)
		})
	}
	s.PushOrShowError(screen, err)
}

// start opens a game, or the wait for the answer to its challenge.
func (h *Home) start(options app.Options) {
	h.stage.PushOrShowError(launch.Start(h.stage, options))
}

// playing returns the other members who have a game that can be watched.
func (h *Home) playing() []app.Member {
	return slices.DeleteFunc(h.stage.Client.Lobby.Here(), func(member app.Member) bool { return !member.Playing })
}

// watchSomeone watches whoever is playing, after asking whom if there are several games.
func (h *Home) watchSomeone() {
	s := h.stage
	var players []app.Person
	var labels []string
	for _, member := range h.playing() {
		if app.IndexOf(players, member.Rival) < 0 {
			players, labels = append(players, member.Person), append(labels, member.Name+": "+narrate.Activity(member))
		}
	}
	switch len(players) {
	case 0:
		s.Note("Nobody is playing just now.")
	case 1:
		launch.Watch(s, players[0])
	default:
		s.Push(stage.NewPicker(s, "Watch", labels, "", func(i int) { launch.Watch(s, players[i]) }))
	}
}

// askToAccept asks whether to accept a challenge. It accepts at once if the challenger is already waiting at the table.
func (h *Home) askToAccept(task app.Task) {
	s, challenge := h.stage, task.Challenge
	if challenge.AtTable {
		h.answer(task)
		return
	}
	question := &stage.Question{Stage: s, Title: "Challenge", Text: narrate.ReceivedChallenge(challenge) + ".", Yes: "accept", No: "decline"}
	if !app.Declinable(challenge) {
		question.No = "leave it to others"
	}
	if match, resumes := h.agenda.ResumedBy(challenge); resumes {
		question.Text += " " + narrate.MatchResumes(match)
	}
	question.Answered = func(yes bool) {
		if yes {
			h.answer(task)
		} else if app.Declinable(challenge) {
			decline(s, challenge)
		}
	}
	s.Push(question)
}

func decline(s *stage.Stage, challenge app.Challenge) {
	err := s.Client.Lobby.Decline(challenge)
	s.ShowResult(narrate.Declined(challenge), err)
}

func (h *Home) openClubMenu() {
	s := h.stage
	events := dialog.Choice{Label: "Start or manage an event", Open: func() (dialog.Step, error) {
		s.Push(event.List(s))
		return nil, nil
	}}
	menu := s.Dialogs().Club(events)
	s.RunDialog(menu.Title, menu, s.ShowResult)
}

// clubInfo reads no ledger: a member has the lobby's, which is always current.
func (h *Home) clubInfo() app.ClubInfo {
	if h.stage.Client.InClub() {
		return h.stage.Client.Lobby.ClubInfo()
	}
	return h.club
}

// drawNotice shows the club's notice in as many rows as it may have, and returns those that it took.
func (h *Home) drawNotice(c canvas.Canvas, theme stage.Theme) int {
	notice := h.clubInfo().Notice
	if notice == "" {
		return 0
	}
	lines := canvas.Lines(notice, c.W-2)
	if len(lines) > c.H {
		lines = append(lines[:c.H-1], strings.Join(lines[c.H-1:], " "))
	}
	for y, line := range lines {
		c.Text(c.Text(0, y, "┃ ", theme.Accent), y, line, theme.Strong)
	}
	c.Sub(0, 0, c.W, len(lines)).OnClick(func() {
		h.stage.RunDialog("", dialog.Page{Title: "Notice", Lines: []string{notice}}, nil)
	})
	return len(lines)
}

// drawClub draws, in place of the logo, who is here, what waits for the member, and the news.
func (h *Home) drawClub(c canvas.Canvas, theme stage.Theme) {
	h.drawHere(c.Sub(0, 0, menuWidth, c.H), theme)
	c = c.Sub(menuWidth+2, 0, c.W-menuWidth-2, c.H)
	waiting, news := h.taskEntries(), narrate.AllNews(h.stage.Client.RecentNews())
	if len(waiting) == 0 && len(news) == 0 {
		theme.Heading(c, 0, "Waiting for you")
		c.Wrap(1, "Nothing. Press "+lobbyKey+" for the lobby, and challenge someone: a race needs nobody else to be here.", theme.Muted)
		return
	}
	rows := c.H - 1
	if len(news) > 0 {
		rows -= 3
	}
	c = c.Below(h.drawTasks(c, theme, rows))
	drawNews(c, theme, news)
}

func (h *Home) drawHere(c canvas.Canvas, theme stage.Theme) {
	here := h.stage.Client.Lobby.Here()
	c.OnClick(h.openLobby)
	theme.Heading(c, 0, "Here now")
	if len(here) == 0 {
		c.Text(1, 1, "Only you, so far.", theme.Muted)
	}
	shown := here[:min(len(here), c.H-1)]
	if more := len(here) - len(shown); more > 0 {
		c.Right(0, fmt.Sprintf(" and %d more", more), theme.Muted)
	}
	for i, member := range shown {
		row := c.Row(i + 1)
		x := row.Text(drawPresence(row, 1, theme, member), 0, canvas.Fit(member.Name, longestName), theme.Strong)
		if member.Busy() {
			drawActivity(row, x+1, theme, member)
		}
	}
}

// drawActivity writes what a member is doing from column x, or only the game's title if there is no room.
func drawActivity(row canvas.Canvas, x int, theme stage.Theme, member app.Member) {
	doing := narrate.Activity(member)
	if member.Playing && x+canvas.Width(doing) > row.W {
		doing = narrate.GameOf(member)
	}
	row.Text(x, 0, doing, theme.Muted)
}

// drawPresence shows whether a member is free, busy or away, and returns the column after it.
func drawPresence(row canvas.Canvas, x int, theme stage.Theme, member app.Member) int {
	switch {
	case member.Playing:
		return row.Text(x, 0, "▶ ", theme.Gold)
	case member.Here:
		return row.Text(x, 0, "● ", theme.Good)
	}
	return row.Text(x, 0, "○ ", theme.Muted)
}

// drawNews shows as much of the news as fits, and returns the rows it took.
func drawNews(c canvas.Canvas, theme stage.Theme, news []string) int {
	if len(news) == 0 || c.H < 2 {
		return 0
	}
	theme.Heading(c, 0, "Since your last visit")
	y := 1
	for i, text := range news {
		lines := canvas.Lines(text, c.W)
		if y+len(lines) > c.H {
			lines = []string{text}
		}
		if y == c.H {
			c.Right(0, fmt.Sprintf(" and %d more", len(news)-i), theme.Muted)
			break
		}
		for _, line := range lines {
			c.Text(0, y, line, theme.Plain)
			y++
		}
	}
	return y
}
