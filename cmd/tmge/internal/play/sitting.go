package play

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"tmge/cmd/tmge/internal/bots"
	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

// Sitting is the games that the same players play one after another.
type Sitting struct {
	host    *Host
	options Options
	key     string
	seed    int64
	started int       // games
	latest  time.Time // keeps the games in order even if the system clock is set back
	thrower *bots.Thrower
	current *Match
	lastID  int64 // of the latest game that the ledger has
}

// Sit starts a sitting. It fails if the options do not go together.
func (h *Host) Sit(options Options) (*Sitting, error) {
	if err := options.Check(); err != nil {
		return nil, err
	}
	if len(options.People) == 0 {
		return nil, errors.New("a game needs a player")
	}
	h.last = h.last.After(options)
	if len(options.People) == 1 && options.Bot == "" && !options.Game.Solo {
		options.Bot = players.Easy
	}
	s := &Sitting{host: h, options: options, key: SittingKey(h.clock.Now(), rand.Uint64()), seed: rand.Int64N(1 << 53)}
	if options.Seed != nil {
		s.seed = *options.Seed
	}
	if FamilyOf(options.Game) == Throws {
		s.thrower = bots.NewThrower(options.Bot, s.seed, h.pastRounds(options.Lineup))
	}
	return s, nil
}

// SittingKey makes the key of a sitting. The time comes first so that keys arrive in order,
// which keeps the ledger's index of them cheap to add to.
func SittingKey(start time.Time, random uint64) string {
	return fmt.Sprintf("%09x%016x", start.Unix(), random)
}

// Options returns the sitting's options, with the computer filled in where a game needs it.
func (s *Sitting) Options() Options { return s.options }

// Next leaves the game in progress, if any, and starts the sitting's next one.
func (s *Sitting) Next() *Match {
	s.host.Leave()
	if s.current != nil {
		s.lastID = cmp.Or(s.current.Record().ID, s.lastID)
	}
	s.started++
	o, now := s.options, s.now()
	record := repo.Record{
		Sitting: s.key, Number: s.started, Game: o.Game.ID, SeedChosen: o.Seed != nil, Relaxed: o.Relaxed,
		Players: o.Seats(), StartedAt: now, PlayedAt: now,
	}
	record.Setup = games.Setup{
		Rules: o.Game.Rules, Seed: games.SittingSeed(s.seed, s.started),
		Seats: len(record.Players), Computer: o.Bot != "", Daily: o.Daily,
	}
	if o.Daily {
		record.Setup.Seed = DailySeed(s.host.clock.Now())
	}
	contest, err := o.Game.Start(record.Setup)
	if err != nil {
		panic(err) // the options were checked
	}
	record.Result = contest.State().Result()
	match := s.newMatch(contest, record, &entry{follows: s.lastID})
	if o.Daily && match.ranked == nil {
		match.save() // the first attempt counts even if it is left at once
	}
	return match
}

// Resume takes up an unfinished game. Its sitting is a new one with the same players, for
// playing again. It fails if the game is over or void, or is being played in another tmge.
func (h *Host) Resume(ctx context.Context, id int64) (*Match, error) {
	h.Leave()
	// The claim comes first, so that the moves read next are the last ones.
	saved := &entry{id: id}
	if !h.claim(saved) {
		return nil, fmt.Errorf("game %d is being played in another tmge; leave it there first", id)
	}
	match, err := h.resume(ctx, saved)
	if err != nil {
		h.release(saved)
	}
	return match, err
}

func (h *Host) resume(ctx context.Context, saved *entry) (*Match, error) {
	record, err := Load(ctx, h.ledger, saved.id)
	if err != nil {
		return nil, err
	}
	record = h.furthestCopy(record)
	switch {
	case record.Result.Over:
		return nil, fmt.Errorf("game %d is finished; `tmge replay %[1]d` shows it", record.ID)
	case record.Void:
		return nil, fmt.Errorf("game %d is void; `tmge void %[1]d --undo` brings it back", record.ID)
	}
	game, contest, err := Rerun(record)
	if err != nil {
		return nil, damagedGame(record, err)
	}
	if result := contest.State().Result(); result.Over || len(result.Levels) != len(record.LevelsEndedAt) {
		return nil, damagedGame(record, errors.New("its results do not follow from its moves"))
	}
	sitting, err := h.Sit(Options{Game: game, Lineup: lineupOf(record.Players), Relaxed: record.Relaxed})
	if err != nil {
		return nil, err
	}
	sitting.latest = record.PlayedAt
	return sitting.newMatch(contest, record, saved), nil
}

// now is in whole milliseconds, as the ledger keeps time.
func (s *Sitting) now() time.Time {
	if now := time.UnixMilli(s.host.clock.Now().UnixMilli()).UTC(); now.After(s.latest) {
		s.latest = now
	}
	return s.latest
}

// pastRounds returns what the computer may know of its opponent.
func (h *Host) pastRounds(lineup Lineup) (rounds []bots.Round) {
	if lineup.Bot == players.Easy {
		return nil
	}
	h.read(func(r *repo.Reader) error {
		stored, err := r.LatestRounds(lineup.People[0], bots.PastRounds)
		for _, round := range stored {
			rounds = append(rounds, bots.Round{Player: round.Own, Computer: round.Other})
		}
		return err
	})
	return rounds
}
