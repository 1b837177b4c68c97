package plain

import (
	"cmp"
	"fmt"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
)

// playDuel asks the questions of one duel and prints its fight, unless the player declines to begin.
func (s *Screens) playDuel(seat *app.Seat) error {
	s.println(narrate.DuelTitle)
	for {
		step, ok := seat.Next()
		game := seat.Snapshot()
		var err error
		switch arming := game.Own().View.(kinds.DuelView); {
		case ok:
		case !game.Own().MayMove:
			step, err = s.awaitStep(seat)
		case arming.Stage == knightfight.StageBegin:
			return s.offerFight(seat, arming)
		default:
			step, err = s.askDuelStep(seat, game, arming)
		}
		if err != nil {
			return err
		}
		if event := step.Event.(knightfight.Event); event.Stage == knightfight.StageBegin {
			s.printDuel(event)
			return nil
		}
	}
}

// askDuelStep asks for the name, weapon, opponent or armor that the duel needs next.
func (s *Screens) askDuelStep(seat *app.Seat, game app.Snapshot, arming kinds.DuelView) (step app.Step, err error) {
	question, answer := narrate.DuelQuestion(game), ""
	switch arming.Stage {
	case knightfight.StageName:
		return s.nameKnight(seat, game, arming.Knight)
	case knightfight.StageWeapon:
		s.println()
		answer, err = choose(s, seat, question, knightfight.Weapons(), knightfight.ParseWeapon)
	case knightfight.StageOpponent:
		var generated bool
		generated, err = s.confirm(narrate.OfferOpponent)
		answer = knightfight.Defined
		if generated {
			answer = knightfight.Generated
		}
	case knightfight.StageArmor:
		s.println()
		if game.Shared() {
			s.println(narrate.PlayerTurn + game.Own().Name)
		}
		s.println(arming.Knights[2-arming.Knight].Carries())
		answer, err = choose(s, seat, question, knightfight.Armors(), knightfight.ParseArmor)
	}
	if err != nil {
		return step, err
	}
	return move(seat, arming.Stage.Move(answer))
}

func (s *Screens) nameKnight(seat *app.Seat, game app.Snapshot, knight int) (step app.Step, err error) {
	if game.Shared() {
		s.println("", narrate.PlayerTurn+game.Own().Name)
	}
	usual := game.Side(knight).Name
	// To a script, an empty name has always meant the player's own.
	if last := s.knightNames[knight-1]; s.Terminal && game.Record.Number > 1 && last != "" && last != usual {
		usual = last
		s.println("Enter keeps " + last + ".")
	} else if s.Terminal && s.Client.InClub() {
		s.println("Enter takes " + usual + ".")
	}
	err = s.askUntil(interruptOnEnd(seat), narrate.DuelQuestion(game), func(name string) (err error) {
		s.knightNames[knight-1] = cmp.Or(name, usual)
		step, err = move(seat, knightfight.StageName.Move(s.knightNames[knight-1]))
		return err
	})
	return step, err
}

func choose[Choice fmt.Stringer](s *Screens, seat *app.Seat, question string, choices []Choice, parse func(string) (Choice, error)) (string, error) {
	s.println(question)
	printNumbered(s, choices)
	var choice Choice
	err := s.askUntil(interruptOnEnd(seat), narrate.DuelChoicePrompt+" :", func(answer string) (err error) {
		choice, err = parse(answer)
		return err
	})
	return choice.String(), err
}

func (s *Screens) offerFight(seat *app.Seat, arming kinds.DuelView) error {
	s.println("", arming.Knights[0].String(), arming.Knights[1].String())
	if ready, err := s.confirm(narrate.OfferBegin); !ready {
		return err
	}
	step, err := move(seat, knightfight.StageBegin.Move(""))
	if err == nil {
		s.printFight(step.Event.(knightfight.Event))
	}
	return err
}

func (s *Screens) printDuel(event knightfight.Event) {
	s.println("", event.Knights[0].String(), event.Knights[1].String())
	s.printFight(event)
}

func (s *Screens) printFight(event knightfight.Event) {
	s.println()
	for _, strike := range event.Strikes {
		s.println(strike.String())
	}
	s.println(event.String())
}

func (s *Screens) replayDuel(recording kinds.Recording) {
	for _, frame := range recording.Frames {
		if event := frame.Event.(knightfight.Event); event.Stage == knightfight.StageBegin {
			s.printDuel(event)
			s.println("", narrate.FinalScore(recording.Record.Players, recording.Record.Result))
		}
	}
}
