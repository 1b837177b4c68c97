package archive

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"
	"time"

	"tmge/players"
	"tmge/repo"
)

// A file up to this size is verified before the ledger is touched, so that a wrong file
// neither takes the lock nor creates a ledger.
const rehearsedBytes = 1 << 20

// Imported says what an import changed.
type Imported struct {
	Added, Updated, Unchanged int
	NewPlayers                int
	// Renamed and Merged list this ledger's players whom the file renamed, or merged into another.
	Renamed, Merged []Renaming
	// VoidForGood counts the games that merged players had played against each other.
	VoidForGood int
	// Voided, Restored and Replaced have the IDs of updated games whose result changed.
	Voided, Restored, Replaced []int64
	// Backup is the copy taken before a merge of players or the replacing of a finished game.
	Backup string
}

// Renaming is a player's name before and after an import.
type Renaming struct{ From, To string }

// Import merges a file into the ledger in one transaction, verifying each game by replay.
// On any error nothing changes; a bad line is named by its number. Patience is how long to
// wait for another program's lock.
func Import(ctx context.Context, ledger *repo.Ledger, rules Rules, r io.Reader, patience time.Duration) (Imported, error) {
	buffered := bufio.NewReaderSize(r, rehearsedBytes)
	switch whole, err := buffered.Peek(rehearsedBytes); {
	case errors.Is(err, io.EOF):
		if _, err := Records(rules, bytes.NewReader(whole)); err != nil {
			return Imported{}, err
		}
	case err != nil:
		return Imported{}, err
	}
	in, err := newDecoder(buffered)
	if err != nil {
		return Imported{}, err
	}
	var merge merger
	err = ledger.UpdateWithin(ctx, patience, func(w *repo.Writer) error {
		merge = merger{writer: w, rules: rules, in: in, localNames: map[string]string{}}
		before, err := w.Profiles()
		if err != nil {
			return err
		}
		if err := merge.all(); err != nil {
			return err
		}
		if err := merge.comparePlayers(before); err != nil || len(merge.Merged)+len(merge.Replaced) == 0 {
			return err
		}
		// These cannot be undone. Until the commit, a backup still sees the ledger as it was.
		merge.Backup = ledger.BackupName("import")
		return ledger.Backup(ctx, merge.Backup, nil)
	})
	return merge.Imported, err
}

// Records returns the verified games of a file that is small enough to hold in memory.
func Records(rules Rules, r io.Reader) (records []repo.Record, err error) {
	in, err := newDecoder(r)
	if err != nil {
		return nil, err
	}
	for {
		next, err := in.next()
		if errors.Is(err, io.EOF) {
			return records, nil
		} else if err != nil {
			return nil, err
		}
		switch next.Type {
		case typePlayer:
			_, err = next.Player.profile()
		case typeGame:
			var record repo.Record
			record, err = next.Game.verify(rules)
			records = append(records, record)
		}
		if err != nil {
			return nil, in.at(err)
		}
	}
}

type merger struct {
	Imported
	writer *repo.Writer
	rules  Rules
	in     *decoder

	// A run of player lines is merged as one, since a name may have passed between them.
	waiting    []repo.Profile
	localNames map[string]string // what the file's players are called here, by name key
}

func (m *merger) all() error {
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
	names, voided, err := m.writer.MergeProfiles(m.waiting)
	m.VoidForGood += voided
	for i, name := range names {
		m.localNames[players.Key(m.waiting[i].Name)] = name
	}
	m.waiting = nil
	return err
}

func (m *merger) mergeGame(game *Game) error {
	record, err := game.verify(m.rules)
	if err != nil {
		return err
	}
	if err := m.mergePlayers(); err != nil {
		return err
	}
	for i, name := range record.Players {
		if local, ok := m.localNames[players.Key(name)]; ok {
			record.Players[i] = local
		}
	}
	merged, err := m.writer.Merge(record)
	switch {
	case merged.Added:
		m.Added++
	case merged == repo.Merged{ID: merged.ID}:
		m.Unchanged++
	default:
		m.Updated++
	}
	if merged.Voided {
		m.Voided = append(m.Voided, merged.ID)
	} else if merged.Restored {
		m.Restored = append(m.Restored, merged.ID)
	}
	if merged.Replaced {
		m.Replaced = append(m.Replaced, merged.ID)
	}
	return err
}

// comparePlayers finds out what became of the ledger's own people.
func (m *merger) comparePlayers(before []repo.Profile) error {
	names, _, err := m.writer.MergeProfiles(before) // changes nothing, and tells their names now
	if err != nil {
		return err
	}
	sharing := map[string]int{}
	for _, name := range names {
		sharing[name]++
	}
	for i, name := range names {
		if change := (Renaming{before[i].Name, name}); change.From != name && sharing[name] > 1 {
			m.Merged = append(m.Merged, change)
		} else if change.From != name {
			m.Renamed = append(m.Renamed, change)
		}
	}
	after, err := m.writer.Profiles()
	m.NewPlayers = len(after) - len(sharing)
	return err
}
