package plain

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/front/dialog"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/players"
)

const menuHelp = `Add a word to a game: "2 hard" plays the computer (easy, medium or hard),
"2 race" and "3 match" play another person, "2 daily" is today's challenge,
"1 relaxed" slows the clock, and "9 level 3" picks a level. "quit" leaves.`

// errExit ends a menu.
var errExit = errors.New("the player chose to exit")

// The number of games that come before other entries of the menu. Scripts rely on the numbering, so new entries go last.
const classicGames, gamesBeforeTraining, gamesBeforePuzzles = 4, 5, 7

// entry is one line of a menu: a game, or something to run.
type entry struct {
	label string
	kind  *kinds.Kind
	run   func() error
}

// Menu shows the menu until the player exits. The options are what the flags chose. Unless
// the seat is nil, its game comes first.
func (s *Screens) Menu(options app.Options, seat *app.Seat) error {
	if seat != nil {
		s.print("You are back in your game.\n")
		if s.Terminal {
			s.println(`"quit" leaves it for the menu.`)
		}
		if err := s.runEntry(func() error { return s.playAt(seat) }); err != nil {
			return s.end(err)
		}
	}
	s.menuTips(options)
	s.welcome()
	var day []string
	for {
		s.showClubInfo()
		day = s.offerToday(options.People, day)
		s.printLobbySummary()
		unfinished := s.Client.Unfinished(options.People...)
		if len(unfinished) == 1 && unfinished[0].Run != 0 {
			s.print("%s. Type resume to play.\n", s.Client.TaskFor(s.ctx, unfinished[0], len(options.People) == 1).Text)
		} else if len(unfinished) == 1 {
			record := unfinished[0].Record
			s.print("Type resume to go on with %s (%s, %s).\n", narrate.Title(record),
				strings.Join(record.Players, " and "), record.PlayedAt.In(s.Printer.Zone).Format(time.DateOnly))
		} else if len(unfinished) > 1 {
			s.print("Type resume to go on with one of %d unfinished games.\n", len(unfinished))
		}
		s.printFixtures(options.People)
		s.offerTask(options.People)
		entries := s.mainEntries(&options)
		s.showMenu(narrate.MenuTitle, entries)
		s.lobbyChanges = s.followLobby(false)
		run, err := askFor(s, "Your choice:", func(answer string) (func() error, error) {
			if run, known, err := s.lobbyCommand(answer); known {
				return run, err
			}
			switch {
			case strings.EqualFold(answer, "help"):
				s.println(menuHelp)
				return nil, errAskAgain
			case strings.EqualFold(answer, taskKey):
				return s.mostUrgent(options.People)
			case strings.EqualFold(answer, "today"):
				s.println(s.todayLines(options.People)...)
				return nil, errAskAgain
			case !strings.EqualFold(answer, "resume"):
				return s.pickMain(answer, entries, options)
			case len(unfinished) == 0:
				return nil, errors.New("there is no unfinished game to resume")
			}
			return func() error { return s.pickResume(unfinished) }, nil
		})
		s.lobbyChanges = nil
		if err == nil {
			err = s.runEntry(run)
		}
		if errors.Is(err, errExit) {
			return s.end(nil)
		} else if err != nil {
			return s.end(err)
		}
	}
}

func (s *Screens) menuTips(options app.Options) {
	if s.Terminal {
		s.println(menuHelp)
		if len(options.People) == 0 && len(s.Client.LastLineup().People) > 0 {
			s.seatingTips(false)
		} else {
			s.println()
		}
	}
}

func (s *Screens) mainEntries(options *app.Options) (entries []entry) {
	for _, kind := range kinds.All() {
		entries = append(entries, entry{label: kind.Title, kind: kind})
	}
	entries = slices.Insert(entries, gamesBeforePuzzles, entry{label: "Puzzles", run: func() error { return s.puzzles(options.People) }})
	added := []entry{
		{label: "Train on your mistakes", run: func() error { return s.train(options.People) }},
		{label: "Events", run: func() error { return s.eventsMenu(options.People) }},
	}
	if s.Client.InClub() {
		added = append(added, entry{label: "Lobby", run: s.lobbyMenu})
	}
	entries = slices.Insert(entries, min(gamesBeforeTraining, len(entries)), added...)
	if s.Client.InClub() {
		entries = append(entries, entry{label: dialog.ClubLabel(s.Client.Role(s.ctx)), run: s.clubMenu})
	}
	return slices.Insert(entries, classicGames,
		entry{label: "View Player Stats", run: s.stats},
		entry{label: "Leaderboards", run: s.leaderboards},
		entry{label: "Players", run: func() error {
			defer func() { options.People = s.Client.RefreshPeople(options.People) }()
			return s.playersMenu()
		}},
		entry{label: "Exit", run: func() error { return errExit }})
}

