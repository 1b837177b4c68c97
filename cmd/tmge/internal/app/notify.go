package app

import (
	"context"
	"time"

	"tmge/cmd/tmge/internal/club/notify"
	"tmge/cmd/tmge/internal/words/narrate"
)

// These are what the organiser's commands for notifications take and return.
type (
	Destinations      = notify.Destinations
	DestinationFormat = notify.Format
)

const MaxDestinationURLBytes = notify.MaxURLBytes

var (
	DestinationFormats  = notify.Formats
	ParseDestinationURL = notify.ParseURL
)

// burstDebounce is longer than the watcher's poll, so that a burst is seen to go on, and keeps to Slack's one message a second.
const burstDebounce = time.Second

// Destinations returns the list of where notifications go. It is for the organiser alone.
func (p *Process) Destinations() Destinations {
	return Destinations{Ledger: p.Ledger(), Now: p.Hall.Clock().Now}
}

// addOutboxJob has the watcher send the inbox on. It must come after all that posts or takes back news.
// Where a test decides when to look, nothing waits for a burst to end, and a look waits for what it sends.
func (p *Process) addOutboxJob(c *club) {
	f := &pollJob{name: "notifications"}
	config := notify.Config{Destinations: p.Destinations(), Inbox: c.inbox, Log: c.log, RequestUpdate: func() { f.stale.Store(true) }}
	if !p.watcher.manual {
		config.Debounce = burstDebounce
	}
	c.outbox = notify.NewOutbox(config)
	f.run = func(ctx context.Context) (time.Time, error) {
		if p.watcher.manual {
			defer c.outbox.Wait()
		}
		return c.outbox.Update(ctx)
	}
	p.addPollJob(f)
}

// Touch notes that the member has pressed a key or tapped. That ends an alert, and holds their notifications for a while.
func (c *Client) Touch() {
	if c.InClub() {
		c.process.club.Load().inbox.Touch(c.MemberID())
	}
}

// Alert returns what calls the member back to their screen, until they press a key or it is no longer true, and else "".
func (c *Client) Alert() string {
	if c.reader == nil {
		return ""
	}
	return narrate.News(c.reader.Alert())
}
