package repo

// RescueMark says how much of a rescue file has been brought into the ledger.
type RescueMark struct {
	Bytes int
	// Digest tells those bytes from others, should the file have been written anew.
	Digest string
}

// RescueMark returns the mark of the rescue file with this name, which is zero for a new file.
func (r *Reader) RescueMark(name string) (mark RescueMark, err error) {
	_, err = r.find(&mark, `SELECT bytes, digest FROM rescue_files WHERE name = ?`, name)
	return mark, err
}

// SetRescueMark records, together with the games, how much of a rescue file has been brought in.
func (w *Writer) SetRescueMark(name string, mark RescueMark) error {
	return w.exec(`INSERT OR REPLACE INTO rescue_files (name, bytes, digest) VALUES (?, ?, ?)`, name, mark.Bytes, mark.Digest)
}
