package melee

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"tmge/games/knightfight"
)

// Choice is what a knight does in a round. The zero value is none.
type Choice int

// The choices, numbered as on the screen.
const (
	Strike Choice = iota + 1
	Smash
	Guard
	Rest
)

// String returns the choice's move, such as "strike".
func (c Choice) String() string {
	if c < Strike || c > Rest {
		return ""
	}
	return [...]string{"strike", "smash", "guard", "rest"}[c-Strike]
}

// MarshalText returns the choice's move, which is how JSON spells it.
func (c Choice) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// Cost returns the stamina that the choice takes.
func (c Choice) Cost() int {
	switch c {
	case Strike, Guard:
		return 1
	case Smash:
		return 2
	}
	return 0
}

// ParseChoice reads a choice's word or number, in any case.
func ParseChoice(text string) (Choice, error) {
	text = strings.ToLower(strings.TrimSpace(text))
	for choice := Strike; choice <= Rest; choice++ {
		if text == choice.String() || text == strconv.Itoa(int(choice)) {
			return choice, nil
		}
	}
	return 0, errors.New("choose strike, smash, guard or rest, or its number, 1 to 4")
}

// Arms is what a knight fights with. The zero value changes nothing.
type Arms struct {
	Weapon knightfight.Weapon
	Armor  knightfight.Armor
}

// Knight is a fighter between two rounds.
type Knight struct {
	Arms
	Hitpoints, Stamina int
}

// Knight returns the knight that enters a fight with these arms.
func (a Arms) Knight() Knight {
	if a.Armor == knightfight.Leather {
		return Knight{a, MaxHitpoints, MaxStamina}
	}
	return Knight{a, MaxHitpoints, 3}
}

// Can reports whether the knight's stamina allows a choice.
func (k Knight) Can(choice Choice) bool {
	return k.Stamina >= choice.Cost() && (choice != Rest || k.Stamina < MaxStamina)
}

// refusal says why the knight cannot make a choice, or returns nil.
func (k Knight) refusal(choice Choice) error {
	switch {
	case k.Can(choice):
		return nil
	case choice == Rest:
		return errors.New("your stamina is full, so you cannot rest")
	case k.Stamina == 0:
		return errors.New("you have no stamina left, so you must rest")
	}
	return fmt.Errorf("a %v takes %d stamina, and you have %d", choice, choice.Cost(), k.Stamina)
}

// Round is two choices and what came of them. Each array has seat 1 first.
type Round struct {
	Choices [2]Choice
	// Damage is what each knight took, even if it had fewer hitpoints.
	Damage [2]int
	// After has the knights as the round left them.
	After [2]Knight
}

// Clash returns the round in which these knights make these choices.
func Clash(knights [2]Knight, choices [2]Choice) Round {
	round := Round{Choices: choices, After: knights}
	for i := range round.After {
		knight, own, other := &round.After[i], choices[i], choices[1-i]
		round.Damage[i] = damage(knights[1-i].Weapon, other, knight.Armor, own)
		knight.Hitpoints = max(knight.Hitpoints-round.Damage[i], 0)
		knight.Stamina = min(knight.Stamina-own.Cost()+recovery(own, other), MaxStamina)
	}
	return round
}

// damage returns what a choice does to a knight who makes another. Each weapon adds to one pairing of choices, and adds more
// against one armor.
func damage(weapon knightfight.Weapon, choice Choice, armor knightfight.Armor, against Choice) (points int) {
	switch {
	case choice == Strike && against != Guard:
		points = 3
	case choice == Smash && against != Strike:
		points = 6
	case choice == Guard && against == Strike:
		points = 2
	}
	add := func(usually int, weak knightfight.Armor, againstWeak int) {
		if armor == weak {
			usually = againstWeak
		}
		points += usually
	}
	switch {
	case weapon == knightfight.LongSword && choice == Guard && against == Strike:
		add(2, knightfight.Leather, 3)
	case weapon == knightfight.BattleAxe && choice == Smash && against == Rest:
		add(1, knightfight.Leather, 2)
	case weapon == knightfight.Spear && choice == Strike && against == Smash:
		add(2, knightfight.ChainMail, 3)
	case weapon == knightfight.Warhammer && choice == Smash && against == Guard:
		add(2, knightfight.Plate, 4)
	}
	switch {
	case armor == knightfight.ChainMail && choice == Guard && against == Strike:
		points--
	case armor == knightfight.Plate && choice == Smash && against == Guard:
		points -= 2
	}
	return points
}

func recovery(choice, against Choice) int {
	switch {
	case choice == Rest:
		return 3
	case choice == Guard && against == Strike:
		return 2
	}
	return 0
}
