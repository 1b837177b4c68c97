package plain

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/knightfight"
	"tmge/games/melee"
)

// playMelees plays one fight after another, for as long as the players want to.
func (s *Screens) playMelees(seat *app.Seat) error {
	s.println("Welcome to Melee!")
	s.explainMelee()
	for {
		if err := s.playMelee(seat); err != nil {
			return err
		}
		s.showNotes()
		game, options := seat.Snapshot(), seat.Options()
		if game.InLedger {
			s.note(s.Printer.ResultNotes(s.ctx, game.Record)...)
		}
		if options.Against {
			return nil
		}
		level, again, err := s.askNextFight(game, options)
		if !again {
			return err
		}
		s.println()
		if seat, err = s.Client.AgainAt(seat, level); err != nil {
			return err
		}
	}
}

func (s *Screens) explainMelee() {
	s.println(narrate.MeleeInBrief)
	for choice := melee.Strike; choice <= melee.Rest; choice++ {
		s.print("%d) %-7v%s\n", choice, choice, narrate.ChoiceRule(choice))
	}
	s.println(narrate.MeleeEnd, "Type a word or its number; also help, resign or quit.", "")
}

// playMelee plays one new or resumed fight.
func (s *Screens) playMelee(seat *app.Seat) error {
	game := seat.Snapshot()
	teller := &meleePrinter{Screens: s, names: narrate.KnightNames(game.Record)}
	if rung, onLadder := narrate.RungOf(game.Record); onLadder {
		s.print("Level %d: %s (%s). \"%s\"\n", game.Record.Setup.Level, rung.Name, narrate.Arms(rung.Arms), rung.Boast)
	}
	// moved ends a prompt or a wait once the game has something new, such as the rival's resignation.
	moved := func() error {
		if _, stepped := seat.Next(); stepped {
			return errWaitOver
		}
		return interruptOnEnd(seat)()
	}
	for {
		err := moved()
		game = seat.Snapshot()
		fight := game.Own().View.(kinds.Fight)
		teller.printNew(fight.View)
		switch {
		case game.Over:
			return nil
		case err != nil:
		case game.Own().MayMove:
			err = s.askMeleeMove(seat, game, fight, func() error {
				if seat.Snapshot().Over {
					return errWaitOver
				}
				return interruptOnEnd(seat)()
			})
		case !game.ComputerToMove():
			err = s.awaitRival(seat, game, moved)
		}
		if err != nil && !errors.Is(err, errWaitOver) {
			return err
		}
	}
}

// awaitRival waits for another member's choice. A terminal can meanwhile type quit or resign.
// A pipe's next line is kept for the next prompt; without one, there is no waiting for a rival who is away.
func (s *Screens) awaitRival(seat *app.Seat, game app.Snapshot, moved func() error) error {
	s.println(narrate.AwaitingChoice(game))
	for {
		typed, err := s.await(s.typedAhead == nil, moved)
		switch {
		case errors.Is(err, errInputEnd) && seat.Snapshot().Rival().Present && !s.Terminal:
			_, err = s.await(false, func() error {
				if !seat.Snapshot().Rival().Present {
					return cmp.Or(moved(), errInputEnd)
				}
				return moved()
			})
			return err
		case err != nil:
			return err
		case typed.isQuit():
			return errQuit
		case strings.EqualFold(strings.TrimSpace(typed.text), kinds.Resign):
			return s.offerResigning(seat)
		case s.Terminal:
			s.println("Your choice is in. Type quit to come back later, or resign.")
		default:
			s.typedAhead = &typed
		}
	}
}

func (s *Screens) offerResigning(seat *app.Seat) error {
	if sure, err := s.confirm("Resign, and lose the fight (Y or N)?"); !sure {
		return err
	}
	_, err := move(seat, kinds.Resign)
	return err
}

// askMeleeMove asks for the weapon, armor or choice that is due, and makes that move.
func (s *Screens) askMeleeMove(seat *app.Seat, game app.Snapshot, fight kinds.Fight, interruption func() error) error {
	stage, prompt, prefix := fight.Owes[game.Seat-1], "", ""
	if game.Shared() {
		s.println(narrate.PlayerTurn + game.Own().Name)
	}
	switch stage {
	case melee.StageWeapon:
		prompt, prefix = "Your weapon:", "weapon "
		for _, weapon := range knightfight.Weapons() {
			s.print("%d) %-12v%s\n", weapon, weapon, narrate.WeaponRule(weapon))
		}
	case melee.StageArmor:
		prompt, prefix = "Your armor:", "armor "
		for _, armor := range knightfight.Armors() {
			s.print("%d) %-12v%s\n", armor, armor, narrate.ArmorRule(armor))
		}
	default:
		prompt = fmt.Sprintf("Round %d (%s). Your move:", len(fight.Rounds)+1, choicesOf(fight.Knights[game.Seat-1]))
	}
	show, resigning := func() {}, false
	if game.Shared() {
		show = s.hideInput()
	}
	err := s.askUntil(interruption, prompt, func(answer string) (err error) {
		switch answer = strings.ToLower(answer); answer {
		case "help", "?":
			s.explainMelee()
			return errAskAgain
		case kinds.Resign:
			resigning = true
			return nil
		}
		_, err = move(seat, prefix+strings.TrimPrefix(answer, prefix))
		return err
	})
	show()
	if resigning {
		return s.offerResigning(seat)
	}
	return err
}

// choicesOf lists what a knight can do, as "1 strike, 4 rest".
func choicesOf(knight melee.Knight) string {
	var allowed []string
	for choice := melee.Strike; choice <= melee.Rest; choice++ {
		if knight.Can(choice) {
			allowed = append(allowed, fmt.Sprintf("%d %v", choice, choice))
		}
	}
	return strings.Join(allowed, ", ")
}

// askNextFight asks whether to play on, and at which level of the ladder, or 0 for none.
func (s *Screens) askNextFight(game app.Snapshot, options app.Options) (level int, again bool, err error) {
	if news := narrate.LadderNews(game.Record); news != "" {
		s.println(news)
	}
	s.celebrate(game)
	s.println()
	if !game.Record.Setup.Computer {
		again, err = s.confirm(narrate.PlayAgain)
		return 0, again, err
	}
	progress := s.Client.Progress(options.Kind, options.People[0])
	if options.Level > 0 {
		level = progress.Following(game.Record)
	}
	s.print("Y fights %s. Or type a level's number, or ladder.\n", opponentAt(level, game))
	err = s.ask(narrate.PlayAgain, func(answer string) (err error) {
		if strings.EqualFold(answer, "ladder") {
			for i, rung := range tactics.Ladder() {
				s.print("%2d) %-18s%s\n", i+1, rung.Name, narrate.RungStanding(progress, i+1))
			}
			return errAskAgain
		}
		if wanted, notNumber := strconv.Atoi(answer); notNumber == nil {
			if err = progress.CheckLadderOpen(options.People[0].Name, wanted); err == nil {
				level, again = wanted, true
			}
			return err
		}
		again, err = parseYesNo(answer)
		return err
	})
	return level, again, err
}

func opponentAt(level int, game app.Snapshot) string {
	if level == 0 {
		return game.Side(2).Name
	}
	return tactics.Ladder()[level-1].Name
}
