// Package notify posts a club's news to webhooks: its channel, and members' own destinations.
//
// It does not decide what is news. The inbox (package news) keeps each item while it is true, and a destination stores
// how far through that list it has been sent.
package notify

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"
	"unicode"

	"slices"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

// MaxURLBytes is the length of the longest URL that a destination may have.
const MaxURLBytes = 2000

// Destinations is the organiser's list of where notifications go.
type Destinations struct {
	Ledger *repo.Ledger
	Now    func() time.Time
}

// ParseURL reads a webhook's address as it was pasted, also in quotes or angle brackets. Its error never repeats
// the address, which is a secret.
func ParseURL(typed string) (*url.URL, error) {
	typed = strings.TrimFunc(typed, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune("\ufeff\"'“”‘’`<>", r) })
	address, err := url.Parse(typed)
	switch {
	case len(typed) > MaxURLBytes:
		return nil, fmt.Errorf("a URL has at most %d bytes", MaxURLBytes)
	case !strings.HasPrefix(strings.ToLower(typed), "http://") && !strings.HasPrefix(strings.ToLower(typed), "https://"):
		return nil, errors.New("the URL must begin with https:// or http://")
	case err != nil || strings.ContainsFunc(typed, unicode.IsSpace):
		return nil, errors.New("the URL has a space, or a character that does not belong where it stands")
	case address.Hostname() == "":
		return nil, errors.New("the URL names no host")
	}
	if port, _ := strconv.Atoi(cmp.Or(address.Port(), "80")); port < 1 || port > 65535 {
		return nil, errors.New("the URL's port must be from 1 to 65535")
	}
	return address, nil
}

// shownHost is as much of an address as may be shown. Where nothing follows the host, its first label may be the secret.
func shownHost(address *url.URL) string {
	host := address.Hostname()
	if _, domain, _ := strings.Cut(host, "."); address.RequestURI() == "/" && strings.Contains(domain, ".") && net.ParseIP(host) == nil {
		return "*." + domain
	}
	return host
}

// Add stores a destination for a player or, with nil, for the channel. The same one twice is refused.
func (ds Destinations) Add(ctx context.Context, address *url.URL, format Format, player *string) (d repo.Destination, err error) {
	d = repo.Destination{Host: shownHost(address), Format: string(format), AddedAt: ds.Now()}
	// Reading first keeps a mistyped name from creating a ledger.
	err = ds.Ledger.View(ctx, func(r *repo.Reader) (err error) {
		if player != nil {
			d.Player, err = r.Player(*player)
		}
		return err
	})
	if err != nil {
		return d, err
	} else if d.Player.IsBot {
		return d, fmt.Errorf("%s is a computer player, and gets no news", d.Player.Name)
	}
	err = ds.Ledger.Update(ctx, func(w *repo.Writer) error {
		key, err := readOrMakeKey(ds.Ledger) // in the transaction, so that two commands do not both make one
		if err != nil {
			return err
		}
		others, err := w.Destinations()
		if err != nil {
			return err
		}
		for _, other := range others {
			if known, _ := key.unseal(other.SealedURL); known == address.String() && other.Player.ID == d.Player.ID {
				return phrase.Advise(fmt.Sprint("that is destination ", other.ID, " already"), "; %s takes it away", fmt.Sprint("club notify remove ", other.ID))
			}
		}
		d.SealedURL = key.seal(address.String())
		d.ID, err = w.AddDestination(d)
		return err
	})
	return d, err
}

// List returns the destinations, the oldest first.
func (ds Destinations) List(ctx context.Context) (all []repo.Destination, err error) {
	err = ds.Ledger.View(ctx, func(r *repo.Reader) error {
		all, err = r.Destinations()
		return err
	})
	return all, err
}

func (ds Destinations) find(ctx context.Context, id int64) (d repo.Destination, err error) {
	err = ds.Ledger.View(ctx, func(r *repo.Reader) error {
		d, err = readDestination(r, id)
		return err
	})
	return d, err
}

// readDestination fails with [repo.ErrNotFound] for an unknown ID.
func readDestination(r *repo.Reader, id int64) (repo.Destination, error) {
	all, err := r.Destinations()
	if i := slices.IndexFunc(all, func(d repo.Destination) bool { return d.ID == id }); i >= 0 {
		return all[i], err
	}
	unknown := phrase.Advice{Cause: fmt.Sprint("there is no destination ", id), Err: repo.ErrNotFound, Remedy: "; %s shows those there are", Command: "club notify list"}
	return repo.Destination{}, cmp.Or[error](err, unknown)
}

// Remove forgets a destination, and returns it.
func (ds Destinations) Remove(ctx context.Context, id int64) (repo.Destination, error) {
	d, err := ds.find(ctx, id)
	if err != nil {
		return d, err
	}
	return d, ds.Ledger.Update(ctx, func(w *repo.Writer) error { return w.RemoveDestination(id) })
}

// Test posts one message at once, which needs no server, and notes how that went.
func (ds Destinations) Test(ctx context.Context, id int64) (repo.Destination, error) {
	d, err := ds.find(ctx, id)
	if err != nil {
		return d, err
	}
	whose := "The club's news"
	if d.Player.ID != 0 {
		whose = "News for " + d.Player.Name
	}
	test := message{id: rand.Text(), at: ds.Now(), lines: []line{{kind: "test", text: "This is a test from tmge. " + whose + " will come here."}}}
	refused, err := ds.send(ctx, d, test)
	if refused != nil {
		return d, fmt.Errorf("destination %d did not take the test: %s", id, refused.reason)
	}
	return d, err
}

// send posts a message, and notes the outcome with the destination. Err is the ledger's or the context's.
func (ds Destinations) send(ctx context.Context, d repo.Destination, m message) (refused *postFailure, err error) {
	endpoint, err := members.Registry{Ledger: ds.Ledger, Now: ds.Now}.Endpoint(ctx)
	if err != nil {
		return nil, err
	}
	if m.player = d.Player.Name; endpoint.URLGiven {
		m.link = endpoint.URL + m.path()
	}
	if address, err := unsealURL(ds.Ledger, d); err != nil {
		refused = &postFailure{reason: err.Error()}
	} else {
		refused = post(ctx, address, Format(d.Format).encode(m), ds.Now)
	}
	now := ds.Now()
	return refused, ds.Ledger.Update(ctx, func(w *repo.Writer) error {
		if refused == nil {
			return w.SavePostSuccess(d.ID, now)
		}
		return w.SavePostFailure(d.ID, refused.reason, now, now.Add(refused.backoff(d.Failures)))
	})
}
