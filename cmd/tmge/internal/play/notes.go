package play

import (
	"slices"

	"tmge/cmd/tmge/internal/store/saving"
	"tmge/cmd/tmge/internal/words/phrase"
)

// maxNotes is how many unread notes a session keeps.
const maxNotes = 50

// Note is a sentence for the player.
type Note struct {
	Text string
	// WithoutID is for the full screen, if Text names a game by its ID.
	WithoutID string
	// Lasting says that the note is printed again after the full screen closes, as one with a file's path must be.
	Lasting bool
}

// saveKey names a game by its sitting and number, or a profile by its name.
type saveKey struct {
	name   string
	number int
}

// Tell leaves a note, and wakes the session's screen.
func (s *Session) Tell(notes ...Note) {
	s.mu.Lock()
	s.notes = append(s.notes, notes...)
	s.notes = s.notes[max(0, len(s.notes)-maxNotes):]
	s.mu.Unlock()
	s.Wake()
}

func (s *Session) tellOnce(note Note) {
	s.mu.Lock()
	said := s.toldOnce[note.Text]
	s.toldOnce[note.Text] = true
	s.mu.Unlock()
	if !said {
		s.Tell(note)
	}
}

// Notes returns those that the player has not been shown yet.
func (s *Session) Notes() (notes []Note) {
	if s.member == nil {
		for _, text := range s.hall.Notes() {
			notes = append(notes, Note{Text: text, Lasting: true})
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	notes, s.notes = append(notes, s.notes...), nil
	return notes
}

// SaveWarning is a short warning for as long as this session's results are not in the ledger, and otherwise "".
func (s *Session) SaveWarning() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.saveWarning
}

// deliverReceipt gives a save's receipt to the game's players. Sessions that were warned of an earlier, failed save of
// the game get it too, even if they have left, since this save replaces that one.
func (h *Hall) deliverReceipt(key saveKey, receipt saving.Receipt, playing []*Session) {
	h.mu.Lock()
	sessions := h.warned[key]
	for _, session := range playing {
		if !slices.Contains(sessions, session) {
			sessions = append(sessions, session)
		}
	}
	delete(h.warned, key)
	if receipt.Delay != nil && !receipt.Delay.OnlyInRescueFile {
		h.warned[key] = sessions
	}
	h.mu.Unlock()
	for _, session := range sessions {
		session.onReceipt(key, receipt)
	}
}

// onReceipt warns the player when saves begin to fail, and tells them when saving works again.
func (s *Session) onReceipt(key saveKey, receipt saving.Receipt) {
	var notes []Note
	s.mu.Lock()
	switch {
	case receipt.Delay != nil && receipt.Delay.OnlyInRescueFile:
		delete(s.unsaved, key) // the warning stands until a later save gets through
	case receipt.Delay != nil:
		s.unsaved[key] = true
		warning, explanation := s.explainDelay(*receipt.Delay)
		if warning != s.saveWarning {
			s.saveWarning, notes = warning, explanation
		}
	case s.unsaved[key], s.saveWarning != "" && len(s.unsaved) == 0: // a delayed save has got through, or none is delayed any more
		delete(s.unsaved, key)
		if receipt.Refusal != nil {
			notes = append(notes, Note{Text: phrase.Reason(receipt.Refusal), Lasting: true})
		}
		if len(s.unsaved) == 0 {
			s.saveWarning, notes = "", append(notes, Note{Text: "The ledger can be written again, and has caught up.", Lasting: true})
		}
	}
	s.mu.Unlock()
	for _, name := range receipt.Added {
		if receipt.Refusal == nil {
			notes = append(notes, Note{Text: "Added the new player " + name + "."})
		}
	}
	if len(notes) > 0 {
		s.Tell(notes...)
	}
}

func (s *Session) explainDelay(trouble saving.Delay) (warning string, notes []Note) {
	cause, file := "Not saved to the ledger: "+trouble.Cause.Error()+".", trouble.RescueFile
	if s.member != nil {
		cause, file = "The club's ledger cannot be written just now.", "a rescue file"
	}
	warning = "Not in the ledger yet; kept in a rescue file."
	remedy := "Play goes on: results are kept in " + file + " and go into the ledger as soon as it can be written."
	if trouble.Final {
		remedy = "Play goes on: results are kept in " + file + " and go into the ledger when tmge is next started."
	}
	if trouble.RescueFile == "" {
		warning = "Not saved! Results will be printed at exit."
		remedy = "No rescue file can be written either. Play goes on, and what cannot be saved by then is printed at exit."
	}
	if trouble.Final && s.member == nil { // the hall's own note has given the cause
		return warning, []Note{{Text: remedy, Lasting: true}}
	}
	return warning, []Note{{Text: cause, Lasting: true}, {Text: remedy, Lasting: true}}
}
