// Package inbox brings the stored news to the screens of the members who are connected.
package inbox

import (
	"cmp"
	"context"
	"reflect"
	"slices"
	"sync"
	"time"

	"tmge/cmd/tmge/internal/club/news"
	"tmge/cmd/tmge/internal/play"
	"tmge/repo"
)

const (
	// maxItems is how many one screen holds.
	maxItems = 30
	// maxGamesCounted keeps an arrival quick, however long the member was away.
	maxGamesCounted = 1000
)

// Inbox brings stored news to the members who are here. It is safe for concurrent use.
type Inbox struct {
	hall *play.Hall

	// mu guards the rest, and the readers' fields. It is never held while the ledger is.
	mu      sync.Mutex
	readers []*Reader
	// delivered is the ID of the last item that was passed on.
	delivered int64
	// lastKeyPress has when each member last pressed a key.
	lastKeyPress map[int64]time.Time
}

// New returns the inbox of a server's hall.
func New(hall *play.Hall) *Inbox { return &Inbox{hall: hall, lastKeyPress: map[int64]time.Time{}} }

// Reader is one screen's view of the inbox.
type Reader struct {
	inbox   *Inbox
	session *play.Session
	// fresh has what the screen has yet to take, and recent what has happened since the last visit.
	fresh, recent []news.Item
	// alerts has the alerts since the member's last key press.
	alerts []news.Item
	// visiting says that this counts as a visit, and shown is the ID of the last item that the screen has taken.
	visiting bool
	shown    int64
}

// Open returns a member's reader, which gets all that is posted from now on.
func (in *Inbox) Open(session *play.Session) *Reader {
	r := &Reader{inbox: in, session: session}
	in.mu.Lock()
	defer in.mu.Unlock()
	in.readers = append(in.readers, r)
	return r
}

// Deliver passes on what has been posted, and takes back what no longer holds.
func (in *Inbox) Deliver(ctx context.Context) error {
	in.mu.Lock()
	query := repo.NewsQuery{After: in.delivered}
	for _, r := range in.readers {
		for _, item := range slices.Concat(r.fresh, r.recent, r.alerts) {
			query.Also = append(query.Also, item.ID)
		}
	}
	in.mu.Unlock()
	var items []news.Item
	err := in.hall.Ledger().View(ctx, func(r *repo.Reader) (err error) {
		items, err = news.Read(r, query)
		return err
	})
	if err != nil {
		return err
	}
	// reread has each item that was asked for as it is now, or nil if it no longer holds.
	reread := map[int64]news.Happening{}
	for _, id := range query.Also {
		reread[id] = nil
	}
	for _, item := range items {
		reread[item.ID] = item.Happening
	}
	delete(reread, 0) // items with the ID 0 were never stored

	in.mu.Lock()
	defer in.mu.Unlock()
	for _, r := range in.readers {
		r.fresh, r.recent, r.alerts = r.refreshed(r.fresh, reread), r.refreshed(r.recent, reread), r.refreshed(r.alerts, reread)
	}
	for _, item := range items {
		if item.ID <= in.delivered {
			continue
		}
		in.delivered = item.ID
		for _, r := range in.readers {
			if item.Player == 0 && !item.Channel || item.Player == r.session.MemberID() {
				r.add(item)
			}
		}
	}
	return nil
}

func lastItems(items []news.Item) []news.Item { return items[max(0, len(items)-maxItems):] }

func (r *Reader) add(item news.Item) {
	if item.ID != 0 && item.ID <= r.shown {
		return // BeginVisit has loaded it already
	}
	r.fresh = lastItems(append(r.fresh, item))
	if isAlert(item.Happening) {
		r.alerts = lastItems(append(r.alerts, item))
	}
	if !item.OnlyWhileHere() {
		r.recent = lastItems(append(r.recent, item))
	}
	r.session.Wake()
}

// refreshed returns items as they were read again, without those that no longer hold.
func (r *Reader) refreshed(items []news.Item, reread map[int64]news.Happening) []news.Item {
	for i, item := range items {
		if now, asked := reread[item.ID]; asked && !reflect.DeepEqual(now, item.Happening) {
			items[i].Happening = now
			r.session.Wake()
		}
	}
	return slices.DeleteFunc(items, func(item news.Item) bool { return item.Happening == nil })
}

