package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/play"
	"tmge/players"
	"tmge/repo"
)

// RelaxedSlowdown is how many real seconds make one second of a relaxed game.
const RelaxedSlowdown = play.RelaxedSlowdown

// ErrNotOwn is the same for another member's game and for an unknown one, so that it reveals neither.
var ErrNotOwn = errors.New("you have no such game; one that stopped before anything was saved is not kept")

// KeyOf returns an identifier that a game has from its start, even before the ledger gives it an ID. All rounds of a
// match share one.
func KeyOf(record repo.Record) string {
	if record.Wins > 0 {
		record.Number = 1
	}
	return record.Sitting + "-" + strconv.Itoa(record.Number)
}

// HasKey reports whether a key, or an ID, names a game.
func HasKey(record repo.Record, key string) bool {
	return key == KeyOf(record) || record.ID != 0 && key == strconv.FormatInt(record.ID, 10)
}

// EndedGame is a finished game, or the last round of a decided match.
type EndedGame struct {
	kinds.Recording
	// Wins has each seat's score in a match.
	Wins [2]int
}

// OpenByKey seats a member at their game with this key or ID, taking it over from any other connection of theirs. If
// the game has ended, it returns that instead.
func (c *Client) OpenByKey(key string) (*Seat, *EndedGame, error) {
	record, err := c.ownGame(key)
	if err == nil && record.Result.Over && record.Wins == 0 {
		recording, err := c.Recording(record.ID)
		return nil, &EndedGame{Recording: recording}, err
	} else if err == nil {
		key = KeyOf(record)
	}
	switch seat := c.ReturnToGame(func(live repo.Record) bool { return KeyOf(live) == key }); {
	case seat != nil:
		return seat, nil, nil
	case err != nil:
		return nil, nil, err
	case record.Wins > 0:
		match, err := c.decidedMatch(record)
		return nil, match, err
	}
	seat, err := c.Resume(record.ID, 0)
	return seat, nil, err
}

// decidedMatch returns the end of the member's match that a round belongs to.
func (c *Client) decidedMatch(round repo.Record) (*EndedGame, error) {
	var match EndedGame
	me, _ := c.Member()
	own, last := max(0, slices.Index(round.Players, me.Name)), round.ID
	err := c.process.Ledger().View(context.Background(), func(r *repo.Reader) error {
		rounds, err := r.MatchRounds(round.Sitting, round.Fixture)
		if err != nil {
			return err
		}
		number := round.Number
		for _, played := range rounds {
			if played.Winner == me.ID {
				match.Wins[own]++
			} else if played.Winner != 0 {
				match.Wins[1-own]++
			}
			if played.Sitting == round.Sitting {
				number = max(number, played.Number)
			}
		}
		last, err = r.GameInSitting(round.Sitting, number)
		return err
	})
	if err != nil {
		return nil, err
	}
	if max(match.Wins[0], match.Wins[1]) < round.Wins {
		return nil, errors.New("nobody is playing this match just now; it goes on when the two play each other again")
	}
	match.Recording, err = c.Recording(last)
	return &match, err
}

// StartOrReturn is [Client.Start] for the HTTP API, which cannot ask the member whether to resume. If an event is
// named, it plays their next fixture. Otherwise it prefers, in order, a matching game whose seat is kept for them,
// their unfinished ranked daily challenge, and the next round of their current sitting.
func (c *Client) StartOrReturn(ctx context.Context, options Options, event string) (*Wait, error) {
	if event != "" {
		names := append(Names(options.People), "")
		turns, err := c.Events.Turns(ctx, event, names[0], names[1])
		if err != nil {
			return nil, err
		}
		return completedWait(c.Events.Sit(ctx, turns[0]))
	}
	if options.Against {
		return c.Start(options)
	}
	if seat := c.ReturnTo(options); seat != nil {
		return completedWait(seat, nil)
	}
	if ranked := c.UnfinishedDaily(options); ranked != 0 {
		return completedWait(c.Resume(ranked, 0))
	}
	// Single rounds stay in one sitting, so that reports group them and the computer keeps what it has learnt.
	if seat := c.Current(); seat != nil && options.Kind.Unscored && options.Wins == 0 {
		game, last := seat.Snapshot(), seat.Options()
		if game.Over && game.Own().Present && last.Kind == options.Kind && last.Wins == 0 && last.Bot == cmp.Or(options.Bot, players.Easy) {
			return c.Again(seat)
		}
	}
	return c.Start(options)
}

// ownGame returns a member's game with this key or ID from the ledger.
func (c *Client) ownGame(key string) (record repo.Record, err error) {
	hyphen := strings.LastIndex(key, "-")
	number, err := strconv.ParseInt(key[hyphen+1:], 10, 64)
	if err != nil {
		return record, ErrNotOwn
	}
	me, _ := c.Member()
	err = c.process.Ledger().View(context.Background(), func(r *repo.Reader) (err error) {
		id := number
		if hyphen >= 0 {
			id, err = r.GameInSitting(key[:hyphen], int(number))
		}
		if err == nil {
			record, err = r.Game(id)
		}
		return err
	})
	if errors.Is(err, repo.ErrNotFound) || err == nil && !slices.Contains(record.Players, me.Name) {
		return record, ErrNotOwn
	}
	return record, err
}

// FindPlayer returns the player whom a typed name means, and adds nobody.
func (c *Client) FindPlayer(typed string) (Person, error) {
	person, saved, err := c.Lookup(typed)
	if err == nil && !saved {
		err = fmt.Errorf("there is no player %s", person.Name)
	}
	return person, err
}

// AwaitsClock reports whether the player's own board is timed and its clock is stopped. The API omits such a board, so that it
// cannot be studied for free.
func AwaitsClock(side Side) bool { return side.Mine && side.MayMove && side.Timed && !side.Running }

// LegalMoves lists the seat's legal moves, without resigning and pausing. It is empty, but not nil, if the seat may not
// move.
func LegalMoves(game Snapshot) []string {
	if game.Seat == 0 || game.Ended != nil || !game.Own().MayMove || AwaitsClock(game.Own()) {
		return []string{}
	}
	return kinds.Legal(game.Own().View)
}
