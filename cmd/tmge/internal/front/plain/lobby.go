package plain

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/players"
)

const lobbyHelp = `Type challenge, accept, decline, withdraw, watch or resume. A name may follow,
as in "challenge Kit candy", "challenge anyone prs wins 5" or "watch Kit".
Enter looks again, and "back" leaves the lobby.`

// lobbyMenu shows the lobby until the member goes back.
func (s *Screens) lobbyMenu() error {
	for help := true; ; help = false {
		s.showLobby()
		if help {
			s.println("", lobbyHelp)
		}
		s.lobbyChanges = s.followLobby(true)
		run, err := askFor(s, "Lobby:", func(answer string) (func() error, error) {
			switch strings.ToLower(answer) {
			case "":
				return func() error { return nil }, nil
			case "back", "exit":
				return nil, nil
			case "help":
				s.println(lobbyHelp)
				return nil, errAskAgain
			case taskKey:
				return s.mostUrgent(nil)
			case "resume":
				return s.resumeAny, nil
			}
			if run, known, err := s.lobbyCommand(answer); known {
				return run, err
			}
			return nil, errors.New(`type challenge, accept, decline, withdraw, watch, resume or back; "help" explains them`)
		})
		s.lobbyChanges = nil
		if err != nil || run == nil {
			return err
		}
		if err := s.runEntry(run); err != nil {
			return err
		}
	}
}

func (s *Screens) resumeAny() error {
	unfinished := s.Client.Unfinished()
	if len(unfinished) == 0 {
		return errors.New("there is no unfinished game to resume")
	}
	return s.pickResume(unfinished)
}

// lobbyCommand reads one of the words that a member may type at the menu or in the lobby.
func (s *Screens) lobbyCommand(answer string) (run func() error, known bool, err error) {
	if !s.Client.InClub() {
		return nil, false, nil
	}
	word, rest, _ := strings.Cut(answer, " ")
	rest = strings.TrimSpace(rest)
	switch strings.ToLower(word) {
	case "challenge":
		run, err = s.challengeCommand(rest)
	case "accept":
		run, err = s.pickChallenge(s.Client.Lobby.Received(), rest, "accept", s.accept)
	case "decline":
		run, err = s.pickChallenge(slices.DeleteFunc(s.Client.Lobby.Received(), app.Challenge.Open), rest, "decline", s.decline)
	case "withdraw":
		run, err = s.pickChallenge(s.Client.Lobby.Sent(), rest, "withdraw", s.withdraw)
	case "watch":
		run, err = s.watchCommand(rest)
	default:
		return nil, false, nil
	}
	return run, true, err
}

// pickChallenge returns an action that applies act to the challenge with the named player. If several match, the action asks
// which.
func (s *Screens) pickChallenge(all []app.Challenge, name, verb string, act func(app.Challenge) error) (func() error, error) {
	var labels []string
	var challenges []app.Challenge
	for _, c := range all {
		other, label := c.From.Name, narrate.ReceivedChallenge(c)
		if c.From.ID == s.Client.MemberID() {
			other, label = c.To.Name, narrate.SentChallenge(c)
		}
		isNamed := players.Key(name) == players.Key(other) || c.Open() && strings.EqualFold(name, "anyone")
		if name == "" || isNamed {
			challenges, labels = append(challenges, c), append(labels, label)
		}
	}
	if len(challenges) == 0 {
		return nil, errors.New("there is no such challenge to " + verb)
	}
	return func() error {
		i, err := s.pickOne(labels, "Which one:")
		if err != nil {
			return err
		}
		return act(challenges[i])
	}, nil
}

// pickOne asks for one of some labels, unless there is no choice.
func (s *Screens) pickOne(labels []string, prompt string) (int, error) {
	if len(labels) == 1 {
		return 0, nil
	}
	printNumbered(s, labels)
	return askFor(s, prompt, func(answer string) (int, error) { return pickListed(answer, entriesOf(labels)) })
}

