package members

import (
	"bytes"
	"crypto/rsa"
	"encoding/base64"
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

// PublicKey is one key of a key file.
type PublicKey struct {
	Fingerprint, Comment string
	// HasOptions says that the line restricts the key in ways that only sshd knows.
	HasOptions bool
}

// KeyFile is what a file of public keys holds.
type KeyFile struct {
	Keys []PublicKey
	// CommentedOut has the numbers of the lines on which a key stands behind a #.
	CommentedOut []int
}

var (
	// keyStart also finds a key that `cat` has joined to the end of a file without a last line break.
	keyStart = phrase.LazyRegexp(`(sk-)?(ssh|ecdsa-sha2)-[a-z0-9]+(-cert-v01)?(@openssh\.com)?([ \t]+AAAA|$)`)
	// keyData is base64 that begins with the length of a type's name, as that of every key does.
	keyData    = phrase.LazyRegexp(`AAAA[A-Za-z0-9+/]{20,}`)
	privateKey = phrase.LazyRegexp(`BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File`)
	keyType    = phrase.LazyRegexp(`^[a-z][a-z0-9]*-[a-z0-9@.-]{1,60}$`)
	userAtHost = phrase.LazyRegexp(`^[^\s#]+@\S+$`)
)

// ReadKeys reads public keys in the format of authorized_keys or of RFC 4716, also if a mail
// program has wrapped them. Anything else in the file fails it all.
func ReadKeys(source io.Reader) (file KeyFile, err error) {
	lines, err := readLines(source)
	if err != nil {
		return file, err
	}
	for i := 0; i < len(lines); {
		entry, length := lines[i], 1
		switch {
		case entry == "" || entry[0] == '#':
			if keyData().MatchString(entry) {
				file.CommentedOut = append(file.CommentedOut, i+1)
			}
			i++
			continue
		case entry == "---- BEGIN SSH2 PUBLIC KEY ----":
			entry, length = fromRFC4716(lines[i:])
		default:
			entry, length = unwrap(lines[i:])
		}
		for _, text := range splitKeys(entry) {
			key, err := parseKey(text)
			if err != nil {
				return KeyFile{}, fmt.Errorf("line %d: %w", i+1, err)
			}
			file.Keys = append(file.Keys, key)
		}
		i += length
	}
	if len(file.Keys) == 0 {
		return KeyFile{}, errors.New("it holds no key")
	}
	return file, nil
}

// readLines returns a file's lines without the space around them.
func readLines(source io.Reader) ([]string, error) {
	data, err := io.ReadAll(io.LimitReader(source, maxKeyFile+1))
	if len(data) > maxKeyFile {
		return nil, errors.New("it is larger than 1 MB, which no key file is")
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // PowerShell's `>` writes UTF-16
	}
	switch {
	case err != nil:
		return nil, err
	case bytes.IndexByte(data, 0) >= 0:
		return nil, errors.New("it is not plain text; save it as UTF-8")
	case privateKey().Match(data):
		return nil, errors.New("this is a private key, which its owner must keep; ask for the public key, whose file ends in .pub")
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ", "\ufeff", "", "\u200b", "").Replace(string(data))
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(line)
	}
	return lines, nil
}

// unwrap returns the first line, joined with those that complete its key, and how many lines that is.
func unwrap(lines []string) (entry string, length int) {
	const maxLines = 64 // the largest RSA key, wrapped at 64 columns, has 44
	for _, line := range lines[:min(len(lines), maxLines)] {
		if length > 0 && keyStart().MatchString(line) || len(entry) > maxKeyFile/maxLines {
			break
		}
		if strings.HasPrefix(line, "AAAA") && !strings.Contains(entry, " AAAA") {
			line = " " + line // it was wrapped at the space after the type
		}
		entry, length = entry+line, length+1
		if _, comment, _, _, err := ssh.ParseAuthorizedKey([]byte(entry)); err == nil {
			if comment == "" && length < len(lines) && userAtHost().MatchString(lines[length]) && !keyStart().MatchString(lines[length]) {
				return entry + " " + lines[length], length + 1
			}
			return entry, length
		}
	}
	return lines[0], 1
}

// fromRFC4716 turns the block that PuTTY and others write into a line of authorized_keys. One
// that is damaged gives a line that does not parse.
func fromRFC4716(lines []string) (entry string, length int) {
	end := slices.Index(lines, "---- END SSH2 PUBLIC KEY ----")
	if end < 0 {
		return lines[0], 1
	}
	var data strings.Builder
	comment := ""
	for line := range strings.SplitSeq(strings.ReplaceAll(strings.Join(lines[1:end], "\n"), "\\\n", ""), "\n") {
		if header, value, isHeader := strings.Cut(line, ":"); !isHeader {
			data.WriteString(line)
		} else if keyData().MatchString(line) {
			return lines[0], 1
		} else if strings.EqualFold(header, "Comment") {
			comment = strings.Trim(value, ` "`)
		}
	}
	var key struct {
		Type string
		Rest []byte `ssh:"rest"`
	}
	blob, _ := base64.StdEncoding.DecodeString(data.String())
	if ssh.Unmarshal(blob, &key) != nil || strings.ContainsAny(key.Type, "\r\n") {
		return lines[0], 1
	}
	return key.Type + " " + data.String() + " " + comment, end + 1
}

// splitKeys cuts an entry before each key but its first.
func splitKeys(entry string) (keys []string) {
	from := 0
	for i, start := range keyStart().FindAllStringIndex(entry, -1) {
		if i > 0 && strings.HasSuffix(entry[:start[1]], "AAAA") {
			keys, from = append(keys, entry[from:start[0]]), start[0]
		}
	}
	return append(keys, entry[from:])
}

func parseKey(text string) (PublicKey, error) {
	key, comment, options, _, err := ssh.ParseAuthorizedKey([]byte(text))
	switch {
	case err != nil:
		return PublicKey{}, whyNoKey(text)
	case keyData().MatchString(comment):
		return PublicKey{}, errors.New("another key follows the first; give each a line of its own")
	case slices.ContainsFunc(options, func(option string) bool { return strings.EqualFold(option, "cert-authority") }):
		return PublicKey{}, errors.New("this is a certificate authority, and the club takes only people's own keys")
	}
	fingerprint, err := Fingerprint(key)
	return PublicKey{fingerprint, cleanComment(comment), len(options) > 0}, err
}

// whyNoKey names what text is, given that it does not parse.
func whyNoKey(text string) error {
	words := strings.Fields(text)
	data := slices.IndexFunc(words, func(word string) bool { return strings.HasPrefix(word, "AAAA") })
	supported := append(ssh.SupportedAlgorithms().PublicKeyAuths, ssh.KeyAlgoRSA)
	switch {
	case strings.Contains(text, "BEGIN SSH2"), data == 1 && slices.Contains(supported, words[0]):
		return errors.New("this key is cut short or damaged; ask for its file again")
	case strings.Contains(text, "PUBLIC KEY-----"):
		return errors.New("this key is in the PEM format; ask for the one in OpenSSH's, whose file ends in .pub")
	case strings.Contains(text, "SHA256:"):
		return errors.New("this is a key's fingerprint; ask for the key itself, whose file ends in .pub")
	case data > 0 && keyType().MatchString(words[data-1]) && !slices.Contains(supported, words[data-1]):
		return fmt.Errorf("keys of the type %s are not supported; `ssh-keygen -t ed25519` makes one that is", words[data-1])
	}
	return fmt.Errorf("this is no public key: it begins %.20q, and a key's line begins like `ssh-ed25519 AAAA`", text)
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
