package knightfight

import "fmt"

// Event is what one answer did.
type Event struct {
	// Stage is the stage that was answered, and Seat that of the knight it was about.
	Stage Stage
	Seat  int
	// Knights are both knights as [Duel.Knight] then showed them.
	Knights [2]Knight
	// Strikes is the whole fight, after [StageBegin].
	Strikes []Strike
}

// Strike is one round of a fight.
type Strike struct {
	Round int
	// Seat is the attacker's.
	Seat     int
	Attacker string
	Defender string
	Damage   int
	// Left is the defender's hitpoints after the strike.
	Left int
}

// String describes the event in one line; after the fight, who won.
func (e Event) String() string {
	knight := e.Knights[e.Seat-1]
	switch {
	case e.Stage == StageName:
		return knight.Name + " enters the lists."
	case e.Stage == StageArmor:
		return knight.Name + " puts on armor."
	case e.Stage == StageBegin:
		return e.Strikes[len(e.Strikes)-1].Attacker + " wins!"
	case knight.Weapon == 0:
		return "The opponent is to be defined."
	}
	return knight.Carries()
}

// String describes the strike in one line.
func (s Strike) String() string {
	return fmt.Sprintf("Round %d: %s hits %s for %d. %[3]s has %[5]d hitpoints left.",
		s.Round, s.Attacker, s.Defender, s.Damage, s.Left)
}
