package lobby

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/play"
	"tmge/cmd/tmge/internal/words/narrate"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/games"
	"tmge/repo"
	"tmge/reports"
)

const (
	maxResults = 40
	// maxNews is how many sentences are kept for one member.
	maxNews = 30
)

// Welcome begins a visit, as the menu opens: it gathers what has happened since the last one for [Visitor.News].
func (v *Visitor) Welcome() {
	l := v.lobby
	var kept []string
	var lastVisit time.Time
	err := l.hall.Change(func(w *repo.Writer) (err error) {
		if kept, err = w.TakeNews(v.id); err == nil {
			lastVisit, err = w.NoteVisit(v.id, l.now())
		}
		return err
	})
	if err != nil {
		return // the news waits for a visit at which the ledger can be written
	}
	v.welcomed = true
	if !lastVisit.IsZero() {
		kept = append(l.clubNews(lastVisit), kept...)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	v.news = append(kept, v.news...)
}

// News returns what has happened since the member's last visit, the newest first.
func (v *Visitor) News() []string {
	v.lobby.mu.Lock()
	defer v.lobby.mu.Unlock()
	news := slices.Clone(v.news)
	slices.Reverse(news)
	return news
}

// clubNews tells how many games were finished since a time, and who has joined.
func (l *Lobby) clubNews(since time.Time) (news []string) {
	l.view(func(r *repo.Reader) error { // a count that cannot be read is left out
		count, err := r.CountFinished(repo.Scope{Since: since.Add(time.Millisecond), Until: l.now().Add(time.Millisecond)})
		if count > 0 {
			news = append(news, "The club has played "+phrase.Count(count, "game")+".")
		}
		return err
	})
	l.changing.Lock()
	defer l.changing.Unlock()
	var joined []string
	for _, member := range l.register {
		if member.joinedAt.After(since) {
			joined = append(joined, member.Name)
		}
	}
	const mostNames = 3
	if len(joined) > mostNames {
		joined = append(joined[:mostNames-1], phrase.Count(len(joined)-mostNames+1, "other"))
	}
	if len(joined) > 0 {
		news = append(news, "New in the club: "+strings.Join(joined, ", ")+".")
	}
	return news
}

// Everything below needs the lobby's changing lock.

// tell gives a member news now or, if they are away, at their next visit.  It leaves out the visitors who know already.
func (l *Lobby) tell(member int64, text string, knowing ...*Visitor) {
	visitors := l.visitorsOf(member)
	if len(visitors) == 0 {
		l.hall.Change(func(w *repo.Writer) error { return w.AddNews(member, text, maxNews) }) // play can do without it
		return
	}
	l.publish() // a screen that hears the news looks at the room
	for _, v := range visitors {
		if !slices.Contains(knowing, v) {
			l.mu.Lock()
			v.news = append(v.news[max(0, len(v.news)-maxNews+1):], text)
			l.mu.Unlock()
			v.session.Tell(play.Note{Text: text, News: true})
		}
	}
}

// announce gives news only to a member who is here.
func (l *Lobby) announce(member int64, text string) {
	l.publish()
	l.hall.Announce(member, text)
}

// callToTables tells those for whom a rival has just sat down to wait.
func (l *Lobby) callToTables(before, now []Challenge) {
	for _, c := range now {
		same := func(earlier Challenge) bool {
			return earlier.AtTable && earlier.Kind == c.Kind && earlier.From.ID == c.From.ID && earlier.To.ID == c.To.ID
		}
		if !c.AtTable || slices.ContainsFunc(before, same) {
			continue
		}
		for _, v := range l.visitorsOf(c.To.ID) {
			game, playing := v.session.Glance()
			atThatTable := playing && !game.Over && v.lastPlayed(c.Kind, c.From)
			if !atThatTable && !v.comingToTable() {
				v.session.Tell(play.Note{Text: c.Received() + ".", News: true})
			}
		}
	}
}

// readResults reads the latest finished games, and tells of the races among them that are new.
func (l *Lobby) readResults() error {
	var results []reports.Entry
	enough := errors.New("enough results")
	_, err := reports.History(context.Background(), l.hall.Ledger(), reports.Filter{}, reports.Listing{Fold: true}, func(entry reports.Entry) error {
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
	before, since := l.results, l.openedAt
	if len(before) == maxResults && before[maxResults-1].At.After(since) {
		since = before[maxResults-1].At // an older one has only moved up, after a void
	}
	l.results = results
	for _, entry := range slices.Backward(results) {
		known := func(earlier reports.Entry) bool { return earlier.ID == entry.ID }
		if entry.Race && !entry.At.Before(since) && !slices.ContainsFunc(before, known) {
			l.tellResult(entry.ID)
		}
	}
	return nil
}

// tellResult tells how a race ended to whoever did not see that.
func (l *Lobby) tellResult(id int64) {
	race, err := l.game(id)
	if err != nil {
		return
	}
	for seat, name := range race.Players {
		member, isMember := l.memberNamed(name)
		if isMember && !endedLast(race, seat) && !l.sitsAt(member, id) {
			l.tell(member, resultFor(race, seat))
		}
	}
}

// endedLast says that a seat, counted from 0, ended a race by a move of its player's.
func endedLast(race repo.Record, seat int) bool {
	at, rivalAt := race.RunsPlayedAt[seat], race.RunsPlayedAt[1-seat]
	return at.After(rivalAt) && !slices.Contains(race.Moves, stopOf(seat))
}

func resultFor(race repo.Record, seat int) string {
	own, rival := race.Result.Seats[seat], race.Result.Seats[1-seat]
	verb := map[games.Outcome]string{games.Win: "beat", games.Loss: "lost to", games.Tie: "tied with"}[own.Outcome]
	if own.Run == games.RunResigned || rival.Run == games.RunResigned {
		return fmt.Sprintf("You %s %s by resignation: %s.", verb, race.Players[1-seat], narrate.Title(race))
	}
	return fmt.Sprintf("You %s %s, %d to %d: %s.", verb, race.Players[1-seat], own.Score, rival.Score, narrate.Title(race))
}

func (l *Lobby) game(id int64) (record repo.Record, err error) {
	err = l.view(func(r *repo.Reader) error {
		record, err = r.Game(id)
		return err
	})
	return record, err
}

func (l *Lobby) memberNamed(name string) (id int64, found bool) {
	i := slices.IndexFunc(l.register, func(member registered) bool { return member.Name == name })
	if i < 0 {
		return 0, false
	}
	return l.register[i].ID, true
}

func (l *Lobby) sitsAt(member, id int64) bool {
	return slices.ContainsFunc(l.visitorsOf(member), func(v *Visitor) bool {
		game, playing := v.session.Glance()
		return playing && game.Record.ID == id
	})
}
