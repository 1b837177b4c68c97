package events

import (
	"cmp"
	"time"
)

// league pairs everyone with everyone by the circle method: seed 1 stays put while the others
// move round it. With an odd number an empty place moves too, and whoever faces it rests.
// Latecomers' fixtures follow in the last round.
func (r *resolver) league() (fixtures []Fixture) {
	drawn, number := r.drawn(), 0
	add := func(round int, pair Pair, planned time.Time) {
		number++
		fixture := r.decide(r.schedule(Fixture{Round: round, Number: number, Seeds: pair}, time.Time{}, planned))
		if r.ClosedAt.IsZero() || fixture.Status.Decided() {
			fixtures = append(fixtures, fixture)
		}
	}
	places := drawn + drawn%2
	for round := 1; round < places; round++ {
		seedAt := func(place int) int {
			if place == 0 {
				return 1
			}
			return 2 + (place-round+places-1)%(places-1)
		}
		number = 0
		for place := range places / 2 {
			if pair := PairOf(seedAt(place), seedAt(places-1-place)); pair[1] <= drawn {
				add(round, pair, r.roundDue(round))
			}
		}
	}
	end := cmp.Or(r.EndsAt, r.roundDue(r.Rounds()))
	for late := drawn + 1; late <= len(r.Entrants); late++ {
		for seed := 1; seed < late; seed++ {
			add(r.Rounds(), Pair{seed, late}, end)
		}
	}
	return fixtures
}

// roundDue returns the deadline of a league's round, or zero if rounds have none.
func (r *resolver) roundDue(round int) time.Time {
	if r.RoundLength == 0 {
		return time.Time{}
	}
	return r.extended(r.StartsAt.Add(time.Duration(round)*r.RoundLength), r.StartsAt)
}
