//go:build linux

package main

import (
	"bytes"
	"cmp"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"golang.org/x/crypto/ssh"

	"tmge/games"
	"tmge/games/match3"
)

const (
	swapsEach  = 25
	swapPeriod = 2 * time.Second
	// keyGap is the time between the keys that lead up to a swap.
	keyGap = 80 * time.Millisecond
)

// swapper is a member who plays today's Candy Crush again and again, on a terminal of 80x24 in
// full colour. It plays from its own copy of the game and reads the screen only afterwards,
// which leaves the cores to the server.
type swapper struct {
	keys   io.Writer
	random *rand.Rand
	state  *match3.State
	cursor match3.Cell
	// games and made count the finished games and all swaps.
	games, made int
	timed       []timedSwap

	mu     sync.Mutex
	output []timedOutput
}

type timedSwap struct {
	pressed time.Time
	reached standing
}

type timedOutput struct {
	arrived time.Time
	data    []byte
}

// standing is how far a player has come.
type standing struct{ games, level, movesLeft int }

func (s standing) before(other standing) bool {
	return cmp.Or(s.games-other.games, s.level-other.level, other.movesLeft-s.movesLeft) < 0
}

func (c *computer) connect(link *ssh.Client, line string) *swapper {
	session, err := link.NewSession()
	c.ok(err)
	p := &swapper{}
	session.Stdout = p
	p.keys, err = session.StdinPipe()
	c.ok(err)
	c.ok(session.Setenv("COLORTERM", "truecolor"))
	c.ok(session.RequestPty("xterm-256color", 24, 80, ssh.TerminalModes{}))
	c.ok(session.Start(line))
	return p
}

// Write keeps the output, and answers the question by which the server measures a terminal's lag.
func (p *swapper) Write(data []byte) (int, error) {
	p.mu.Lock()
	p.output = append(p.output, timedOutput{time.Now(), bytes.Clone(data)})
	p.mu.Unlock()
	for range bytes.Count(data, []byte(ansi.RequestPrimaryDeviceAttributes)) {
		io.WriteString(p.keys, "\x1b[?62c")
	}
	return len(data), nil
}

// sitDown staggers the members through the game, so that some game is always ending and being reviewed.
func sitDown(members []*computer) (players []*swapper) {
	const shortGame = 25
	for i, member := range members {
		p := member.connect(member.dial(), "play candy --daily")
		p.random = rand.New(rand.NewPCG(uint64(i), 0))
		p.deal()
		for range i % shortGame {
			keys, _ := p.nextSwap()
			io.WriteString(p.keys, keys)
		}
		players = append(players, p)
	}
	return players
}

func (p *swapper) deal() {
	p.state = mirrorOfDaily(time.Now().UTC())
	middle := p.state.View().Spec.Size / 2
	p.cursor = match3.Cell{Row: middle, Col: middle}
}

// nextSwap chooses a swap at random, and returns the keys that lead up to it and make it.
func (p *swapper) nextSwap() (keys string, reached standing) {
	switch view := p.state.View(); {
	case p.state.Turn() == 0:
		keys = "xy" // skip the last cascade, and play again
		p.games++
		p.deal()
	case view.Fresh && view.Level > 1:
		keys = "x\r" // skip the last cascade and the level's card
	}
	view := p.state.View()
	legal := slices.DeleteFunc(p.state.Legal(), func(move string) bool { return !strings.ContainsAny(move, "0123456789") })
	event, _ := p.state.Apply(games.Move{Seat: 1, Text: legal[p.random.IntN(len(legal))]})
	swap := event.(match3.Event).Swap
	keys += steps(swap.From.Row-p.cursor.Row, "k", "j") + steps(swap.From.Col-p.cursor.Col, "h", "l") + " " + "hlkj"[swap.Direction:][:1]
	p.cursor = swap.From
	p.made++
	return keys, standing{p.games, view.Level, view.MovesLeft - 1}
}

func steps(count int, back, on string) string {
	return strings.Repeat(back, max(-count, 0)) + strings.Repeat(on, max(count, 0))
}

// playTogether starts everyone at a random moment.
func playTogether(players []*swapper) {
	var playing sync.WaitGroup
	start := time.Now().Add(swapPeriod)
	for _, p := range players {
		playing.Go(func() { p.play(start.Add(time.Duration(p.random.Int64N(int64(swapPeriod))))) })
	}
	playing.Wait()
}

func (p *swapper) play(due time.Time) {
	for range swapsEach {
		keys, reached := p.nextSwap()
		for i, key := range keys {
			toCome := len(keys) - 1 - i
			time.Sleep(time.Until(due.Add(-time.Duration(toCome) * keyGap)))
			if toCome == 0 {
				p.timed = append(p.timed, timedSwap{time.Now(), reached})
			}
			io.WriteString(p.keys, string(key))
		}
		due = due.Add(swapPeriod)
	}
	time.Sleep(time.Until(due))
}

// waitsOf returns the sorted times from key to screen, and the bytes received while they were taken.
func waitsOf(b *testing.B, players []*swapper) (waits []time.Duration, received int) {
	for _, p := range players {
		p.mu.Lock()
		output := p.output
		p.mu.Unlock()
		waits = append(waits, playBack(b, output, p.timed)...)
		for _, chunk := range output {
			if chunk.arrived.After(p.timed[0].pressed) {
				received += len(chunk.data)
			}
		}
	}
	slices.Sort(waits)
	return waits, received
}

var levelAndMoves = regexp.MustCompile(`(?s)LEVEL (\d)\b.*Moves left: (\d+)`)

// readPanel reads the level and the moves left. The end screen counts as the highest level, since a busy server may skip to it.
func readPanel(screen string) (level, movesLeft int, found bool) {
	match := levelAndMoves.FindStringSubmatch(screen)
	if match == nil {
		return math.MaxInt, 0, strings.Contains(screen, "Game over")
	}
	level, _ = strconv.Atoi(match[1])
	movesLeft, _ = strconv.Atoi(match[2])
	return level, movesLeft, true
}

// playBack finds on a terminal emulator when each swap was first on the screen.
func playBack(b *testing.B, output []timedOutput, unseen []timedSwap) (waits []time.Duration) {
	terminal := vt.NewEmulator(80, 24)
	go io.Copy(io.Discard, terminal)
	defer terminal.InputPipe().(io.Closer).Close()
	var shown standing
	for _, chunk := range output {
		terminal.Write(chunk.data)
		if len(unseen) == 0 || chunk.arrived.Before(unseen[0].pressed) {
			continue
		}
		level, movesLeft, found := readPanel(terminal.String())
		if !found {
			continue
		}
		if shown.level == 0 {
			shown.games = unseen[0].reached.games
		} else if level < shown.level {
			shown.games++
		}
		shown.level, shown.movesLeft = level, movesLeft
		for len(unseen) > 0 && !shown.before(unseen[0].reached) {
			waits, unseen = append(waits, chunk.arrived.Sub(unseen[0].pressed)), unseen[1:]
		}
	}
	if len(unseen) > 0 {
		b.Fatalf("%d swaps were never shown; the last screen is\n%s", len(unseen), terminal.String())
	}
	return waits
}
