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
	// Renamed lists this ledger's players whom the file renamed, or merged into another.
	Renamed []Renaming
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
		before, err := w.Players()
		if err != nil {
			return err
		}
		if err := merge.all(); err != nil {
			return err
		}
		return merge.comparePlayers(before)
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
	names, err := m.writer.MergeProfiles(m.waiting)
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
	switch merged {
	case repo.Added:
		m.Added++
	case repo.Updated:
		m.Updated++
	case repo.Unchanged:
		m.Unchanged++
	}
	return err
}

func (m *merger) comparePlayers(before []players.Player) error {
	after, err := m.writer.Players()
	if err != nil {
		return err
	}
	current := map[int64]string{}
	for _, player := range after {
		current[player.ID] = player.Name
	}
	m.NewPlayers = len(after)
	for _, player := range before {
		name, kept := current[player.ID]
		if kept {
			m.NewPlayers--
		} else {
			merged, err := m.writer.Player(player.Name)
			if err != nil {
				return err
			}
			name = merged.Name
		}
		if name != player.Name {
			m.Renamed = append(m.Renamed, Renaming{player.Name, name})
		}
	}
	return nil
}
