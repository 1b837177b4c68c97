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

// link knows how far behind a terminal is. Writes do not tell, as the buffers on the way can
// hold a minute of animation. So the terminal is asked now and then what it is, which nearly
// all answer as soon as they have shown what came before.
type link struct {
	answers   atomic.Int64
	questions int64
	askedAt   time.Time
	// unasked counts the bytes since the last question.
	unasked int
}

func (l *link) owed() int64 { return l.questions - l.answers.Load() }

func (l *link) mute() bool { return l.answers.Load() == 0 }

func (l *link) lagging() bool { return !l.mute() && l.owed() >= lagLimit }

func (l *link) ask(now time.Time) string {
	if l.owed() < 0 || now.Sub(l.askedAt) > lostAfter {
		l.questions = l.answers.Load()
	}
	l.questions, l.askedAt, l.unasked = l.questions+1, now, 0
	return ansi.RequestPrimaryDeviceAttributes
}

// sent counts a frame, and returns the question to send with it, if one is due.
func (l *link) sent(size int, now time.Time) string {
	l.unasked += size
	forgotten := l.lagging() && now.Sub(l.askedAt) > lostAfter
	if forgotten || l.unasked >= askEvery && !l.mute() && !l.lagging() {
		return l.ask(now)
	}
	return ""
}

// settle returns a last question, and how long to wait for all answers. A terminal that has
// given none is not asked again, and is waited for only while the first may be on its way.
func (l *link) settle(now time.Time) (question string, patience time.Duration) {
	if l.mute() {
		return "", min(answerTime/2, answerTime-now.Sub(l.askedAt))
	}
	return l.ask(now), answerTime
}
