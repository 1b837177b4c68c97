package match3

import "tmge/games"

// finale turns the spare moves of a cleared level into rockets, and sets off every special
// tile on the board. It makes no new ones, so it comes to an end. It returns the board at
// rest and the points made.
func (e *engine) finale(t tiles, spare int, random *games.Stream, log *stepLog) (tiles, int) {
	e.specials = false
	points, line := 0, Row
	for {
		var rockets set
		for plain := e.loose() &^ t.special; spare > 0 && plain != 0; spare-- {
			rockets |= plain.nth(random.IntN(plain.count()))
			plain &^= rockets
		}
		if rockets != 0 {
			made := tiles{low: rockets, special: rockets}
			t, points = t.without(rockets).with(made), points+rockets.count()
			log.step(rockets, made, t, &e.terrain, 1)
		}
		if t.explosives() == 0 {
			return t, points
		}
		for t.explosives() != 0 {
			at := t.explosives().first()
			hit := e.chain(t, at|e.setOff(t, at, line, log), at, crossing(line), log)
			var gained int
			t, gained = e.cascade(t, hit, runs{}, 0, random, log)
			points, line = points+gained, crossing(line)
		}
	}
}
