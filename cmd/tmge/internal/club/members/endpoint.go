package members

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"tmge/repo"
)

// DefaultAddress is where the server listens unless told otherwise.
const DefaultAddress = "localhost:2222"

// The club's settings in the ledger.
const (
	settingAddress      = "address"   // as the organiser gave it
	settingListening    = "listening" // where the server last listened
	settingHostKey      = "host key"
	settingURL          = "url"           // as the organiser gave it
	settingWebListening = "web listening" // where the last server served HTTP, if it did
)

// Endpoint is how people reach the club.
type Endpoint struct {
	// Address is HOST:PORT.
	Address string
	// HostKey is the fingerprint that ssh shows on a first visit, or "" if no server has run yet.
	HostKey string
	// URL is where links begin, without a last slash, or "" if the club has no web address.
	URL string
	// URLGiven says that the organiser named the URL, now or earlier.
	URLGiven bool
}

// Command returns the ssh command that leads here, under a user name or with "" under any.
func (e Endpoint) Command(user string) string {
	host, port, _ := net.SplitHostPort(e.Address)
	if user != "" {
		host = user + "@" + host
	}
	return "ssh -p " + port + " " + host
}

// Local reports whether only this computer can use the SSH address.
func (e Endpoint) Local() bool {
	host, _, _ := net.SplitHostPort(e.Address)
	return isLoopback(host)
}

// LocalURL reports whether only this computer can use the URL.
func (e Endpoint) LocalURL() bool {
	parsed, err := url.Parse(e.URL)
	return err == nil && isLoopback(parsed.Hostname())
}

func isLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback()
}

// isHostName reports whether host has nothing that a shell or ssh would read as more than a name.
func isHostName(host string) bool {
	for i, r := range host {
		inWord, between := unicode.IsLetter(r) || unicode.IsNumber(r) || r == '_', r == '.' || r == '-'
		if !inWord && !(between && i > 0) {
			return false
		}
	}
	return host != ""
}

// CheckAddress says whether an address can stand in an invitation.
func CheckAddress(address string) error {
	host, port, err := net.SplitHostPort(address)
	number, _ := strconv.ParseUint(port, 10, 64)
	ip, _ := netip.ParseAddr(host)
	reachable := isHostName(host)
	if ip.IsValid() {
		reachable = !ip.IsUnspecified() && ip.Zone() == ""
	}
	if err != nil || number < 1 || number > 65535 || !reachable {
		return fmt.Errorf("%.80q is not a HOST:PORT that people can connect to, such as games.example.org:2222", address)
	}
	return nil
}

// CleanURL returns a typed web address as the base of the club's links, or says why it cannot be one.
func CleanURL(typed string) (string, error) {
	const maxLength = 200
	parsed, err := url.Parse(strings.TrimSpace(typed))
	switch {
	case err != nil || parsed.Scheme != "http" && parsed.Scheme != "https",
		CheckAddress(net.JoinHostPort(parsed.Hostname(), cmp.Or(parsed.Port(), "80"))) != nil:
		return "", fmt.Errorf("%.80q is not a web address that people can open, such as https://games.example.org", typed)
	case parsed.User != nil || strings.ContainsAny(typed, "?#"):
		return "", errors.New("can have a host, a port and a path, but no user name, ? or #")
	case len(typed) > maxLength:
		return "", fmt.Errorf("can have at most %d bytes", maxLength)
	}
	// A browser leaves the usual port out of the origin that the server compares with this.
	host := strings.TrimSuffix(parsed.Host, map[string]string{"http": ":80", "https": ":443"}[parsed.Scheme])
	return parsed.Scheme + "://" + strings.ToLower(host) + strings.TrimRight(parsed.EscapedPath(), "/"), nil
}

// SaveEndpoint notes where a server listens and its host key, and returns what invitations now name:
// the address and URL given, or else those given earlier, or else where it listens.
func (r Registry) SaveEndpoint(ctx context.Context, listening, given Endpoint) (endpoint Endpoint, err error) {
	settings := map[string]string{settingListening: listening.Address, settingWebListening: listening.URL, settingHostKey: listening.HostKey}
	if given.Address != "" {
		settings[settingAddress] = given.Address
	}
	if given.URL != "" {
		settings[settingURL] = given.URL
	}
	err = r.Ledger.Update(ctx, func(w *repo.Writer) error {
		for name, value := range settings {
			if err := w.SetClubSetting(name, value); err != nil {
				return err
			}
		}
		endpoint, err = readEndpoint(w.Reader)
		return err
	})
	return endpoint, err
}

// Endpoint returns what invitations name.
func (r Registry) Endpoint(ctx context.Context) (endpoint Endpoint, err error) {
	err = r.Ledger.View(ctx, func(reader *repo.Reader) error {
		endpoint, err = readEndpoint(reader)
		return err
	})
	return endpoint, err
}

func readEndpoint(r *repo.Reader) (Endpoint, error) {
	var failed error
	setting := func(name string) string {
		value, err := r.ClubSetting(name)
		failed = cmp.Or(failed, err)
		return value
	}
	givenURL := setting(settingURL)
	endpoint := Endpoint{
		Address: cmp.Or(setting(settingAddress), setting(settingListening), DefaultAddress), HostKey: setting(settingHostKey),
		URL: cmp.Or(givenURL, setting(settingWebListening)), URLGiven: givenURL != "",
	}
	return endpoint, failed
}
