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
var ErrNotOwn = errors.New("you have no such game; one that was left before its first move is not kept")

// KeyOf returns an identifier that a game has from its start, even before the ledger gives it an ID. All rounds of a
// match share one.
func KeyOf(record repo.Record) string {
	if record.Wins > 0 {
		record.Number = 1
	}
	return record.Sitting + "-" + strconv.Itoa(record.Number)
}

// OpenByKey seats a member at their game with this key or ID, taking it over from any other connection of theirs. If
// the game has ended and been left, it returns its recording instead.
func (c *Client) OpenByKey(key string) (*Seat, *kinds.Recording, error) {
	sitting, number := "", key
	if i := strings.LastIndex(key, "-"); i >= 0 {
		sitting, number = key[:i], key[i+1:]
	}
	id, err := strconv.ParseInt(number, 10, 64)
	if err != nil {
		return nil, nil, ErrNotOwn
	}
	record, err := c.ownGame(sitting, id)
	if err == nil && record.Result.Over && record.Wins == 0 {
		recording, err := c.Recording(record.ID)
		return nil, &recording, err
	}
	if seat := c.changeSeat(func() *Seat { return c.ReturnToSitting(sitting) }); seat != nil && KeyOf(seat.Snapshot().Record) == key {
		return seat, nil, nil
	}
	switch {
	case err != nil:
		return nil, nil, err
	case record.Wins > 0:
		return nil, nil, errors.New("nobody is playing this match just now; if it is unfinished, it goes on when the two play each other again")
	}
	seat, err := c.Resume(record.ID, 0)
	return seat, nil, err
}

// changeSeat returns the seat that find takes, if any, and in that case leaves the previous one.
func (c *Client) changeSeat(find func() *Seat) *Seat {
	old, seat := c.Current(), find()
	if old != nil && seat != nil {
		old.Leave()
	}
	return seat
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
	if seat := c.changeSeat(func() *Seat { return c.ReturnTo(options) }); seat != nil {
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

// ownGame returns a member's game with a number in a sitting or, without a sitting, with that ID.
func (c *Client) ownGame(sitting string, number int64) (record repo.Record, err error) {
	me, _ := c.Member()
	err = c.process.Ledger().View(context.Background(), func(r *repo.Reader) (err error) {
		id := number
		if sitting != "" {
			id, err = r.GameInSitting(sitting, int(number))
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
