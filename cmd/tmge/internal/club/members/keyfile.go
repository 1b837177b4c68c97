package members

import (
	"crypto/rsa"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"tmge/cmd/tmge/internal/words/phrase"
)

const (
	maxKeyFile = 1 << 20
	maxComment = 80
	minRSABits = 2048
)

// PublicKey is one line of a key file.
type PublicKey struct {
	Fingerprint, Comment string
	// HasOptions says that the line restricts the key in ways that only sshd knows.
	HasOptions bool
}

// ReadKeys reads a file in authorized_keys format. One bad line fails it all.
func ReadKeys(file io.Reader) (keys []PublicKey, err error) {
	data, err := io.ReadAll(io.LimitReader(file, maxKeyFile+1))
	if len(data) > maxKeyFile {
		return nil, errors.New("it is larger than 1 MB, which no key file is")
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // PowerShell's `>` writes UTF-16
	}
	if err != nil {
		return nil, err
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data))
	switch {
	case strings.Contains(text, "PRIVATE KEY-----") || strings.HasPrefix(text, "PuTTY-User-Key-File"):
		return nil, errors.New("this is a private key, which its owner must keep; ask for the file that ends in .pub")
	case strings.Contains(text, "BEGIN SSH2 PUBLIC KEY"):
		return nil, errors.New("this key is in the SSH2 format; `ssh-keygen -i -f FILE` converts it")
	}
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		key, err := parseKey(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", i+1, err)
		}
		keys = append(keys, key)
	}
	if len(keys) == 0 {
		return nil, errors.New("it holds no key")
	}
	return keys, nil
}

func parseKey(line string) (PublicKey, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(line))
	if err != nil {
		return PublicKey{}, errors.New("this is no public key; one stands on a single line that begins like `ssh-ed25519 AAAA`")
	}
	if slices.ContainsFunc(options, func(option string) bool { return strings.EqualFold(option, "cert-authority") }) {
		return PublicKey{}, errors.New("this is a certificate authority, and the club takes only people's own keys")
	}
	fingerprint, err := Fingerprint(key)
	return PublicKey{fingerprint, cleanComment(comment), len(options) > 0}, err
}

func cleanComment(comment string) string {
	return fmt.Sprintf("%.*s", maxComment, phrase.Sanitize(strings.Join(strings.Fields(comment), " ")))
}

// Fingerprint names a key, or refuses one that is not good enough to guard an account.
func Fingerprint(key ssh.PublicKey) (string, error) {
	if _, isCertificate := key.(*ssh.Certificate); isCertificate {
		return "", Refusal("the club takes plain keys, not certificates")
	}
	weak := key.Type() == "ssh-dss"
	if plain, ok := key.(ssh.CryptoPublicKey); ok {
		if rsaKey, isRSA := plain.CryptoPublicKey().(*rsa.PublicKey); isRSA {
			weak = rsaKey.N.BitLen() < minRSABits
		}
	}
	if weak {
		return "", Refusal("this key is too weak; `ssh-keygen -t ed25519` makes a good one")
	}
	return ssh.FingerprintSHA256(key), nil
}
