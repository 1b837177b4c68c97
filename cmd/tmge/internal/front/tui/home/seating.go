package home

import (
	"fmt"
	"slices"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/front/tui/launch"
	"tmge/cmd/tmge/internal/front/tui/stage"
	"tmge/players"
)

// seatingScreen is the screen that asks who plays, and how.
type seatingScreen struct {
	stage   *stage.Stage
	options app.Options
	started func(app.Options)
	// people are those who may be seated. A member may seat only themselves.
	people []app.Person
	// rivals are those whom a member may challenge, as the lobby had them when the screen opened.
	rivals []candidate
	chosen [2]candidate
	lists  [2]stage.List
	focus  int
	// firstSeatKnown is true if Player 1 needs no asking. That list is then hidden until the cursor moves to it.
	firstSeatKnown bool
}

// seating returns the screen that completes the options, or first the prompt for a name if nobody is saved.
func seating(s *stage.Stage, options app.Options, started func(app.Options)) stage.Screen {
	options.Relaxed = options.Relaxed && options.Kind.Newest().Timed
	screen := &seatingScreen{stage: s, options: options, started: started, people: s.Client.People()}
	if member, isMember := s.Client.Member(); isMember {
		screen.people, screen.focus = []app.Person{member}, 1
	}
	screen.chosen[1].bot = options.Bot
	for i, person := range options.People {
		if i == 0 || options.WantsSecond() {
			screen.chosen[i] = candidate{person: person}
		}
	}
	if s.Client.InClub() {
		screen.offerRivals()
	}
	if options.Against && options.People[0].Name == "" {
		screen.chosen[0] = candidate{unnamed: true}
		if i := slices.IndexFunc(screen.people, func(p app.Person) bool { return !app.Same(p, options.People[1]) }); i >= 0 {
			screen.chosen[0] = candidate{person: screen.people[i]}
		}
	}
	if len(screen.people) > 0 {
		return screen
	}
	return namePrompt(s, options.Kind.Title, "Who is playing? Type your name.", func(person app.Person) {
		s.Replace(screen)
		screen.seat(0, person)
		screen.firstSeatKnown, screen.focus = screen.shownSeats() == 2, screen.shownSeats()-1
		if screen.nothingToChoose() {
			screen.start()
		}
	})
}

// shownSeats leaves out the second seat where nobody can take it.
func (s *seatingScreen) shownSeats() int {
	if all := s.candidates(1); len(all) == 1 && all[0] == (candidate{}) {
		return 1
	}
	return 2
}

// nothingToChoose reports whether the game has no opponent or setting to choose.
func (s *seatingScreen) nothingToChoose() bool { return s.shownSeats() == 1 && len(s.settings()) == 0 }

// offerRivals lists the other members, and puts the cursor on the one whom the options challenge.
func (s *seatingScreen) offerRivals() {
	s.rivals = []candidate{{anyone: true}}
	for _, member := range s.stage.Client.Lobby.Members() {
		s.rivals = append(s.rivals, candidate{person: member.Person, here: member.Here})
	}
	challenged := func(rival candidate) bool { return rival.person.ID == s.chosen[1].person.ID }
	if i := slices.IndexFunc(s.rivals, challenged); i >= 0 && s.options.Against {
		s.chosen[1] = s.rivals[i]
	}
}

// namePrompt asks for a name, saves the player if they are new, and calls admitted, which must close the prompt.
func namePrompt(s *stage.Stage, title, question string, admitted func(app.Person)) stage.Screen {
	warnedOf := ""
	return &stage.Prompt{
		Stage: s, Title: title, Question: question, Advice: "Scores, ratings and replays are kept under this name.",
		Accept: func(typed string) error {
			person, saved, err := s.Client.Lookup(typed)
			if err != nil {
				return err
			}
			if alike, ok := players.LookAlike(person.Name, app.Names(s.Client.People())); ok && !saved && warnedOf != person.Name {
				warnedOf = person.Name
				return fmt.Errorf("there is already %s. If %s is someone else, press Enter again", alike, person.Name)
			}
			if person, err = s.Client.LookupOrAdd(typed); err == nil {
				admitted(person)
			}
			return err
		},
	}
}

func (s *seatingScreen) seat(seat int, person app.Person) {
	s.people, s.chosen[seat] = s.stage.Client.People(), candidate{person: person}
}

