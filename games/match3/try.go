package match3

import "tmge/games"

// Try returns what a swap would do if the tiles to come were drawn from random, or the reason
// why it is not legal. Only the cells cleared, made and fired in the first step owe nothing to that luck.
func (v View) Try(swap Swap, random games.Stream) (Event, error) {
	if err := v.checkSwap(swap); err != nil {
		return Event{}, err
	}
	t := turn{View: v, random: random, tally: games.LevelResult{Level: v.Level, Seat: v.Seat, Points: v.Points, Target: v.Spec.Target}}
	if v.Spec.Moves > 0 {
		t.tally.MovesUsed = v.Spec.Moves - v.MovesLeft
	}
	return t.apply(KindSwap, swap, 0), nil
}
