package plain

import (
	"cmp"
	"fmt"

	"tmge/cmd/tmge/internal/narrate"
	"tmge/cmd/tmge/internal/play"
	"tmge/games/knightfight"
)

// duel asks the questions of one duel and tells its fight, unless the player declines to begin.
func (s *Screens) duel(match *play.Match) error {
	s.println(narrate.DuelTitle)
	duel := match.State().(*knightfight.Duel)
	for {
		stage, knight := duel.Stage()
		question := narrate.DuelQuestion(match)
		var answer string
		var err error
		switch stage {
		case knightfight.StageName:
			s.handOver(match, knight)
			err = s.ask(question, func(name string) error {
				_, err := match.Play(stage.Move(cmp.Or(name, match.Name(knight))))
				return err
			})
			if err != nil {
				return err
			}
			continue
		case knightfight.StageWeapon:
			s.println()
			answer, err = choose(s, question, knightfight.Weapons(), knightfight.ParseWeapon)
		case knightfight.StageOpponent:
			var generated bool
			generated, err = s.confirm(narrate.OfferOpponent)
			if answer = knightfight.Defined; generated {
				answer = knightfight.Generated
			}
		case knightfight.StageArmor:
			if !s.handOver(match, knight) {
				s.println()
			}
			s.println(duel.Knight(3 - knight).Carries())
			answer, err = choose(s, question, knightfight.Armors(), knightfight.ParseArmor)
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
		s.println("", narrate.PlayerTurn+match.Name(seat))
	}
	return shared
}

func choose[Choice fmt.Stringer](s *Screens, question string, choices []Choice, parse func(string) (Choice, error)) (string, error) {
	s.println(question)
	list(s, choices)
	choice, err := askFor(s, narrate.Liege+" :", parse)
	return choice.String(), err
}

func (s *Screens) fight(match *play.Match, duel *knightfight.Duel) error {
	s.println("", duel.Knight(1).String(), duel.Knight(2).String())
	if ready, err := s.confirm(narrate.OfferBegin); !ready {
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
