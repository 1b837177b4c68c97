package players

import "math"

// Accuracy rates any number of reviewed swaps, from 0 for always the worst to 100 for always
// the best, to a tenth. It takes the sum of what they lost, and of what the worst would have.
func Accuracy(loss, stake float64) float64 {
	// Both are sums of tenths, and must not depend on the order in which they were added.
	loss, stake = math.Round(10*loss), math.Round(10*stake)
	if loss == 0 {
		return 100
	}
	return math.Round(1000*max(1-loss/stake, 0)) / 10
}
