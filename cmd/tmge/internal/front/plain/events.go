package plain

import (
	"fmt"
	"slices"
	"strconv"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/eventview"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/players"
	"tmge/players/events"
	"tmge/reports"
)

// Event shows an event, asks who plays, and plays their fixture.
func (s *Screens) Event(name string) error { return s.end(s.event(name, nil)) }

// printFixtures prints, above the menu, the fixtures that these people can play and the events that they can sign up for.
func (s *Screens) printFixtures(people []app.Person) {
	turns, _ := s.Client.Events.NextTurns(s.ctx, people...) // the Events entry reports a ledger that cannot be read
	for _, turn := range turns {
		s.print("%s. Type events to play.\n", turn)
	}
	for _, task := range s.Client.SignUps(s.ctx, turns) {
		s.print("%s. Type events.\n", task.Text)
	}
}

func (s *Screens) eventsMenu(people []app.Person) error {
	s.Client.Events.RunDue(s.ctx) // on failure, the events are shown without what is due
	all, err := s.Printer.AllEvents(s.ctx, reports.Filter{})
	switch {
	case err != nil:
		return err
	case len(all) == 0:
		s.println(s.Printer.Commands.Format(phrase.Advise("No events yet.", " The organiser starts one with %s.", "event new")))
		return nil
	case len(all) == 1:
		return s.event(all[0].Name, people)
	}
	var names, labels []string
	for _, e := range all {
		names, labels = append(names, e.Name), append(labels, e.Name+": "+eventview.StateWithDate(e, s.Client.Now()))
	}
	printNumbered(s, labels)
	i, err := s.askName("Which event (Enter to go back)?", names)
	if err != nil {
		return err
	}
	s.println()
	return s.event(names[i], people)
}

// askName asks for one of a list that has been shown, by its number or name. Enter gives errQuit.
func (s *Screens) askName(prompt string, names []string) (int, error) {
	i, err := askFor(s, prompt, func(answer string) (int, error) {
		i := slices.IndexFunc(names, func(name string) bool { return players.Key(name) == players.Key(answer) })
		if number, err := strconv.Atoi(answer); err == nil && 1 <= number && number <= len(names) {
			i = number - 1
		}
		if i < 0 && answer != "" {
			return 0, fmt.Errorf("type a number from 1 to %d, or a name from the list", len(names))
		}
		return i, nil
	})
	if i < 0 {
		return 0, errQuit
	}
	return i, err
}

func (s *Screens) event(name string, people []app.Person) error {
	printer := s.Printer
	printer.Out, printer.Now = &pager{Screens: s}, s.Client.Now()
	if err := printer.Event(s.ctx, name); err != nil {
		return err
	}
	event, err := s.Client.Events.Event(s.ctx, name)
	if err != nil || event.Over {
		return err
	}
	s.println()
	if entry := s.Client.EntryOffers(event); event.Undrawn || entry.Join && s.Client.InClub() {
		return s.askToSignUp(event, entry)
	}
	player, err := s.askEntrant(event, people)
	if err != nil {
		return err
	}
	turn, err := s.askTurn(name, player)
	if err != nil {
		return err
	}
	seat, err := s.Client.Events.Sit(s.ctx, turn)
	if err != nil {
		return err
	}
	s.println()
	return s.playAt(seat)
}

// askToSignUp lets a member join an event or leave its list, and a keyboard sign anyone up.
func (s *Screens) askToSignUp(event reports.Event, entry app.EntryOffers) error {
	if !entry.Join && !entry.Leave {
		return nil
	}
	name, question, change := "", "Sign up", s.Client.Events.Join
	if entry.Leave {
		question, change = "You are signed up. Take that back", s.Client.Events.Leave
	}
	var sure bool
	var err error
	if s.Client.MemberID() != 0 {
		sure, err = s.confirm(question + " (Y or N)?")
	} else {
		name, err = s.askLine("Who signs up (Enter to go back)?")
		sure = name != ""
	}
	if err != nil || !sure {
		return err
	}
	return s.printResult(change(s.ctx, event.Name, name))
}

func (s *Screens) askLine(prompt string) (string, error) {
	return askFor(s, prompt, func(answer string) (string, error) { return answer, nil })
}

// askEntrant asks who plays, unless that is the one person who is playing anyway.
func (s *Screens) askEntrant(event reports.Event, people []app.Person) (string, error) {
	if member, isMember := s.Client.Member(); isMember {
		return member.Name, nil
	}
	if event.Kind == events.Sprint && event.SignUp {
		name, err := s.askLine("Whose attempt is it (Enter to go back)?")
		if err == nil && name == "" {
			err = errQuit
		}
		return name, err
	}
	if len(people) == 1 && event.SeedOf(people[0].ID) != 0 {
		return people[0].Name, nil
	}
	var names []string
	playable := eventview.Playable(event)
	for i := range event.Entrants {
		if slices.ContainsFunc(playable, func(f events.Fixture) bool { return f.Has(i + 1) }) {
			names = append(names, eventview.Name(event.Event, i+1))
		}
	}
	printNumbered(s, names)
	i, err := s.askName("Who plays (Enter to go back)?", names)
	if err != nil {
		return "", err
	}
	return names[i], nil
}

func (s *Screens) askTurn(event, player string) (app.Turn, error) {
	turns, err := s.Client.Events.Turns(s.ctx, event, player, "")
	if err != nil {
		return app.Turn{}, err
	}
	if len(turns) == 1 {
		sure, err := s.confirm(fmt.Sprintf("%s. Play it now (Y or N)?", turns[0]))
		if err == nil && !sure {
			err = errQuit
		}
		return turns[0], err
	}
	var opponents, labels []string
	for _, turn := range turns {
		name := turn.Opponent().Name
		opponents, labels = append(opponents, name), append(labels, name+eventview.Deadline(turn.Event, turn.Fixture, s.Client.Now()))
	}
	printNumbered(s, labels)
	i, err := s.askName("Against whom (Enter to go back)?", opponents)
	return turns[i], err
}

// printEventNews prints how a fixture's game has changed its event, and announces the winner if there is one.
func (s *Screens) printEventNews(before reports.Event) {
	now, err := s.Client.Events.Event(s.ctx, before.Name)
	switch {
	case err != nil:
	case len(now.Champions) > 0:
		verdict := "*** " + eventview.WinnerText(now) + " ***"
		s.println("", verdict)
		s.println(eventview.WinnerSummary(now)...)
	case now.Kind == events.Sprint:
		printer := s.Printer
		printer.Out, printer.Now = &pager{Screens: s}, s.Client.Now()
		s.println()
		printer.Event(s.ctx, now.Name) // the table is optional
	default:
		s.note(eventview.News(before.Fixtures, now)...)
	}
}
