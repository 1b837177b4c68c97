package terminal

import (
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// A device-attributes query is sent after every queryEveryBytes bytes. With lagLimit of them unanswered, the terminal is lagging.
	queryEveryBytes = 4 << 10
	lagLimit        = 2
	// Answers that have not come after lostAfter are taken to be lost.
	lostAfter = 10 * time.Second
	// answerTime is how long a terminal is waited for at the end.
	answerTime = time.Second
)

// lagMeter measures how far behind a terminal is. Writes do not block until the network's buffers are full, and those can hold
// a minute of animation. So it sends device-attributes queries, which nearly all terminals answer as soon as they have shown
// the output before them.
type lagMeter struct {
	answers   atomic.Int64
	queries   int64
	queriedAt time.Time
	// bytesSinceQuery counts the bytes since the last question.
	bytesSinceQuery int
}

func (l *lagMeter) unanswered() int64 { return l.queries - l.answers.Load() }

func (l *lagMeter) neverAnswered() bool { return l.answers.Load() == 0 }

func (l *lagMeter) lagging() bool { return !l.neverAnswered() && l.unanswered() >= lagLimit }

func (l *lagMeter) query(now time.Time) string {
	if l.unanswered() < 0 || now.Sub(l.queriedAt) > lostAfter {
		l.queries = l.answers.Load()
	}
	l.queries, l.queriedAt, l.bytesSinceQuery = l.queries+1, now, 0
	return ansi.RequestPrimaryDeviceAttributes
}

// sent counts a frame, and returns the question to send with it, if one is due.
func (l *lagMeter) sent(size int, now time.Time) string {
	l.bytesSinceQuery += size
	forgotten := l.lagging() && now.Sub(l.queriedAt) > lostAfter
	if forgotten || l.bytesSinceQuery >= queryEveryBytes && !l.neverAnswered() && !l.lagging() {
		return l.query(now)
	}
	return ""
}

// lastQuery returns a last question, and how long to wait for all answers. A terminal that has
// given none is not asked again, and is waited for only while the first may be on its way.
func (l *lagMeter) lastQuery(now time.Time) (question string, timeout time.Duration) {
	if l.neverAnswered() {
		return "", min(answerTime/2, answerTime-now.Sub(l.queriedAt))
	}
	return l.query(now), answerTime
}
