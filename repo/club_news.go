package repo

import (
	"database/sql"
	"strings"
	"time"
)

// NewsItem is something that has happened, for one member or for the whole club.
type NewsItem struct {
	// ID grows with each item, and is never used twice.
	ID int64
	// Player is 0 if it is for everyone.
	Player int64
	// Type names the sort of happening, and Body has its details as JSON.
	Type, Body string
	// At is zero for an item that holds until it is removed, such as a fixture being ready.
	At time.Time
	// An item is about at most one of these, and goes when that is void, answered or removed.
	Game, Challenge int64
	Event           string
	// Key tells apart the items of one event, or else of one type.
	Key string
	// Channel says that an item without a player is for the club's channel, and for no screen.
	Channel bool
}

// NewsQuery selects news. Its zero value selects all.
type NewsQuery struct {
	// Player, unless it is 0, leaves out what is for others or for the channel.
	Player int64
	Event  string
	Key    string
	// Types, unless it is empty, keeps the items of these types that are about no event.
	Types []string
	// After is an ID. Of the items up to it, only those in Also are selected.
	After int64
	Also  []int64
}

// newsIsCurrent is the SQL condition that the game, challenge or event of the item n still exists.
const newsIsCurrent = `(n.game_id = 0 OR EXISTS (SELECT 1 FROM games WHERE id = n.game_id AND NOT void))
	AND (n.challenge_id = 0 OR EXISTS (SELECT 1 FROM club_challenges WHERE id = n.challenge_id))
	AND (n.event = '' OR EXISTS (SELECT 1 FROM events WHERE key = n.event))`

// News returns the items that still hold, the oldest first.
func (r *Reader) News(query NewsQuery) (items []NewsItem, err error) {
	var item NewsItem
	var at int64
	into := []any{&item.ID, &item.Player, &item.Type, &item.Body, &at, &item.Game, &item.Challenge, &item.Event, &item.Key, &item.Channel}
	err = r.scan(into, func() error {
		item.At = fromMillis(at)
		items = append(items, item)
		return nil
	}, `SELECT id, coalesce(player_id, 0), type, text, at, game_id, challenge_id, event, key, channel FROM club_inbox n
		WHERE (id > :after OR id IN (SELECT value FROM json_each(:also))) AND :event IN ('', event) AND :key IN ('', key)
			AND (:types = '' OR event = '' AND instr(' ' || :types || ' ', ' ' || type || ' '))
			AND (:player = 0 OR coalesce(player_id, :player) = :player AND NOT channel) AND `+newsIsCurrent+` ORDER BY id`,
		sql.Named("types", strings.Join(query.Types, " ")), sql.Named("key", query.Key),
		sql.Named("after", query.After), sql.Named("also", jsonList(query.Also)), sql.Named("event", query.Event), sql.Named("player", query.Player))
	return items, err
}

// PutNews stores a new item or, if it has an ID, new details for it. One for a removed player is dropped.
func (w *Writer) PutNews(item NewsItem) error {
	if item.ID != 0 {
		return w.exec(`UPDATE club_inbox SET text = ? WHERE id = ?`, item.Body, item.ID)
	}
	return w.exec(`INSERT INTO club_inbox (player_id, type, text, at, game_id, challenge_id, event, key, channel)
		SELECT nullif(?1, 0), ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9 WHERE ?1 = 0 OR ?1 IN (SELECT id FROM players)`,
		item.Player, item.Type, item.Body, millis(item.At), item.Game, item.Challenge, item.Event, item.Key, item.Channel)
}

// RemoveNews forgets the items with these IDs, those from before a time, and those that no longer hold.
func (w *Writer) RemoveNews(ids []int64, before time.Time) error {
	return w.exec(`DELETE FROM club_inbox AS n WHERE id IN (SELECT value FROM json_each(?)) OR at > 0 AND at < ? OR NOT (`+newsIsCurrent+`)`,
		jsonList(ids), millis(before))
}

// Visit is when a member last had the menu open, and the ID of the last news that they have been shown.
type Visit struct {
	At   time.Time
	News int64
}

// LastVisit returns the zero visit for a member who has made none.
func (r *Reader) LastVisit(player int64) (Visit, error) {
	var row struct{ At, News int64 }
	_, err := r.find(&row, `SELECT at, news_id AS news FROM club_visits WHERE player_id = ?`, player)
	return Visit{fromMillis(row.At), row.News}, err
}

// SaveVisit stores a visit. News that has been shown stays so.
func (w *Writer) SaveVisit(player int64, visit Visit) error {
	return w.exec(`INSERT INTO club_visits (player_id, at, news_id) SELECT id, ?, ? FROM players WHERE id = ?
		ON CONFLICT DO UPDATE SET at = excluded.at, news_id = max(news_id, excluded.news_id)`, millis(visit.At), visit.News, player)
}

// CountFinishedBetween counts the games that were finished after one time and up to another. It stops counting when it
// reaches most.
func (r *Reader) CountFinishedBetween(after, upTo time.Time, most int) (count int, err error) {
	_, err = r.find(&count, `SELECT count(*) FROM (SELECT 1 FROM games WHERE finished_at > ? AND finished_at <= ? AND NOT void LIMIT ?)`,
		millis(after), millis(upTo), most)
	return count, err
}

// The second release kept news as sentences, which have no type. These three serve programs that were written against it.

// AddNews stores a sentence for a member's next visit. Of those that wait, only so many of the latest are kept.
func (w *Writer) AddNews(player int64, text string, most int) error {
	if err := w.PutNews(NewsItem{Player: player, Body: text}); err != nil {
		return err
	}
	return w.exec(`DELETE FROM club_inbox WHERE id IN (
		SELECT id FROM club_inbox WHERE player_id = ? AND type = '' ORDER BY id DESC LIMIT -1 OFFSET ?)`, player, most)
}

// TakeNews returns the sentences that were kept for a member, the oldest first, and forgets them.
func (w *Writer) TakeNews(player int64) ([]string, error) {
	news, err := list[string](w.Reader, `SELECT text FROM club_inbox WHERE player_id = ? AND type = '' ORDER BY id`, player)
	if err != nil {
		return nil, err
	}
	return news, w.exec(`DELETE FROM club_inbox WHERE player_id = ? AND type = ''`, player)
}

// NoteVisit stores when a member was last here, and returns the time that it replaces, or zero.
func (w *Writer) NoteVisit(player int64, at time.Time) (before time.Time, err error) {
	last, err := w.LastVisit(player)
	if err != nil {
		return before, err
	}
	return last.At, w.SaveVisit(player, Visit{At: at})
}
