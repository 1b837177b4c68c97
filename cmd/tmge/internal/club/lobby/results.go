package lobby

import (
	"context"
	"errors"
	"slices"
	"time"

	"tmge/cmd/tmge/internal/catalog/kinds"
	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/dates"
	"tmge/games"
	"tmge/repo"
	"tmge/reports"
)

const (
	maxResults = 40
	// toldUntilSetting holds the time before which every result has been posted, so that a restart loses none.
	toldUntilSetting = "results_told_until"
)

// ReadResults reads the latest finished games, and posts the news of races and correspondence games.
func (l *Lobby) ReadResults(ctx context.Context) error {
	var results []reports.Entry
	enough := errors.New("enough results")
	_, err := reports.History(ctx, l.hall.Ledger(), reports.Filter{}, reports.Listing{Fold: true}, func(entry reports.Entry) error {
		if entry.Future || len(results) == maxResults {
			return enough
		}
		if entry.Finished {
			results = append(results, entry)
		}
		return nil
	})
	if err != nil && !errors.Is(err, enough) {
		return err
	}
	l.mu.Lock()
	before := l.results
	l.mu.Unlock()
	since, isStored, err := l.toldUntil()
	if err != nil {
		return err
	}
	toldUntil := since
	if len(before) == maxResults && before[maxResults-1].At.After(since) {
		since = before[maxResults-1].At // older games only enter the list when a newer one is voided, and are no news
	}
	var items []news.Item
	for _, entry := range slices.Backward(results) {
		known := func(earlier reports.Entry) bool { return earlier.ID == entry.ID }
		twoPeople := len(entry.Seats) == 2 && !entry.Seats[1].IsBot && entry.Sitting == nil
		if twoPeople && !entry.At.Before(since) && !slices.ContainsFunc(before, known) {
			items, toldUntil = append(items, l.resultNews(entry.ID)...), entry.At.Add(time.Millisecond)
		}
	}
	if !isStored || toldUntil.After(since) {
		err = l.hall.Change(func(w *repo.Writer) error {
			return errors.Join(news.Post(w, items...), w.SetClubSetting(toldUntilSetting, toldUntil.Format(time.RFC3339Nano)))
		})
	}
	if err != nil {
		return err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.results = results
	return nil
}

// toldUntil returns the time from which results may be untold. That is never after the lobby opened, since a
// game that waited for a locked ledger arrives after later ones.
func (l *Lobby) toldUntil() (since time.Time, isStored bool, err error) {
	var text string
	err = l.view(func(r *repo.Reader) (err error) {
		text, err = r.ClubSetting(toldUntilSetting)
		return err
	})
	stored, unreadable := time.Parse(time.RFC3339Nano, text)
	return dates.Earliest(stored, l.openedAt), unreadable == nil, err
}

func (l *Lobby) post(items []news.Item) error {
	if len(items) == 0 {
		return nil
	}
	return l.hall.Change(func(w *repo.Writer) error { return news.Post(w, items...) })
}

// resultNews tells how a game ended to whoever did not see that.
func (l *Lobby) resultNews(id int64) (items []news.Item) {
	game, err := l.game(id)
	if err != nil || !play.IsAsync(game) {
		return nil
	}
	resigned := slices.ContainsFunc(game.Moves, func(move games.Move) bool { return move.Text == kinds.Resign })
	for i, name := range game.Players {
		member, isMember := l.stored().named(name)
		if !isMember || endedLast(game, i+1) || l.sitsAt(member.ID, id) {
			continue
		}
		own, rival := game.Result.Seats[i], game.Result.Seats[1-i]
		meeting := meetingIn(game, i+1)
		meeting.Terms.Event = l.eventOf(game)
		item := news.For(member.ID, game.PlayedAt, news.GameDecided{
			Meeting: meeting, Outcome: own.Outcome, Score: own.Score, RivalScore: rival.Score, ByResignation: resigned,
		})
		item.Game = id
		items = append(items, item)
	}
	return items
}

// meetingIn returns one seat's rival and game, for a news item.
func meetingIn(game repo.Record, seat int) news.Meeting {
	return news.Meeting{Rival: game.Players[2-seat], Terms: news.Terms{Game: game.Game}}
}

// eventOf names the event for which a game counts, if any.
func (l *Lobby) eventOf(game repo.Record) (name string) {
	l.view(func(r *repo.Reader) error { // a result is told all the same without it
		event, _, err := r.EventByKey(game.Fixture)
		name = event.Name
		return err
	})
	return name
}

// endedLast reports whether a seat's player made the game's last move themselves, and so saw it end.
func endedLast(game repo.Record, seat int) bool {
	if !game.Setup.Race {
		last := game.Moves[len(game.Moves)-1]
		return last.Seat == seat && last.Millis < expiryAge.Milliseconds()
	}
	at, rivalAt := game.RunsPlayedAt[seat-1], game.RunsPlayedAt[2-seat]
	return at.After(rivalAt) && !slices.Contains(game.Moves, games.Move{Seat: seat, Text: kinds.Stop})
}

func (l *Lobby) game(id int64) (record repo.Record, err error) {
	err = l.view(func(r *repo.Reader) error {
		record, err = r.Game(id)
		return err
	})
	return record, err
}

func (l *Lobby) sitsAt(member, id int64) bool {
	return slices.ContainsFunc(l.visitorsOf(member), func(v *Visitor) bool {
		game, playing := v.session.PublicSnapshot()
		return playing && game.Record.ID == id
	})
}
