package archive

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tmge/games"
	"tmge/players"
	"tmge/repo"
)

const (
	maxSittingKey = 64
	maxFixtureKey = 128
	maxCounter    = 1<<31 - 1
)

// profile checks a player line.
func (p *Player) profile() (repo.Profile, error) {
	if _, err := players.CleanName(p.Name); err != nil {
		return repo.Profile{}, err
	}
	profile := repo.Profile{Name: p.Name}
	for _, name := range p.Names {
		if _, err := players.CleanName(name.Name); err != nil {
			return profile, err
		}
		if name.Generation < 0 || name.Generation > maxCounter || !name.GivenAt.IsZero() && !isValidTime(name.GivenAt) {
			return profile, fmt.Errorf("the name %s has an impossible generation or time", name.Name)
		}
		profile.Names = append(profile.Names, repo.GivenName(name))
	}
	isCurrent := func(name givenName) bool { return players.Key(name.Name) == players.Key(p.Name) }
	if len(p.Names) > 0 && !slices.ContainsFunc(p.Names, isCurrent) {
		return profile, fmt.Errorf(`%s is not among that player's "names"`, p.Name)
	}
	return profile, nil
}

// verify replays a game line, and returns its record if the moves lead to the stated results.
func (g *Game) verify(rules Rules) (repo.Record, error) {
	record, err := g.unverifiedRecord()
	if err != nil {
		return record, err
	}
	game, contest, err := rules(record)
	if err != nil {
		return record, err
	}
	record.Game, record.Result = game.ID, contest.State().Result()

	if replayed := status(record.Result); g.Status != replayed {
		return record, fmt.Errorf("its status is %.20q, but its moves leave the game %s", g.Status, replayed)
	}
	for i, replayed := range record.Result.Seats {
		if stated := g.Players[i]; stated.Score != replayed.Score {
			return record, fmt.Errorf("it gives %s a score of %d, but the moves give %d", stated.Name, stated.Score, replayed.Score)
		} else if stated.Outcome != replayed.Outcome {
			return record, fmt.Errorf("it gives %s the outcome %.20q, but the moves give %q", stated.Name, stated.Outcome, replayed.Outcome)
		}
	}
	sameLevel := func(stated level, replayed games.LevelResult) bool {
		return stated.Level == replayed.Level && stated.Seat == replayed.Seat && stated.Score == replayed.Score
	}
	if !slices.EqualFunc(g.Levels, record.Result.Levels, sameLevel) {
		return record, errors.New("its levels are not those that the moves give")
	}
	return record, nil
}

// unverifiedRecord checks all that a replay does not.
func (g *Game) unverifiedRecord() (repo.Record, error) {
	record := repo.Record{
		Sitting: g.Sitting, Number: g.Number, Game: g.Game, SeedChosen: g.SeedChosen, Relaxed: g.Relaxed,
		Unrated: g.Unrated, Wins: g.Wins, Fixture: g.Fixture,
		Setup:     games.Setup{Rules: g.Rules, Seed: g.Seed, Seats: len(g.Players), Daily: g.Daily, Race: g.Race, Level: g.Level},
		StartedAt: g.StartedAt, PlayedAt: g.PlayedAt, Void: g.Void, VoidSetAt: g.VoidSetAt,
	}
	notInKey := func(r rune) bool { return r <= ' ' || r > '~' }
	switch {
	case len(g.Moves) > games.MaxMoves:
		return record, fmt.Errorf("it has %d moves, and the limit is 10,000 a game", len(g.Moves))
	case g.Sitting == "" || len(g.Sitting) > maxSittingKey || strings.ContainsFunc(g.Sitting, notInKey):
		return record, fmt.Errorf(`"sitting" must be a key of 1 to %d visible ASCII characters`, maxSittingKey)
	case g.Number < 1 || g.Number > maxCounter:
		return record, errors.New(`"number" must be the game's place in its sitting, from 1`)
	case !isValidTime(g.StartedAt) || !isValidTime(g.PlayedAt) || !g.VoidSetAt.IsZero() && !isValidTime(g.VoidSetAt):
		return record, errors.New(`"started_at", "played_at" and any "void_set_at" must be times after 1970`)
	case g.Wins < 0 || g.Wins > maxCounter:
		return record, errors.New(`"wins" must be the number of wins that ends its match`)
	case len(g.Fixture) > maxFixtureKey || strings.ContainsFunc(g.Fixture, notInKey):
		return record, fmt.Errorf(`"fixture" must be a key of at most %d visible ASCII characters`, maxFixtureKey)
	case g.Race && !slices.IsSortedFunc(g.Moves, func(a, b move) int { return cmp.Compare(a.Seat, b.Seat) }):
		return record, errors.New("a race has seat 1's moves first, and then seat 2's")
	case g.Daily && !isDate(g.Seed):
		return record, errors.New("a daily challenge has its date for a seed")
	}
	for i, seated := range g.Players {
		name := seated.Name
		if bot, isBot := players.BotNamed(name); isBot && i == 1 {
			record.Setup.Computer, name = true, bot.Name()
		} else if _, err := players.CleanName(name); err != nil {
			return record, fmt.Errorf("seat %d: %w", i+1, err)
		}
		record.Players = append(record.Players, name)
		hasMoved := slices.ContainsFunc(g.Moves, func(made move) bool { return made.Seat == i+1 })
		if g.Race && i < len(record.RunsPlayedAt) && hasMoved {
			if !isValidTime(seated.PlayedAt) || seated.PlayedAt.After(g.PlayedAt) {
				return record, fmt.Errorf(`seat %d: its run needs a "played_at" after 1970 and not after the game's`, i+1)
			}
			record.RunsPlayedAt[i] = seated.PlayedAt
		}
	}
	for _, ended := range g.Levels {
		if !isValidTime(ended.FinishedAt) {
			return record, errors.New(`each level needs a "finished_at" after 1970`)
		}
		record.LevelsEndedAt = append(record.LevelsEndedAt, ended.FinishedAt)
	}
	record.Moves = make([]games.Move, len(g.Moves))
	for i, made := range g.Moves {
		record.Moves[i] = games.Move(made)
	}
	return record, nil
}

func isValidTime(t time.Time) bool { return t.UnixMilli() > 0 && t.UTC().Year() < 9999 }

func isDate(seed int64) bool {
	_, err := time.Parse("20060102", strconv.FormatInt(seed, 10))
	return err == nil
}
