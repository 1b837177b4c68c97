package bots

import "math"

func adaptivePartners() []partner {
	adaptive := func(name string, fresh func() strategy) partner { return partner{name, false, fresh} }
	return []partner{
		adaptive("recent frequency", func() strategy { return markov(0, 0, 0.85) }),
		adaptive("markov 1", func() strategy { return markov(1, 0, 1) }),
		adaptive("markov 2", func() strategy { return markov(2, 0, 1) }),
		adaptive("markov 2, forgetful", func() strategy { return markov(2, 0, 0.93) }),
		adaptive("markov 1+1", func() strategy { return markov(1, 1, 0.98) }),
		adaptive("markov 2+2", func() strategy { return markov(2, 2, 1) }),
		adaptive("markov 5", func() strategy { return markov(5, 0, 1) }),
		adaptive("markov 3, careless", func() strategy { return careless(0.3, markov(3, 0, 1)) }),
		adaptive("markov 2+1, bails out", func() strategy { return bailing(40, markov(2, 1, 1)) }),
		adaptive("beats their commonest turn", commonestTurn),
		adaptive("history matcher", func() strategy { return historian(true, false) }),
		adaptive("pair matcher", func() strategy { return historian(true, true) }),
		adaptive("sampler", sampler),
		adaptive("perceptron", func() strategy { return perceptron(3) }),
		adaptive("best of markovs", func() strategy {
			return bestOf(1, 0.95, markov(0, 0, 0.9), markov(1, 0, 1), markov(2, 0, 1), markov(1, 1, 1), markov(3, 0, 1))
		}),
		adaptive("second-guesser", func() strategy { return secondGuesser(0.9) }),
		adaptive("patient second-guesser", func() strategy { return secondGuesser(1) }),
		adaptive("second-guesser of horizons", func() strategy {
			return bestOf(1, 1, (*bout).any, secondGuesser(1), secondGuesser(0.99), secondGuesser(0.9), secondGuesser(0.6))
		}),
	}
}

// markov beats the throw that most often followed their last throws and its own.
func markov(theirs, mine int, memory float64) strategy {
	counts, key := map[int][3]float64{}, -1
	return func(b *bout) int {
		c := counts[key]
		c = [3]float64{c[0] * memory, c[1] * memory, c[2] * memory}
		c[ago(b.theirs, 1)]++
		counts[key], key = c, 0
		for n := range theirs {
			key = 3*key + ago(b.theirs, n+1)
		}
		for n := range mine {
			key = 3*key + ago(b.mine, n+1)
		}
		return beats(b.top(counts[key]))
	}
}

// bailing plays at random while it is this far behind.
func bailing(limit int, s strategy) strategy {
	score := 0
	return func(b *bout) int {
		score += b.lastPayoff()
		if throw := s(b); score > -limit {
			return throw
		}
		return b.any()
	}
}

func commonestTurn() strategy {
	var turns [3]float64
	return func(b *bout) int {
		turns[(ago(b.theirs, 1)-ago(b.theirs, 2)+3)%3]++
		return beats(ago(b.theirs, 1) + b.top(turns))
	}
}

// historian beats what followed the longest earlier match of their throws, its own, or both.
func historian(theirs, mine bool) strategy {
	return func(b *bout) int {
		n, longest, guess := len(b.mine), 0, b.any()
		for end := n - 1; end > 0 && longest < 12; end-- {
			length := 0
			for length < end && (!theirs || b.theirs[end-1-length] == b.theirs[n-1-length]) &&
				(!mine || b.mine[end-1-length] == b.mine[n-1-length]) {
				length++
			}
			if length > longest {
				longest, guess = length, b.theirs[end]
			}
		}
		return beats(guess)
	}
}

// sampler draws its guess from what followed the last round, rather than taking the likeliest.
func sampler() strategy {
	var counts [9][3]float64
	return func(b *bout) int {
		counts[3*ago(b.mine, 2)+ago(b.theirs, 2)][ago(b.theirs, 1)]++
		c := counts[3*ago(b.mine, 1)+ago(b.theirs, 1)]
		sum := c[0] + c[1] + c[2] + 3
		return beats(b.biased((c[0]+1)/sum, (c[1]+1)/sum))
	}
}

func perceptron(lags int) strategy {
	weights, guess := make([][3]float64, 6*lags), 0
	var active []int
	return func(b *bout) int {
		for _, i := range active {
			weights[i][ago(b.theirs, 1)]++
			weights[i][guess]--
		}
		active = active[:0]
		for n := range lags {
			active = append(active, 6*n+ago(b.theirs, n+1), 6*n+3+ago(b.mine, n+1))
		}
		var sum [3]float64
		for _, i := range active {
			sum = [3]float64{sum[0] + weights[i][0], sum[1] + weights[i][1], sum[2] + weights[i][2]}
		}
		guess = b.top(sum)
		return beats(guess)
	}
}

// bestOf follows the strategy that would have done best, trying each in so many turnings.
func bestOf(turnings int, memory float64, all ...strategy) strategy {
	scores, advice := make([]float64, turnings*len(all)), make([]int, len(all))
	return func(b *bout) (throw int) {
		top := math.Inf(-1)
		for i, s := range all {
			before := advice[i]
			advice[i] = s(b)
			for turn := range turnings {
				score := &scores[i*turnings+turn]
				*score = memory**score + float64(payoff((before+turn)%3, ago(b.theirs, 1)))
				if *score > top {
					top, throw = *score, (advice[i]+turn)%3
				}
			}
		}
		return throw
	}
}

// mirrored plays what a strategy would play in the opponent's place.
func mirrored(s strategy) strategy {
	return func(b *bout) int { return s(&bout{b.theirs, b.mine, b.dice}) }
}

func secondGuesser(memory float64) strategy {
	both := func(fresh func() strategy) []strategy { return []strategy{fresh(), mirrored(fresh())} }
	all := both(func() strategy { return historian(true, false) })
	all = append(all, both(func() strategy { return historian(false, true) })...)
	all = append(all, both(func() strategy { return historian(true, true) })...)
	all = append(all, both(func() strategy { return markov(0, 0, 1) })...)
	all = append(all, both(func() strategy { return markov(0, 0, 0.8) })...)
	return bestOf(3, memory, all...)
}