// candidates lists who may take a seat, and puts its cursor on the one chosen, or else on the first.
func (s *seatingScreen) candidates(seat int) (all []candidate) {
	can, daily, atKeyboard := s.options.Kind.Newest(), s.options.Daily, s.stage.Client.MemberID() == 0
	if seat == 1 && s.options.Kind.Ladder != nil {
		all = append(all, candidate{ladder: true})
	}
	for _, bot := range can.Bots {
		if seat == 1 && !daily {
			all = append(all, candidate{bot: bot})
		}
	}
	if seat == 1 && s.options.Kind.Solo {
		all = append(all, candidate{})
	}
	takesTwo := !daily && (can.Turns || can.Race || can.Match)
	if seat == 1 && takesTwo {
		all = append(all, s.rivals...)
	}
	if seat == 0 || atKeyboard && takesTwo {
		for _, person := range s.people {
			if seat == 0 || !app.Same(person, s.chosen[0].person) {
				all = append(all, candidate{person: person})
			}
		}
		if atKeyboard {
			all = append(all, candidate{unnamed: true})
		}
	}
	s.lists[seat].At = max(slices.Index(labelsOf(all), s.chosen[seat].label()), 0)
	return all
}

// seated returns who is under a seat's cursor.
func (s *seatingScreen) seated(seat int) candidate {
	all := s.candidates(seat)
	return all[s.lists[seat].At]
}

func (s *seatingScreen) Key(key stage.Key) {
	s.chosen[0], s.focus = s.seated(0), min(s.focus, s.shownSeats()-1)
	settings := s.settings()
	setting := slices.IndexFunc(settings, func(setting setting) bool { return key.Is(setting.key) })
	switch all := s.candidates(s.focus); {
	case key.Leaves():
		s.stage.Pop()
	case key.Is("?"):
		s.stage.Push(launch.Rules(s.stage, s.options.Kind))
	case key.Confirms():
		s.start()
	case key.Is("n") && all[len(all)-1].unnamed:
		s.askName(s.focus)
	case key.Is("/", "f"):
		s.search(all)
	case key.Is(sisterKey) && s.offersSister():
		s.options.Kind = s.options.Kind.NextVariant()
	case setting >= 0:
		settings[setting].change()
	case key.Is("tab", "shift+tab"):
		s.focus = (s.focus + 1) % s.shownSeats()
	case key.DX() != 0:
		s.focus = min(max(key.DX(), 0), s.shownSeats()-1)
	case key.Scrolls():
		s.lists[s.focus].Move(key, len(all))
		s.chosen[s.focus] = all[s.lists[s.focus].At]
	}
	s.firstSeatKnown = s.firstSeatKnown && s.focus == 1 && s.shownSeats() == 2
}

const sisterKey = "g"

func (s *seatingScreen) offersSister() bool { return s.options.Kind.NextVariant() != s.options.Kind }

func (s *seatingScreen) search(all []candidate) {
	title := fmt.Sprintf("Who is Player %d?", s.focus+1)
	s.stage.Push(stage.NewPicker(s.stage, title, labelsOf(all), s.seated(s.focus).label(), func(i int) { s.choose(s.focus, all[i]) }))
}

func (s *seatingScreen) choose(seat int, who candidate) {
	s.focus, s.chosen[seat] = seat, who
	if who.unnamed {
		s.askName(seat)
	}
}

func (s *seatingScreen) askName(seat int) {
	s.stage.Push(namePrompt(s.stage, s.options.Kind.Title, fmt.Sprintf("Who is Player %d? Type a name.", seat+1), func(person app.Person) {
		s.stage.Pop()
		s.seat(seat, person)
	}))
}

// start begins the game, unless a seat has yet to be named.
func (s *seatingScreen) start() {
	for seat := range s.chosen {
		if s.seated(seat).unnamed {
			s.askName(seat)
			return
		}
	}
	screen, err := s.gameScreen()
	if err != nil {
		s.stage.ShowError(err)
		return
	}
	s.stage.Replace(screen)
}

// gameScreen returns the first screen of the game as it is chosen.
func (s *seatingScreen) gameScreen() (stage.Screen, error) {
	options := s.options
	options.Lineup = app.Lineup{}
	for seat := range s.chosen {
		switch who := s.seated(seat); {
		case who.anyone:
		case who.isPerson():
			options.People = append(options.People, who.person)
		default:
			options.Bot = who.bot
		}
	}
	options.Against = len(options.People) == 2 && (options.Against || options.Kind.Newest().Match)
	options.RaceComputer = options.RaceComputer && options.Bot != ""
	challenges := s.stage.Client.InClub() && s.seated(1).isPerson()
	options.Against = options.Against || challenges
	if options.Daily {
		options.Seed = nil
	}
	screen, err := launch.Start(s.stage, options)
	if err == nil && !challenges { // a member's rival is no part of the next game's lineup
		s.started(options)
	}
	return screen, err
}
