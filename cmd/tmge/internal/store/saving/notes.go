package saving

// Notes returns new messages about the ledger's files, each once. They name paths, so they are only for whoever runs
// the process.
func (w *Writer) Notes() []string {
	fromLedger := w.ledger.TakeNotes()
	w.mu.Lock()
	defer w.mu.Unlock()
	notes := append(w.notes, fromLedger...)
	w.notes = nil
	return notes
}

// Failure says why saves are waiting for the ledger, or is "".
func (w *Writer) Failure() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.failure
}

// setWaiting publishes the jobs that are waiting, and tells of any change in why.
func (w *Writer) setWaiting(waiting []*job) {
	trouble := ""
	if len(waiting) > 0 {
		cause := waiting[len(waiting)-1].failure
		trouble = cause.Error()
		if isFinal(cause) {
			w.noteOnce("Warning: " + trouble + ". This run's results go to a rescue file.")
		}
	} else if w.rescuePending {
		trouble = w.failure // the saves are only in a rescue file, and still not in the ledger
	}
	var own backlog
	for _, j := range waiting {
		if j.game != nil {
			own.games = append(own.games, j.game.Record)
		}
	}
	for _, file := range w.own.files {
		own.files = append(own.files, file.Name())
	}
	w.mu.Lock()
	changed := trouble != w.failure
	w.waiting, w.backlog, w.failure = waiting, own, trouble
	w.mu.Unlock()
	if changed {
		w.onNotes()
	}
}

func (w *Writer) note(text string) {
	earlier := w.ledger.TakeNotes() // so that the notes stay in the order of events
	w.mu.Lock()
	w.notes = append(append(w.notes, earlier...), text)
	w.mu.Unlock()
	w.onNotes()
}

func (w *Writer) noteOnce(text string) {
	if !w.notedOnce[text] {
		w.notedOnce[text] = true
		w.note(text)
	}
}
