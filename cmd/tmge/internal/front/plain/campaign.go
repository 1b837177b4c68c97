package plain

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games/match3"
)

// playCampaign plays one attempt at a campaign after another, for as long as the player wants to.
func (s *Screens) playCampaign(seat *app.Seat) error {
	options := seat.Options()
	progressNow := func() app.CampaignProgress { return s.Client.Progress(options.Kind, options.People[0]) }
	if progress := progressNow(); progress.Furthest() > 1 {
		s.showMap(options, progress)
		s.println()
	}
	for {
		before := progressNow()
		if game := seat.Snapshot(); game.Record.SeedChosen && game.Record.Number == 1 {
			s.note(narrate.SeedEarnsNothing)
		}
		if err := s.personsTurn(seat); err != nil {
			return err
		}
		s.showNotes()
		game, after := seat.Snapshot(), progressNow()
		s.println("", narrate.FinalScore(game.Record.Players, game.Record.Result))
		for _, news := range narrate.AttemptNews(game.Record, before, after) {
			s.println(news)
		}
		s.celebrate(game)

		options = seat.Options()
		level, err := s.askLevel(options, boardOf(game).Rules, after, after.Following(game.Record))
		if level == 0 || err != nil {
			return err
		}
		s.println()
		if seat, err = s.Client.AgainAt(seat, level); err != nil {
			return err
		}
		s.showNotes()
	}
}

// askLevel asks whether to play on, and returns the level, or 0 for none.
func (s *Screens) askLevel(options app.Options, rules match3.Rules, progress app.CampaignProgress, offered int) (int, error) {
	s.print("\nY plays level %d, %s. Or type a level's number, or map.\n", offered, rules.Campaign[offered-1].Name)
	return askFor(s, narrate.PlayAgain, func(answer string) (int, error) {
		if level, err := strconv.Atoi(answer); err == nil {
			return level, progress.CheckOpen(options.People[0].Name, level)
		}
		if strings.EqualFold(answer, "map") {
			s.showMap(options, progress)
			s.note("Type attempts and a level's number for your games there.")
			return 0, errAskAgain
		}
		if rest, asked := strings.CutPrefix(strings.ToLower(answer), "attempts"); asked {
			return 0, s.listAttempts(options, strings.TrimSpace(rest), len(progress))
		}
		switch again, err := parseYesNo(answer); {
		case err != nil:
			return 0, errors.New("answer yes or no, or type a level's number")
		case again:
			return offered, nil
		}
		return 0, nil
	})
}

// listAttempts names the games at a level, or else at the one just played, and how to look back on them.
func (s *Screens) listAttempts(options app.Options, typed string, levels int) error {
	level, err := strconv.Atoi(cmp.Or(typed, strconv.Itoa(options.Level)))
	if err != nil || level < 1 || level > levels {
		return fmt.Errorf(`name a level from 1 to %d, as in "attempts 3"`, levels)
	}
	attempts, err := s.Client.Attempts(s.ctx, options.Kind, options.People[0], level)
	if err != nil {
		return err
	}
	if len(attempts) == 0 {
		return fmt.Errorf("there is no attempt at level %d yet", level)
	}
	for _, attempt := range attempts {
		s.print("Game %d: %s\n", attempt.Record.ID, narrate.AttemptOutcome(attempt.Record))
	}
	last := attempts[len(attempts)-1].Record.ID
	s.println(s.Printer.Commands.Format(phrase.Advise("Each can be replayed and reviewed", ", as with %s.", fmt.Sprint("review ", last))))
	return errAskAgain
}

// showMap lists the levels so far with their stars, and where the others have got to.
func (s *Screens) showMap(options app.Options, progress app.CampaignProgress) {
	const perLine, mostOthers = 10, 5
	name := options.People[0].Name
	stars, cleared := progress.Totals()
	s.print("%s has %s, from %d of %d levels.\n", name, phrase.Count(stars, "star"), cleared, len(progress))
	var line []string
	for level := 1; level <= progress.Furthest(); level++ {
		earned := progress.At(level).Stars
		line = append(line, fmt.Sprintf("%2d %s%s", level, strings.Repeat("*", earned), strings.Repeat("-", 3-earned)))
		if len(line) == perLine || level == progress.Furthest() {
			s.println(strings.Join(line, " "))
			line = nil
		}
	}
	standings, _ := s.Printer.CampaignStandings(s.ctx, options.Kind.ID) // the standings are optional
	var others []string
	for _, standing := range standings {
		if standing.Player != name && len(others) < mostOthers {
			level := app.CampaignProgressOf(len(progress), standing.Levels).Furthest()
			others = append(others, fmt.Sprintf("%s is at level %d with %s", standing.Player, level, phrase.Count(standing.Stars, "star")))
		}
	}
	if others != nil {
		s.println(strings.Join(others, "; ") + ".")
	}
}

// introduceLevel prints a level's name and idea, and explains the elements that first appear in it.
func (s *Screens) introduceLevel(view match3.View) {
	s.printWrapped("", view.Puzzle.Name+": "+view.Puzzle.Idea)
	for _, element := range narrate.NewElements(view.Rules.Campaign)[view.Level] {
		s.printWrapped("", "New! "+explainElement(element))
	}
}

func explainElement(element narrate.Element) string {
	var samples []string
	for _, spot := range element.Samples {
		samples = append(samples, spot.String())
	}
	return fmt.Sprintf("%s (%s): %s", element.Name, strings.Join(samples, " "), element.Rule)
}
