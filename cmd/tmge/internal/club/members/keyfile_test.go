package members

import (
	"crypto/ed25519"
	"slices"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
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
		if got, err := ReadKeys(strings.NewReader(file)); err != nil || !slices.Equal(got.Keys, []PublicKey{want}) {
			t.Errorf("%q gives %v, %v", file, got, err)
		}
	}
}

func TestNoKeyOfAFileIsDropped(t *testing.T) {
	public, _, _ := ed25519.GenerateKey(nil)
	second, _ := ssh.NewPublicKey(public)
	other := strings.TrimSpace(string(ssh.MarshalAuthorizedKey(second)))
	kind, data, _ := strings.Cut(goodKey, " ")
	for first, comment := range map[string]string{
		goodKey + "\n":                    "",
		goodKey:                           "",
		goodKey + " ann@pc":               "ann@pc",
		goodKey + " ann@pc\r\n\ufeff":     "ann@pc",
		kind + "\n" + data + "\nann@pc\n": "ann@pc",
		goodKey[:30] + "\r\n  " + goodKey[30:70] + "\r\n" + goodKey[70:] + " my pc\n":                                                                                "my pc",
		"---- BEGIN SSH2 PUBLIC KEY ----\r\nSubject: ann\r\nComment: \"my \\\r\npc\"\r\n" + data[:64] + "\r\n" + data[64:] + "\r\n---- END SSH2 PUBLIC KEY ----\r\n": "my pc",
	} {
		want := []PublicKey{{fingerprint, comment, false}, {ssh.FingerprintSHA256(second), "", false}}
		if got, err := ReadKeys(strings.NewReader(first + other)); err != nil || !slices.Equal(got.Keys, want) {
			t.Errorf("%q gives %v, %v", first, got, err)
		}
	}
	if got, err := ReadKeys(strings.NewReader("# mine\n#" + other + "\n" + goodKey)); len(got.Keys) != 1 || !slices.Equal(got.CommentedOut, []int{2}) {
		t.Errorf("a key behind a # gives %v, %v", got, err)
	}
}

// FuzzKeyFile holds that whatever stands around a key, it is read or remarked on, or the file is refused.
func FuzzKeyFile(f *testing.F) {
	f.Add("ssh-ed25519\n", " x")
	f.Add(weakKey+" ", "\nann@pc")
	f.Add("---- BEGIN SSH2 PUBLIC KEY ----\nComment: ", "\n"+weakKey[8:]+"\n---- END SSH2 PUBLIC KEY ----")
	f.Fuzz(func(t *testing.T, before, after string) {
		file, err := ReadKeys(strings.NewReader(before + goodKey + after))
		read := slices.ContainsFunc(file.Keys, func(key PublicKey) bool { return key.Fingerprint == fingerprint })
		if err == nil && !read && len(file.CommentedOut) == 0 {
			t.Errorf("the key is dropped, and %v is read", file)
		}
	})
}

func TestABadKeyFileNamesItsFault(t *testing.T) {
	for file, reason := range map[string]string{
		"# nothing\n":                                              "holds no key",
		goodKey + "\n" + goodKey[:40]:                              "line 2: this key is cut short",
		goodKey[:40] + "\n" + goodKey:                              "line 1: this key is cut short",
		goodKey + "\nHere is my key\n":                             "line 2: this is no public key",
		"ssh-ed448 AAAACXNzaC1lZDQ0OAAAADkAAAAA\n" + goodKey:       "line 1: keys of the type ssh-ed448 are not supported",
		goodKey + " x509v3-rsa2048 AAAADng1MDl2My1yc2EyMDQ4AAAA":   "another key follows",
		"PuTTY-User-Key-File-3: ssh-ed25519\n":                     "private key",
		goodKey + "\n---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n": "private key",
		"-----BEGIN PUBLIC KEY-----\nMCow":                         "PEM",
		"256 " + fingerprint + " ann@pc (ED25519)":                 "fingerprint",
		"---- BEGIN SSH2 PUBLIC KEY ----\n" + goodKey[12:] + "\n---- END SSH2 PUBLIC KEY ----" + goodKey:    "line 1: this key is cut short",
		goodKey + " pc---- BEGIN SSH2 PUBLIC KEY ----\n" + goodKey[12:] + "\n---- END SSH2 PUBLIC KEY ----": "line 2",
		"s\x00s\x00h\x00":                          "UTF-8",
		weakKey:                                    "line 1: this key is too weak",
		"cert-authority " + goodKey:                "certificate authority",
		"-----BEGIN OPENSSH PRIVATE KEY-----\nb":   "private key",
		"---- BEGIN SSH2 PUBLIC KEY ----\n":        "cut short",
		goodKey + strings.Repeat("\n", maxKeyFile): "larger than",
	} {
		if _, err := ReadKeys(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%.100q gives %v, want %q", file, err, reason)
		}
	}
}
