package ssh

import (
	"crypto/ed25519"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	gossh "golang.org/x/crypto/ssh"

	"tmge/cmd/tmge/internal/app"
)

// HostKey returns the server's private key in PEM and its fingerprint. The key is made once,
// and only its owner may read it. The caller has claimed the ledger.
func HostKey(ledger string) (key []byte, fingerprint string, err error) {
	path := HostKeyPath(ledger)
	key, err = os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		key, err = makeHostKey(path)
	}
	if err != nil {
		return nil, "", fmt.Errorf("the host key cannot be kept: %w", err)
	}
	// A key that the server may read but not change, as on a read-only mount, is used as it is.
	if info, err := os.Stat(path); err == nil && info.Mode().Perm()&0o077 != 0 {
		os.Chmod(path, 0o600)
	}
	signer, err := gossh.ParsePrivateKey(key)
	if err != nil {
		return nil, "", fmt.Errorf("the host key %s is damaged or has a passphrase; put a copy back, or delete it for a new one, of which every member's ssh will warn", path)
	}
	return key, gossh.FingerprintSHA256(signer.PublicKey()), nil
}

// HostKeyPath returns where a ledger's server keeps its private key.
func HostKeyPath(ledger string) string { return app.SideFile(ledger, ".host-key") }

// HostKeyDiffers reports whether the host key beside a ledger is missing, or has another fingerprint. A file that cannot be
// read counts as the same key.
func HostKeyDiffers(ledger, fingerprint string) bool {
	key, err := os.ReadFile(HostKeyPath(ledger))
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	signer, err := gossh.ParsePrivateKey(key)
	return err != nil || gossh.FingerprintSHA256(signer.PublicKey()) != fingerprint
}

// makeHostKey writes the key under another name first, so that a crash leaves no half of one.
func makeHostKey(path string) ([]byte, error) {
	_, private, err := ed25519.GenerateKey(nil)
	if err != nil {
		return nil, err
	}
	block, err := gossh.MarshalPrivateKey(private, "tmge")
	if err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".part")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	key := pem.EncodeToMemory(block)
	_, err = file.Write(key)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return nil, err
	}
	return key, os.Rename(file.Name(), path)
}
