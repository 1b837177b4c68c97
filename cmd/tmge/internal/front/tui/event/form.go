package event

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/front/tui/canvas"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players/events"
)

// form sets up a new event. Its rows are the settings, and then the people to tick.
type form struct {
	stage *stage.Stage
	plan  app.EventPlan
	// wins is the length of a match in any game that has matches.
	wins     int
	people   []app.Person
	unticked map[int64]bool // by player ID
	// onlyTicked is true if only the ticked people play, in an event that could also be open to anyone.
	onlyTicked bool
	cursor     stage.List
	// busy keeps a second Enter from starting it twice.
	busy bool
}

// setting is a row that the left and right keys change.
type setting struct {
	label, value string
	change       func(step int)
}

// newForm asks for the event's name, and then shows the form in its place.
func newForm(s *stage.Stage) stage.Screen {
	return &stage.Prompt{Stage: s, Title: "New event", Question: "What is the event called?", Advice: dialog.NameAdvice,
		Accept: func(name string) error {
			if err := s.Client.Events.CheckName(s.Context, name); err != nil {
				return err
			}
			s.Replace(&form{
				stage: s, plan: app.EventPlan{Name: name, Kind: events.Knockout, Game: dialog.GamesFor(events.Knockout)[0]}, wins: app.DefaultWins,
				people: s.Client.People(), unticked: map[int64]bool{},
			})
			return nil
		}}
}

func (f *form) settings() []setting {
	settings := []setting{
		{"Kind", phrase.Capital(eventview.Kind(f.plan.Kind)), func(step int) {
			f.plan.Kind = cycle([]events.Kind{events.Knockout, events.League, events.Sprint}, f.plan.Kind, step)
			if f.plan.Check() != nil {
				f.plan.Game = dialog.GamesFor(f.plan.Kind)[0]
			}
		}},
		{"Game", f.plan.Game.Title, func(step int) { f.plan.Game = cycle(dialog.GamesFor(f.plan.Kind), f.plan.Game, step) }},
	}
	if f.plan.Game.Newest().Match {
		settings = append(settings, setting{"Match", "First to " + strconv.Itoa(f.wins), func(step int) { f.wins = min(max(f.wins+step, 1), kinds.MaxWins) }})
	}
	return append(settings, f.dateSettings()...)
}

func cycle[Choice comparable](choices []Choice, current Choice, step int) Choice {
	return choices[(slices.Index(choices, current)+step+len(choices))%len(choices)]
}

func (f *form) entrants() []string {
	return app.Names(slices.DeleteFunc(slices.Clone(f.people), func(person app.Person) bool { return f.unticked[person.ID] }))
}

func (f *form) Key(key stage.Key) {
	switch settings, rows := f.settings(), f.rows(); {
	case key.Leaves():
		f.stage.Pop()
	case key.Is("enter"):
		f.start()
	case key.Is("n") && !f.stage.Client.InClub():
		f.addPlayer()
	case key.Is("e"):
		everyone := len(f.entrants()) == len(f.people)
		for _, person := range f.people {
			f.unticked[person.ID] = everyone
		}
	case key.Is("space") && f.cursor.At >= len(settings):
		f.change(1)
		f.cursor.At = min(f.cursor.At+1, rows-1)
	case key.Is("space") || key.DX() != 0:
		f.change(cmp.Or(key.DX(), 1))
	default:
		f.cursor.Move(key, rows)
	}
}

// change moves the setting under the cursor, or ticks the person.
func (f *form) change(step int) {
	settings := f.settings()
	if f.cursor.At < len(settings) {
		settings[f.cursor.At].change(step)
		return
	}
	id := f.people[f.cursor.At-len(settings)].ID
	f.unticked[id] = !f.unticked[id]
}

// addPlayer keeps asking, since an event often brings several new people at once.
func (f *form) addPlayer() {
	s := f.stage
	s.Push(&stage.Prompt{Stage: s, Title: "New event", Question: "Who else plays?", Advice: "Enter adds this player. An empty name goes back.",
		Accept: func(name string) error {
			if strings.TrimSpace(name) == "" {
				s.Pop()
				return nil
			}
			person, err := s.Client.LookupOrAdd(name)
			if err != nil {
				return err
			}
			delete(f.unticked, person.ID)
			s.Pop()
			f.addPlayer()
			return nil
		}})
}

