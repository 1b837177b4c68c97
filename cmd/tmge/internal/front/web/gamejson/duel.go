package gamejson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/knightfight"
)

// fightView is that of KnightFight and of Melee.
type fightView struct {
	Knights  [2]knight `json:"knights"`
	Heading  string    `json:"heading,omitzero"`
	Question string    `json:"question,omitzero"`
	Choices  []choice  `json:"choices,omitzero"`
	// Name is set while a knight's name is asked for, and suggests one.
	Name   *string     `json:"name,omitzero"`
	Rounds [][2]string `json:"rounds,omitzero"`
}

type knight struct {
	Name         string `json:"name"`
	Weapon       string `json:"weapon,omitzero"`
	Armor        string `json:"armor,omitzero"`
	Hitpoints    int    `json:"hitpoints"`
	MaxHitpoints int    `json:"max_hitpoints,omitzero"`
	Stamina      *int   `json:"stamina,omitzero"`
	MaxStamina   int    `json:"max_stamina,omitzero"`
	Hue          int    `json:"hue,omitzero"`
}

type choice struct {
	Move   string `json:"move"`
	Label  string `json:"label"`
	Detail string `json:"detail,omitzero"`
}

type fightEvent struct {
	Strikes []strike `json:"strikes,omitzero"`
	Choices []string `json:"choices,omitzero"`
	Damage  []int    `json:"damage,omitzero"`
}

type strike struct {
	Seat   int `json:"seat"`
	Damage int `json:"damage"`
	Left   int `json:"left"`
}

func (fightView) isView()   {}
func (fightEvent) isEvent() {}

func (k *knight) arm(weapon knightfight.Weapon, armor knightfight.Armor) {
	if weapon != 0 {
		k.Weapon = weapon.String()
	}
	if armor != 0 {
		k.Armor = armor.String()
	}
}

func duelView(game app.Snapshot, seat int) View {
	side := game.Side(seat)
	arming, view := side.View.(kinds.DuelView), fightView{}
	for i, entered := range arming.Knights {
		shown := knight{Name: cmp.Or(entered.Name, game.Sides[i].Name), Hitpoints: entered.Hitpoints, MaxHitpoints: entered.Hitpoints}
		if shown.arm(entered.Weapon, entered.Armor); game.Record.Result.Over {
			shown.Hitpoints = game.Record.Result.Seats[i].Score
		}
		view.Knights[i] = shown
	}
	if side.Mine && side.MayMove {
		view.askInDuel(arming, side.Name, arming.Knight != seat)
	}
	return view
}

func (v *fightView) askInDuel(arming kinds.DuelView, player string, forOpponent bool) {
	whose, stage, other := "your", arming.Stage, arming.Knights[2-arming.Knight]
	if forOpponent {
		whose, player = "your opponent’s", ""
	}
	v.Question = fmt.Sprintf("Choose %s %s", whose, stage)
	switch stage {
	case knightfight.StageName:
		v.Question, v.Name = "Name "+whose+" knight", &player
	case knightfight.StageWeapon:
		for _, weapon := range knightfight.Weapons() {
			least, most := weapon.Roll()
			best := slices.MaxFunc(knightfight.Armors(), func(a, b knightfight.Armor) int { return weapon.Percent(a) - weapon.Percent(b) })
			detail := fmt.Sprintf("%d to %d; best against %s", least, most, strings.ToLower(best.String()))
			v.Choices = append(v.Choices, choice{stage.Move(weapon.String()), weapon.String(), detail})
		}
	case knightfight.StageOpponent:
		v.Question, v.Choices = "Whom will you fight?", []choice{
			{stage.Move(knightfight.Generated), "A stranger", "Drawn by lot"}, {stage.Move(knightfight.Defined), "Make my own", "The duel is unrated"},
		}
	case knightfight.StageArmor:
		for _, armor := range knightfight.Armors() {
			detail := fmt.Sprintf("Takes %d%% from a %s", other.Weapon.Percent(armor), strings.ToLower(other.Weapon.String()))
			v.Choices = append(v.Choices, choice{stage.Move(armor.String()), armor.String(), detail})
		}
	case knightfight.StageBegin:
		v.Question, v.Choices = "Both knights are ready", []choice{{Move: stage.Move(""), Label: "Fight!"}}
	}
}

func duelEvent(_ app.Snapshot, _ int, happened games.Event) (Event, string) {
	event, shown := happened.(knightfight.Event), fightEvent{}
	for _, blow := range event.Strikes {
		shown.Strikes = append(shown.Strikes, strike{blow.Seat, blow.Damage, blow.Left})
	}
	return shown, event.String()
}

func duelAfter(_ kinds.View, event games.Event) kinds.View {
	return kinds.DuelView{Knights: event.(knightfight.Event).Knights}
}

func duelRules(*kinds.Kind, int) []string { return narrate.DuelRules() }
