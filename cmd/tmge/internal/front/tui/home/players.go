package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/browse"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
)

// playersScreen is the screen of the saved players.
type playersScreen struct {
	stage  *stage.Stage
	lineup *app.Lineup
	// seated is called when Player 1 is chosen.
	seated func()
	roster app.Roster
	people []app.Person
	list   stage.List
}

func openPlayers(s *stage.Stage, lineup *app.Lineup, seated func()) {
	roster, err := s.Client.Roster()
	if err != nil {
		s.ShowError(err)
		return
	}
	p := &playersScreen{stage: s, roster: roster, lineup: lineup, seated: seated}
	p.Refresh()
	s.Push(p)
}

func (p *playersScreen) Refresh() {
	p.people, p.lineup.People = p.stage.Client.People(), p.stage.Client.RefreshPeople(p.lineup.People)
	p.list.At = max(min(p.list.At, len(p.people)-1), 0)
}

func (p *playersScreen) Key(key stage.Key) {
	s := p.stage
	switch {
	case key.Leaves():
		s.Pop()
	case key.Is("n"):
		s.Push(namePrompt(s, "Players", "What is the new player's name?", func(person app.Person) {
			s.Pop()
			p.list.At = max(app.IndexOf(p.people, person), 0)
		}))
	case key.Scrolls():
		p.list.Move(key, len(p.people))
	case len(p.people) > 0:
		p.actOn(p.people[p.list.At], key)
	}
}

func (p *playersScreen) actOn(person app.Person, key stage.Key) {
	s, name := p.stage, person.Name
	others := slices.DeleteFunc(slices.Clone(p.lineup.People), func(other app.Person) bool { return app.Same(other, person) })
	switch {
	case key.Is("1", "enter"):
		p.lineup.People = append([]app.Person{person}, others[max(len(others)+1-max(len(p.lineup.People), 1), 0):]...)
		p.seated()
	case key.Is("2") && len(others) > 0:
		*p.lineup = app.Lineup{People: []app.Person{others[0], person}}
	case key.Is("2"):
		s.Note("Seat someone else as Player 1 first.")
	case key.Is("v"):
		s.Push(browse.New(s, browse.Overview, name))
	case key.Is("x"):
		p.change(func() (string, error) { return p.roster.Remove(name) })
	case key.Is("r"):
		s.Push(&stage.Prompt{
			Stage: s, Title: "Players", Question: "What is " + name + "'s new name?", Advice: "All games and ratings stay with the player.",
			Accept: func(typed string) error { return p.rename(name, typed) },
		})
	}
}

func (p *playersScreen) rename(old, typed string) error {
	if _, err := players.CleanName(typed); err != nil {
		return err
	}
	p.stage.Pop()
	p.change(func() (string, error) { return p.roster.Rename(old, typed) })
	return nil
}

// change runs as a job, because it may have to wait for the ledger.
func (p *playersScreen) change(write func() (done string, err error)) {
	p.stage.Go(func() func() {
		done, err := write()
		return func() {
			p.stage.ShowResult(done, err)
			if screen, ok := p.stage.Top().(stage.Refresher); ok {
				screen.Refresh()
			}
		}
	})
}

func (p *playersScreen) Draw(f *stage.Frame) {
	f.Title, f.Subtitle = "Players", phrase.Count(len(p.people), "player")
	f.Keys = stage.Hints("1 seat first", "2 second", "n new", "r rename", "x remove", "v report", "q back")
	c := f.Middle(52, min(max(len(p.people), 6)+2, f.H-4))
	inner := c.Box(f.Line)
	c.Text(2, 0, " Saved players ", f.Strong)
	if len(p.people) == 0 {
		f.Keys = stage.Hints("n new player", "q back")
		inner.Centre(2, "Nobody yet. Press n to add a player.", f.Muted)
	}
	labels := app.Names(p.people)
	for seat, person := range p.lineup.People {
		if i := app.IndexOf(p.people, person); i >= 0 {
			labels[i] += fmt.Sprintf("  (Player %d)", seat+1)
		}
	}
	p.list.Draw(inner.Sub(1, 0, inner.W-1, inner.H), f.Theme, labels, true, func() {})
}
