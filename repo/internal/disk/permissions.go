package disk

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
)

// CreateLike creates a file that is no more open than model, if there is one.
func CreateLike(path string, model fs.FileInfo) (*os.File, error) {
	mode := fs.FileMode(0o666)
	if model != nil {
		mode &= model.Mode()
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE|os.O_EXCL, mode)
	if err != nil || model == nil || CopyGroup(path, model) {
		return file, err
	}
	// The model's group could not be copied, so this file's group gets only the rights of others.
	if info, err := file.Stat(); err == nil {
		file.Chmod(info.Mode() & (0o707 | mode&0o007<<3))
	}
	return file, nil
}

// WhileWritable lets write open a file by its name, though it is to end up read-only.
func WhileWritable(file *os.File, write func() error) error {
	if info, err := file.Stat(); err == nil && info.Mode()&0o600 != 0o600 {
		file.Chmod(info.Mode() | 0o600)
		defer file.Chmod(info.Mode())
	}
	return write()
}

// MakeFolder keeps the user's data and state folders private, as the XDG specification asks.
func MakeFolder(path string) error {
	for _, private := range []string{xdg.DataHome, xdg.StateHome} {
		if strings.HasPrefix(path+string(filepath.Separator), filepath.Clean(private)+string(filepath.Separator)) {
			return os.MkdirAll(path, 0o700)
		}
	}
	return os.MkdirAll(path, 0o777)
}
