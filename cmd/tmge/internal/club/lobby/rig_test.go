package lobby_test

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/lobby"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/games"
	"tmge/games/match3"
	"tmge/repo"
)

const lifetime, maxChallenges = 7 * 24 * time.Hour, 20

// club is a server on a real ledger, whose clock moves and whose lobby is refreshed only when a test says so.
type club struct {
	testing.TB
	*app.Process
	hall    *play.Hall
	dir     string
	elapsed atomic.Int64
	stop    func()
	people  map[string]play.Person
}

func (c *club) Now() time.Time {
	return time.Date(2026, 3, 1, 12, 0, 0, 0, time.UTC).Add(time.Duration(c.elapsed.Load()))
}

func (c *club) After(time.Duration) <-chan time.Time { return nil }

func (c *club) pass(span time.Duration) { c.elapsed.Add(int64(span)) }

func newClub(t testing.TB, members ...string) *club {
	c := &club{TB: t, dir: t.TempDir(), people: map[string]play.Person{}}
	c.start()
	c.admit(members...)
	return c
}

func (c *club) start() {
	ledger, err := repo.Open(c.Context(), filepath.Join(c.dir, "tmge.db"))
	c.ok(err)
	process := app.Open(app.Config{Ledger: ledger, Clock: c, SpareFolder: c.dir, Manual: true})
	process.OpenClub(c.Context(), slog.New(slog.NewTextHandler(c.Output(), nil)))
	c.Process, c.hall = process, process.Hall
	c.stop = sync.OnceFunc(func() { c.ok(errors.Join(process.Close(io.Discard), ledger.Close())) })
	c.Cleanup(c.stop)
}

func (c *club) Refresh() { c.Poll(c.Context()) }

func (c *club) restart() {
	c.stop()
	c.start()
}

func (c *club) ok(err error) {
	c.Helper()
	if err != nil {
		c.Fatal(err)
	}
}

// organise changes the ledger as the organiser would, beside the server. A member's key is their first name.
func (c *club) organise(change func(*repo.Writer) error) {
	c.Helper()
	c.ok(c.hall.Ledger().Update(c.Context(), change))
	c.Refresh()
}

func (c *club) admit(names ...string) {
	c.Helper()
	c.organise(func(w *repo.Writer) (err error) {
		for _, name := range names {
			if c.people[name], err = w.AddPlayer(name); err != nil {
				return err
			}
			c.ok(w.SaveClubKey(repo.ClubKey{Fingerprint: name, Player: c.people[name], AddedAt: c.Now()}))
		}
		return nil
	})
}

// guest is a member's connection.
type guest struct {
	*lobby.Visitor
	session *app.Client
	c       *club
	drop    func()
}

func (c *club) enter(name string) guest {
	ctx, cancel := context.WithCancel(c.Context())
	client := c.SignIn(ctx, repo.ClubKey{Fingerprint: name, Player: c.people[name]})
	client.BeginVisit()
	return guest{client.Lobby, client, c, func() {
		cancel()
		client.Close()
	}}
}

func (g guest) News() []string { return narrate.AllNews(g.session.RecentNews()) }

// try challenges a rival, or with "" anyone.
func (g guest) try(game, rival string, terms play.Options) (*lobby.Wait, error) {
	terms.Kind, _ = kinds.Find(game)
	me, _ := g.session.Member()
	terms.People = []play.Person{me}
	if rival != "" {
		terms.People = append(terms.People, g.c.people[rival])
	}
	return g.Challenge(terms)
}

func (g guest) challenge(game, rival string) *lobby.Wait {
	g.c.Helper()
	wait, err := g.try(game, rival, play.Options{})
	g.c.ok(err)
	return wait
}

func (g guest) acceptFirst() *lobby.Wait {
	g.c.Helper()
	wait, err := g.Accept(g.Received()[0])
	g.c.ok(err)
	return wait
}

func (c *club) seat(wait *lobby.Wait) *play.Seat {
	c.Helper()
	seat, err := wait.Seat()
	if seat == nil {
		c.Fatalf("no seat: %v", err)
	}
	return seat
}

func (c *club) wantNoAnswer(wait *lobby.Wait) {
	c.Helper()
	if seat, err := wait.Seat(); seat != nil || err != nil {
		c.Fatalf("the wait has ended, with %v", err)
	}
}

// race deals a race, and returns the two seats.
func (c *club) race(challenger, rival guest) (*play.Seat, *play.Seat) {
	c.Helper()
	me, _ := rival.session.Member()
	wait := challenger.challenge("candy", me.Name)
	theirs := c.seat(rival.acceptFirst())
	return c.seat(wait), theirs
}

func (c *club) swap(seat *play.Seat) {
	c.Helper()
	c.ok(seat.Play(seat.Snapshot().Own().View.(kinds.Board).View.Rank(new(games.Stream), match3.Budget{})[0].Swap.String()))
}

func (c *club) openGames() (open []repo.Record) {
	c.Helper()
	c.ok(c.Ledger().View(c.Context(), func(r *repo.Reader) (err error) {
		open, err = r.OpenGames(0)
		return err
	}))
	return open
}

// heard returns the news that has reached the guest's screen.
func (g guest) heard() []string { return narrate.AllNews(g.session.TakeNews()) }

// woken says whether the guest's screen would have been drawn again since it was last asked.
func (g guest) woken() bool {
	select {
	case <-g.session.Changed():
		return true
	default:
		return false
	}
}

// listed words what the guest has received and sent.
func (g guest) listed() (lines []string) {
	for _, c := range g.Received() {
		lines = append(lines, narrate.ReceivedChallenge(c))
	}
	for _, c := range g.Sent() {
		lines = append(lines, narrate.SentChallenge(c))
	}
	return lines
}

func (g guest) others() (lines []string) {
	for _, member := range g.Members() {
		lines = append(lines, member.Name+": "+narrate.Activity(member))
	}
	return lines
}

func (c *club) want(got []string, want ...string) {
	c.Helper()
	if !slices.Equal(got, want) {
		c.Fatalf("got %q, want %q", got, want)
	}
}

func (c *club) wantError(err error, want string) {
	c.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		c.Fatalf("got the error %v, want one with %q", err, want)
	}
}
