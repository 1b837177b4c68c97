// Package knightfight is KnightFight: two knights choose weapons and armor, then trade
// strikes until one has no hitpoints left.
//
// A [Knight] is one fighter. A [Duel] takes two through their choices and the fight.
package knightfight

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tmge/games"
)

const (
	leastHitpoints = 60
	mostHitpoints  = 100
	// A name may have 32 characters, each with a few combining marks.
	maxNameLength = 32
	maxNameBytes  = 512
)

// Knight is a character in a duel. Its attributes may be read and set.
type Knight struct {
	Name      string
	Weapon    Weapon
	Armor     Armor
	Hitpoints int
}

// NewKnight returns a defined knight, with 60 to 100 hitpoints at random.
func NewKnight(name string, weapon Weapon, armor Armor, random *games.Stream) Knight {
	return Knight{name, weapon, armor, between(leastHitpoints, mostHitpoints, random)}
}

// RandomKnight returns a knight with a random name, weapon, armor and hitpoints.
// The name is never the one to avoid.
func RandomKnight(avoid string, random *games.Stream) Knight {
	names := slices.DeleteFunc([]string{
		"Sir Bedivere", "Sir Bors", "Sir Galahad", "Sir Gareth", "Sir Gawain", "Sir Kay", "Sir Lamorak",
		"Sir Lancelot", "Sir Percival", "Sir Tristan", "Dame Bradamante", "Dame Britomart",
	}, func(name string) bool { return strings.EqualFold(name, avoid) })
	name := names[random.IntN(len(names))]
	weapon := Weapons()[random.IntN(len(Weapons()))]
	armor := Armors()[random.IntN(len(Armors()))]
	return NewKnight(name, weapon, armor, random)
}

// String shows all attributes, as in "Bob: Spear, Leather armor, 84 hitpoints".
func (k Knight) String() string {
	return fmt.Sprintf("%s: %s, %s armor, %d hitpoints", k.Name, k.Weapon, k.Armor, k.Hitpoints)
}

// Carries describes what an opponent may know before choosing armor, as in "Bob carries a Spear."
func (k Knight) Carries() string { return fmt.Sprintf("%s carries a %s.", k.Name, k.Weapon) }

// Fight returns the damage of one strike at a defender. It changes neither knight.
func (k Knight) Fight(defender Knight, random *games.Stream) int {
	switch k.Weapon {
	case LongSword, BattleAxe, Spear, Warhammer:
		least, most := k.Weapon.Roll()
		return (between(least, most, random)*k.Weapon.Percent(defender.Armor) + 50) / 100
	default:
		return 0
	}
}

func between(least, most int, random *games.Stream) int { return least + random.IntN(most-least+1) }

func cleanName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	length := 0
	for _, r := range name {
		if !unicode.IsMark(r) {
			length++
		}
	}
	switch {
	case !utf8.ValidString(name):
		return "", errors.New("a knight's name must be valid UTF-8 text")
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }):
		return "", errors.New("a knight's name cannot contain control characters")
	case length == 0 || length > maxNameLength || len(name) > maxNameBytes:
		return "", fmt.Errorf("a knight's name has 1 to %d characters", maxNameLength)
	}
	return name, nil
}
