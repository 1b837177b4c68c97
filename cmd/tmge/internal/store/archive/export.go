package archive

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"tmge/repo"
)

// Exported says what an export holds.
type Exported struct {
	Players, Games int
	// LeftOut has the IDs of void games that no longer replay, which no ledger would take.
	LeftOut []int64
	// Fault is the first reason why an import would refuse the file, or nil.
	Fault error
}

// Export streams the filter's games from one snapshot of the ledger to w. It verifies what it
// writes, so that a fault shows here and not on the day of the import.
func Export(ctx context.Context, ledger *repo.Ledger, rules Rules, filter Filter, w io.Writer, progress func(done, total int64)) (Exported, error) {
	var exported Exported
	err := ledger.View(ctx, func(r *repo.Reader) error {
		plan, err := planExport(r, rules, filter)
		if err != nil {
			return err
		}
		out := newEncoder(w, plan.header(), plan.profiles)
		exported.Players = len(plan.profiles)
		for _, profile := range plan.profiles {
			if _, err := playerLine(profile).Player.profile(); exported.Fault == nil {
				exported.Fault = err
			}
		}
		for _, event := range plan.events {
			out.write(eventLine(event))
		}
		err = readAhead(r, plan.scope, func(game storedGame) error {
			fault := game.fault(rules)
			if fault != nil && game.void {
				exported.LeftOut = append(exported.LeftOut, game.id)
				return nil
			}
			if fault != nil && exported.Fault == nil {
				exported.Fault = fmt.Errorf("game %d: %w", game.id, fault)
			}
			if game.flaw != nil {
				return nil
			}
			exported.Games++
			progress(int64(exported.Games), int64(plan.games))
			return out.writeJSON(game.json)
		})
		if err != nil {
			return err
		}
		return out.Flush()
	})
	return exported, err
}

// readAhead reads and encodes a scope's games on another core, which leaves this one to replay them.
// Visit must not use r.
func readAhead(r *repo.Reader, scope repo.Scope, visit func(storedGame) error) error {
	queue, stopped := make(chan storedGame, 64), make(chan struct{})
	var reading errgroup.Group
	reading.Go(func() error {
		defer close(queue)
		return r.EachGameIn(scope, func(record repo.Record, flaw error) error {
			select {
			case queue <- newStoredGame(record, flaw):
				return nil
			case <-stopped:
				return context.Canceled
			}
		})
	})
	defer reading.Wait()
	defer close(stopped)
	for game := range queue {
		if err := visit(game); err != nil {
			return err
		}
	}
	return reading.Wait()
}

// storedGame is a game of the ledger as a line, unless a flaw keeps it from being one.
type storedGame struct {
	id   int64
	void bool
	flaw error
	line line
	json []byte
}

func newStoredGame(record repo.Record, flaw error) storedGame {
	game := storedGame{id: record.ID, void: record.Void, flaw: flaw}
	if flaw == nil {
		game.line = gameLine(record)
		game.json, game.flaw = json.Marshal(game.line)
	}
	return game
}

// fault returns why an import would refuse the game, or nil.
func (g storedGame) fault(rules Rules) error {
	if g.flaw != nil {
		return g.flaw
	}
	_, err := g.line.Game.verify(rules)
	return err
}

// Write writes a file that holds just these people and games.
func Write(w io.Writer, profiles []repo.Profile, records []repo.Record) error {
	header := Header{Format: formatName, Version: 1}
	for _, record := range records {
		header.Version = max(header.Version, versionFor(record.Outline()))
	}
	out := newEncoder(w, header, profiles)
	for _, record := range records {
		if err := out.write(gameLine(record)); err != nil {
			return err
		}
	}
	return out.Flush()
}

// encoder keeps its first failure to write, which every later call returns again.
type encoder struct{ *bufio.Writer }

func newEncoder(w io.Writer, header Header, profiles []repo.Profile) encoder {
	out := encoder{bufio.NewWriterSize(w, 64<<10)}
	out.write(line{Type: typeHeader, Header: &header})
	for _, profile := range profiles {
		out.write(playerLine(profile))
	}
	return out
}

func (e encoder) write(l line) error {
	text, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return e.writeJSON(text)
}

// writeJSON escapes everything beyond ASCII, because Windows PowerShell garbles it in a redirection.
func (e encoder) writeJSON(text []byte) error {
	written := 0
	for at, r := range string(text) {
		if r >= utf8.RuneSelf {
			e.Write(text[written:at])
			written = at + utf8.RuneLen(r)
			for _, unit := range utf16.AppendRune(nil, r) {
				fmt.Fprintf(e, `\u%04x`, unit)
			}
		}
	}
	e.Write(text[written:])
	return e.WriteByte('\n')
}
