package main

import (
	"testing"

	"tmge/cmd/tmge/internal/catalog/tactics"
	"tmge/players"
)

func TestNoPlayBeatsTheSolversChance(t *testing.T) {
	all := tactics.AllArms()
	if off := solverError(all[11], all[0]); off > 1e-4 {
		t.Errorf("a best response gets %.6f more or less than the solver says", off)
	}
}

func TestHardPunishesWhatTheSolutionLetsPass(t *testing.T) {
	arms := make([]float64, len(tactics.AllArms()))
	arms[0] = 1
	striker := armedFrom(arms, simpleStrategies()[0].mix)
	if hard, solution := score(50, 0, computer(players.Hard), striker), score(50, 0, armedFrom(arms, tactics.Best), striker); hard < 95 || solution > 80 {
		t.Errorf("against one who always strikes, hard scores %.0f%% and the solution %.0f%%", hard, solution)
	}
}
