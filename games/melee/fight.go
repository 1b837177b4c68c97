// Package melee is Melee: two knights arm unseen, then make one hidden choice each a round
// until one has no hitpoints left. Nothing in it is random.
//
// Each seat's moves are a weapon and an armor, as "weapon Spear" and "armor Plate", and then a
// [Choice] for every round. The seats move in any order, and either may "resign" at any time.
package melee

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tmge/games"
	"tmge/games/knightfight"
)

const (
	// MaxHitpoints is what a knight starts with, and MaxStamina the most that it can have.
	MaxHitpoints, MaxStamina = 20, 5
	// MaxRounds is the round after which more hitpoints win.
	MaxRounds = 20
	// levels counts the knights of the ladder.
	levels = 12
	resign = "resign"
)

// Game returns the rules of Melee. Its state is a [*Fight]. A setup with a level is an unrated
// fight against that knight of the ladder.
func Game() games.Game {
	return games.Game{ID: "melee", Title: "Melee", Rules: 1, Accepts: accepts, New: func(setup games.Setup) games.State {
		unarmed := Arms{}.Knight()
		return &Fight{view: View{Level: setup.Level, Owes: [2]Stage{StageWeapon, StageWeapon}, Knights: [2]Knight{unarmed, unarmed}}}
	}}
}

func accepts(setup games.Setup) error {
	switch {
	case setup.Race:
		return errors.New("it has no races")
	case setup.Level < 0 || setup.Level > levels:
		return fmt.Errorf("its ladder has the levels 1 to %d", levels)
	case setup.Level > 0 && !setup.Computer:
		return errors.New("its ladder is climbed against the computer")
	}
	return nil
}

// Fight is a Melee in progress. It is a [games.Simultaneous].
type Fight struct {
	view View
	// arms and choices are hidden until both seats' are in, and unseen counts each seat's moves in them.
	arms    [2]Arms
	choices [2]Choice
	unseen  [2]int
}

// View returns what anyone may see.
func (f *Fight) View() View { return f.view }

// Unseen counts a seat's latest moves that are still hidden from everyone else: at most its weapon and its armor.
func (f *Fight) Unseen(seat int) int { return f.unseen[seat-1] }

// Chosen returns a seat's arms, as far as it has chosen them, and its choice for the round to come, or 0.
// Only that seat may see them.
func (f *Fight) Chosen(seat int) (Arms, Choice) { return f.arms[seat-1], f.choices[seat-1] }

// Turn returns the first seat that owes a move.
func (f *Fight) Turn() int {
	return 1 + slices.IndexFunc(f.view.Owes[:], func(stage Stage) bool { return stage != "" })
}

// MayMove reports whether a seat owes a move.
func (f *Fight) MayMove(seat int) bool { return f.MayResign(seat) && f.view.Owes[seat-1] != "" }

// MayResign reports whether a seat may give up, as it may even while it waits for the other.
func (f *Fight) MayResign(seat int) bool { return (seat == 1 || seat == 2) && !f.view.Over }

// Legal lists the moves of the seat that [Fight.Turn] names.
func (f *Fight) Legal() []string { return f.view.Legal(max(f.Turn(), 1)) }

// Apply makes a move, and returns an [Event].
func (f *Fight) Apply(move games.Move) (games.Event, error) {
	v, i := &f.view, move.Seat-1
	if move.Text == resign {
		v.Owes, v.Over, v.Resigned, f.unseen = [2]Stage{}, true, move.Seat, [2]int{}
		return Event{Seat: move.Seat, Fight: *v}, nil
	}
	event := Event{Seat: move.Seat, Stage: v.Owes[i]}
	if err := f.choose(i, move.Text); err != nil {
		return nil, err
	}
	f.unseen[i]++
	if event.Revealed = f.Turn() == 0; event.Revealed {
		f.reveal()
	}
	event.Fight = *v
	return event, nil
}

// choose stores a seat's weapon, armor or choice, and advances its stage.
func (f *Fight) choose(i int, text string) (err error) {
	stage, arms, choice, next := f.view.Owes[i], f.arms[i], Choice(0), Stage("")
	switch word, answer, _ := strings.Cut(text, " "); {
	case stage == StageChoice:
		if choice, err = ParseChoice(text); err == nil {
			err = f.view.Knights[i].refusal(choice)
		}
	case Stage(word) != stage:
		err = fmt.Errorf("choose your %s first", stage)
	case stage == StageWeapon:
		arms.Weapon, err = knightfight.ParseWeapon(answer)
		next = StageArmor
	default:
		arms.Armor, err = knightfight.ParseArmor(answer)
	}
	if err == nil {
		f.arms[i], f.choices[i], f.view.Owes[i] = arms, choice, next
	}
	return err
}

// reveal shows both seats' arms, or fights the round.
func (f *Fight) reveal() {
	v := &f.view
	if v.Armed {
		round := Clash(v.Knights, f.choices)
		v.Knights, v.Rounds = round.After, slices.Clip(append(v.Rounds, round)) // clipped, since views share it
	} else {
		v.Armed, v.Knights = true, [2]Knight{f.arms[0].Knight(), f.arms[1].Knight()}
	}
	f.choices, f.unseen = [2]Choice{}, [2]int{}
	if v.Over = v.Knights[0].Hitpoints == 0 || v.Knights[1].Hitpoints == 0 || len(v.Rounds) == MaxRounds; !v.Over {
		v.Owes = [2]Stage{StageChoice, StageChoice}
	}
}

// Result gives each seat its hitpoints, or none if it resigned.
func (f *Fight) Result() games.Result {
	v := f.view
	result := games.Result{Over: v.Over, Unrated: v.Level > 0, Seats: make([]games.SeatResult, 2)}
	for i, knight := range v.Knights {
		if v.Resigned != i+1 {
			result.Seats[i].Score = knight.Hitpoints
		}
		if v.Over && v.Armed {
			result.Seats[i].Knight = games.KnightResult{Weapon: knight.Weapon.String(), Armor: knight.Armor.String(), Hitpoints: MaxHitpoints}
		}
	}
	if !v.Over {
		return result
	}
	for n, round := range v.Rounds {
		for i, knight := range round.After {
			result.Rounds = append(result.Rounds, games.RoundResult{
				Round: n + 1, Seat: i + 1, Choice: round.Choices[i].String(), Hitpoints: knight.Hitpoints, Stamina: knight.Stamina,
			})
		}
	}
	games.Decide(result.Seats)
	return result
}
