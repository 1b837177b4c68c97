package saving

// Notes returns what there is to tell about the ledger's files, once. They name paths, and
// are meant for whoever runs the process.
func (w *Writer) Notes() []string {
	if w.ledger.Created() {
		w.noteOnce("Created the ledger at " + w.ledger.Path())
	}
	if backup := w.ledger.MigrationBackup(); backup != "" {
		w.noteOnce("Upgraded the ledger, after a backup to " + backup)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	notes := w.notes
	w.notes = nil
	return notes
}

func (w *Writer) note(text string) {
	w.mu.Lock()
	w.notes = append(w.notes, text)
	w.mu.Unlock()
	w.noted()
}

func (w *Writer) noteOnce(text string) {
	w.mu.Lock()
	said := w.said[text]
	w.said[text] = true
	w.mu.Unlock()
	if !said {
		w.note(text)
	}
}
