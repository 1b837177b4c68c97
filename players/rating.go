package players

import "math"

// Glicko-2, after Mark Glickman's "Example of the Glicko-2 system".
const (
	startRating     = 1500
	startDeviation  = 350
	startVolatility = 0.06
	tau             = 0.5
	glickoScale     = 173.7178
	tolerance       = 0.000001

	// Without the caps the method diverges after some 200,000 even games.
	maxVolatility = 0.1
	maxDeviation  = 350

	settledDeviation = 110
)

// Rating is a player's Glicko-2 strength in one game.
type Rating struct {
	Value      float64
	Deviation  float64
	Volatility float64
}

// Encounter is one game of a rating period.
type Encounter struct {
	// Opponent is the opponent's rating before the period.
	Opponent Rating
	// Score is 1 for a win, 0.5 for a tie and 0 for a loss.
	Score float64
}

// NewRating returns the rating of a player who has no rated game.
func NewRating() Rating { return Rating{startRating, startDeviation, startVolatility} }

// Provisional reports whether too little is known for the rating to be trusted.
func (r Rating) Provisional() bool { return r.Deviation > settledDeviation }

// After returns the rating after one period with these games. Idle time changes nothing.
func (r Rating) After(period ...Encounter) Rating {
	if len(period) == 0 {
		return r
	}
	mu, phi := r.scaled()
	var information, surprise float64
	for _, game := range period {
		opponentMu, opponentPhi := game.Opponent.scaled()
		weight := 1 / math.Sqrt(1+3*opponentPhi*opponentPhi/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(mu-opponentMu)))
		information += weight * weight * expected * (1 - expected)
		surprise += weight * (game.Score - expected)
	}
	volatility := nextVolatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+volatility*volatility)+information)
	return Rating{
		Value:      startRating + glickoScale*(mu+phi*phi*surprise),
		Deviation:  min(glickoScale*phi, maxDeviation),
		Volatility: min(volatility, maxVolatility),
	}
}

func (r Rating) scaled() (mu, phi float64) {
	return (r.Value - startRating) / glickoScale, r.Deviation / glickoScale
}

// nextVolatility is step 5 of the paper: a root found by the Illinois method.
func nextVolatility(volatility, phi, variance, delta float64) float64 {
	start := math.Log(volatility * volatility)
	spread := phi*phi + variance
	f := func(x float64) float64 {
		e := math.Exp(x)
		return e*(delta*delta-spread-e)/(2*(spread+e)*(spread+e)) - (x-start)/(tau*tau)
	}
	a, b := start, start-tau
	if delta*delta > spread {
		b = math.Log(delta*delta - spread)
	} else {
		for f(b) < 0 {
			b -= tau
		}
	}
	for fa, fb := f(a), f(b); math.Abs(b-a) > tolerance; {
		c := a + (a-b)*fa/(fb-fa)
		fc := f(c)
		if fc*fb <= 0 {
			a, fa = b, fb
		} else {
			fa /= 2
		}
		b, fb = c, fc
	}
	return math.Exp(a / 2)
}
