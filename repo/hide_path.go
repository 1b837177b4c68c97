package repo

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
)

// HidePath keeps file names from the members of a served ledger. From now on, an error of a view
// or an update that names a file goes to report, and the caller gets one of the same kind that
// names none. Report may be called from any goroutine.
func (l *Ledger) HidePath(report func(error)) { l.reportHidden.Store(&report) }

// hidePathIn replaces an error as [Ledger.HidePath] describes.
func (l *Ledger) hidePathIn(err *error) {
	report := l.reportHidden.Load()
	if *err == nil || report == nil || !l.namesFile(*err) {
		return
	}
	(*report)(*err)
	*err = failure(*err, "the ledger cannot be used just now; the server's log says why")
}

func (l *Ledger) namesFile(err error) bool {
	_, ofFile := errors.AsType[*fs.PathError](err)
	return ofFile || strings.Contains(err.Error(), filepath.Dir(l.path)) || strings.Contains(err.Error(), filepath.Dir(realPath(l.path)))
}
