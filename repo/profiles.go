package repo

import (
	"errors"
	"time"

	"tmge/players"
)

// Profile is a person with every name they have had, which is how another ledger knows them.
type Profile struct {
	// Name is the current name.
	Name string
	// Names has the current name and the former ones. Without any, the profile stands for
	// whoever is called Name.
	Names []GivenName
}

// GivenName is one name of a [Profile].
type GivenName struct {
	Name string
	// Generation counts the players who had the name before.
	Generation int
	// GivenAt is the time of the rename or merge that gave the name. It is zero for a first name.
	GivenAt time.Time
}

// Profiles returns all people, in the order in which they were added.
func (r *Reader) Profiles() ([]Profile, error) {
	type row struct {
		ID         int64
		Current    string
		Name       string
		Generation int
		GivenAt    int64 `db:"given_at"`
	}
	var profiles []Profile
	var last int64
	err := each(r, func(row row) error {
		if row.ID != last {
			profiles, last = append(profiles, Profile{Name: row.Current}), row.ID
		}
		profile := &profiles[len(profiles)-1]
		profile.Names = append(profile.Names, GivenName{row.Name, row.Generation, fromMillis(row.GivenAt)})
		return nil
	}, `SELECT p.id, p.name AS current, n.name, n.generation, n.given_at
		FROM players p JOIN player_names n ON n.player_id = p.id WHERE NOT p.is_bot ORDER BY p.id, n.given_at, n.key`)
	return profiles, err
}

// MatchedProfile is what became of a person from another ledger.
type MatchedProfile struct {
	// Name is what the person is now called here.
	Name string
	// LocalNames has the names until now of the players here who are that person. A newcomer has none.
	LocalNames []string
}

// MergeProfiles is [Writer.MatchProfiles] that returns just the names, and the number of games made void.
func (w *Writer) MergeProfiles(profiles []Profile) (names []string, voided int, err error) {
	matched, games, err := w.MatchProfiles(profiles)
	for _, profile := range matched {
		names = append(names, profile.Name)
	}
	return names, len(games), err
}

// MatchProfiles takes in the people of another ledger, and returns what became of each.
// Profiles that share a name are one player, so renames and merges made elsewhere happen
// here too, and the latest rename gives the current name. Voided has the games that such
// merges made void for good, as they were before.
func (w *Writer) MatchProfiles(profiles []Profile) (matched []MatchedProfile, voided []Outline, err error) {
	w.stale.events.importing = true
	present, err := w.Players()
	if err != nil {
		return nil, nil, err
	}
	was := map[int64][]string{}
	for _, player := range present {
		was[player.ID] = []string{player.Name}
	}
	merge := func(from, into int64) error {
		if err := w.refuseMemberMerge(from, into); err != nil {
			return err
		}
		was[into] = append(was[into], was[from]...)
		err := w.eachOutline(func(game Outline) error {
			voided = append(voided, game)
			return nil
		}, gamesBetween, from, into)
		if err == nil {
			_, err = w.mergeInto(from, into)
		}
		return err
	}
	for _, profile := range profiles {
		if err := w.mergeProfile(profile, merge); err != nil {
			return nil, nil, err
		}
	}
	if err := w.chooseCurrentNames(merge); err != nil {
		return nil, nil, err
	}
	matched = make([]MatchedProfile, len(profiles))
	for i, profile := range profiles {
		id, _, err := w.profileID(profile)
		if err == nil {
			_, err = w.find(&matched[i].Name, `SELECT name FROM players WHERE id = ?`, id)
		}
		if err != nil {
			return nil, nil, err
		}
		matched[i].LocalNames = was[id]
	}
	return matched, voided, nil
}

// profileID returns a player who has one of the profile's names.
func (w *Writer) profileID(profile Profile) (id int64, found bool, err error) {
	if len(profile.Names) == 0 {
		id, err = w.playerID(profile.Name)
		return id, true, err
	}
	for _, name := range profile.Names {
		id, found, err = w.holder(name)
		if found || err != nil {
			break
		}
	}
	return id, found, err
}

func (w *Writer) holder(name GivenName) (id int64, found bool, err error) {
	found, err = w.find(&id, `SELECT player_id FROM player_names WHERE key = ? AND generation = ?`,
		players.Key(name.Name), name.Generation)
	return id, found, err
}

func (w *Writer) mergeProfile(profile Profile, merge func(from, into int64) error) error {
	id, found, err := w.profileID(profile)
	if err == nil && !found {
		id, err = w.insertPlayer(profile.Name)
	}
	if err != nil {
		return err
	}
	for _, name := range profile.Names {
		cleaned, err := players.CleanName(name.Name)
		if err != nil {
			return err
		}
		other, found, err := w.holder(name)
		if found && other != id {
			err = merge(other, id)
		}
		if err != nil {
			return err
		}
		err = w.exec(`INSERT INTO player_names (key, generation, player_id, name, given_at) VALUES (?, ?, ?, ?, ?)
			ON CONFLICT DO UPDATE SET name = excluded.name, given_at = excluded.given_at WHERE excluded.given_at > given_at`,
			players.Key(cleaned), name.Generation, id, cleaned, millis(name.GivenAt))
		if err != nil {
			return err
		}
	}
	return nil
}

// liveNames are the names that have not passed to a later generation.
const liveNames = `(SELECT * FROM player_names n
	WHERE NOT EXISTS (SELECT 1 FROM player_names later WHERE later.key = n.key AND later.generation > n.generation))`

// chooseCurrentNames calls each player by the latest name that is still theirs. A player left
// with none is matched by name with its present holder.
func (w *Writer) chooseCurrentNames(merge func(from, into int64) error) error {
	w.playerIDs = nil
	for {
		var nameless players.Player
		found, err := w.find(&nameless, `SELECT id, name FROM players
			WHERE id IN (SELECT player_id FROM player_names EXCEPT SELECT player_id FROM `+liveNames+`)`)
		if err != nil {
			return err
		}
		if !found {
			break
		}
		holder, found, err := w.findPlayer(nameless.Name)
		if err == nil && !found {
			err = errors.New("the current name of " + nameless.Name + " is not among that player's names")
		}
		if err == nil {
			err = merge(nameless.ID, holder.ID)
		}
		if err != nil {
			return err
		}
	}
	return w.exec(`UPDATE players SET name = latest.name FROM (SELECT player_id, name,
			row_number() OVER (PARTITION BY player_id ORDER BY given_at DESC, key) AS place FROM ` + liveNames + `) latest
		WHERE latest.player_id = players.id AND latest.place = 1 AND latest.name <> players.name`)
}
