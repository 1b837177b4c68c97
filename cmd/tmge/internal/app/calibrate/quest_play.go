package main

import (
	"math"
	"runtime"
	"slices"
	"sync"

	"tmge/games"
	"tmge/games/match3"
)

const (
	seeds = 200
	// The search player looks searchSwaps ahead, searchPlayouts times for each move.
	searchPlayouts, searchSwaps = 200, 4
	// playerStream is the players' own luck, which deals no level's tiles.
	playerStream = 1 << 30
	// fewestMoves and mostMoves are what a level's file allows.
	fewestMoves, mostMoves = 8, 30
)

// A player sees what a person sees, and returns a move.
type player func(state *match3.State, luck *games.Stream) string

func random(state *match3.State, luck *games.Stream) string {
	swaps := slices.DeleteFunc(state.Legal(), func(move string) bool { return move == match3.MoveHint })
	return swaps[luck.IntN(len(swaps))]
}

// greedy makes the swap that a hint would name.
func greedy(state *match3.State, luck *games.Stream) string {
	return state.View().Rank(luck, match3.Budget{})[0].Swap.String()
}

func search(state *match3.State, luck *games.Stream) string {
	return state.View().Rank(luck, match3.Budget{Playouts: searchPlayouts, Swaps: searchSwaps})[0].Swap.String()
}

// try is how one attempt ended.
type try struct {
	cleared bool
	spare   int
	// stuck says that a board could not be dealt.
	stuck bool
}

type tries []try

func (t tries) count(is func(try) bool) (n int) {
	for _, one := range t {
		if is(one) {
			n++
		}
	}
	return n
}

// rate returns the share cleared, in percent.
func (t tries) rate() int {
	return (100*t.count(func(t try) bool { return t.cleared }) + len(t)/2) / len(t)
}

func (t tries) stuck() int { return t.count(func(t try) bool { return t.stuck }) }

// measured is a level with each player's tries. The search player's may be left out.
type measured struct {
	rules                  match3.Rules
	level                  int
	puzzle                 match3.Puzzle
	random, greedy, search tries
}

func measure(rules match3.Rules, level int, quick bool) measured {
	m := measured{rules: rules, level: level, puzzle: rules.Campaign[level-1]}
	m.random, m.greedy = playAll(rules, level, random), playAll(rules, level, greedy)
	if !quick {
		m.search = playAll(rules, level, search)
	}
	return m
}

// suggestMoves returns the number of moves that brings the greedy player nearest to the middle of a
// band. That player never looks at the moves left, so one set of long tries answers for every number.
func (m measured) suggestMoves(want band) (best int) {
	rules := m.rules
	rules.Campaign = slices.Clone(rules.Campaign)
	rules.Campaign[m.level-1].Moves = mostMoves
	long, nearest := playAll(rules, m.level, greedy), math.MaxInt
	for moves := fewestMoves; moves <= mostMoves; moves++ {
		clears := long.count(func(t try) bool { return t.cleared && mostMoves-t.spare <= moves })
		off := 200*clears/seeds - want.low - want.high
		if off = max(off, -off); off < nearest {
			best, nearest = moves, off
		}
	}
	return best
}

// playAll plays a level once from each seed, on every core.
func playAll(rules match3.Rules, level int, choose player) tries {
	game, all, cores := rules.Game(), make(tries, seeds), runtime.GOMAXPROCS(0)
	var workers sync.WaitGroup
	for core := range cores {
		workers.Go(func() {
			for seed := core; seed < seeds; seed += cores {
				all[seed] = play(game, games.Setup{Rules: game.Rules, Seed: int64(seed + 1), Seats: 1, Level: level}, choose)
			}
		})
	}
	workers.Wait()
	return all
}

func play(game games.Game, setup games.Setup, choose player) try {
	state, luck := game.New(setup).(*match3.State), setup.Stream(playerStream)
	for {
		event, err := state.Apply(games.Move{Seat: 1, Text: choose(state, &luck)})
		if err != nil {
			panic(err) // the players choose among the legal swaps
		}
		if end := event.(match3.Event).Ended; end != nil {
			return try{end.Cleared, end.MovesLeft, !end.Cleared && state.View().MovesLeft > 0}
		}
	}
}
