package match3

// detonate returns the cells hit by a swap that moves a special tile. t is the board
// after the swap.
func (e *engine) detonate(t tiles, m move, log *stepLog) set {
	along := Column
	if m.sideways() {
		along = Row
	}
	pair := m.pair()
	hit := pair
	switch {
	case t.sprinkles()&pair == pair:
		log.fired(t, m.to, WholeBoard, 0)
		return e.board
	case t.rockets()&pair == pair:
		hit |= e.fire(t, m.to, along, log) | e.fire(t, m.to, crossing(along), log)
	default:
		for rest := t.explosives() & pair; rest != 0; rest &= rest - 1 {
			switch at := rest.first(); {
			case t.sprinkles()&at == 0 || t.keys()&pair != 0:
				hit |= e.setOff(t, at, along, log)
			case t.special&pair == pair:
				log.fired(t, at, AllSpecials, 0)
				hit |= t.explosives()
			default:
				hit |= e.sprinkle(t, at, t.colourAt(pair&^at), log)
			}
		}
	}
	return e.chain(t, hit, pair, crossing(along), log)
}

func crossing(line Shape) Shape {
	if line == Row {
		return Column
	}
	return Row
}

// chain sets off the special tiles that are hit and not yet spent, and any that those hit.
func (e *engine) chain(t tiles, hit, spent set, line Shape, log *stepLog) set {
	for hit&t.explosives()&^spent != 0 {
		at := (hit & t.explosives() &^ spent).first()
		spent |= at
		hit |= e.setOff(t, at, line, log)
	}
	return hit
}

// setOff fires a special tile that has no partner to take a colour from.
func (e *engine) setOff(t tiles, at set, line Shape, log *stepLog) set {
	if t.sprinkles()&at != 0 {
		return e.sprinkle(t, at, e.commonest(t), log)
	}
	return e.fire(t, at, line, log)
}

// fire sets off a bomb, or a rocket along the given line.
func (e *engine) fire(t tiles, at set, line Shape, log *stepLog) set {
	shape, cells := line, at.column()
	if line == Row {
		cells = at.row()
	}
	if t.bombs()&at != 0 {
		shape, cells = Square, at.around()
	}
	log.fired(t, at, shape, 0)
	return cells & e.board
}

// sprinkle sets off a sprinkle on one colour.
func (e *engine) sprinkle(t tiles, at set, colour uint64, log *stepLog) set {
	log.fired(t, at, OneColour, colour)
	return t.coloured(e.area, colour)
}

// commonest returns the colour with most tiles, the first of them if several tie.
func (e *engine) commonest(t tiles) (colour uint64) {
	most := 0
	for c := range e.colours {
		if n := t.coloured(e.area, c).count(); n > most {
			colour, most = c, n
		}
	}
	return colour
}
