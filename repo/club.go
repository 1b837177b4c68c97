package repo

import (
	"strings"
	"time"

	"tmge/players"
)

// ClubKey is an SSH key, or a device such as a browser, that signs in to the club.
type ClubKey struct {
	// Fingerprint is a key's SHA-256 form, as `ssh-keygen -l` prints it, or "device:" and a hash of a device's token.
	Fingerprint string
	Player      players.Player
	Comment     string
	// UsedAt is zero for a key that has never signed in.
	AddedAt, UsedAt time.Time
	// InviterFingerprint is that of the key which made this key's invitation, or "".
	InviterFingerprint string
}

// IsDevice reports whether the key is a token that a browser or program holds.
func (k ClubKey) IsDevice() bool { return strings.HasPrefix(k.Fingerprint, "device:") }

// Invitation is a code that will bind a key to a player.
type Invitation struct {
	// CodeHash stands for the code, which the ledger never holds.
	CodeHash string
	Player   players.Player
	// MadeWith is the fingerprint of the member who asked for it, or "" for the organiser.
	// Removing that key removes the invitation.
	MadeWith  string
	ExpiresAt time.Time
	// Lapsed says that a moderator made it for a newcomer, and that the maker is no longer a moderator
	// or the account is no longer an empty one. It is worked out as the invitation is read.
	Lapsed bool
}

// ClubKeys returns everyone's keys, the oldest first.
func (r *Reader) ClubKeys() ([]ClubKey, error) { return r.keys(`true`) }

// ClubKey returns the key with this fingerprint, if the club has it.
func (r *Reader) ClubKey(fingerprint string) (key ClubKey, found bool, err error) {
	keys, err := r.keys(`k.fingerprint = ?`, fingerprint)
	if len(keys) == 0 {
		return key, false, err
	}
	return keys[0], true, err
}

func (r *Reader) keys(condition string, args ...any) ([]ClubKey, error) {
	type row struct {
		players.Player
		Fingerprint, Comment, Origin string
		Added, Used                  int64
	}
	rows, err := list[row](r, `SELECT `+playerColumns+`, k.fingerprint, k.comment, k.came_from AS origin, k.added_at AS added, k.used_at AS used
		FROM club_keys k JOIN players p ON p.id = k.player_id WHERE `+condition+` ORDER BY k.added_at, k.fingerprint`, args...)
	keys := make([]ClubKey, len(rows))
	for i, row := range rows {
		keys[i] = ClubKey{row.Fingerprint, row.Player, row.Comment, fromMillis(row.Added), fromMillis(row.Used), row.Origin}
	}
	return keys, err
}

// SaveClubKey adds a key, or notes when a known one was used. It never gives a key to another player.
// A key that was blocked is so no longer.
func (w *Writer) SaveClubKey(key ClubKey) error {
	if err := w.exec(`DELETE FROM club_blocked_keys WHERE fingerprint = ?`, key.Fingerprint); err != nil {
		return err
	}
	return w.exec(`INSERT INTO club_keys (fingerprint, player_id, comment, added_at, used_at, came_from) VALUES (?, ?, ?, ?, ?, ?)
		ON CONFLICT DO UPDATE SET used_at = excluded.used_at`,
		key.Fingerprint, key.Player.ID, key.Comment, millis(key.AddedAt), millis(key.UsedAt), key.InviterFingerprint)
}

// RemoveClubKey forgets a key, and the invitations that were made with it. The keys that came from it
// then count as having come from where it did. A member's challenges go with their last key.
func (w *Writer) RemoveClubKey(fingerprint string) error {
	err := w.execAll([]string{
		`UPDATE club_keys SET came_from = coalesce((SELECT came_from FROM club_keys WHERE fingerprint = ?1), '') WHERE came_from = ?1`,
		`DELETE FROM club_keys WHERE fingerprint = ?1`,
	}, fingerprint)
	if err != nil {
		return err
	}
	return w.exec(`DELETE FROM club_challenges AS c WHERE NOT ` + betweenMembers)
}

// BlockClubKey notes that a removed key must not join an open club again.
func (w *Writer) BlockClubKey(fingerprint string) error {
	return w.exec(`INSERT OR IGNORE INTO club_blocked_keys (fingerprint) VALUES (?)`, fingerprint)
}

// ClubKeyBlocked reports whether a key was blocked, and has not been saved since.
func (r *Reader) ClubKeyBlocked(fingerprint string) (bool, error) {
	return r.find(new(string), `SELECT fingerprint FROM club_blocked_keys WHERE fingerprint = ?`, fingerprint)
}

// Invitations returns those that have not been used, expired ones too, the first to expire first.
func (r *Reader) Invitations() ([]Invitation, error) {
	type row struct {
		players.Player
		Hash, Maker string
		Expires     int64
		Lapsed      bool
	}
	rows, err := list[row](r, `SELECT `+playerColumns+`, i.code_hash AS hash, coalesce(i.made_with, '') AS maker, i.expires_at AS expires,
			iif(maker.player_id <> p.id, maker.player_id NOT IN (SELECT player_id FROM club_moderators)
				OR p.id IN (SELECT player_id FROM club_moderators)
				OR EXISTS (SELECT 1 FROM club_keys WHERE player_id = p.id) OR EXISTS (SELECT 1 FROM seats WHERE player_id = p.id), false) AS lapsed
		FROM club_invitations i JOIN players p ON p.id = i.player_id LEFT JOIN club_keys maker ON maker.fingerprint = i.made_with
		ORDER BY i.expires_at, i.code_hash`)
	invitations := make([]Invitation, len(rows))
	for i, row := range rows {
		invitations[i] = Invitation{row.Hash, row.Player, row.Maker, fromMillis(row.Expires), row.Lapsed}
	}
	return invitations, err
}

// AddInvitation stores an invitation, unless the key with which it was made has gone.
func (w *Writer) AddInvitation(invitation Invitation) error {
	return w.exec(`INSERT INTO club_invitations (code_hash, player_id, made_with, expires_at) SELECT ?1, ?2, nullif(?3, ''), ?4
		WHERE ?3 = '' OR ?3 IN (SELECT fingerprint FROM club_keys)`,
		invitation.CodeHash, invitation.Player.ID, invitation.MadeWith, millis(invitation.ExpiresAt))
}

// RemoveInvitation forgets an invitation that was used, withdrawn or left to expire.
func (w *Writer) RemoveInvitation(codeHash string) error {
	return w.exec(`DELETE FROM club_invitations WHERE code_hash = ?`, codeHash)
}

// ClubSetting returns a setting of the club, or "".
func (r *Reader) ClubSetting(name string) (value string, err error) {
	_, err = r.find(&value, `SELECT value FROM club_settings WHERE name = ?`, name)
	return value, err
}

// SetClubSetting stores a setting of the club.
func (w *Writer) SetClubSetting(name, value string) error {
	return w.exec(`INSERT OR REPLACE INTO club_settings (name, value) VALUES (?, ?)`, name, value)
}
