package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/event"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// This file has what a member's home shows of the club.

const (
	lobbyKey, watchKey = "m", "v"
	// longestName leaves room on the home for the game that follows a name.
	longestName = 14
)

// waiting returns the calls with a member's challenges among them, the open ones last. It reads no ledger.
func (h *Home) waiting() []entry {
	if h.stage.Client.Lobby == nil {
		return h.calls
	}
	var sent, open []entry
	for _, challenge := range h.stage.Client.Lobby.Received() {
		brief := challenge
		brief.From.Name = canvas.Fit(challenge.From.Name, longestName)
		call := entry{label: brief.Received(), open: func() { h.offer(challenge) }}
		if challenge.Open() {
			open = append(open, call)
		} else {
			sent = append(sent, call)
		}
	}
	return slices.Concat(sent, h.callsBesideChallenges(), h.matchCalls(), open)
}

// matchCalls offers to challenge the rivals in half-played matches to go on.
func (h *Home) matchCalls() (calls []entry) {
	for _, match := range h.stage.Client.Lobby.Unchallenged(h.matches) {
		calls = append(calls, entry{label: match.String(), open: func() { h.start(match.Challenge.Options()) }})
	}
	return calls
}

// start opens a game, or the wait for the answer to its challenge.
func (h *Home) start(options app.Options) {
	h.stage.PushOrComplain(launch.Sitting(h.stage, options))
}

// playing returns the other members who have a game that can be watched.
func (h *Home) playing() []lobby.Member {
	return slices.DeleteFunc(h.stage.Client.Lobby.Here(), func(member lobby.Member) bool { return !member.Playing })
}

// watchSomeone watches whoever is playing, after asking whom if there are several games.
func (h *Home) watchSomeone() {
	s := h.stage
	var players []app.Person
	var labels []string
	for _, member := range h.playing() {
		if app.IndexOf(players, member.Rival) < 0 {
			players, labels = append(players, member.Person), append(labels, member.Name+": "+member.Doing)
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

// offer asks for the answer to a challenge, unless its challenger is counting the seconds.
func (h *Home) offer(challenge lobby.Challenge) {
	s := h.stage
	if challenge.AtTable {
		accept(s, challenge)
		return
	}
	question := &stage.Question{Stage: s, Title: "Challenge", Text: challenge.Received() + ".", Yes: "accept", No: "decline"}
	if challenge.Open() {
		question.No = "leave it to others"
	}
	for _, match := range h.matches {
		if match.ResumedBy(challenge) {
			question.Text += " " + match.ResumeText()
		}
	}
	question.Answered = func(yes bool) {
		if yes {
			accept(s, challenge)
		} else if !challenge.Open() {
			decline(s, challenge)
		}
	}
	s.Push(question)
}

func accept(s *stage.Stage, challenge lobby.Challenge) {
	wait, err := s.Client.Lobby.Accept(challenge)
	var screen stage.Screen
	if err == nil {
		screen, err = s.Await(wait, func(seat *app.Seat) stage.Screen {
			event.Underlay(s, seat)
			return launch.Seat(s, seat)
		})
	}
	s.PushOrComplain(screen, err)
}

func decline(s *stage.Stage, challenge lobby.Challenge) {
	err := s.Client.Lobby.Decline(challenge)
	s.Report(challenge.Declined(), err)
}

// drawClub takes the logo's place: who is here, and beside them what waits and what has happened.
func (h *Home) drawClub(c canvas.Canvas, theme stage.Theme) {
	h.drawHere(c.Sub(0, 0, menuWidth, c.H), theme)
	c = c.Sub(menuWidth+2, 0, c.W-menuWidth-2, c.H)
	waiting, news := h.waiting(), h.stage.Client.Lobby.News()
	if len(waiting) == 0 && len(news) == 0 {
		theme.Heading(c, 0, "Waiting for you")
		c.Wrap(1, "Nothing. Press "+lobbyKey+" for the lobby, and challenge someone: a race needs nobody else to be here.", theme.Muted)
		return
	}
	rows := c.H - 1
	if len(news) > 0 {
		rows -= 3
	}
	c = c.Below(h.drawCalls(c, theme, rows))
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
		x := row.Text(drawLamp(row, 1, theme, member), 0, canvas.Fit(member.Name, longestName), theme.Strong)
		if member.Busy() {
			drawDoing(row, x+1, theme, member)
		}
	}
}

// drawDoing tells from column x what a member is doing, or only the game if the rest would be cut.
func drawDoing(row canvas.Canvas, x int, theme stage.Theme, member lobby.Member) {
	doing := member.Doing
	if member.Playing && x+canvas.Width(doing) > row.W {
		doing = member.Game
	}
	row.Text(x, 0, doing, theme.Muted)
}

// drawLamp shows whether a member is free, busy or away, and returns the column after it.
func drawLamp(row canvas.Canvas, x int, theme stage.Theme, member lobby.Member) int {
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
