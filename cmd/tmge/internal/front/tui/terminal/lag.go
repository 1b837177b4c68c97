package terminal

import (
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"
)

const (
	// A question goes out after every askEvery bytes, and lagLimit unanswered ones are a lag.
	askEvery = 4 << 10
	lagLimit = 2
	// Answers that have not come after lostAfter are taken to be lost.
	lostAfter = 10 * time.Second
	// answerTime is how long a terminal is waited for at the end.
	answerTime = time.Second
)

// lagMeter knows how far behind a terminal is. Writes do not tell, as the buffers on the way can
// hold a minute of animation. So the terminal is asked now and then what it is, which nearly
// all answer as soon as they have shown what came before.
type lagMeter struct {
	answers   atomic.Int64
	questions int64
	askedAt   time.Time
	// sinceQuestion counts the bytes since the last question.
	sinceQuestion int
}

func (l *lagMeter) unanswered() int64 { return l.questions - l.answers.Load() }

func (l *lagMeter) neverAnswered() bool { return l.answers.Load() == 0 }

func (l *lagMeter) lagging() bool { return !l.neverAnswered() && l.unanswered() >= lagLimit }

func (l *lagMeter) ask(now time.Time) string {
	if l.unanswered() < 0 || now.Sub(l.askedAt) > lostAfter {
		l.questions = l.answers.Load()
	}
	l.questions, l.askedAt, l.sinceQuestion = l.questions+1, now, 0
	return ansi.RequestPrimaryDeviceAttributes
}

// sent counts a frame, and returns the question to send with it, if one is due.
func (l *lagMeter) sent(size int, now time.Time) string {
	l.sinceQuestion += size
	forgotten := l.lagging() && now.Sub(l.askedAt) > lostAfter
	if forgotten || l.sinceQuestion >= askEvery && !l.neverAnswered() && !l.lagging() {
		return l.ask(now)
	}
	return ""
}

// lastQuestion returns a last question, and how long to wait for all answers. A terminal that has
// given none is not asked again, and is waited for only while the first may be on its way.
func (l *lagMeter) lastQuestion(now time.Time) (question string, timeout time.Duration) {
	if l.neverAnswered() {
		return "", min(answerTime/2, answerTime-now.Sub(l.askedAt))
	}
	return l.ask(now), answerTime
}
