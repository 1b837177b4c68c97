package bots

import (
	"tmge/games"
	"tmge/games/prs"
)

// forecast weighs the three throws. It is a struct because an array would not stay in registers.
type forecast struct{ paper, rock, scissors float64 }

func onlyThrow(throw prs.Throw) forecast { return forecast{paper: 1}.rotated(throw) }

func (f forecast) of(throw prs.Throw) float64 {
	return [...]float64{f.paper, f.rock, f.scissors}[throw]
}

func (f forecast) sum() float64 { return f.paper + f.rock + f.scissors }

func (f forecast) top() float64 { return max(f.paper, f.rock, f.scissors) }

// rotated shifts every weight by n throws, for n from 0 to 2. It models an opponent who thinks n steps ahead.
func (f forecast) rotated(n prs.Throw) forecast {
	switch n {
	case 1:
		return forecast{f.scissors, f.paper, f.rock}
	case 2:
		return forecast{f.rock, f.scissors, f.paper}
	}
	return f
}

func (f forecast) plus(g forecast) forecast {
	return forecast{f.paper + g.paper, f.rock + g.rock, f.scissors + g.scissors}
}

func (f forecast) times(weight float64) forecast {
	return forecast{f.paper * weight, f.rock * weight, f.scissors * weight}
}

// gains returns what each throw wins, less what it loses, against the throw forecast.
func (f forecast) gains() forecast {
	return forecast{f.rock - f.scissors, f.scissors - f.paper, f.paper - f.rock}
}

// peak shares a weight of 1 among the most likely throws.
func (f forecast) peak() (peak forecast) {
	top := f.top()
	if f.paper == top {
		peak.paper = 1
	}
	if f.rock == top {
		peak.rock = 1
	}
	if f.scissors == top {
		peak.scissors = 1
	}
	return peak.times(1 / peak.sum())
}

// pick returns the throw with the most weight, at random if several tie.
func (f forecast) pick(random *games.Stream) prs.Throw {
	for top := f.top(); ; {
		if throw := prs.Throw(random.IntN(3)); f.of(throw) == top {
			return throw
		}
	}
}

// rotations holds one number for each rotation of a forecast: by 0, 1 and 2 throws.
type rotations = forecast

// agreement returns the dot product of g with each rotation of f.
func (f forecast) agreement(g forecast) rotations {
	return rotations{
		f.paper*g.paper + f.rock*g.rock + f.scissors*g.scissors,
		f.scissors*g.paper + f.paper*g.rock + f.rock*g.scissors,
		f.rock*g.paper + f.scissors*g.rock + f.paper*g.scissors,
	}
}

// blend sums the three rotations of f, each with its weight.
func (f forecast) blend(w rotations) forecast {
	return forecast{
		f.paper*w.paper + f.scissors*w.rock + f.rock*w.scissors,
		f.rock*w.paper + f.paper*w.rock + f.scissors*w.scissors,
		f.scissors*w.paper + f.rock*w.rock + f.paper*w.scissors,
	}
}
