package plain

import (
	"fmt"
	"io"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games/melee"
	"tmge/repo"
)

// meleePrinter prints a Melee round by round, for a player, a watcher or a replay.
type meleePrinter struct {
	*Screens
	names [2]string
	// printed is the state that was last printed.
	printed melee.View
}

// printNew prints what has happened since the last call.
func (t *meleePrinter) printNew(fight melee.View) {
	if fight.Armed && !t.printed.Armed {
		t.print("\n%s: %s. %s: %s.\n", t.names[0], narrate.Arms(fight.Knights[0].Arms), t.names[1], narrate.Arms(fight.Knights[1].Arms))
		t.showKnights(fight.Before(0))
	}
	for n := len(t.printed.Rounds); n < len(fight.Rounds); n++ {
		round := fight.Rounds[n]
		t.print("\nRound %d: %s %v, %s %v.\n", n+1, t.names[0], round.Choices[0], t.names[1], round.Choices[1])
		t.println(narrate.MeleeRound(round, t.names))
		t.showKnights(round.After)
	}
	if fight.Over && !t.printed.Over {
		t.println("", narrate.MeleeVerdict(fight, t.names))
	}
	t.printed = fight
}

func (t *meleePrinter) showKnights(knights [2]melee.Knight) {
	for i, knight := range knights {
		t.print("  %s: hitpoints %d, stamina %d\n", t.names[i], knight.Hitpoints, knight.Stamina)
	}
}

func (s *Screens) replayMelee(recording kinds.Recording) {
	teller := meleePrinter{Screens: s, names: narrate.KnightNames(recording.Record)}
	teller.printNew(kinds.FightOf(recording))
}

func watchMelee(s *Screens) commentator { return &meleePrinter{Screens: s} }

func (t *meleePrinter) printStep(step app.Step) { t.printNew(step.Event.(melee.Event).Fight) }

func (t *meleePrinter) printState(game app.Snapshot) bool {
	fight := game.Side(1).View.(kinds.Fight).View
	if first := t.names[0] == ""; first && !fight.Armed {
		t.println(narrate.ArmingKnights)
	}
	t.names = narrate.KnightNames(game.Record)
	if len(fight.Rounds) >= len(t.printed.Rounds) {
		t.printNew(fight)
	}
	return !game.Over
}

// MeleeReview draws the winning chance round by round, and names each person's mistakes and habit.
func MeleeReview(out io.Writer, record repo.Record, review tactics.Review) error {
	const barWidth = 20
	s, names := &Screens{Config: Config{Out: out}}, narrate.KnightNames(record)
	s.print("Review of game %d: %s\n\n", record.ID, narrate.Title(record)+voidRemark(record))
	if len(review.Rounds) == 0 {
		s.println(narrate.NoRounds)
		return s.outputErr
	}
	s.print("%s (%s) against %s (%s)\n", names[0], narrate.Arms(review.Fight.Knights[0].Arms), names[1], narrate.Arms(review.Fight.Knights[1].Arms))
	s.println(narrate.ChanceScale, "", "Round  Choices          Hitpoints  Stamina  Chance of "+names[0])
	for n, chance := range review.Chances {
		knights, round, choices := review.Fight.Before(n), "start", ""
		if n > 0 {
			round, choices = fmt.Sprint(n), markedChoice(review.Rounds[n-1][0])+markedChoice(review.Rounds[n-1][1])
		}
		bar := strings.Repeat("#", int(chance*barWidth+0.5)) + strings.Repeat(".", barWidth)
		s.print("%5s  %-16s %4d %4d  %3d %3d  %3.0f%% %s\n", round, choices,
			knights[0].Hitpoints, knights[1].Hitpoints, knights[0].Stamina, knights[1].Stamina, 100*chance, bar[:barWidth])
	}
	s.println(narrate.MeleeVerdict(review.Fight, names))
	for i, name := range names {
		if i == 1 && record.Setup.Computer { // its habit is a lesson for the person, and its mistakes are not
			if review.Habits[i] != nil {
				s.printWrapped("", narrate.Habit(review.Habits[i], name))
			}
			break
		}
		s.println("", narrate.Mistakes(review, i+1, name))
		for n, verdicts := range review.Rounds {
			if verdicts[i].Mistake() {
				s.printWrapped("  ", fmt.Sprintf("Round %d: %s Best: %s.", n+1, narrate.Mistake(review, i+1, n), narrate.BestMix(verdicts[i].Best)))
			}
		}
		s.printWrapped("", narrate.Habit(review.Habits[i], name))
	}
	return s.outputErr
}

// markedChoice has a question mark after a mistake, as in chess.
func markedChoice(verdict tactics.Verdict) string {
	text := verdict.Choice.String()
	if verdict.Mistake() {
		text += "?"
	}
	return fmt.Sprintf("%-8s", text)
}