// menuRequest is a parsed answer at the main menu, such as "2 hard race".
type menuRequest struct {
	// entry holds the words that name a menu entry. The other fields come from the remaining words.
	entry       string
	options     app.Options
	race, match bool
}

func parseRequest(answer string) (asked menuRequest, err error) {
	rest, level, hasLevel := strings.Cut(strings.ToLower(answer), " level ")
	if hasLevel {
		asked.options.Level, _ = strconv.Atoi(strings.TrimSpace(level))
		if asked.options.Level < 1 {
			return asked, errors.New(`a level is a number from 1, as in "9 level 3"`)
		}
	}
	var words []string
	example := "2"
	for word := range strings.FieldsSeq(rest) {
		bot, err := players.ParseBot(word)
		switch {
		case err == nil:
			asked.options.Bot = bot
		case word == "relaxed":
			asked.options.Relaxed = true
		case word == "daily":
			asked.options.Daily = true
		case word == "race":
			asked.race = true
		case word == "match":
			asked.match, example = true, "3"
		default:
			words = append(words, word)
		}
	}
	if len(words) == 0 && answer != "" {
		return asked, fmt.Errorf(`say which game too, as in "%s %s"`, example, answer)
	}
	asked.entry = strings.Join(words, " ")
	return asked, nil
}

// optionsFor returns the options of the game asked for, or why they do not go together.
func (r menuRequest) optionsFor(kind *kinds.Kind, flags app.Options) (app.Options, error) {
	options := r.options
	options.Kind, options.Seed = kind, flags.Seed
	options.Relaxed = options.Relaxed || flags.Relaxed && kind.Newest().Timed
	options.Against = (r.race || r.match) && options.Bot == ""
	if r.match {
		options.Wins = app.DefaultWins
	}
	if r.race {
		return app.AsRace(options)
	}
	return options, options.Check()
}

// pickMain reads a choice of the main menu. A game may come with words that set its options.
func (s *Screens) pickMain(answer string, entries []entry, flags app.Options) (func() error, error) {
	asked, err := parseRequest(answer)
	if err != nil {
		return nil, err
	}
	i, err := pickEntry(asked.entry, entries)
	if kind, notGame := kinds.Find(asked.entry); notGame == nil {
		i, err = slices.IndexFunc(entries, func(listed entry) bool { return listed.kind == kind }), nil
	}
	if err != nil {
		return nil, err
	} else if entries[i].run != nil {
		return entries[i].run, nil
	}

	options, err := asked.optionsFor(entries[i].kind, flags)
	if err != nil {
		return nil, err
	}
	if options.Against && s.Client.InClub() {
		return nil, errors.New("in the club, you challenge a member in the lobby")
	}
	return func() error { return s.seatAndPlay(options.WithLineup(flags.Lineup)) }, nil
}

func (s *Screens) showMenu(title string, entries []entry) {
	s.println(title)
	for i, entry := range entries {
		s.print("%d. %s\n", i+1, entry.label)
	}
}

// pickEntry reads an entry's number, or words that only one entry has.
func pickEntry(answer string, entries []entry) (int, error) {
	words := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" \t,.:()", r) })
	}
	typed := words(answer)
	var matches []int
	for i, entry := range entries {
		known := append(words(entry.label), strconv.Itoa(i+1))
		unknown := func(word string) bool {
			return !slices.Contains(known, word) && (len(word) < len("player") || !slices.Contains(known, word+"s"))
		}
		if len(typed) > 0 && !slices.ContainsFunc(typed, unknown) {
			matches = append(matches, i)
		}
	}
	if len(matches) != 1 {
		return 0, fmt.Errorf("choose a number from 1 to %d, or a word of an entry", len(entries))
	}
	return matches[0], nil
}

// runEntry runs a menu's choice. Quitting it, or its failing, leads back to the menu.
func (s *Screens) runEntry(run func() error) error {
	s.println()
	switch err := run(); {
	case errors.Is(err, errExit), errors.Is(err, errInputEnd), err != nil && (s.ctx.Err() != nil || s.outputErr != nil):
		return err
	case err != nil && !errors.Is(err, errQuit):
		s.note(s.reason(err))
	}
	s.println()
	return nil
}
