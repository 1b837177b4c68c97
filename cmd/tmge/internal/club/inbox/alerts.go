package inbox

import (
	"time"

	"tmge/cmd/tmge/internal/club/news"
)

// ActiveFor is how long after their last key press a member is taken to be looking at the club.
const ActiveFor = 5 * time.Minute

// isAlert reports whether a happening asks a member to come and play.
func isAlert(happening news.Happening) bool {
	switch happening.(type) {
	case news.ChallengeSent, news.ChallengeAccepted, news.RivalWaiting, news.RivalWaited, news.YourTurn, news.TurnDue, news.FixtureReady, news.SprintBegan, news.DeadlineNear:
		return true
	}
	return false
}

// Touch notes that a member has pressed a key, which ends the alerts on all their screens.
func (in *Inbox) Touch(member int64) {
	now := in.hall.Clock().Now()
	in.mu.Lock()
	defer in.mu.Unlock()
	in.lastKeyPress[member] = now
	for _, r := range in.readers {
		if len(r.alerts) > 0 && r.session.MemberID() == member {
			r.alerts = nil
			r.session.Wake()
		}
	}
}

// LastKeyPress returns when a member last pressed a key, or zero if they have not since the server started.
func (in *Inbox) LastKeyPress(member int64) time.Time {
	in.mu.Lock()
	defer in.mu.Unlock()
	return in.lastKeyPress[member]
}

// AddAlert alerts the member without adding news, for something that their screen shows anyway.
func (r *Reader) AddAlert(happening news.Happening) {
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	r.alerts = lastItems(append(r.alerts, news.Item{Happening: happening}))
	r.session.Wake()
}

// Alert returns the latest alert since the member's last key press that is still true, or nil.
func (r *Reader) Alert() news.Happening {
	r.inbox.mu.Lock()
	defer r.inbox.mu.Unlock()
	if len(r.alerts) == 0 {
		return nil
	}
	return r.alerts[len(r.alerts)-1].Happening
}
