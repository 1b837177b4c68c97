package knightfight

import (
	"fmt"
	"strconv"
	"strings"
)

// Weapon is what a knight strikes with. The zero value is none.
type Weapon int

// The weapons, numbered as on the screen.
const (
	LongSword Weapon = iota + 1
	BattleAxe
	Spear
	Warhammer
)

// Armor is what a knight wears. The zero value is none.
type Armor int

// The armors, numbered as on the screen.
const (
	Leather Armor = iota + 1
	ChainMail
	Plate
)

// Weapons lists the weapons in order.
func Weapons() []Weapon { return []Weapon{LongSword, BattleAxe, Spear, Warhammer} }

// Armors lists the armors in order.
func Armors() []Armor { return []Armor{Leather, ChainMail, Plate} }

// String returns the weapon's name, such as "Long Sword".
func (w Weapon) String() string { return w.traits().name }

// Roll returns the least and the most damage of a strike, before armor.
func (w Weapon) Roll() (least, most int) {
	traits := w.traits()
	return traits.least, traits.most
}

// Percent returns how much of the weapon's roll gets through an armor.
func (w Weapon) Percent(against Armor) int {
	if against < Leather || against > Plate {
		return 100
	}
	return w.traits().percents[against-Leather]
}

type weaponTraits struct {
	name        string
	least, most int
	percents    [3]int // against leather, chain mail and plate
}

func (w Weapon) traits() weaponTraits {
	switch w {
	case LongSword:
		return weaponTraits{"Long Sword", 8, 14, [3]int{125, 95, 80}}
	case BattleAxe:
		return weaponTraits{"Battle Axe", 4, 18, [3]int{125, 80, 95}}
	case Spear:
		return weaponTraits{"Spear", 9, 13, [3]int{80, 125, 95}}
	case Warhammer:
		return weaponTraits{"Warhammer", 6, 16, [3]int{80, 95, 125}}
	}
	return weaponTraits{name: "no weapon"}
}

// String returns the armor's name, such as "Chain Mail".
func (a Armor) String() string {
	switch a {
	case Leather:
		return "Leather"
	case ChainMail:
		return "Chain Mail"
	case Plate:
		return "Plate"
	}
	return "no"
}

// ParseWeapon reads a weapon's number, its name or a word of it, in any case.
func ParseWeapon(text string) (Weapon, error) {
	if strings.EqualFold(strings.TrimSpace(text), "hammer") {
		return Warhammer, nil
	}
	return pick(text, "a weapon", Weapons())
}

// ParseArmor reads an armor's number, its name or a word of it, in any case.
func ParseArmor(text string) (Armor, error) { return pick(text, "an armor", Armors()) }

func pick[Choice fmt.Stringer](text, what string, choices []Choice) (Choice, error) {
	typed := strings.ToLower(strings.Join(strings.Fields(text), ""))
	for i, choice := range choices {
		words := strings.Fields(strings.ToLower(choice.String()))
		for _, spelling := range append(words, strings.Join(words, ""), strconv.Itoa(i+1)) {
			if typed == spelling {
				return choice, nil
			}
		}
	}
	var none Choice
	return none, fmt.Errorf("choose %s by its name or its number, 1 to %d", what, len(choices))
}
