package tactics

import (
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/melee"
	"tmge/players"
)

// armsTable is how often perfect play takes each pair of arms. `make calibrate` works it out again.
var armsTable = map[melee.Arms]float64{
	{Weapon: knightfight.LongSword, Armor: knightfight.Leather}: 0.53,
	{Weapon: knightfight.BattleAxe, Armor: knightfight.Plate}:   0.25,
	{Weapon: knightfight.Spear, Armor: knightfight.Plate}:       0.22,
}

// ArmsShares returns how often perfect play takes each of [AllArms].
func ArmsShares() (shares []float64) {
	for _, arms := range AllArms() {
		shares = append(shares, armsTable[arms])
	}
	return shares
}

// Style is how a computer player fights.
type Style struct {
	// habits are tried in order. The first that applies is followed with probability habitShare.
	habits     []rule
	habitShare float64
	// randomShare is the share of its other choices that are random. The rest are the solution's.
	randomShare float64
	// adapts says that it departs from the solution to exploit its rival's habits.
	adapts bool
}

// styleOf returns how a computer player of this strength fights.
func styleOf(bot players.Bot) Style {
	switch bot {
	case players.Hard:
		return Style{adapts: true}
	case players.Medium:
		return Style{randomShare: 0.35}
	}
	return Style{habits: []rule{
		afterOwn(melee.Smash).then(melee.Rest), afterOwn(melee.Rest).then(melee.Guard), afterOwn(melee.Guard).then(melee.Smash),
	}, habitShare: 0.8, randomShare: 1}
}

// Mix returns a seat's choices for the round to come, without any adapting to its rival.
func (s Style) Mix(fight melee.View, seat int) Mix {
	now := situationOf(fight, len(fight.Rounds), seat)
	mix := Evenly(now.own)
	if s.randomShare < 1 {
		mix = now.best().towards(mix, s.randomShare)
	}
	for _, habit := range s.habits {
		if choice, applies := habit.choiceIn(now); applies {
			return mix.towards(Only(choice), s.habitShare)
		}
	}
	return mix
}

// Computer is a computer player for one sitting. All that it learns comes from a [melee.View],
// so it cannot know the choice being made.
type Computer struct {
	bot  players.Bot
	arms melee.Arms
	// model covers the whole sitting, and observed counts the rounds of this fight that it has been given.
	model    *habitModel
	observed int
}

// NewComputer returns a computer player. In a fight on the ladder it is that level's knight instead.
func NewComputer(bot players.Bot) *Computer { return &Computer{bot: bot} }

// Move returns the move that a seat owes. The first round of a pairing of arms may have to solve it.
func (c *Computer) Move(fight melee.View, seat int, random *games.Stream) string {
	switch fight.Owes[seat-1] {
	case melee.StageWeapon:
		c.arms, c.observed = c.chooseArms(fight.Level, random), 0
		return "weapon " + c.arms.Weapon.String()
	case melee.StageArmor:
		if c.arms.Armor == 0 { // the game was resumed here
			c.arms = c.chooseArms(fight.Level, random)
		}
		return "armor " + c.arms.Armor.String()
	}
	return c.mix(fight, seat).Pick(random).String()
}

func (c *Computer) chooseArms(level int, random *games.Stream) melee.Arms {
	switch all := AllArms(); {
	case level > 0:
		return Ladder()[level-1].Arms
	case c.bot == players.Hard:
		return all[draw(ArmsShares(), random)]
	default:
		return all[random.IntN(len(all))]
	}
}

func (c *Computer) mix(fight melee.View, seat int) Mix {
	style := styleOf(c.bot)
	if fight.Level > 0 {
		style = Ladder()[fight.Level-1].Style
	}
	if !style.adapts {
		return style.Mix(fight, seat)
	}
	if c.model == nil {
		c.model = newHabitModel()
	}
	rival := 3 - seat
	for ; c.observed < len(fight.Rounds); c.observed++ {
		c.model.learn(situationOf(fight, c.observed, rival), fight.Rounds[c.observed].Choices[rival-1])
	}
	theirs := situationOf(fight, len(fight.Rounds), rival)
	return theirs.flipped().bestAgainst(c.model.forecast(theirs))
}
