package tactics

import (
	"tmge/games"
	"tmge/games/melee"
)

// Mix is how often to make each choice, in the order of their numbers.
type Mix [choices]float64

// Of returns the share of one choice.
func (m Mix) Of(choice melee.Choice) float64 { return m[choice-melee.Strike] }

// Only returns the mix that always makes one choice.
func Only(choice melee.Choice) (m Mix) {
	m[choice-melee.Strike] = 1
	return m
}

// Evenly returns the mix that makes all of a knight's choices alike.
func Evenly(knight melee.Knight) (m Mix) {
	all := allowed(knight)
	for _, choice := range all {
		m[choice-melee.Strike] = 1 / float64(len(all))
	}
	return m
}

// towards returns the mix that follows another for a share of the time.
func (m Mix) towards(other Mix, share float64) Mix {
	for i := range m {
		m[i] += share * (other[i] - m[i])
	}
	return m
}

// scaled returns the mix with one choice made so many times as likely.
func (m Mix) scaled(choice melee.Choice, factor float64) Mix {
	total := 1 + (factor-1)*m.Of(choice)
	m[choice-melee.Strike] *= factor
	for i := range m {
		m[i] /= total
	}
	return m
}

// Pick draws a choice.
func (m Mix) Pick(random *games.Stream) melee.Choice {
	return melee.Strike + melee.Choice(draw(m[:], random))
}

// draw returns an index, as often as its share says.
func draw(shares []float64, random *games.Stream) (picked int) {
	left := float64(random.Uint64()>>11) / (1 << 53)
	for i, share := range shares {
		if share > 0 {
			if picked, left = i, left-share; left < 0 {
				break
			}
		}
	}
	return picked
}
