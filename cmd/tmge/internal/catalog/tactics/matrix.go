package tactics

// choices is the most rows or columns that a round's game has.
const choices = 4

// matrix is a zero-sum game of one round. The row player gets the payoff, from 0 to 1.
type matrix struct {
	rows, columns int
	payoff        [choices][choices]float64
}

// value returns what the row player can be sure of on average.
func (m *matrix) value() float64 {
	if _, floor, ceiling := m.bounds(); floor == ceiling {
		return floor
	}
	value, _ := m.solve()
	return value
}

// bounds returns the row whose worst payoff is best, that payoff, and the least that one column
// can hold every row to. The value lies between the two.
func (m *matrix) bounds() (safest int, floor, ceiling float64) {
	floor, ceiling = -1, 2
	var most [choices]float64
	for i := range m.rows {
		least := 2.0
		for j, payoff := range m.payoff[i][:m.columns] {
			if payoff < least {
				least = payoff
			}
			if payoff > most[j] {
				most[j] = payoff
			}
		}
		if least > floor {
			safest, floor = i, least
		}
	}
	for _, payoff := range most[:m.columns] {
		if payoff < ceiling {
			ceiling = payoff
		}
	}
	return safest, floor, ceiling
}

// solve returns the value, and how often to play each row to get it. It is the simplex method
// on a condensed tableau, as in Ferguson's "Game Theory", part II, section 4.5.
func (m *matrix) solve() (value float64, mix [choices]float64) {
	safest, floor, ceiling := m.bounds()
	if ceiling-floor < 1e-12 {
		mix[safest] = 1
		return floor, mix
	}
	// The value must be positive. Moved by shift it is at least 1.
	const last, tolerance = choices, 1e-13
	shift := 1 - floor
	var t [choices + 1][choices + 1]float64
	// A label says whose variable stands at a row or a column: i+1 for row i, and 0 for any column.
	var rowLabels, columnLabels [choices]int
	for i := range m.rows {
		for j := range m.columns {
			t[i][j], t[last][j] = m.payoff[i][j]+shift, -1
		}
		t[i][last], rowLabels[i] = 1, i+1
	}
	for {
		p, q := -1, 0
		for j := 1; j < m.columns; j++ {
			if t[last][j] < t[last][q] {
				q = j
			}
		}
		if t[last][q] > -tolerance {
			break
		}
		for i := range m.rows {
			if t[i][q] > tolerance && (p < 0 || t[i][last]*t[p][q] < t[p][last]*t[i][q]) {
				p = i
			}
		}
		pivot(&t, p, q)
		rowLabels[p], columnLabels[q] = columnLabels[q], rowLabels[p]
	}
	for j, label := range columnLabels {
		if label > 0 {
			mix[label-1] = max(t[last][j]/t[last][last], 0)
		}
	}
	return 1/t[last][last] - shift, mix
}

func pivot(t *[choices + 1][choices + 1]float64, p, q int) {
	inverse := 1 / t[p][q]
	t[p][q] = 1
	row := &t[p]
	for j := range row {
		row[j] *= inverse
	}
	for i := range t {
		if factor := t[i][q]; i != p && factor != 0 {
			t[i][q] = 0
			for j := range row {
				t[i][j] -= factor * row[j]
			}
		}
	}
}
