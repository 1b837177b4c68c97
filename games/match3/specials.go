package match3

// detonate returns the cells cleared by a swap that moves a special tile. t is the board
// after the swap.
func (e *engine) detonate(t tiles, m move, log *stepLog) set {
	along, across := Column, Row
	if m.sideways() {
		along, across = Row, Column
	}
	pair := m.pair()
	cleared := pair
	switch {
	case t.sprinkles()&pair == pair:
		log.fired(t, m.to, WholeBoard, 0)
		return e.area
	case t.rockets()&pair == pair:
		cleared |= e.fire(t, m.to, along, log) | e.fire(t, m.to, across, log)
	default:
		for rest := t.special & pair; rest != 0; rest &= rest - 1 {
			switch at := rest.first(); {
			case t.sprinkles()&at == 0:
				cleared |= e.fire(t, at, along, log)
			case t.special&pair == pair:
				log.fired(t, at, AllSpecials, 0)
				cleared |= t.special
			default:
				cleared |= e.sprinkle(t, at, t.colourAt(pair&^at), log)
			}
		}
	}

	for spent := pair; cleared&t.special&^spent != 0; {
		at := (cleared & t.special &^ spent).first()
		spent |= at
		if t.sprinkles()&at != 0 {
			cleared |= e.sprinkle(t, at, e.commonest(t), log)
		} else {
			cleared |= e.fire(t, at, across, log)
		}
	}
	return cleared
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
	return cells & e.area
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
