package plain

import (
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/reports"
)

// maxNamesInLine is the most names in one line. With more members than that connected, arrivals and departures are not announced.
const maxNamesInLine = 8

// welcome tells a member what has happened since their last visit.
func (s *Screens) welcome() {
	s.Client.BeginVisit()
	if news := narrate.AllNews(s.Client.RecentNews()); len(news) > 0 {
		s.section("Since your last visit:", news)
		s.println()
	}
}

// showClubInfo prints the club's name and notice, if it has them.
func (s *Screens) showClubInfo() {
	info, _ := s.Client.ClubInfo(s.ctx) // the menu's entries report a ledger that cannot be read
	if info.Name != "" {
		s.println(info.Name)
	}
	if info.Notice != "" {
		s.println("Notice: " + info.Notice)
	}
}

// printLobbySummary prints, above a member's menu, who is here, their challenges and their unfinished matches.
func (s *Screens) printLobbySummary() {
	if !s.Client.InClub() {
		return
	}
	if here := s.Client.Lobby.Here(); len(here) > 0 {
		s.println("Here now: " + namesOf(here) + ". Type lobby to challenge or watch.")
	} else {
		s.println("Nobody else is here. Type lobby to leave a challenge.")
	}
	received := s.Client.Lobby.Received()
	for _, challenge := range received[:min(len(received), maxNamesInLine)] {
		s.println(narrate.ReceivedChallenge(challenge) + ". " + howToAnswer(challenge))
	}
	for _, match := range s.Client.Lobby.Unchallenged(s.Client.Lobby.Matches()) {
		s.print("%s. Type \"challenge %s %s\" to go on.\n", narrate.UnfinishedMatch(match), match.Challenge.To.Name, match.Challenge.Kind.ID)
	}
}

func howToAnswer(challenge app.Challenge) string {
	if !app.Declinable(challenge) {
		return "Type accept to play."
	}
	return "Type accept or decline."
}

func namesOf(members []app.Member) string {
	var names []string
	for _, member := range members[:min(len(members), maxNamesInLine)] {
		names = append(names, member.Name)
	}
	if more := len(members) - len(names); more > 0 {
		names = append(names, phrase.Count(more, "other"))
	}
	return strings.Join(names, ", ")
}

func (s *Screens) showLobby() {
	const results = 5
	var here, waiting, latest []string
	var away []app.Member
	for _, member := range s.Client.Lobby.Members() {
		switch {
		case member.Busy():
			here = append(here, member.Name+": "+narrate.Activity(member))
		case member.Here:
			here = append(here, member.Name)
		default:
			away = append(away, member)
		}
	}
	me, _ := s.Client.Member()
	for _, task := range s.Client.ReadAgenda(s.ctx, me).Tasks() {
		waiting = append(waiting, task.Text)
	}
	for _, challenge := range s.Client.Lobby.Sent() {
		waiting = append(waiting, narrate.SentChallenge(challenge))
	}
	for _, result := range s.Client.Lobby.Results() {
		if len(latest) < results {
			latest = append(latest, s.resultLine(result))
		}
	}
	if len(here) == 0 {
		s.println("Nobody else is here.")
	}
	s.section("Here now:", here)
	if len(away) > 0 {
		s.println("Away: " + namesOf(away))
	}
	s.section("Your challenges and games:", waiting)
	s.section("Latest results:", latest)
}

func (s *Screens) section(heading string, lines []string) {
	if len(lines) > 0 {
		s.println(heading, "  "+strings.Join(lines, "\n  "))
	}
}

func (s *Screens) resultLine(result reports.Entry) string {
	var scores []string
	for _, seat := range result.Seats {
		scores = append(scores, fmt.Sprint(seat.Player, " ", seat.Score))
	}
	return s.Printer.Title(result.Game) + ": " + strings.Join(scores, ", ")
}

// followLobby returns a function that describes what has changed since it was last called: new challenges and, if everything is
// set, results, arrivals and departures. It is nil outside a club.
func (s *Screens) followLobby(everything bool) func() []string {
	if !s.Client.InClub() {
		return nil
	}
	received, here, results := s.Client.Lobby.Received(), s.Client.Lobby.Here(), s.Client.Lobby.Results()
	alert := s.Client.Alert()
	return func() (lines []string) {
		receivedBefore := received
		received = s.Client.Lobby.Received()
		for _, challenge := range added(receivedBefore, received, func(c app.Challenge) [2]int64 { return [2]int64{c.ID, c.From.ID} }) {
			if challenge.Open() {
				lines = append(lines, narrate.ReceivedChallenge(challenge)+". "+howToAnswer(challenge))
			} else { // the news has announced the challenge already
				lines = append(lines, howToAnswer(challenge))
			}
		}
		alertBefore := alert
		if alert = s.Client.Alert(); s.Terminal && len(lines) == 0 && alert != "" && alert != alertBefore {
			lines = append(lines, taskTip)
		}
		if !everything {
			return lines
		}
		hereBefore, resultsBefore := here, results
		here, results = s.Client.Lobby.Here(), s.Client.Lobby.Results()
		id := func(member app.Member) int64 { return member.ID }
		came, went := added(hereBefore, here, id), added(here, hereBefore, id)
		few := len(here) <= maxNamesInLine
		if few && len(came) > 0 {
			lines = append(lines, "Just come: "+namesOf(came)+".")
		}
		if few && len(went) > 0 {
			lines = append(lines, "Just left: "+namesOf(went)+".")
		}
		for _, result := range slices.Backward(added(resultsBefore, results, func(result reports.Entry) int64 { return result.ID })) {
			// Skip sittings, or each of their rounds and attempts would be announced.
			if twoPeople := len(result.Seats) == 2 && !result.Seats[1].IsBot; twoPeople || few && result.Sitting == nil {
				lines = append(lines, "Result: "+s.resultLine(result)+".")
			}
		}
		return lines
	}
}

// added returns the elements of now that before lacks.
func added[Element any, Key comparable](before, now []Element, key func(Element) Key) (elements []Element) {
	for _, element := range now {
		if !slices.ContainsFunc(before, func(old Element) bool { return key(old) == key(element) }) {
			elements = append(elements, element)
		}
	}
	return elements
}
