package kinds

import (
	"math/rand/v2"

	"tmge/cmd/tmge/internal/catalog/bots"
	"tmge/games"
	"tmge/games/prs"
	"tmge/players"
)

// Throws is the family of Paper, Rock, Scissors.
const Throws Family = "throws"

// throwsView is empty, since there is nothing to see before both throws are made.
type throwsView struct{}

func (throwsView) Progress() Progress { return Progress{} }

func throws() *Kind {
	return &Kind{
		Game: prs.Game(), Aliases: []string{"rps"}, Blurb: "Read your rival", Short: "Paper-Rock", Family: Throws, Unscored: true,
		Can:         func(int) Traits { return Traits{Match: true, Bots: players.Bots()} },
		View:        func(games.State, int, games.Event) View { return throwsView{} },
		NewComputer: newThrower,
		Unseen: func(state games.State, seat int) int {
			if state.Turn() == 3-seat && !state.(games.Simultaneous).MayMove(seat) {
				return 1
			}
			return 0
		},
	}
}

func newThrower(b ComputerSetup) Computer {
	if b.Bot == players.Easy && b.Seed == nil {
		return randomThrower{}
	}
	seed := rand.Int64() // never stored, since it would foretell the throws
	if b.Seed != nil {
		seed = *b.Seed
	}
	var past []bots.Round
	if b.Ledger != nil && b.Bot == players.Hard {
		stored, _ := b.Ledger.LatestRounds(b.Opponent, bots.PastRounds) // it can play without them
		for _, round := range stored {
			past = append(past, bots.Round{Player: round.Own, Computer: round.Other})
		}
	}
	return thrower{bots.NewThrower(b.Bot, seed, past)}
}

type thrower struct{ *bots.Thrower }

func (t thrower) Move(View, *games.Stream) games.Move {
	return games.Move{Seat: 2, Text: t.Next().String()}
}

func (t thrower) Observe(event games.Event) {
	if round := event.(prs.Event); round.Verdict != 0 {
		t.Thrower.Observe(bots.Round{Player: round.Player, Computer: round.Computer})
	}
}

// randomThrower is the easy computer without a chosen seed. It does not use prs.Chooser, whose throws can be predicted
// from a few dozen of them.
type randomThrower struct{}

func (randomThrower) Move(View, *games.Stream) games.Move {
	return games.Move{Seat: 2, Text: prs.Throw(rand.IntN(3)).String()}
}

func (randomThrower) Observe(games.Event) {}
