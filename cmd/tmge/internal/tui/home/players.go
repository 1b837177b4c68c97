package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/roster"
	"tmge/cmd/tmge/internal/tui/browse"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/players"
)

// people is the screen of the saved players.
type people struct {
	stage  *stage.Stage
	lineup *play.Lineup
	names  []string
	list   stage.List
}

func newPlayers(s *stage.Stage, lineup *play.Lineup) *people {
	p := &people{stage: s, lineup: lineup}
	p.Refresh()
	return p
}

func (p *people) Refresh() {
	p.names, p.lineup.People = p.stage.Host.People(), p.stage.Host.StillSaved(p.lineup.People)
	p.list.At = max(min(p.list.At, len(p.names)-1), 0)
}

func (p *people) Key(key stage.Key) {
	s := p.stage
	switch {
	case key.Leaves():
		s.Pop()
	case key.Is("n"):
		s.Push(namePrompt(s, "Players", "What is the new player's name?", func(name string) {
			s.Pop()
			p.list.At = max(slices.Index(p.names, name), 0)
		}))
	case len(p.names) > 0 && !p.list.Move(key, len(p.names)):
		p.actOn(p.names[p.list.At], key)
	}
}

func (p *people) actOn(name string, key stage.Key) {
	s := p.stage
	others := slices.DeleteFunc(slices.Clone(p.lineup.People), func(other string) bool { return other == name })
	switch {
	case key.Is("1", "enter"):
		p.lineup.People = append([]string{name}, others[max(len(others)+1-max(len(p.lineup.People), 1), 0):]...)
	case key.Is("2") && len(others) > 0:
		*p.lineup = play.Lineup{People: []string{others[0], name}}
	case key.Is("2"):
		s.Note("Seat someone else as Player 1 first.")
	case key.Is("v"):
		s.Push(browse.New(s, browse.Player, name))
	case key.Is("x"):
		p.change(func() (string, error) { return roster.Remove(s.Context, s.Host.Ledger(), name, false) })
	case key.Is("r"):
		s.Push(&stage.Prompt{
			Stage: s, Title: "Players", Question: "What is " + name + "'s new name?", Advice: "All games and ratings stay with the player.",
			Accept: func(typed string) error { return p.rename(name, typed) },
		})
	}
}

func (p *people) rename(old, typed string) error {
	if _, err := players.CleanName(typed); err != nil {
		return err
	}
	s, now := p.stage, p.stage.Host.Clock().Now()
	s.Pop()
	p.change(func() (string, error) { return roster.Rename(s.Context, s.Host.Ledger(), old, typed, now) })
	return nil
}

// change runs as a job, because it may have to wait for the ledger.
func (p *people) change(write func() (done string, err error)) {
	p.stage.Go(func() func() {
		done, err := write()
		if err != nil {
			done = phrase.Reason(err)
		}
		return func() {
			p.stage.Note(done)
			if screen, ok := p.stage.Top().(stage.Refresher); ok {
				screen.Refresh()
			}
		}
	})
}

func (p *people) Draw(f *stage.Frame) {
	f.Title, f.Aside = "Players", phrase.Count(len(p.names), "player")
	f.Keys = stage.Hints("1 seat first", "2 second", "n new", "r rename", "x remove", "v report", "q back")
	c := f.Middle(52, min(max(len(p.names), 6)+2, f.H-4))
	inner := c.Box(f.Line)
	c.Text(2, 0, " Saved players ", f.Strong)
	if len(p.names) == 0 {
		f.Keys = stage.Hints("n new player", "q back")
		inner.Centre(2, "Nobody yet. Press n to add a player.", f.Muted)
	}
	labels := slices.Clone(p.names)
	for seat, name := range p.lineup.People {
		if i := slices.Index(labels, name); i >= 0 {
			labels[i] += fmt.Sprintf("  (Player %d)", seat+1)
		}
	}
	p.list.Draw(inner.Sub(1, 0, inner.W-1, inner.H), f.Theme, labels, true, func() {})
}
