package archive

import (
	"errors"
	"io"
	"slices"
	"time"

	"tmge/players"
	"tmge/repo"
)

// clockSlack is how far ahead of the clock a game may be dated before the reports take it for a future one.
const clockSlack = time.Hour

// Imported says what one file changed.
type Imported struct {
	Added, Updated, Unchanged int
	NewPlayers                int
	// Matched pairs the file's names with the players, already here, whom they were taken for.
	Matched []NamePair
	// Renamed and Merged list this ledger's players whom the file renamed, or merged into another.
	Renamed, Merged []NamePair
	// LookAlikes pairs a name that is new here with another player's that it is easily taken for.
	LookAlikes []NamePair
	// VoidForGood has the games whose two players turned out to be one, under their two names.
	VoidForGood []repo.Outline
	// Voided, Restored and Replaced have the updated games whose result changed.
	Voided, Restored, Replaced []repo.Outline
	// Future has the IDs of the games that are dated in the future, and Latest is the last of those dates.
	Future []int64
	Latest time.Time
	// Events names those that are new here, or that gained a ruling.
	Events []string
	// LinesMissing is how many lines the file lacks of those that its header announces.
	LinesMissing int
}

// NamePair is a name and the one that it led to.
type NamePair struct{ From, To string }

func (i Imported) irreversible() bool { return len(i.Merged)+len(i.Replaced) > 0 }

// merger takes one file into the ledger.
type merger struct {
	Imported
	writer *repo.Writer
	rules  Rules
	now    time.Time
	in     *decoder

	// A run of player lines is merged as one, since a name may have passed between them.
	waiting    []repo.Profile
	localNames map[string]string // what the file's players are called here, by name key
}

func (m *merger) mergeFile() error {
	before, err := m.writer.Profiles()
	if err != nil {
		return err
	}
	if err := m.mergeLines(); err != nil {
		return err
	}
	m.LinesMissing = m.in.linesMissing()
	return m.comparePlayers(before)
}

func (m *merger) mergeLines() error {
	for {
		next, err := m.in.next()
		if errors.Is(err, io.EOF) {
			return m.mergePlayers()
		} else if err != nil {
			return err
		}
		switch next.Type {
		case typeHeader: // of a second file, joined to the first
			err = m.mergePlayers()
			clear(m.localNames)
		case typePlayer:
			var profile repo.Profile
			profile, err = next.Player.profile()
			m.waiting = append(m.waiting, profile)
		case typeEvent:
			err = m.mergeEvent(next.Event)
		case typeGame:
			err = m.mergeGame(next.Game)
		}
		if err != nil {
			return m.in.at(err)
		}
	}
}

func (m *merger) mergePlayers() error {
	if len(m.waiting) == 0 {
		return nil
	}
	matched, voided, err := m.writer.MatchProfiles(m.waiting)
	m.VoidForGood = append(m.VoidForGood, voided...)
	for i, local := range matched {
		theirs := m.waiting[i].Name
		if _, met := m.localNames[players.Key(theirs)]; !met {
			for _, ours := range local.LocalNames {
				m.noteMatch(theirs, ours)
			}
		}
		m.localNames[players.Key(theirs)] = local.Name
	}
	m.waiting = nil
	return err
}

func (m *merger) noteMatch(theirs, ours string) {
	if match := (NamePair{theirs, ours}); !slices.Contains(m.Matched, match) {
		m.Matched = append(m.Matched, match)
	}
}

// localName returns what one of the file's players is called here.
func (m *merger) localName(theirs string) (string, error) {
	if err := m.mergePlayers(); err != nil {
		return "", err
	}
	key := players.Key(theirs)
	if local, ok := m.localNames[key]; ok {
		return local, nil
	}
	// The file has no line for this player, who is whoever has the name here, or else new.
	player, err := m.writer.Player(theirs)
	switch {
	case errors.Is(err, repo.ErrNotFound):
		player.Name = theirs
	case err != nil:
		return "", err
	case !player.IsBot:
		m.noteMatch(theirs, player.Name)
	}
	m.localNames[key] = player.Name
	return player.Name, nil
}

func (m *merger) mergeGame(game *Game) error {
	record, err := game.verify(m.rules)
	if err != nil {
		return err
	}
	return m.mergeRecord(record)
}

func (m *merger) mergeRecord(record repo.Record) (err error) {
	asInFile := record.Outline()
	record.Players = slices.Clone(record.Players)
	for i, name := range record.Players {
		if record.Players[i], err = m.localName(name); err != nil {
			return err
		}
	}
	merged, err := m.writer.Merge(record)
	if err != nil {
		return err
	}
	record.ID, asInFile.ID = merged.ID, merged.ID
	againstSelf := len(record.Players) == 2 && record.Players[0] == record.Players[1]
	if merged.Added && againstSelf && !record.Void {
		m.VoidForGood = append(m.VoidForGood, asInFile)
	}
	m.count(merged, record.Outline())
	m.checkDate(record)
	return nil
}

func (m *merger) count(merged repo.Merged, game repo.Outline) {
	switch {
	case merged.Added:
		m.Added++
	case merged == repo.Merged{ID: merged.ID}:
		m.Unchanged++
	default:
		m.Updated++
	}
	if merged.Voided {
		m.Voided = append(m.Voided, game)
	} else if merged.Restored {
		m.Restored = append(m.Restored, game)
	}
	if merged.Replaced {
		m.Replaced = append(m.Replaced, game)
	}
}

func (m *merger) checkDate(record repo.Record) {
	dated := slices.MaxFunc(append([]time.Time{record.StartedAt, record.PlayedAt}, record.LevelsEndedAt...), time.Time.Compare)
	if m.now.IsZero() || record.Void || dated.Sub(m.now) <= clockSlack {
		return
	}
	m.Future = append(m.Future, record.ID)
	if dated.After(m.Latest) {
		m.Latest = dated
	}
}

// comparePlayers finds out what became of the ledger's own people, and who has joined them.
func (m *merger) comparePlayers(before []repo.Profile) error {
	names, _, err := m.writer.MergeProfiles(before) // changes nothing, and tells their names now
	if err != nil {
		return err
	}
	sharing := map[string]int{}
	for _, name := range names {
		sharing[name]++
	}
	var newNames []string
	for i, name := range names {
		if change := (NamePair{before[i].Name, name}); change.From != name && sharing[name] > 1 {
			m.Merged = append(m.Merged, change)
		} else if change.From != name {
			m.Renamed, newNames = append(m.Renamed, change), append(newNames, name)
		}
	}
	after, err := m.writer.Profiles()
	for _, profile := range after {
		if sharing[profile.Name] == 0 {
			m.NewPlayers, newNames = m.NewPlayers+1, append(newNames, profile.Name)
		}
	}
	for _, name := range newNames {
		if saved, ok := players.LookAlike(name, names); ok {
			m.LookAlikes = append(m.LookAlikes, NamePair{name, saved})
		}
	}
	return err
}
