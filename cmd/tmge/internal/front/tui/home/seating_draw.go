package home

import (
	"cmp"
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
)

// setting is a line under the seats.
type setting struct {
	key    string
	on     bool
	label  string
	change func()
}

// settings returns those that suit the game and who is seated.
func (s *seatingScreen) settings() (settings []setting) {
	o, can, twoPeople := &s.options, s.options.Kind.Newest(), s.seated(1).isPerson()
	toggle := func(key string, flag *bool, label string) {
		settings = append(settings, setting{key, *flag, label, func() { *flag = !*flag }})
	}
	if can.Race && twoPeople && !s.stage.Client.InClub() {
		toggle("t", &o.Against, "Race, not turns: the same boards, each in their own time")
	}
	if can.Race && s.seated(1).bot != "" {
		toggle("t", &o.RaceComputer, "Race, not turns: the same boards, with its progress beside yours")
	}
	if can.Daily {
		toggle("c", &o.Daily, "Daily challenge: alone, same boards for all, first try counts")
	}
	if can.Timed {
		toggle("r", &o.Relaxed, "Relaxed clock: a third of the speed, and unrated")
	}
	if can.Match {
		lengths, wins := []int{0, app.DefaultWins, 5, 10}, o.Wins
		if twoPeople {
			lengths, wins = lengths[1:], cmp.Or(wins, app.DefaultWins)
		}
		label := fmt.Sprintf("Match: first to %d wins", cmp.Or(wins, app.DefaultWins))
		settings = append(settings, setting{"m", wins > 0, label, func() { o.Wins = lengths[(slices.Index(lengths, wins)+1)%len(lengths)] }})
	}
	return settings
}

func (s *seatingScreen) Draw(f *stage.Frame) {
	f.Title = s.options.Kind.Title
	f.Keys = stage.Hints("Enter start", "↑↓ choose", "←→ seat", "/ find", "n new player", "? rules", "Esc back")
	s.chosen[0] = s.seated(0)
	shown := s.shownSeats()
	s.focus = min(s.focus, shown-1)
	switch {
	case s.stage.Client.MemberID() != 0:
		f.Keys = stage.Hints("Enter start", "↑↓ choose", "/ find", "? rules", "Esc back")
	case s.firstSeatKnown:
		f.Keys = stage.Hints("Enter start", "↑↓ choose", "Tab switch player", "/ find", "? rules", "Esc back")
	case shown == 1:
		f.Keys = stage.Hints("Enter start", "↑↓ choose", "/ find", "n new player", "? rules", "Esc back")
	}
	listRows := min(max(len(s.people)+len(s.rivals)+4, 6), f.H-11)
	c := f.Middle(72, listRows+10)
	question, first := "Who is playing?", 0
	if s.firstSeatKnown {
		question, first = canvas.Fit(s.chosen[0].person.Name, stage.LongestName)+" plays "+s.options.Kind.Title+". Against whom?", 1
	}
	c.Centre(0, question, f.Strong)
	if s.offersSister() {
		sister := s.options.Kind.NextVariant()
		hint := stage.Hint{Key: sisterKey, Label: sister.Title + " instead"}
		f.Toggle(c.Row(1), (c.W-len(hint.Label)-2)/2, s, hint)
	}
	width := c.W / 2
	for seat := first; seat < shown; seat++ {
		s.drawSeat(c.Sub((c.W-(shown+first)*width)/2+seat*width, 2, width, listRows+2), f.Theme, seat)
	}
	y := listRows + 4
	for _, setting := range s.settings() {
		box := "[ ] "
		if setting.on {
			box = "[x] "
		}
		f.Toggle(c.Row(y), 2, s, stage.Hint{Key: setting.key, Label: box + setting.label})
		y++
	}
	if s.stage.Client.InClub() && s.seated(1).isPerson() {
		f.Keys[0].Label = "challenge"
	}
	f.Buttons(c.Row(y+1), s, f.Keys[0])
}

func (s *seatingScreen) drawSeat(c canvas.Canvas, theme stage.Theme, seat int) {
	border := theme.Line
	if seat == s.focus {
		border = theme.Seat(seat + 1)
	}
	inner, all := c.Box(border), s.candidates(seat)
	if s.shownSeats() == 2 && !s.firstSeatKnown {
		c.Text(2, 0, fmt.Sprintf(" Player %d ", seat+1), theme.Seat(seat+1).Strong())
	}
	s.lists[seat].Draw(inner.Sub(1, 0, inner.W-1, inner.H), theme, labelsOf(all), seat == s.focus, func() {
		s.choose(seat, all[s.lists[seat].At])
	})
}
