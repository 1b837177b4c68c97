package repo

import (
	"time"

	"tmge/players"
)

// Destination is where a club posts its news, or one member's.
type Destination struct {
	ID int64
	// Player is zero for the club's channel.
	Player players.Player
	// SealedURL is encrypted, and Host is as much of it as may be shown.
	SealedURL    []byte
	Host, Format string
	AddedAt      time.Time
	Delivery
	// Error is why the last post failed, or "" if it did not. Failures counts those in a row.
	Error                          string
	Failures                       int
	SucceededAt, FailedAt, RetryAt time.Time
}

// Delivery records how much of the news a destination has been sent.
type Delivery struct {
	// SentUpTo is the ID of the last item that is dealt with.
	SentUpTo int64
	// MessageID, unless it is "", names the message that is being sent: the items that follow, up to MessageUpTo.
	MessageID   string
	MessageUpTo int64
	MessageAt   time.Time
}

// Destinations returns all of them, the oldest first.
func (r *Reader) Destinations() (all []Destination, err error) {
	var d Destination
	var added, message, succeeded, failed, retry int64
	into := []any{&d.ID, &d.Player.ID, &d.Player.Name, &d.SealedURL, &d.Host, &d.Format, &added,
		&d.SentUpTo, &d.MessageID, &d.MessageUpTo, &message, &d.Error, &d.Failures, &succeeded, &failed, &retry}
	err = r.scan(into, func() error {
		d.AddedAt, d.MessageAt, d.SucceededAt, d.FailedAt, d.RetryAt = fromMillis(added), fromMillis(message), fromMillis(succeeded), fromMillis(failed), fromMillis(retry)
		all = append(all, d)
		return nil
	}, `SELECT d.id, coalesce(d.player_id, 0), coalesce(p.name, ''), sealed_url, host, format, added_at,
			sent_up_to, message_id, message_up_to, message_at, error, failures, succeeded_at, failed_at, retry_at
		FROM club_destinations d LEFT JOIN players p ON p.id = d.player_id ORDER BY d.id`)
	return all, err
}

// AddDestination stores where a destination is and whom it is for, and returns its ID. It gets a new one for 0.
func (w *Writer) AddDestination(d Destination) (id int64, err error) {
	_, err = w.find(&id, `INSERT INTO club_destinations (id, player_id, sealed_url, host, format, added_at, sent_up_to)
		VALUES (nullif(?, 0), nullif(?, 0), ?, ?, ?, ?, ?) RETURNING id`, d.ID, d.Player.ID, d.SealedURL, d.Host, d.Format, millis(d.AddedAt), d.SentUpTo)
	return id, err
}

// RemoveDestination forgets a destination.
func (w *Writer) RemoveDestination(id int64) error {
	return w.exec(`DELETE FROM club_destinations WHERE id = ?`, id)
}

// SaveDelivery stores how far a destination has come.
func (w *Writer) SaveDelivery(id int64, d Delivery) error {
	return w.exec(`UPDATE club_destinations SET sent_up_to = ?, message_id = ?, message_up_to = ?, message_at = ? WHERE id = ?`,
		d.SentUpTo, d.MessageID, d.MessageUpTo, millis(d.MessageAt), id)
}

// SavePostSuccess notes that a destination has taken a post.
func (w *Writer) SavePostSuccess(id int64, at time.Time) error {
	return w.exec(`UPDATE club_destinations SET succeeded_at = ?, error = '', failures = 0, retry_at = 0 WHERE id = ?`, millis(at), id)
}

// SavePostFailure records a failed post, and when to try again.
func (w *Writer) SavePostFailure(id int64, reason string, at, retryAt time.Time) error {
	return w.exec(`UPDATE club_destinations SET error = ?, failed_at = ?, retry_at = ?, failures = failures + 1 WHERE id = ?`,
		reason, millis(at), millis(retryAt), id)
}

// copyDestinations gives a restored backup the present destinations, none of which is sent the backup's news.
// IDs has each member's ID in the backup, by the present one.
func copyDestinations(present *Reader, restored *Writer, ids map[int64]int64) error {
	destinations, err := present.Destinations()
	if err != nil {
		return err
	}
	var latest int64
	_, err = restored.find(&latest, `SELECT coalesce(max(id), 0) FROM club_inbox`)
	for _, d := range destinations {
		if id, isMember := ids[d.Player.ID]; err == nil && (isMember || d.Player.ID == 0) {
			d.Player.ID, d.SentUpTo = id, latest
			_, err = restored.AddDestination(d)
		}
	}
	return err
}