func (s *Screens) watchCommand(name string) (func() error, error) {
	playing := slices.DeleteFunc(s.Client.Lobby.Here(), func(member app.Member) bool {
		return !member.Playing || name != "" && players.Key(name) != players.Key(member.Name)
	})
	if len(playing) == 0 && name != "" {
		return nil, fmt.Errorf("nobody called %.40q is playing just now", name)
	} else if len(playing) == 0 {
		return nil, errors.New("nobody is playing just now")
	}
	return func() error {
		var labels []string
		for _, member := range playing {
			labels = append(labels, member.Name+": "+narrate.Activity(member))
		}
		i, err := s.pickOne(labels, "Watch whom:")
		if err != nil {
			return err
		}
		return s.watch(playing[i].Person)
	}, nil
}

// challengeCommand reads "NAME GAME relaxed wins N". What is left out of the first two will be asked for.
func (s *Screens) challengeCommand(text string) (func() error, error) {
	me, _ := s.Client.Member()
	rivals := append(s.Client.Lobby.Members(), app.Member{Person: app.Person{Name: "anyone"}})
	words := strings.Fields(text)
	for length := len(words); length > 0; length-- { // the longest name that fits
		named := func(rival app.Member) bool {
			return players.Key(rival.Name) == players.Key(strings.Join(words[:length], " "))
		}
		if i := slices.IndexFunc(rivals, named); i >= 0 {
			rivals, words = rivals[i:i+1], words[length:]
			break
		}
		if length == 1 {
			return nil, fmt.Errorf("no other member is called %.40q; \"challenge\" alone lists them", words[0])
		}
	}
	options, err := parseChallengeOptions(words)
	if err == nil && options.Kind == nil && len(words) > 0 {
		err = errors.New(`say which game too, as in "challenge Kit bejeweled relaxed"`)
	}
	if err != nil {
		return nil, err
	}
	return func() error {
		rival, err := s.askRival(rivals)
		if err == nil && options.Kind == nil {
			options, err = s.askGame()
		}
		if err != nil {
			return err
		}
		options.People = []app.Person{me}
		if rival.ID != 0 {
			options.People = append(options.People, rival)
		}
		return s.offerRematches(s.awaitAndPlay(s.Client.Start(options)))
	}, nil
}

// parseChallengeOptions reads a game, by its name or its number in the menu, and the words that set its options.
func parseChallengeOptions(words []string) (options app.Options, err error) {
	options.Against = true
	var game []string
	for i := 0; i < len(words); i++ {
		switch word := strings.ToLower(words[i]); word {
		case "relaxed":
			options.Relaxed = true
		case "wins":
			i++
			options.Wins = 0
			if i < len(words) {
				options.Wins, _ = strconv.Atoi(words[i]) // 0 if it is no number
			}
			if options.Wins < 1 {
				return options, errors.New(`a match takes a number from 1, as in "prs wins 5"`)
			}
		default:
			game = append(game, word)
		}
	}
	name, games := strings.Join(game, " "), app.GamesForTwo()
	if number, notNumber := strconv.Atoi(name); notNumber == nil && number >= 1 && number <= len(games) {
		options.Kind = games[number-1]
	} else if name != "" {
		options.Kind, err = kinds.Find(name)
	}
	if err != nil {
		return options, err
	}
	return options, options.Check()
}

func (s *Screens) askRival(rivals []app.Member) (app.Person, error) {
	var labels []string
	for _, rival := range rivals {
		doing := narrate.Activity(rival)
		if rival.ID == 0 {
			doing = "an open challenge"
		}
		labels = append(labels, fmt.Sprintf("%s (%s)", rival.Name, doing))
	}
	i, err := s.pickOne(labels, "Challenge whom:")
	return rivals[i].Person, err
}

func (s *Screens) askGame() (app.Options, error) {
	for i, game := range app.GamesForTwo() {
		s.print("%d) %s\n", i+1, game.Title)
	}
	return askFor(s, "Which game:", func(answer string) (app.Options, error) {
		options, err := parseChallengeOptions(strings.Fields(answer))
		if err == nil && options.Kind == nil {
			err = errors.New("type a game's number or name")
		}
		return options, err
	})
}
