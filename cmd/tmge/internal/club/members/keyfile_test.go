package members

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// The fingerprint is what ssh-keygen -l prints.
const (
	goodKey     = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIIO4K8ONCDvSrQ0hduVtt6GPSDKwFro4b8RpowO0Wj+o"
	fingerprint = "SHA256:Qbfq6CTo7Sz3axX6DodPRIDKfT0qrXqBxN6D8R99R6U"
	weakKey     = "ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAAAgQDkptdFSJuGRX0O14LbEb7nprK+8CqY7x/awFZfc2Tt6uKX06Twqpp27uUHCCzqmKodBpFwmtT6INVMzbN0X1nMevPiZjvoEgIp87rSSk8m/Nr+nOPNgOJ2ZTJY7HXVuPGgpzWTaPmJ+RIxGjF7CFC6ha6XWFlpEnX25kTbCvlYtw=="
)

func TestKeyFilesAreReadAsPeopleSaveThem(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(goodKey + " ann@pc\r\n")
	for file, want := range map[string]PublicKey{
		goodKey:                               {fingerprint, "", false},
		"\ufeff" + goodKey + " ann@pc\r\n":    {fingerprint, "ann@pc", false},
		utf16:                                 {fingerprint, "ann@pc", false},
		"# mine\r\r  " + goodKey + "\ta  b\r": {fingerprint, "a b", false},
		goodKey + " \x1b[2J":                  {fingerprint, "?[2J", false},
		`no-pty,command="a b" ` + goodKey:     {fingerprint, "", true},
	} {
		if got, err := ReadKeys(strings.NewReader(file)); err != nil || !slices.Equal(got, []PublicKey{want}) {
			t.Errorf("%q gives %v, %v", file, got, err)
		}
	}
}

func TestABadKeyFileNamesItsFault(t *testing.T) {
	for file, reason := range map[string]string{
		"# nothing\n":                              "holds no key",
		goodKey + "\n" + goodKey[:40]:              "line 2: this is no public key",
		weakKey:                                    "line 1: this key is too weak",
		"cert-authority " + goodKey:                "certificate authority",
		"-----BEGIN OPENSSH PRIVATE KEY-----\nb":   "private key",
		"---- BEGIN SSH2 PUBLIC KEY ----\n":        "ssh-keygen -i",
		goodKey + strings.Repeat("\n", maxKeyFile): "larger than",
	} {
		if _, err := ReadKeys(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.100q gives %v, want %q", file, err, reason)
		}
	}
}
