package repo

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"tmge/players"
)

// This file keeps each account with its owner while players are merged, imported and restored.

// mergeKeys gives one player's keys, invitations and destinations to another, unless that one has keys:
// then they are dropped, so that two people never share an account. The role goes where the keys go.
func (w *Writer) mergeKeys(from, into int64) error {
	const intoHasNone = ` AND NOT EXISTS (SELECT 1 FROM club_keys WHERE player_id = ?2)`
	return w.execAll([]string{
		`DELETE FROM club_moderators WHERE player_id = ?2
			AND ?1 IN (SELECT player_id FROM club_keys UNION ALL SELECT player_id FROM club_invitations)` + intoHasNone,
		`UPDATE OR IGNORE club_moderators SET player_id = ?2 WHERE player_id = ?1` + intoHasNone,
		`UPDATE club_invitations SET player_id = ?2 WHERE player_id = ?1` + intoHasNone,
		`UPDATE club_destinations SET player_id = ?2 WHERE player_id = ?1` + intoHasNone,
		`UPDATE club_keys SET player_id = ?2 WHERE player_id = ?1` + intoHasNone,
	}, from, into)
}

// refuseMemberMerge stops an import from merging someone who has a key or an invitation.
// Whoever wrote the file would otherwise decide whose games that key opens.
func (r *Reader) refuseMemberMerge(from, into int64) error {
	type side struct {
		Name   string
		Member bool
	}
	sides, err := list[side](r, `SELECT name, id IN (SELECT player_id FROM club_keys UNION ALL SELECT player_id FROM club_invitations) AS member
		FROM players WHERE id IN (?, ?) ORDER BY member DESC, id`, from, into)
	if err != nil || len(sides) < 2 || !sides[0].Member {
		return err
	}
	return fmt.Errorf("it would merge %s, a member of the club, with %s; if they are one person, say so first with `tmge players merge`",
		sides[0].Name, sides[1].Name)
}

// copyClub replaces the keys, roles, blocks, invitations, destinations and settings of a restored backup with the present
// ones. It returns the members whose name is someone else's in the backup, and who so lose their keys.
// If the present ledger cannot be read it is nil, and nobody keeps a key: the backup's may have been removed since.
func copyClub(present *Reader, restored *Writer) (lost []string, err error) {
	err = restored.execAll([]string{`DELETE FROM club_invitations`, `DELETE FROM club_keys`, `DELETE FROM club_moderators`, `DELETE FROM club_destinations`})
	if err != nil || present == nil {
		return nil, err
	}
	members, err := list[players.Player](present, `SELECT `+playerColumns+` FROM players p
		WHERE p.id IN (SELECT player_id FROM club_keys UNION SELECT player_id FROM club_invitations UNION SELECT player_id FROM club_destinations)
		ORDER BY p.id`)
	if err != nil {
		return nil, err
	}
	ids := map[int64]int64{} // from a player's present ID to their ID in the backup
	for _, member := range members {
		id, err := sameInBackup(present, restored, member)
		if err != nil {
			return nil, err
		}
		if id == 0 || slices.Contains(slices.Collect(maps.Values(ids)), id) {
			lost = append(lost, member.Name)
			continue
		}
		ids[member.ID] = id
	}
	if err := copyAccounts(present, restored, ids); err != nil {
		return nil, err
	}
	if err := copyModeration(present, restored); err != nil {
		return nil, err
	}
	if err := copyDestinations(present, restored, ids); err != nil {
		return nil, err
	}
	type blocked struct{ Fingerprint string }
	if err := each(present, func(b blocked) error { return restored.BlockClubKey(b.Fingerprint) }, `SELECT fingerprint FROM club_blocked_keys`); err != nil {
		return nil, err
	}
	type setting struct{ Name, Value string }
	return lost, each(present, func(s setting) error { return restored.SetClubSetting(s.Name, s.Value) }, `SELECT name, value FROM club_settings`)
}

// copyAccounts copies the keys, invitations and roles of the members who have an ID in the backup.
func copyAccounts(present *Reader, restored *Writer, ids map[int64]int64) error {
	keys, keysErr := present.ClubKeys()
	invitations, invitationsErr := present.Invitations()
	moderators, err := present.Moderators()
	err = cmp.Or(keysErr, invitationsErr, err)
	for _, key := range keys {
		if key.Player.ID = ids[key.Player.ID]; err == nil && key.Player.ID != 0 {
			err = restored.SaveClubKey(key)
		}
	}
	for _, invitation := range invitations {
		if invitation.Player.ID = ids[invitation.Player.ID]; err == nil && invitation.Player.ID != 0 && !invitation.Lapsed {
			err = restored.AddInvitation(invitation)
		}
	}
	for _, moderator := range moderators {
		if id := ids[moderator.ID]; err == nil && id != 0 {
			err = restored.SetModerator(id, true)
		}
	}
	return err
}

// copyModeration copies the moderators' log into a restored backup, and removes the news of the backup's notice.
func copyModeration(present *Reader, restored *Writer) error {
	acts, err := present.News(NewsQuery{Key: NewsKeyAct})
	if err == nil {
		err = restored.exec(`DELETE FROM club_inbox WHERE key = ? AND event = ''`, NewsKeyNotice)
	}
	known, knownErr := restored.News(NewsQuery{Key: NewsKeyAct})
	for _, act := range acts {
		same := func(other NewsItem) bool { return other.At.Equal(act.At) && other.Body == act.Body }
		if act.ID = 0; err == nil && !slices.ContainsFunc(known, same) {
			err = restored.PutNews(act)
		}
	}
	return cmp.Or(err, knownErr)
}

// sameInBackup returns the ID of a member in a backup, where they are added if they joined after
// it was taken. It returns 0 if their name is someone else's there.
func sameInBackup(present *Reader, restored *Writer, member players.Player) (int64, error) {
	names, err := list[GivenName](present, `SELECT name, generation FROM player_names WHERE player_id = ? ORDER BY given_at DESC`, member.ID)
	if err != nil {
		return 0, err
	}
	var namesakes []int64
	for _, name := range names {
		var id int64
		found, err := restored.find(&id, `SELECT player_id FROM player_names WHERE key = ? AND generation = ?`, players.Key(name.Name), name.Generation)
		if err != nil {
			return 0, err
		}
		if found {
			namesakes = append(namesakes, id)
		}
	}
	if slices.Contains(namesakes, member.ID) {
		return member.ID, nil
	}
	for _, id := range namesakes {
		// A removed player's name is free again, so the same name alone proves nothing.
		var removed bool
		if _, err := present.find(&removed, `SELECT merged_into IS NULL FROM former_players WHERE id = ?`, id); err != nil {
			return 0, err
		}
		if !removed {
			return id, nil
		}
	}
	if _, err := restored.Player(member.Name); !errors.Is(err, ErrNotFound) {
		return 0, err
	}
	added, err := restored.AddPlayer(member.Name)
	return added.ID, err
}
