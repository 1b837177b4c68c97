package gamejson

import (
	"cmp"
	"fmt"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/games/knightfight"
	"tmge/games/melee"
	"tmge/repo"
)

func meleeView(game app.Snapshot, seat int) View {
	side := game.Side(seat)
	fight, names, view := side.View.(kinds.Fight), narrate.KnightNames(game.Record), fightView{}
	for i, now := range fight.Knights {
		if !fight.Armed && side.Mine && i+1 == seat {
			now.Arms = fight.Arms
		}
		shown := knight{Name: names[i], Hitpoints: now.Hitpoints, MaxHitpoints: now.Arms.Knight().Hitpoints, Stamina: new(now.Stamina), MaxStamina: melee.MaxStamina}
		shown.arm(now.Weapon, now.Armor)
		view.Knights[i] = shown
	}
	for _, round := range fight.Rounds {
		view.Rounds = append(view.Rounds, [2]string{round.Choices[0].String(), round.Choices[1].String()})
	}
	rung, onLadder := narrate.RungOf(game.Record)
	if onLadder {
		view.Knights[1].Hue = 150 * fight.Level % 360 // neighbours on the ladder differ most
	}
	switch {
	case fight.Over:
		return view
	case fight.Armed:
		view.Heading = fmt.Sprintf("Round %d of %d", len(fight.Rounds)+1, melee.MaxRounds)
	case onLadder:
		view.Heading = "“" + rung.Boast + "”"
	}
	if side.Mine {
		view.askInMelee(game, fight)
	}
	return view
}

func (v *fightView) askInMelee(game app.Snapshot, fight kinds.Fight) {
	own, other := fight.Seat-1, 2-fight.Seat
	switch fight.Owes[own] {
	case melee.StageWeapon:
		v.Question = "Choose your weapon, unseen"
		for _, weapon := range knightfight.Weapons() {
			v.Choices = append(v.Choices, choice{"weapon " + weapon.String(), weapon.String(), narrate.WeaponRule(weapon)})
		}
	case melee.StageArmor:
		v.Question = "Choose your armor, unseen"
		for _, armor := range knightfight.Armors() {
			v.Choices = append(v.Choices, choice{"armor " + armor.String(), armor.String(), narrate.ArmorRule(armor)})
		}
	case melee.StageChoice:
		if v.Question = "Your move"; fight.Owes[other] == "" {
			v.Question = v.Knights[other].Name + " has chosen. Your move"
		}
		for offered := melee.Strike; offered <= melee.Rest; offered++ {
			v.Choices = append(v.Choices, choice{offered.String(), phrase.Capital(offered.String()), choiceDetail(offered, fight.Knights[own], fight.Knights[other])})
		}
	default:
		v.Question = narrate.AwaitingChoice(game)
	}
}

// choiceDetail describes what a choice costs, and the most that it does with these arms.
func choiceDetail(offered melee.Choice, own, other melee.Knight) string {
	beaten := map[melee.Choice]melee.Choice{melee.Strike: melee.Smash, melee.Smash: melee.Guard, melee.Guard: melee.Strike}[offered]
	round := melee.Clash([2]melee.Knight{own, other}, [2]melee.Choice{offered, cmp.Or(beaten, melee.Rest)})
	if offered == melee.Rest {
		return fmt.Sprintf("Gains %d stamina", round.After[0].Stamina-own.Stamina)
	}
	return fmt.Sprintf("Beats a %v for %d. Costs %d", beaten, round.Damage[1], offered.Cost())
}

func meleeEvent(game app.Snapshot, _ int, happened games.Event) (Event, string) {
	event, names := happened.(melee.Event), narrate.KnightNames(game.Record)
	switch {
	case !event.Revealed:
		return fightEvent{}, ""
	case event.Stage != melee.StageChoice:
		return fightEvent{}, narrate.MeleeInBrief
	}
	round := event.Fight.Rounds[len(event.Fight.Rounds)-1]
	return fightEvent{Choices: []string{round.Choices[0].String(), round.Choices[1].String()}, Damage: round.Damage[:]}, narrate.MeleeRound(round, names)
}

func meleeAfter(before kinds.View, event games.Event) kinds.View {
	return kinds.Fight{View: event.(melee.Event).Fight, Seat: before.(kinds.Fight).Seat}
}

func meleeRules(*kinds.Kind, int) []string {
	lines := []string{narrate.MeleeInBrief}
	for choice := melee.Strike; choice <= melee.Rest; choice++ {
		lines = append(lines, fmt.Sprintf("A %v %s.", choice, narrate.ChoiceRule(choice)))
	}
	return append(lines, "Each weapon and each armor changes one thing, which its button tells.", narrate.MeleeEnd)
}

func meleeResult(game app.Snapshot, result *Result) {
	for _, side := range game.Sides {
		if fight, seen := side.View.(kinds.Fight); seen && fight.Over {
			result.Headline = narrate.MeleeVerdict(fight.View, narrate.KnightNames(game.Record))
		}
	}
	if news := narrate.LadderNews(game.Record); news != "" && game.Seat != 0 {
		result.Lines = append([]string{news}, result.Lines...)
	}
}

func ladderLevels(kind *kinds.Kind) (levels []Level) {
	const knightsPerLand = 4
	for i := range kind.Ladder {
		rung, _ := narrate.RungOf(repo.Record{Setup: games.Setup{Level: i + 1}})
		land := []string{"The Village Green", "The Tourney Field", "The King’s Court"}[min(i/knightsPerLand, 2)]
		levels = append(levels, Level{Name: rung.Name, Land: land, Picture: strings.ReplaceAll(strings.ToLower(rung.Arms.Armor.String()), " ", "-")})
	}
	return levels
}
