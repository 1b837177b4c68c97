package notify

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"tmge/cmd/tmge/internal/store/saving"
	"tmge/repo"
)

// The ledger holds a URL only encrypted, with a key that stands in a file beside it. So a backup, or
// a copy that is handed round for its figures, gives no URL away, and a server on it posts nothing.

const keyBytes = 32

type key struct{ cipher.AEAD }

func keyPath(ledger *repo.Ledger) string { return saving.SideFile(ledger.Path(), ".notify-key") }

func readKey(ledger *repo.Ledger) (key, error) {
	secret, err := os.ReadFile(keyPath(ledger))
	if err != nil {
		return key{}, fmt.Errorf("the key file %s cannot be read: %w", keyPath(ledger), errors.Unwrap(err))
	} else if len(secret) != keyBytes {
		return key{}, fmt.Errorf("the key file %s is damaged; put a copy back, or delete it and add the destinations again", keyPath(ledger))
	}
	block, _ := aes.NewCipher(secret) // it fails only on another length
	aead, err := cipher.NewGCMWithRandomNonce(block)
	return key{aead}, err
}

func readOrMakeKey(ledger *repo.Ledger) (key, error) {
	if k, err := readKey(ledger); !errors.Is(err, fs.ErrNotExist) {
		return k, err
	}
	// It is written under another name first, so that a crash leaves no half of one. Only its owner may read such a file.
	path, secret := keyPath(ledger), make([]byte, keyBytes)
	rand.Read(secret)
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".part")
	if err == nil {
		defer os.Remove(file.Name())
		_, err = file.Write(secret)
		err = errors.Join(err, file.Sync(), file.Close())
	}
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		return key{}, fmt.Errorf("the key for the destinations cannot be kept: %w", err)
	}
	return readKey(ledger)
}

func (k key) seal(address string) []byte { return k.Seal(nil, nil, []byte(address), nil) }

func (k key) unseal(sealed []byte) (string, error) {
	address, err := k.Open(nil, nil, sealed, nil)
	if err != nil {
		return "", errors.New("its URL was stored with another key file than the one beside the ledger; remove it and add it again")
	}
	return string(address), nil
}

func unsealURL(ledger *repo.Ledger, d repo.Destination) (string, error) {
	k, err := readKey(ledger)
	if err != nil {
		return "", err
	}
	return k.unseal(d.SealedURL)
}
