package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/phrase"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/tui/canvas"
	"tmge/cmd/tmge/internal/tui/launch"
	"tmge/cmd/tmge/internal/tui/stage"
	"tmge/players"
)

// candidate is a row of a seat's list: a person, a computer player, nobody, or a person still to be named.
type candidate struct {
	name    string
	bot     players.Bot
	unnamed bool
}

func (c candidate) label() string {
	switch {
	case c.unnamed:
		return "+ New player"
	case c.bot == players.Easy:
		return c.bot.Name() + " (easy)"
	case c.bot != "":
		return c.bot.Name()
	case c.name == "":
		return "Nobody: play alone"
	}
	return c.name
}

// seats is the screen that asks who plays, and how.
type seats struct {
	stage   *stage.Stage
	options play.Options
	started func(play.Options)
	people  []string
	chosen  [2]candidate
	lists   [2]stage.List
	focus   int
}

// Play returns the first screen of a game that was named on the command line.
func Play(s *stage.Stage, options play.Options) (stage.Screen, error) {
	if len(options.People) > 0 {
		return launch.Sitting(s, options)
	}
	return seating(s, recall(s, options), func(play.Options) {}), nil
}

// recall fills empty seats with those who played last.
func recall(s *stage.Stage, options play.Options) play.Options {
	if len(options.People) == 0 {
		options = options.Keeping(s.Host.LastLineup())
	}
	if options.Bot != "" {
		options.People = options.People[:min(len(options.People), 1)]
	}
	return options
}

// seating returns the screen that completes the options, or first the prompt for a name if nobody is saved.
func seating(s *stage.Stage, options play.Options, started func(play.Options)) stage.Screen {
	options.Relaxed = options.Relaxed && play.Timed(options.Game)
	screen := &seats{stage: s, options: options, started: started, people: s.Host.People()}
	screen.chosen[1].bot = options.Bot
	for i, name := range options.People {
		screen.chosen[i] = candidate{name: name}
	}
	if len(screen.people) > 0 {
		return screen
	}
	return namePrompt(s, options.Game.Title, "Who is playing? Type your name.", func(name string) {
		s.Replace(screen)
		screen.seat(0, name)
		screen.focus = 1
	})
}

// namePrompt asks for a name and admits its player. Closing it is left to admitted.
func namePrompt(s *stage.Stage, title, question string, admitted func(name string)) stage.Screen {
	return &stage.Prompt{
		Stage: s, Title: title, Question: question, Advice: "Scores, ratings and replays are kept under this name.",
		Accept: func(typed string) error {
			name, err := s.Host.Admit(typed)
			if err == nil {
				admitted(name)
			}
			return err
		},
	}
}

func (s *seats) seat(seat int, name string) {
	s.people, s.chosen[seat] = s.stage.Host.People(), candidate{name: name}
}

// candidates lists who may take a seat, and puts its cursor on the one chosen, or else on the first.
func (s *seats) candidates(seat int) (all []candidate) {
	allowed := func(bot players.Bot) bool {
		return play.Options{Game: s.options.Game, Daily: s.options.Daily, Lineup: play.Lineup{Bot: bot}}.Check() == nil
	}
	if seat == 1 && s.options.Game.Solo {
		all = append(all, candidate{})
	}
	for _, bot := range players.Bots() {
		if seat == 1 && allowed(bot) {
			all = append(all, candidate{bot: bot})
		}
	}
	if seat == 0 || (play.Options{Game: s.options.Game, Daily: s.options.Daily}).WantsSecond() {
		for _, name := range s.people {
			if seat == 0 || name != s.chosen[0].name {
				all = append(all, candidate{name: name})
			}
		}
		all = append(all, candidate{unnamed: true})
	}
	s.lists[seat].At = max(slices.Index(all, s.chosen[seat]), 0)
	return all
}

// seated returns who is under a seat's cursor.
func (s *seats) seated(seat int) candidate {
	all := s.candidates(seat)
	return all[s.lists[seat].At]
}

