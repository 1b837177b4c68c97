package tactics

import (
	"fmt"

	"tmge/games/melee"
)

// situation is what a habit can go by: a position, and the round before it.
type situation struct {
	position
	// ownLast and otherLast are 0 in the first round.
	ownLast, otherLast melee.Choice
	// ownBefore is the choice before ownLast.
	ownBefore melee.Choice
	hurt      bool
}

func situationOf(fight melee.View, round, seat int) situation {
	s := situation{position: positionOf(fight, round, seat)}
	if round > 0 {
		last := fight.Rounds[round-1]
		s.ownLast, s.otherLast, s.hurt = last.Choices[seat-1], last.Choices[2-seat], last.Damage[seat-1] > 0
	}
	if round > 1 {
		s.ownBefore = fight.Rounds[round-2].Choices[seat-1]
	}
	return s
}

// rule prescribes a choice in some situations. The computers' habits are made of rules, and so are those that they look
// for in a person.
type rule struct {
	// when and does word it, as in "after a rest" and "chose smash". A rule for every round has no when.
	when, does string
	// fixed is the choice, if it is always the same.
	fixed melee.Choice
	// choice is 0 where the rule does not apply.
	choice func(situation) melee.Choice
}

// choiceIn returns the rule's choice, if it applies and the knight can make that choice.
func (r rule) choiceIn(s situation) (melee.Choice, bool) {
	choice := r.choice(s)
	return choice, choice != 0 && s.own.Can(choice)
}

// condition picks out the situations in which a rule applies.
type condition struct {
	words string
	holds func(situation) bool
}

func (c condition) then(choice melee.Choice) rule {
	return rule{c.words, "chose " + choice.String(), choice, func(s situation) melee.Choice {
		if c.holds(s) {
			return choice
		}
		return 0
	}}
}

var (
	always     = condition{"", func(situation) bool { return true }}
	whenHurt   = condition{"after being hit", func(s situation) bool { return s.hurt }}
	whenUnhurt = condition{"after a round without a scratch", func(s situation) bool { return s.round > 0 && !s.hurt }}
	otherTired = condition{"against 2 stamina or less", func(s situation) bool { return s.other.Stamina <= 2 }}
	otherFresh = condition{"against 3 stamina or more", func(s situation) bool { return s.other.Stamina >= 3 }}
	oddRounds  = condition{"in odd rounds", func(s situation) bool { return s.round%2 == 0 }}
	evenRounds = condition{"in even rounds", func(s situation) bool { return s.round%2 == 1 }}

	repeats    = rule{does: "made the same choice again", choice: func(s situation) melee.Choice { return s.ownLast }}
	alternates = rule{does: "went back to the choice before last", choice: func(s situation) melee.Choice { return s.ownBefore }}
	movesOn    = rule{does: "took the next choice in the list", choice: func(s situation) melee.Choice { return s.ownLast%melee.Rest + 1 }}
	copies     = rule{does: "copied the rival's last choice", choice: func(s situation) melee.Choice { return s.otherLast }}
	answers    = rule{does: "chose what beats the rival's last choice", choice: func(s situation) melee.Choice { return answer(s.otherLast) }}
)

func afterOwn(choice melee.Choice) condition {
	return condition{"after a " + choice.String(), func(s situation) bool { return s.ownLast == choice }}
}

func afterOther(choice melee.Choice) condition {
	return condition{"after the rival's " + choice.String(), func(s situation) bool { return s.otherLast == choice }}
}

func withStamina(stamina int) condition {
	return condition{fmt.Sprintf("with %d stamina", stamina), func(s situation) bool { return s.own.Stamina == stamina }}
}

// answer returns the choice that does best against another, or 0 for none.
func answer(choice melee.Choice) melee.Choice {
	return [...]melee.Choice{melee.Strike: melee.Guard, melee.Smash: melee.Strike, melee.Guard: melee.Smash, melee.Rest: melee.Smash}[choice]
}

// candidateRules lists the rules that the hard player looks for, simpler ones first.
func candidateRules() (rules []rule) {
	every := []melee.Choice{melee.Strike, melee.Smash, melee.Guard, melee.Rest}
	cues := []condition{always, whenHurt, whenUnhurt, otherTired, otherFresh, oddRounds, evenRounds}
	for _, choice := range every {
		cues = append(cues, afterOwn(choice), afterOther(choice))
	}
	for stamina := 1; stamina <= melee.MaxStamina; stamina++ {
		cues = append(cues, withStamina(stamina))
	}
	for _, cue := range cues {
		for _, choice := range every {
			rules = append(rules, cue.then(choice))
		}
	}
	return append(rules, repeats, alternates, movesOn, copies, answers)
}
