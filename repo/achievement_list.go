package repo

import (
	"fmt"

	"tmge/players"
)

// Achievement is something that a person earns once, with a finished game whose boards they had not seen before.
type Achievement struct {
	// ID never changes. Description says what to do, as in "Make a sprinkle".
	ID, Title, Description string
	// Game is the ID of the one kind of game that earns it, or "".
	Game string
	// Medal is its grade, from 1 for bronze to 3 for gold.
	Medal int
	// Goal is the figure to reach: a score, a level, a number of parts, or 1 for a single deed.
	Goal int
	// NeedsOpponent says that it takes a second person to earn.
	NeedsOpponent bool
}

// achievementRule is an achievement with the SQL that measures it in the seat s of the game g, against the seat o of the
// player rival. A measure must read nothing that a game stored later can change, or [Writer.markIfLate] must know of it.
type achievementRule struct {
	Achievement
	// figure is what the game reached. The highest counts.
	figure string
	// part, if set, names which of exactly Goal parts the figure is for. Each is then 1 or 0, and they add up.
	part string
}

// Achievements returns them all, game by game, and the easier first.
func Achievements() (all []Achievement) {
	for _, rule := range achievementRules() {
		all = append(all, rule.Achievement)
	}
	return all
}

func achievementRules() (rules []achievementRule) {
	const (
		bronze, silver, gold = 1, 2, 3

		won    = `s.outcome = 'win'`
		onTime = `NOT g.relaxed`
		// In Paper, Rock, Scissors, wonGame means a won match, since one round is luck.
		wonGame = won + ` AND (s.throw IS NULL OR g.wins >= 3 AND g.wins <= (SELECT count(*) FROM games m CROSS JOIN seats w ON w.game_id = m.id
			WHERE m.sitting_key = g.sitting_key AND m.number <= g.number AND NOT m.void AND +w.player_id = s.player_id AND w.outcome = 'win'))`
	)
	levels := func(sum string) string {
		return `(SELECT ` + sum + ` FROM levels WHERE game_id = g.id AND seat = s.seat)`
	}
	beatHard := fmt.Sprintf(`%s AND rival.name = '%s'`, onTime, players.Hard.Name()) + ` AND ` + wonGame
	beatMedium := fmt.Sprintf(`%s AND rival.is_bot AND rival.name <> '%s'`, onTime, players.Easy.Name()) + ` AND ` + wonGame
	threeStars, questLevel, knight := levels(`max(stars) = 3`), `g.level * `+levels(`max(cleared)`), `g.level * (`+won+`)`

	var game string
	add := func(medal int, id, title, task string, goal int, figure string) *achievementRule {
		rules = append(rules, achievementRule{Achievement{id, title, task, game, medal, goal, false}, figure, ""})
		return &rules[len(rules)-1]
	}

	game = "quest"
	add(bronze, "three-stars", "Three Stars", "Earn three stars on a level of Quest", 1, threeStars)
	add(bronze, "quest-10", "Out of the Meadows", "Clear level 10 of Quest", 10, questLevel)
	add(silver, "quest-30", "Keeper of Keys", "Clear level 30 of Quest", 30, questLevel)
	add(gold, "quest-60", "The Crown", "Clear level 60 of Quest", 60, questLevel)
	add(gold, "six-lands", "Star of Six Lands", "Earn three stars in each land of Quest", 6, threeStars).part = `min((g.level - 1) / 10, 5)`

	game = "blitz"
	add(bronze, "blitz-500", "Spark", "Score 500 in Blitz", 500, `(`+onTime+`) * s.score`)
	add(silver, "blitz-medium", "Quick off the Mark", "Beat medium at Blitz", 1, beatMedium)
	add(silver, "blitz-2000", "Lightning", "Score 2000 in Blitz", 2000, `(`+onTime+`) * s.score`)
	add(gold, "blitz-hard", "Faster than Thought", "Beat hard at Blitz", 1, beatHard)

	game = "bejeweled"
	add(bronze, "bejeweled-five", "Beat the Clock", "Clear all five levels of Bejeweled", 5, `(`+onTime+`) * `+levels(`sum(cleared)`))
	add(silver, "bejeweled-360", "Jeweller", "Score 360 in Bejeweled", 360, `(`+onTime+`) * s.score`)
	add(gold, "bejeweled-hard", "Diamond Cutter", "Beat hard at Bejeweled", 1, beatHard)

	game = "candycrush"
	add(bronze, "candy-five", "Clean Plate", "Clear all of Candy Crush without a hint", 5, levels(`sum(cleared AND hints_used = 0)`))
	add(silver, "candy-520", "Confectioner", "Score 520 in Candy Crush", 520, `s.score`)
	add(gold, "candy-hard", "Sweet Revenge", "Beat hard at Candy Crush", 1, beatHard)

	game = "prs"
	add(bronze, "prs-match", "Show of Hands", "Win a match of Paper, Rock, Scissors", 1, wonGame)
	add(silver, "prs-hard", "Unreadable", "Out-throw hard in a match to 10 wins", 1, `g.wins >= 10 AND `+beatHard)

	game = "melee"
	add(bronze, "melee-3", "Squire", "Beat knight 3 of Melee's ladder", 3, knight)
	add(silver, "melee-8", "Knight Errant", "Beat knight 8 of Melee's ladder", 8, knight)
	add(silver, "melee-unscathed", "Hardly a Scratch", "Beat medium at Melee, 12 hitpoints left", 12, `s.score * (g.level = 0 AND `+beatMedium+`)`)
	add(gold, "melee-12", "Champion", "Beat knight 12 of Melee's ladder", 12, knight)

	game = "knightfight"
	arms := func(column, seat string) string {
		return `(SELECT ` + column + ` FROM knights WHERE game_id = g.id AND seat = ` + seat + `.seat)`
	}
	add(bronze, "four-weapons", "Master of Arms", "Win a KnightFight with each weapon", 4, `g.rated AND `+won).part = arms(`weapon`, `s`)
	add(silver, "underdog", "Underdog", "Win a KnightFight 20 hitpoints behind", 20,
		`(g.rated AND `+won+`) * (`+arms(`hitpoints`, `o`)+` - `+arms(`hitpoints`, `s`)+`)`)

	game = ""
	add(bronze, "sprinkle", "Sprinkles on Top", "Make a sprinkle by matching seven tiles", 1, levels(`max(sprinkles)`))
	add(bronze, "daily", "Today's the Day", "Score in a daily challenge", 1, `g.daily AND s.score > 0`)
	add(bronze, "rival", "Friendly Rivals", "Beat another person", 1, `NOT rival.is_bot AND `+wonGame).NeedsOpponent = true
	add(silver, "cascade", "Avalanche", "Set off a cascade of eight steps", 8, levels(`max(longest_cascade)`))
	add(silver, "three-specials", "Fireworks", "Make all three specials in one level", 3,
		levels(`max((rockets > 0) + (bombs > 0) + (sprinkles > 0))`))
	add(silver, "weekdays", "Seven Days", "Play a daily on each day of the week", 7, `g.daily AND s.score > 0`).part =
		`strftime('%w', printf('%04d-%02d-%02d', g.seed / 10000, g.seed / 100 % 100, g.seed % 100))`
	add(silver, "fixture", "The Big Stage", "Win a game in a league or knock-out", 1, `g.fixture IS NOT NULL AND `+wonGame).NeedsOpponent = true
	add(silver, "all-rounder", "All-Rounder", "Win at each of the six games for two", 6,
		`g.game IN ('blitz', 'bejeweled', 'candycrush', 'prs', 'melee', 'knightfight') AND `+wonGame).part = `g.game`
	add(gold, "grand-slam", "Grand Slam", "Beat hard at all five of its games", 5,
		`g.game IN ('blitz', 'bejeweled', 'candycrush', 'prs', 'melee') AND `+beatHard).part = `g.game`
	return rules
}