func (s *seats) Key(key stage.Key) {
	s.chosen[0] = s.seated(0)
	switch all := s.candidates(s.focus); {
	case key.Leaves():
		s.stage.Pop()
	case key.Is("?"):
		s.stage.Push(launch.Rules(s.stage, s.options.Game))
	case key.Confirms():
		s.start()
	case key.Is("n") && all[len(all)-1].unnamed:
		s.askName(s.focus)
	case key.Is("r"):
		s.options.Relaxed = !s.options.Relaxed && play.Timed(s.options.Game)
	case key.Is("c"):
		s.options.Daily = !s.options.Daily && play.FamilyOf(s.options.Game) == play.Tiles
	case key.Is("tab", "shift+tab"):
		s.focus = 1 - s.focus
	case key.Across() != 0:
		s.focus = max(key.Across(), 0)
	case s.lists[s.focus].Move(key, len(all)):
		s.chosen[s.focus] = all[s.lists[s.focus].At]
	}
}

func (s *seats) askName(seat int) {
	s.stage.Push(namePrompt(s.stage, s.options.Game.Title, fmt.Sprintf("Who is Player %d? Type a name.", seat+1), func(name string) {
		s.stage.Pop()
		s.seat(seat, name)
	}))
}

func (s *seats) start() {
	options := s.options
	options.Lineup = play.Lineup{}
	for seat := range s.chosen {
		switch who := s.seated(seat); {
		case who.unnamed:
			s.askName(seat)
			return
		case who.name != "":
			options.People = append(options.People, who.name)
		default:
			options.Bot = who.bot
		}
	}
	if options.Daily {
		options.Seed = nil
	}
	screen, err := launch.Sitting(s.stage, options)
	if err != nil {
		s.stage.Note(phrase.Reason(err))
		return
	}
	s.started(options)
	s.stage.Replace(screen)
}

func (s *seats) Draw(f *stage.Frame) {
	f.Title = s.options.Game.Title
	f.Keys = stage.Hints("Enter start", "↑↓ choose", "←→ seat", "n new player", "? rules", "Esc back")
	s.chosen[0] = s.seated(0)
	listRows := min(max(len(s.people)+4, 6), f.H-11)
	c := f.Middle(72, listRows+10)
	c.Centre(0, "Who is playing?", f.Strong)
	for seat := range s.chosen {
		s.drawSeat(c.Sub(seat*c.W/2, 2, c.W/2, listRows+2), f.Theme, seat)
	}
	y := listRows + 4
	toggle := func(key string, on bool, label string) {
		f.Toggle(c.Row(y), 2, s, stage.Hint{Key: key, Does: map[bool]string{true: "[x] ", false: "[ ] "}[on] + label})
		y++
	}
	if play.FamilyOf(s.options.Game) == play.Tiles {
		toggle("c", s.options.Daily, "Daily challenge: alone, same boards for all, first try counts")
	}
	if play.Timed(s.options.Game) {
		toggle("r", s.options.Relaxed, "Relaxed clock: a third of the speed, and unrated")
	}
	f.Buttons(c.Row(y+1), s, stage.Hints("Enter start")...)
}

func (s *seats) drawSeat(c canvas.Canvas, theme stage.Theme, seat int) {
	border := theme.Line
	if seat == s.focus {
		border = theme.Seat(seat + 1)
	}
	inner, all := c.Box(border), s.candidates(seat)
	c.Text(2, 0, fmt.Sprintf(" Player %d ", seat+1), theme.Seat(seat+1).Strong())
	labels := make([]string, len(all))
	for i, who := range all {
		labels[i] = who.label()
	}
	s.lists[seat].Draw(inner.Sub(1, 0, inner.W-1, inner.H), theme, labels, seat == s.focus, func() {
		if s.focus, s.chosen[seat] = seat, all[s.lists[seat].At]; s.chosen[seat].unnamed {
			s.askName(seat)
		}
	})
}
