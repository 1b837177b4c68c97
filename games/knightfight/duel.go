package knightfight

import (
	"fmt"
	"strings"
	"unicode"

	"tmge/games"
)

// Game returns the rules of KnightFight. Its state is a [*Duel].
func Game() games.Game {
	return games.Game{ID: "knightfight", Title: "KnightFight", Rules: 1, New: newDuel}
}

// Stage is what a duel asks for next. A move is the stage, a space and the answer, such as
// "name Mordred", "weapon Spear", "opponent generated" or "armor Plate"; the last is "begin".
type Stage string

// The stages of a duel.
const (
	StageName     Stage = "name"
	StageWeapon   Stage = "weapon"
	StageOpponent Stage = "opponent" // answered by Generated or Defined
	StageArmor    Stage = "armor"
	StageBegin    Stage = "begin"
	StageOver     Stage = "over"
)

// The answers to [StageOpponent].
const (
	Generated = "generated"
	Defined   = "defined"
)

// Move returns the text of the move that gives this answer at this stage. It drops the
// direction marks that come with pasted text, which the rules would refuse.
func (s Stage) Move(answer string) string {
	isDirectionMark := func(r rune) bool { return unicode.Is(unicode.Bidi_Control, r) }
	answer = strings.Join(strings.FieldsFunc(answer, isDirectionMark), "")
	return strings.TrimSpace(string(s) + " " + answer)
}

// Each knight and the fight have their own random stream.
const fightStream = 0

// question is a stage and the seat of the knight that it is about.
type question struct {
	stage  Stage
	knight int
}

// Duel takes two knights through their choices and their fight.
type Duel struct {
	setup     games.Setup
	questions []question // those still to be answered
	knights   [2]Knight  // as they enter the fight
	left      [2]int
	defined   bool
}

func newDuel(setup games.Setup) games.State {
	d := &Duel{setup: setup, questions: []question{{StageName, 1}, {StageWeapon, 1}}}
	if setup.Computer {
		d.questions = append(d.questions, question{StageOpponent, 2})
	} else {
		d.questions = append(d.questions, secondKnightQuestions()...)
	}
	return d
}

func secondKnightQuestions() []question {
	return []question{{StageName, 2}, {StageWeapon, 2}, {StageArmor, 1}, {StageArmor, 2}, {StageBegin, 1}}
}

// Stage returns what is asked next, and the seat of the knight that it is about.
func (d *Duel) Stage() (stage Stage, knight int) {
	if len(d.questions) == 0 {
		return StageOver, 0
	}
	return d.questions[0].stage, d.questions[0].knight
}

// Knight returns a seat's knight as it enters the fight. Until [StageBegin] it has only
// its name and weapon, as far as they are chosen.
func (d *Duel) Knight(seat int) Knight {
	knight := d.knights[seat-1]
	if stage, _ := d.Stage(); stage != StageBegin && stage != StageOver {
		knight.Armor, knight.Hitpoints = 0, 0
	}
	return knight
}

// Turn returns the seat to answer. Against the computer, seat 1 gives every answer.
func (d *Duel) Turn() int {
	_, knight := d.Stage()
	if d.setup.Computer {
		return min(knight, 1)
	}
	return knight
}

// Legal lists the moves for the current stage, with one example of a name.
func (d *Duel) Legal() (moves []string) {
	switch stage, knight := d.Stage(); stage {
	case StageName:
		moves = append(moves, stage.Move(fmt.Sprint("Knight ", knight)))
	case StageWeapon:
		for _, weapon := range Weapons() {
			moves = append(moves, stage.Move(weapon.String()))
		}
	case StageOpponent:
		moves = append(moves, stage.Move(Generated), stage.Move(Defined))
	case StageArmor:
		for _, armor := range Armors() {
			moves = append(moves, stage.Move(armor.String()))
		}
	case StageBegin:
		moves = append(moves, stage.Move(""))
	}
	return moves
}

// Apply answers the current stage, and returns an [Event].
func (d *Duel) Apply(move games.Move) (games.Event, error) {
	stage, seat := d.Stage()
	word, answer, _ := strings.Cut(move.Text, " ")
	if stage == StageOver {
		return nil, games.ErrOver
	}
	if Stage(word) != stage || stage == StageBegin && answer != "" {
		return nil, fmt.Errorf("the next move is %q", stage)
	}
	knight, rest := d.knights[seat-1], d.questions[1:]
	random := d.setup.Stream(uint32(seat))
	var err error
	switch {
	case stage == StageName:
		knight.Name, err = cleanName(answer)
	case stage == StageWeapon:
		knight.Weapon, err = ParseWeapon(answer)
	case stage == StageArmor:
		knight.Armor, err = ParseArmor(answer)
		knight = NewKnight(knight.Name, knight.Weapon, knight.Armor, &random)
	case stage == StageOpponent && answer == Generated:
		knight, rest = RandomKnight(d.knights[0].Name, &random), []question{{StageArmor, 1}, {StageBegin, 1}}
	case stage == StageOpponent && answer == Defined:
		d.defined, rest = true, secondKnightQuestions()
	case stage == StageOpponent:
		err = fmt.Errorf("an opponent is %s or %s", Generated, Defined)
	}
	if err != nil {
		return nil, err
	}
	d.knights[seat-1], d.questions = knight, rest
	event := Event{Stage: stage, Seat: seat, Knights: [2]Knight{d.Knight(1), d.Knight(2)}}
	if stage == StageBegin {
		event.Strikes = d.fight()
	}
	return event, nil
}

func (d *Duel) fight() (strikes []Strike) {
	random := d.setup.Stream(fightStream)
	d.left = [2]int{d.knights[0].Hitpoints, d.knights[1].Hitpoints}
	for attacker := random.IntN(2); d.left[attacker] > 0; attacker = 1 - attacker {
		defender := 1 - attacker
		damage := d.knights[attacker].Fight(d.knights[defender], &random)
		d.left[defender] = max(0, d.left[defender]-damage)
		strikes = append(strikes, Strike{
			Round: len(strikes) + 1, Seat: attacker + 1, Damage: damage, Left: d.left[defender],
			Attacker: d.knights[attacker].Name, Defender: d.knights[defender].Name,
		})
	}
	return strikes
}

// Result gives each seat the hitpoints left, once the fight is over.
func (d *Duel) Result() games.Result {
	result := games.Result{Over: d.Turn() == 0, Unrated: d.defined, Seats: make([]games.SeatResult, 2)}
	if !result.Over {
		return result
	}
	for i, k := range d.knights {
		result.Seats[i] = games.SeatResult{Score: d.left[i], Knight: games.KnightResult{
			Name: k.Name, Weapon: k.Weapon.String(), Armor: k.Armor.String(), Hitpoints: k.Hitpoints,
		}}
	}
	games.Decide(result.Seats)
	return result
}