func (f *form) Refresh() { f.people = f.stage.Client.People() }

// shownPlan returns the plan without the settings that the form is hiding.
func (f *form) shownPlan() app.EventPlan {
	plan := f.plan
	if !f.forAnyone() {
		plan.Players = f.entrants()
	}
	if plan.Game.Newest().Match {
		plan.Wins = f.wins
	}
	if plan.Kind == events.Sprint {
		plan.Round = ""
	}
	if plan.Starts == "" {
		plan.Every = ""
	}
	return plan
}

// rows counts the settings, and the people if they are to be ticked.
func (f *form) rows() int {
	if f.forAnyone() {
		return len(f.settings())
	}
	return len(f.settings()) + len(f.people)
}

func (f *form) start() {
	s, plan := f.stage, f.shownPlan()
	if f.onlyTicked && f.plan.MayBeForAnyone() && len(plan.Players) == 0 {
		s.Note(f.summary())
		return
	}
	if f.busy {
		return
	}
	f.busy = true
	s.Go(func() func() {
		event, _, err := s.Client.Events.New(s.Context, plan)
		warnings := s.Client.Events.Warnings(s.Context, event)
		return func() {
			f.busy = false
			var made stage.Screen
			if err == nil {
				made, err = Open(s, plan.Name)
			}
			if err != nil {
				s.ShowError(err)
			} else if s.Top() == f {
				s.Replace(made)
				for _, warning := range warnings {
					s.Note(warning)
				}
			}
		}
	})
}

func (f *form) Draw(frame *stage.Frame) {
	frame.Title, frame.Subtitle = "New event", f.plan.Name
	frame.Keys = stage.Hints("←↑↓→ set", "Space tick", "e everyone", "n new player", "Enter start", "q back")
	if f.stage.Client.InClub() { // a moderator adds players by inviting them
		frame.Keys = slices.DeleteFunc(frame.Keys, func(hint stage.Hint) bool { return hint.Key == "n" })
	}
	settings := f.settings()
	c := frame.Middle(60, min(len(f.people)+12, frame.H-2))
	f.cursor.DrawRows(c.Sub(0, 0, c.W, c.H-4), frame.Theme, f.rows(), func(row canvas.Canvas, i int) {
		style := cursorRow(row, frame.Theme, frame.Plain, i == f.cursor.At, true)
		label, value := "", ""
		switch person := i - len(settings); {
		case person < 0:
			label, value = settings[i].label, "◀ "+settings[i].value+" ▶"
		case f.unticked[f.people[person].ID]:
			value = "[ ] " + f.people[person].Name
		default:
			value = "[x] " + f.people[person].Name
		}
		if i == len(settings) {
			label = "Players"
		}
		row.Text(2, 0, label, style.Strong())
		row.Text(12, 0, value, style)
	}, func() { f.change(1) })
	foot := c.Below(c.H - 3)
	y := foot.CentreWrap(0, f.summary(), frame.Muted)
	if member := f.stage.Client.MemberID(); member != 0 && !f.forAnyone() && !f.unticked[member] {
		foot.Centre(y, "You are ticked, so you will make no ruling in it.", frame.Gold)
	}
}

// summary describes the event as it is set up, such as its number of fixtures and rounds.
func (f *form) summary() string {
	count := len(f.entrants())
	switch {
	case f.plan.Kind == events.Sprint && (f.forAnyone() || count >= 2):
		return "Each player has one attempt at the same boards, and the best score wins."
	case f.forAnyone():
		return "Players sign up until the start, when the draw is made."
	case count < 2 && f.stage.Client.InClub():
		return "An event needs at least two players."
	case count < 2:
		return "An event needs at least two players. Press n to add one."
	case f.plan.Kind == events.League:
		return fmt.Sprintf("%d players each meet all the others, in any order: %s.", count, phrase.Count(count*(count-1)/2, "fixture"))
	}
	rounds := events.Event{Kind: events.Knockout, Entrants: make([]events.Entrant, count)}.Rounds()
	return fmt.Sprintf("%d players, seeded by rating: %s in %s.", count, phrase.Count(count-1, "fixture"), phrase.Count(rounds, "round"))
}
