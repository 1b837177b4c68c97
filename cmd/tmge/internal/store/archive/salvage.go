package archive

import (
	"bytes"
	"errors"
	"fmt"
	"slices"

	"tmge/repo"
)

// gameKey names a game in every ledger.
type gameKey struct {
	sitting string
	number  int
}

// Salvaged says what [Salvage] did.
type Salvaged struct {
	// Games counts those that were added or changed, however many lines each had.
	Games int
	// Refusal is the reason for the first line that was left out, or nil.
	Refusal error
}

// Salvage merges a rescue file inside a transaction, skipping its first done bytes. Unlike an import it leaves out a
// line that is bad or that contradicts the ledger, so that one game cannot keep the others out.
func Salvage(w *repo.Writer, rules Rules, file []byte, done int) (salvaged Salvaged, err error) {
	m := merger{writer: w, rules: rules, localNames: map[string]string{}}
	changed := map[gameKey]bool{}
	number, end := 0, 0
	for text := range bytes.Lines(file) {
		number, end = number+1, end+len(text)
		if end <= done || len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		before := m.Added + m.Updated
		next, refusal := parseLine(bytes.TrimSpace(text))
		if refusal == nil {
			if refusal, err = m.salvageLine(next); err != nil {
				return Salvaged{}, err
			}
		}
		if refusal != nil && salvaged.Refusal == nil {
			salvaged.Refusal = fmt.Errorf("line %d: %w", number, refusal)
		}
		if m.Added+m.Updated > before {
			changed[gameKey{next.Game.Sitting, next.Game.Number}] = true
		}
	}
	salvaged.Games = len(changed)
	return salvaged, m.mergePlayers()
}

// salvageLine returns a refusal only before anything is written.
func (m *merger) salvageLine(next line) (refusal, err error) {
	switch next.Type {
	case typeHeader:
		err = m.mergePlayers()
		clear(m.localNames)
	case typePlayer:
		var profile repo.Profile
		profile, refusal = next.Player.profile()
		if refusal == nil {
			m.waiting = append(m.waiting, profile)
		}
	case typeGame:
		var record repo.Record
		record, refusal = next.Game.verify(m.rules)
		if refusal == nil {
			err = m.mergeRecord(record)
		}
	default:
		refusal = errors.New("a rescue file holds only players and games")
	}
	if errors.Is(err, repo.ErrConflict) {
		return err, nil
	}
	return refusal, err
}

// LatestCopies returns the last copy in a rescue file of each game of one kind, if that is sound.
func LatestCopies(rules Rules, file []byte, game string) (copies []repo.Record) {
	seen := map[gameKey]bool{}
	for _, text := range slices.Backward(slices.Collect(bytes.Lines(file))) {
		next, err := parseLine(bytes.TrimSpace(text))
		if err != nil || next.Type != typeGame || next.Game.Game != game || seen[gameKey{next.Game.Sitting, next.Game.Number}] {
			continue
		}
		if record, err := next.Game.verify(rules); err == nil {
			copies, seen[gameKey{record.Sitting, record.Number}] = append(copies, record), true
		}
	}
	return copies
}
