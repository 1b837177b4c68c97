package tactics

import (
	"tmge/games/knightfight"
	"tmge/games/melee"
	"tmge/players"
)

// Opponent is one knight of the ladder.
type Opponent struct {
	Name string
	// Boast introduces the knight. Hint points to its habit, for a player who has lost.
	Boast, Hint string
	Arms        melee.Arms
	// Bot is the computer player whose seat it takes in the ledger.
	Bot   players.Bot
	Style Style
}

// Ladder lists the twelve knights, level 1 first. Each has arms that no other has. They stand in
// the order in which a quick learner finds them harder.
func Ladder() []Opponent {
	const (
		strike, smash, guard, rest = melee.Strike, melee.Smash, melee.Guard, melee.Rest
		sword, axe, spear, hammer  = knightfight.LongSword, knightfight.BattleAxe, knightfight.Spear, knightfight.Warhammer
		leather, mail, plate       = knightfight.Leather, knightfight.ChainMail, knightfight.Plate
		easy, medium, hard         = players.Easy, players.Medium, players.Hard
	)
	arms := func(weapon knightfight.Weapon, armor knightfight.Armor) melee.Arms {
		return melee.Arms{Weapon: weapon, Armor: armor}
	}
	style := func(steady, lapses float64, habits ...rule) Style {
		return Style{habits: habits, habitShare: steady, randomShare: lapses}
	}
	repeatsUnhurt := rule{choice: func(s situation) melee.Choice {
		if s.hurt {
			return 0
		}
		return s.ownLast
	}}
	return []Opponent{
		{"Dame Tortoise", "Take your time. I shall.", "She hides behind her shield. What goes through a guard?",
			arms(sword, plate), easy, style(0.9, 1, always.then(guard))},
		{"Squire Pip", "I have had one whole lesson.", "Pip strikes until he is out of breath. A guard stops a strike.",
			arms(spear, leather), easy, style(1, 1, always.then(strike))},
		{"Big Olaf", "Olaf smash!", "Olaf smashes whenever he can. A strike lands before a smash does.",
			arms(hammer, leather), easy, style(1, 1, always.then(smash), always.then(rest))},
		{"Sir Echo", "Good luck! ... luck!", "Sir Echo has no ideas of his own. What did you do last?",
			arms(spear, mail), easy, style(0.95, 0.5, copies)},
		{"Dame Hindsight", "I knew you would do that.", "She always has the answer to the round before.",
			arms(spear, plate), medium, style(0.8, 0.1, answers)},
		{"Brother Tock", "To everything its hour.", "His choices come round like the hours. Read his row from the start.",
			arms(hammer, mail), medium, style(0.95, 0.3, afterOwn(strike).then(guard), afterOwn(guard).then(rest), afterOwn(rest).then(smash), always.then(strike))},
		{"Sir Double", "Once more, with feeling!", "Whatever worked for him once, he tries again.",
			arms(sword, mail), medium, style(0.85, 0.05, repeatsUnhurt)},
		{"Old Sir Wheeze", "In my day ... one moment.", "One attack is all that he has breath for. Watch what follows it.",
			arms(axe, plate), medium, style(0.9, 0.2, afterOwn(smash).then(rest), afterOwn(strike).then(rest))},
		{"Red Ragna", "Go on. Hit me.", "Ragna has a temper. See what she does once you have hurt her.",
			arms(axe, leather), medium, style(0.9, 0.2, whenHurt.then(smash))},
		{"Lady Vesper", "I make no mistakes. Almost.", "She fears you most just after you have rested.",
			arms(hammer, plate), medium, style(0.85, 0, afterOther(rest).then(guard))},
		{"The Vulture", "You look tired.", "The Vulture watches your stamina, and swoops when it is low.",
			arms(axe, mail), medium, style(0.8, 0, otherTired.then(smash))},
		{"The Black Knight", "I have been watching you.", "His habit is to learn yours. Whatever you keep doing, he will punish.",
			arms(sword, leather), hard, styleOf(hard)},
	}
}