// Tell gives this screen alone something that is true for moments only, and so is not stored.
func (r *Reader) Tell(happening news.Happening) {
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	r.add(news.Item{Happening: happening})
}

// Take returns what the screen has not been given yet, the oldest first.
func (r *Reader) Take() (happenings []news.Happening) {
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	for _, item := range r.fresh {
		happenings, r.shown = append(happenings, item.Happening), max(r.shown, item.ID)
	}
	r.fresh = nil
	return happenings
}

// Recent returns what has happened since the member's last visit, the newest first.
func (r *Reader) Recent() (happenings []news.Happening) {
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	for _, item := range slices.Backward(r.recent) {
		happenings = append(happenings, item.Happening)
	}
	return happenings
}

// BeginVisit is called as the menu opens. It loads the news since the member's last visit.
func (r *Reader) BeginVisit() {
	hall, member := r.inbox.hall, r.session.MemberID()
	now := hall.Clock().Now()
	var items []news.Item
	err := hall.Ledger().View(context.Background(), func(ledger *repo.Reader) error {
		last, err := ledger.LastVisit(member)
		if err == nil {
			items, err = news.Read(ledger, repo.NewsQuery{Player: member, After: last.News})
		}
		if !last.At.IsZero() {
			items = append(activitySince(ledger, last.At, now), items...)
		}
		return err
	})
	if err != nil {
		return // the news waits for a visit at which the ledger can be read
	}
	r.inbox.mu.Lock()
	r.visiting, r.fresh = true, slices.DeleteFunc(r.fresh, func(item news.Item) bool { return !item.OnlyWhileHere() })
	items = slices.DeleteFunc(items, news.Item.OnlyWhileHere)
	for _, item := range r.recent {
		if !slices.ContainsFunc(items, func(other news.Item) bool { return other.ID == item.ID }) {
			items = append(items, item)
		}
	}
	slices.SortStableFunc(items, func(a, b news.Item) int { return cmp.Compare(a.ID, b.ID) })
	if r.recent = lastItems(items); len(items) > 0 {
		r.shown = max(r.shown, items[len(items)-1].ID)
	}
	r.inbox.mu.Unlock()
	r.saveVisit()
}

// activitySince tells how many games were finished in a span of time, and who has joined. What cannot be read is left out.
func activitySince(ledger *repo.Reader, after, upTo time.Time) (items []news.Item) {
	if count, _ := ledger.CountFinishedBetween(after, upTo, maxGamesCounted); count > 0 {
		items = append(items, news.Item{Happening: news.GamesPlayed{Count: count, AtLeast: count == maxGamesCounted}})
	}
	keys, _ := ledger.ClubKeys()
	var joined []string
	seen := map[int64]bool{}
	for _, key := range keys { // the oldest first
		if !seen[key.Player.ID] && key.AddedAt.After(after) {
			joined = append(joined, key.Player.Name)
		}
		seen[key.Player.ID] = true
	}
	if len(joined) > 0 {
		items = append(items, news.Item{Happening: news.MembersJoined{Names: joined}})
	}
	return items
}

// saveVisit stores how much news the member has seen. If that fails, they are shown it again.
func (r *Reader) saveVisit() {
	r.inbox.mu.Lock()
	visiting, visit := r.visiting, repo.Visit{At: r.inbox.hall.Clock().Now(), News: r.shown}
	r.inbox.mu.Unlock()
	if visiting {
		r.inbox.hall.Change(func(w *repo.Writer) error { return w.SaveVisit(r.session.MemberID(), visit) })
	}
}

// Close ends the visit. What the screen has not taken is kept for the next.
func (r *Reader) Close() {
	r.inbox.mu.Lock()
	r.inbox.readers = slices.DeleteFunc(r.inbox.readers, func(other *Reader) bool { return other == r })
	r.inbox.mu.Unlock()
	r.saveVisit()
}
