package lobby

import (
	"context"
	"fmt"
	"time"

	"tmge/cmd/tmge/internal/club/inbox"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/games"
	"tmge/repo"
)

// PostTurns updates the stored news of whose turn it is in races and correspondence games, and of turns that are nearly
// due. It returns when time alone will next change that news.
func (l *Lobby) PostTurns(context.Context) (next time.Time, err error) {
	stored, now := l.stored(), l.now()
	turns, err := l.hall.Turns(stored.members...)
	if err != nil {
		return next, err
	}
	var truth []news.Item
	for _, turn := range turns {
		game := turn.Record
		member, _ := stored.named(game.Players[turn.Run-1])
		meeting := meetingIn(game, turn.Run)
		meeting.Terms.Event = turn.Event
		tell := func(key string, happening news.Happening) {
			item := news.For(member.ID, time.Time{}, happening)
			item.Game, item.Key = game.ID, fmt.Sprint(key, " ", game.ID, " ", turn.OwedSince.UnixMilli())
			truth = append(truth, item)
		}
		if lastCall := DueAt(turn).Add(-expiryAge / 4); turn.Event == "" && now.Before(lastCall) {
			next = dates.Earliest(next, lastCall)
		} else if turn.Event == "" {
			tell("due", news.TurnDue{Meeting: meeting, DueAt: DueAt(turn).In(now.Location())})
		}
		switch {
		case game.Setup.Race && game.Result.Seats[2-turn.Run].Run == games.RunOpen: // both runs are open, so it is nobody's turn in particular
		case l.sitsAt(member.ID, game.ID) && now.Sub(l.inbox.LastKeyPress(member.ID)) < inbox.ActiveFor:
			next = dates.Earliest(next, now.Add(time.Minute)) // they are looking at the game; check again in case they stop
		default:
			tell("turn", news.YourTurn{Meeting: meeting})
		}
	}
	var update news.Update
	err = l.view(func(r *repo.Reader) (err error) {
		update, err = news.Compare(r, news.OfTypes(news.YourTurn{}, news.TurnDue{}), truth, now)
		return err
	})
	if err == nil && !update.Empty() {
		err = l.hall.Change(update.Apply)
	}
	return next, err
}
