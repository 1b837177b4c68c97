package plain

import (
	"cmp"
	"fmt"

	"tmge/cmd/tmge/internal/play"
	"tmge/games/knightfight"
)

const liegePrompt = "Your choice my liege? :"

// duel asks the questions of one duel and tells its fight, unless the player declines to begin.
func (s *Screens) duel(match *play.Match) error {
	s.println("Welcome to KnightFight!")
	duel := match.State().(*knightfight.Duel)
	for {
		stage, knight := duel.Stage()
		whose := "your"
		if knight == 2 && match.Record().Setup.Computer {
			whose = "your opponent's"
		}
		var answer string
		var err error
		switch stage {
		case knightfight.StageName:
			s.handOver(match, knight)
			err = s.ask(fmt.Sprintf("Enter the name of %s Knight:", whose), func(name string) error {
				_, err := match.Play(stage.Move(cmp.Or(name, match.Name(knight))))
				return err
			})
			if err != nil {
				return err
			}
			continue
		case knightfight.StageWeapon:
			s.println()
			answer, err = choose(s, whose+" weapon", knightfight.Weapons(), knightfight.ParseWeapon)
		case knightfight.StageOpponent:
			var generated bool
			generated, err = s.confirm("Would you like to auto generate your opponent? (y|n)")
			if answer = knightfight.Defined; generated {
				answer = knightfight.Generated
			}
		case knightfight.StageArmor:
			if !s.handOver(match, knight) {
				s.println()
			}
			s.println(duel.Knight(3 - knight).Carries())
			answer, err = choose(s, whose+" armor", knightfight.Armors(), knightfight.ParseArmor)
		default:
			return s.fight(match, duel)
		}
		if err == nil {
			_, err = match.Play(stage.Move(answer))
		}
		if err != nil {
			return err
		}
	}
}

// handOver says whose turn it is when two people share the keyboard, and whether it did.
func (s *Screens) handOver(match *play.Match, seat int) bool {
	shared := !match.Record().Setup.Computer
	if shared {
		s.println("", "PLAYER TURN: "+match.Name(seat))
	}
	return shared
}

func choose[Choice fmt.Stringer](s *Screens, what string, choices []Choice, parse func(string) (Choice, error)) (string, error) {
	s.print("Now select %s! (Choose number)\n", what)
	list(s, choices)
	choice, err := askFor(s, liegePrompt, parse)
	return choice.String(), err
}

func (s *Screens) fight(match *play.Match, duel *knightfight.Duel) error {
	s.println("", duel.Knight(1).String(), duel.Knight(2).String())
	if ready, err := s.confirm("Are you ready to begin? (y|n)"); !ready {
		return err
	}
	event, err := match.Play(knightfight.StageBegin.Move(""))
	if err != nil {
		return err
	}
	s.println()
	s.tellFight(event.(knightfight.Event))
	return nil
}

func (s *Screens) tellFight(event knightfight.Event) {
	for _, strike := range event.Strikes {
		s.println(strike.String())
	}
	s.println(event.String())
}
