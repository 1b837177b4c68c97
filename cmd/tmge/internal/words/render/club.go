package render

import (
	"context"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"tmge/cmd/tmge/internal/club/members"
	"tmge/cmd/tmge/internal/words/phrase"
)

// fingerprintWidth is that of an SSH key's.
const fingerprintWidth = 50

// Members writes the club's members, each with the keys that the list has of them.
func (p Printer) Members(ctx context.Context, all []members.Member) error {
	return p.print(func(s *sheet) error {
		if s.Format != Table {
			return exportAll(ctx, s, "player,last_seen_at,invited_until,keys,connected,moderator", convert(all, memberOf))
		}
		if len(all) == 0 {
			s.paragraph(plain, "The club has no members yet. `tmge club invite NAME` invites one, and `tmge serve` lets them in.")
			return nil
		}
		t := s.table(textColumn("Member", 12), textColumn("Last seen", 0), textColumn("Key", 0), textColumn("Comment", 8).droppable(1))
		moderated := false
		for _, member := range all {
			name, seen := s.name(member.Player.Name), "never"
			if member.Moderator {
				name, moderated = name+"*", true
			}
			if member.Connected {
				seen = "connected"
			} else if !member.LastSeen.IsZero() {
				seen = s.day(member.LastSeen)
			}
			for _, key := range member.Keys {
				fingerprint, comment := key.Fingerprint, s.paint(faint, s.name(phrase.Sanitize(key.Comment)))
				if key.IsDevice() { // only its label tells it apart, and a narrow window drops the comments
					fingerprint, comment = ansi.Truncate(fingerprint+" "+comment, fingerprintWidth, ""), ""
				}
				t.row(name, seen, fingerprint, comment)
				name, seen = "", ""
			}
			if !member.InvitedUntil.IsZero() {
				t.row(name, seen, "invited until "+s.day(member.InvitedUntil), "")
			} else if len(member.Keys) == 0 {
				t.row(name, seen, "", "")
			}
		}
		t.end()
		if moderated {
			s.paragraph(faint, "* is a moderator.")
		}
		return nil
	})
}

type memberData struct {
	Player       userText   `json:"player"`
	LastSeenAt   *timestamp `json:"last_seen_at"`
	InvitedUntil *timestamp `json:"invited_until"`
	Keys         []keyData  `json:"keys"`
	Connected    bool       `json:"connected"`
	Moderator    bool       `json:"moderator"`
}

type keyData struct {
	Fingerprint string    `json:"fingerprint"`
	Comment     string    `json:"comment"`
	AddedAt     timestamp `json:"added_at"`
	Kind        string    `json:"kind"`
}

func memberOf(member members.Member) memberData {
	data := memberData{userText(member.Player.Name), optionalTimestamp(member.LastSeen), optionalTimestamp(member.InvitedUntil), []keyData{}, member.Connected, member.Moderator}
	for _, key := range member.Keys {
		kind := "key"
		if key.IsDevice() {
			kind = "device"
		}
		data.Keys = append(data.Keys, keyData{key.Fingerprint, key.Comment, timestampOf(key.AddedAt), kind})
	}
	return data
}

func (m memberData) csv() [][]string {
	fingerprints := convert(m.Keys, func(key keyData) string { return key.Fingerprint })
	return [][]string{fields(m.Player, m.LastSeenAt, m.InvitedUntil, strings.Join(fingerprints, " "), m.Connected, m.Moderator)}
}
