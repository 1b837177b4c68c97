package events

// league pairs everyone with everyone by the circle method: seed 1 stays put while the others
// move round it. With an odd number an empty place moves too, and whoever faces it rests.
func (r *referee) league() (fixtures []Fixture) {
	places := len(r.Entrants) + len(r.Entrants)%2
	for round := 1; round < places; round++ {
		seedAt := func(place int) int {
			if place == 0 {
				return 1
			}
			return 2 + (place-round+places-1)%(places-1)
		}
		number := 0
		for place := range places / 2 {
			pair := PairOf(seedAt(place), seedAt(places-1-place))
			if !r.has(pair) {
				continue
			}
			number++
			fixture := r.decide(Fixture{Round: round, Number: number, Seeds: pair})
			if r.ClosedAt.IsZero() || fixture.Status.Decided() {
				fixtures = append(fixtures, fixture)
			}
		}
	}
	return fixtures
}
