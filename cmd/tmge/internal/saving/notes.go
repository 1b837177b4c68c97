package saving

// Notes returns what there is to tell about the ledger's files, once. They name paths, and
// are meant for whoever runs the process.
func (w *Writer) Notes() []string {
	fromLedger := w.ledger.Notes()
	w.mu.Lock()
	defer w.mu.Unlock()
	notes := append(w.notes, fromLedger...)
	w.notes = nil
	return notes
}

func (w *Writer) note(text string) {
	earlier := w.ledger.Notes() // so that the notes stay in the order of events
	w.mu.Lock()
	w.notes = append(append(w.notes, earlier...), text)
	w.mu.Unlock()
	w.noted()
}

func (w *Writer) noteOnce(text string) {
	if !w.said[text] {
		w.said[text] = true
		w.note(text)
	}
}
