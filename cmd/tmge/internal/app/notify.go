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
	DestinationFormats   = notify.Formats
	DestinationFormatFor = notify.FormatFor
	ParseDestinationURL  = notify.ParseURL
)

// burstDebounce is how long news must have stopped arriving before it is sent. It is longer than pollInterval, so that
// a burst becomes one message, and respects Slack's limit of one message a second.
const burstDebounce = time.Second

// Destinations returns the list of where notifications go. It is for the organiser alone.
func (p *Process) Destinations() Destinations {
	return Destinations{Ledger: p.Ledger(), Now: p.Hall.Clock().Now}
}

// addOutboxJob adds the poll job that sends notifications. It must come after every job that posts or removes news.
// With [Config.Manual] there is no debounce, and a poll waits until its messages are sent.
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

// Touch notes that the member has pressed a key or tapped. That clears their alert, and delays their notifications for
// a while.
func (c *Client) Touch() {
	if c.InClub() {
		c.process.club.Load().inbox.Touch(c.MemberID())
	}
}

// Alert returns the text of news that needs the member's attention, or "". A key press clears it.
func (c *Client) Alert() string {
	if c.reader == nil {
		return ""
	}
	return narrate.News(c.reader.Alert())
}
