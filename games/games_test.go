package games_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"tmge/games"
	"tmge/games/prs"
)

func Example() {
	setup := games.Setup{Rules: 1, Seats: 2}
	contest, err := prs.Game().Replay(setup, []games.Move{{Seat: 1, Text: "rock"}, {Seat: 2, Text: "scissors"}})
	if err != nil {
		panic(err)
	}
	for _, seat := range contest.State().Result().Seats {
		fmt.Println(seat.Throw, seat.Score, seat.Outcome)
	}
	// Output:
	// rock 1 win
	// scissors 0 loss
}

// The derivation is documented, so it is rebuilt here from that description.
func TestStreamsAreDerivedAsDocumented(t *testing.T) {
	mix := func(x uint64) uint64 {
		x += 0x9e3779b97f4a7c15
		x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
		x = (x ^ x>>27) * 0x94d049bb133111eb
		return x ^ x>>31
	}
	if mix(0) != 0xe220a8397b1dcdaf {
		t.Fatal("this is not SplitMix64")
	}
	first := func(id uint64) uint64 { return rand.NewPCG(mix(14), mix(mix(14)^id)).Uint64() }
	ordinary, daily := games.Setup{Seed: 14}.Stream(3), games.Setup{Seed: 14, Daily: true}.Stream(3)
	if ordinary.Uint64() != first(3) || daily.Uint64() != first(1<<32+3) {
		t.Error("a game's stream differs")
	}
	if games.SittingSeed(14, 1) != 14 || games.SittingSeed(14, 3) != int64(first(2<<32+3)>>11) {
		t.Error("a sitting's seed differs")
	}
}

func TestStartRefusesImpossibleSetups(t *testing.T) {
	for _, setup := range []games.Setup{{Rules: 2, Seats: 2}, {Rules: 0, Seats: 2}, {Rules: 1, Seats: 1}, {Rules: 1, Seats: 3}} {
		if _, err := prs.Game().Start(setup); err == nil {
			t.Errorf("%+v was accepted", setup)
		}
	}
}
