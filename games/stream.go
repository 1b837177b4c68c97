package games

import (
	"math/bits"
	"math/rand/v2"
)

// Families of streams. They sit above the 32 bits of a stream's number, so no number
// reaches into another family.
const (
	dailyStreams   = 1 << 32
	sittingStreams = 2 << 32
)

// Stream is a source of random numbers that is the same on every platform and in every
// release. It is a value: a copy goes on independently from the same point.
type Stream struct{ pcg rand.PCG }

// Stream returns the game's random stream with the given number.
func (s Setup) Stream(number uint32) Stream {
	if s.Daily {
		return newStream(s.Seed, dailyStreams|uint64(number))
	}
	return newStream(s.Seed, uint64(number))
}

// SittingSeed returns the seed of a sitting's nth game, counting from 1. The first game
// has the sitting's own seed; later ones stay below 2^53, which JSON readers keep exact.
func SittingSeed(seed int64, n int) int64 {
	if n == 1 {
		return seed
	}
	stream := newStream(seed, sittingStreams|uint64(uint32(n)))
	return int64(stream.Uint64() >> 11)
}

// Uint64 returns the stream's next 64 bits.
func (s *Stream) Uint64() uint64 { return s.pcg.Uint64() }

// IntN returns a number from 0 to n-1. It always uses exactly one draw.
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.pcg.Uint64(), uint64(n))
	return int(high)
}

func newStream(seed int64, id uint64) Stream {
	var s Stream
	high := splitMix(uint64(seed))
	s.pcg.Seed(high, splitMix(high^id))
	return s
}

// splitMix is one step of SplitMix64. It is one-to-one, and makes near inputs unrelated.
func splitMix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
