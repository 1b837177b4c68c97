package members

import (
	"cmp"
	"context"
	"fmt"
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"tmge/repo"
)

// DefaultAddress is where the server listens unless told otherwise.
const DefaultAddress = "localhost:2222"

// The club's settings in the ledger.
const (
	settingAddress   = "address"   // as the organiser gave it
	settingListening = "listening" // where the server last listened
	settingHostKey   = "host key"
)

// Door is how people reach the club.
type Door struct {
	// Address is HOST:PORT.
	Address string
	// HostKey is the fingerprint that ssh shows on a first visit, or "" if no server has run yet.
	HostKey string
}

// Command returns the ssh command that leads here, under a user name or with "" under any.
func (d Door) Command(user string) string {
	host, port, _ := net.SplitHostPort(d.Address)
	if user != "" {
		host = user + "@" + host
	}
	return "ssh -p " + port + " " + host
}

// Local says that only this computer can use the address.
func (d Door) Local() bool {
	host, _, _ := net.SplitHostPort(d.Address)
	ip, _ := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || ip.IsLoopback()
}

// isHostName says that host has nothing that a shell or ssh would read as more than a name.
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

// OpenDoor notes where a server listens and its host key, and returns what invitations now name:
// the address given, or else one given earlier, or else where it listens.
func (r Register) OpenDoor(ctx context.Context, listening Door, address string) (door Door, err error) {
	err = r.Ledger.Update(ctx, func(w *repo.Writer) error {
		for name, value := range map[string]string{settingAddress: address, settingListening: listening.Address, settingHostKey: listening.HostKey} {
			if value == "" {
				continue
			}
			if err := w.SetClubSetting(name, value); err != nil {
				return err
			}
		}
		door, err = readDoor(w.Reader)
		return err
	})
	return door, err
}

func readDoor(r *repo.Reader) (Door, error) {
	address, err1 := r.ClubSetting(settingAddress)
	listening, err2 := r.ClubSetting(settingListening)
	hostKey, err3 := r.ClubSetting(settingHostKey)
	return Door{cmp.Or(address, listening, DefaultAddress), hostKey}, cmp.Or(err1, err2, err3)
}
