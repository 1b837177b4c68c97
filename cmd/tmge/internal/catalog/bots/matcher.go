package bots

const (
	// matchWindow is how many rounds back a matcher looks. It bounds a long sitting's time and memory.
	matchWindow = 1000
	// longestMatch is long enough to rule out chance. Among longer matches, only age counts.
	longestMatch = 24
)

// matcher finds the earlier times at which the latest rounds went the same way.
type matcher struct {
	// symbol says what must be the same about two rounds.
	symbol func(Round) uint8
	rounds []Round
	// symbols has one entry a round, and lengths[i] is the length of the match that ends at round i.
	symbols, lengths []uint8
	// latest and earliest are the rounds that followed the longest matches. They are 0 if there is none.
	latest, earliest int
}

func (m *matcher) observe(round Round) {
	if len(m.rounds) == matchWindow {
		m.rounds, m.symbols, m.lengths = m.rounds[1:], m.symbols[1:], m.lengths[1:]
	}
	symbol := m.symbol(round)
	var longest, before uint8
	m.latest, m.earliest = 0, 0
	for i, earlier := range m.symbols {
		length := min(before+1, longestMatch)
		if earlier != symbol {
			length = 0
		}
		before, m.lengths[i] = m.lengths[i], length
		if length > longest {
			longest, m.earliest = length, i+1
		}
		if length == longest && length > 0 {
			m.latest = i + 1
		}
	}
	m.rounds, m.symbols, m.lengths = append(m.rounds, round), append(m.symbols, symbol), append(m.lengths, 0)
}

// forecasts appends what each side threw after the latest and the earliest match.
func (m *matcher) forecasts(list []forecast) []forecast {
	for _, i := range [...]int{m.latest, m.earliest} {
		var player, computer forecast
		if i > 0 {
			player, computer = onlyThrow(m.rounds[i].Player), onlyThrow(m.rounds[i].Computer)
		}
		list = append(list, player, computer)
	}
	return list
}
