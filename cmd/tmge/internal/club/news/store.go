package news

import (
	"encoding/json"
	"reflect"
	"time"

	"tmge/players/events"
	"tmge/repo"
)

const (
	// maxAgeToPost is the age beyond which a happening is too old to post.
	maxAgeToPost = 7 * 24 * time.Hour
	// keptFor is how long stored news is kept for an absent member.
	keptFor = 90 * 24 * time.Hour
)

// Item is a happening with whom it is for and what it is about. The row's Type and Body follow from the happening.
type Item struct {
	repo.NewsItem
	Happening Happening
}

// OnlyWhileHere reports whether the item is dropped for a member who was away when it came.
func (item Item) OnlyWhileHere() bool {
	if opened, is := item.Happening.(EventOpened); is {
		return opened.Kind != events.Sprint // the home lists a sign-up for as long as the member has not taken it
	}
	_, is := item.Happening.(interface{ onlyHere() })
	return is
}

// For returns an item for a player, or with 0 for everyone.
func For(player int64, at time.Time, happening Happening) Item {
	return Item{repo.NewsItem{Player: player, At: at}, happening}
}

type decoder func(body string) (Happening, error)

func decoderOf[Type Happening]() (string, decoder) {
	return reflect.TypeFor[Type]().Name(), func(body string) (Happening, error) {
		var happening Type
		err := json.Unmarshal([]byte(body), &happening)
		return happening, err
	}
}

// decoders lists the happenings that are stored.
var decoders = []func() (string, decoder){
	decoderOf[Notice], decoderOf[ModeratorActed], decoderOf[RoleChanged],
	decoderOf[ChallengeSent], decoderOf[ChallengeWithdrawn], decoderOf[ChallengeAccepted], decoderOf[ChallengeDeclined], decoderOf[ChallengeExpired],
	decoderOf[GameDecided], decoderOf[GameDropped], decoderOf[TurnLapsed],
	decoderOf[FixtureReady], decoderOf[FixtureAwarded], decoderOf[EventEnded], decoderOf[EventCalledOff],
	decoderOf[EventOpened], decoderOf[SprintBegan], decoderOf[RivalWaited], decoderOf[DeadlinePassed],
	decoderOf[YourTurn], decoderOf[TurnDue], decoderOf[DeadlineNear],
	decoderOf[EventStarted], decoderOf[FixtureListed], decoderOf[LastCall], decoderOf[WeekEnded],
}

// decode returns false for a row that was edited, or written by a later release.
func decode(row repo.NewsItem) (item Item, ok bool) {
	if row.Type == "" {
		return Item{row, Sentence{Text: row.Body}}, true
	}
	for _, listed := range decoders {
		if name, decode := listed(); name == row.Type {
			happening, err := decode(row.Body)
			return Item{row, happening}, err == nil
		}
	}
	return item, false
}

func (item Item) row() repo.NewsItem {
	body, _ := json.Marshal(item.Happening) // plain data always encodes
	item.Type, item.Body = reflect.TypeOf(item.Happening).Name(), string(body)
	return item.NewsItem
}

// Read returns the stored items that a query selects.
func Read(r *repo.Reader, query repo.NewsQuery) (items []Item, err error) {
	rows, err := r.News(query)
	for _, row := range rows {
		if item, ok := decode(row); ok {
			items = append(items, item)
		}
	}
	return items, err
}

// Post stores items, in the transaction that makes them true. Any process may.
func Post(w *repo.Writer, items ...Item) error {
	for _, item := range items {
		if err := w.PutNews(item.row()); err != nil {
			return err
		}
	}
	return nil
}

// Replace posts an item in place of the player's earlier ones of its type.
func Replace(w *repo.Writer, item Item) error {
	earlier := OfTypes(item.Happening)
	earlier.Player = item.Player
	update, err := Compare(w.Reader, earlier, nil, item.At)
	if err != nil {
		return err
	}
	update.put = []Item{item}
	return update.Apply(w)
}

// Prune forgets what is old, or no longer holds.
func Prune(w *repo.Writer, now time.Time) error { return w.RemoveNews(nil, now.Add(-keptFor)) }

// Update is what some stored news lacks, and what it has that is no longer true.
type Update struct {
	put    []Item
	remove []int64
}

// OfTypes selects the news that is of the types of these happenings, and about no event.
func OfTypes(happenings ...Happening) (query repo.NewsQuery) {
	for _, happening := range happenings {
		query.Types = append(query.Types, reflect.TypeOf(happening).Name())
	}
	return query
}

// Compare returns the update that makes the stored news which about selects equal to truth. Items are matched by player
// and key. So nothing is missed while no server runs, and nothing is told twice.
func Compare(r *repo.Reader, about repo.NewsQuery, truth []Item, now time.Time) (update Update, err error) {
	rows, err := r.News(about)
	type identity struct {
		player int64
		key    string
	}
	stored := map[identity]repo.NewsItem{}
	for _, row := range rows {
		stored[identity{row.Player, row.Key}] = row
	}
	for _, item := range truth {
		row, known := stored[identity{item.Player, item.Key}]
		delete(stored, identity{item.Player, item.Key})
		item.ID, item.Event = row.ID, about.Event
		if known && row.Body != item.row().Body || !known && (item.At.IsZero() || now.Sub(item.At) < maxAgeToPost) {
			update.put = append(update.put, item)
		}
	}
	for _, row := range stored {
		update.remove = append(update.remove, row.ID)
	}
	return update, err
}

// Empty reports whether the stored news is as it should be.
func (u Update) Empty() bool { return len(u.put)+len(u.remove) == 0 }

// Apply stores the update.
func (u Update) Apply(w *repo.Writer) error {
	if err := w.RemoveNews(u.remove, time.Time{}); err != nil {
		return err
	}
	return Post(w, u.put...)
}
