package ssh

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"tmge/cmd/tmge/internal/app"
	"tmge/cmd/tmge/internal/words/phrase"
	"tmge/repo"
)

const (
	maxNameTries = 10
	maxNameBytes = 4096
)

// memberKey returns the session's key as the ledger has it now. A stranger in an open club is asked for a name.
func (v *session) memberKey(visit Visit) (repo.ClubKey, error) {
	key := v.conns.keyOf(v.c)
	if key.Player.ID == 0 {
		return v.enrol(visit, key.Fingerprint)
	}
	// A connection can start sessions long after it signed in.
	if lapsed, err := v.Register.Revoked(v.ctx, []repo.ClubKey{key}); err != nil {
		return key, err
	} else if lapsed[key] {
		v.c.end(errRemoved)
	}
	entry, err := v.Register.Identify(v.ctx, "", key.Fingerprint)
	return entry.ClubKey, err
}

func (v *session) enrol(visit Visit, fingerprint string) (repo.ClubKey, error) {
	if fingerprint == "" {
		return repo.ClubKey{}, app.ErrUnknownKey // the connection has closed
	}
	timeout := time.AfterFunc(v.Limits.NameTimeout, func() { v.end(errNameTimeout) })
	defer timeout.Stop()
	fmt.Fprintln(visit.Stderr, "Welcome to this tmge club. The others will know you by the name that you choose now.")
	for range maxNameTries {
		fmt.Fprint(visit.Stderr, "Your name: ")
		name, err := v.readLine(visit.Stdin)
		if v.terminal == nil || err != nil {
			fmt.Fprintln(visit.Stderr)
		}
		if err != nil {
			break
		}
		entry, err := v.Register.Enrol(v.ctx, name, fingerprint)
		if refusal, refused := errors.AsType[app.Refusal](err); refused {
			fmt.Fprintln(visit.Stderr, phrase.Sanitize(phrase.Reason(refusal)))
			continue
		}
		if err != nil {
			v.Log.Warn("refused", "from", v.c.host(), "reason", err)
			return repo.ClubKey{}, err
		}
		v.Log.Info("joined", "player", entry.Player.Name, "key", fingerprint, "from", v.c.host())
		v.joined = true
		return entry.ClubKey, v.admit(v.c, entry.ClubKey)
	}
	return repo.ClubKey{}, app.Refusal("you have not joined, since no name was taken")
}

// readLine reads no further than the end of the line, since the rest is for the command.
func (v *session) readLine(in io.Reader) (string, error) {
	type result struct {
		line string
		err  error
	}
	read := make(chan result, 1)
	go func() {
		var line []byte
		next := make([]byte, 1)
		for {
			_, err := io.ReadFull(in, next)
			if err != nil && len(line) == 0 {
				read <- result{err: err}
				return
			}
			if err != nil || next[0] == '\n' {
				break
			}
			if len(line) < maxNameBytes {
				line = append(line, next[0])
			}
		}
		read <- result{line: strings.TrimSpace(string(line))}
	}()
	select {
	case result := <-read:
		return result.line, result.err
	case <-v.ctx.Done():
		return "", v.ctx.Err()
	}
}

func (v *session) greeting(key repo.ClubKey) []string {
	comeBack := v.Endpoint.Command("")
	if v.c.offeredOthersKey {
		comeBack = strings.Replace(comeBack, "ssh", "ssh "+onlyThisKey, 1)
	}
	return []string{
		"Welcome to the club, " + phrase.Sanitize(key.Player.Name) + ".",
		"Your key is " + key.Fingerprint,
		"Come back with: " + comeBack,
	}
}
