package app

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
)

func TestAReportIsFinishedWhetherOrNotItsMemberReads(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := &Process{reports: newReportLimits()}
		report := strings.Repeat("a line of a long report\n", 10_000)
		made := make(chan int64, 100)
		ask := func(ctx context.Context, member int64) *io.PipeReader {
			client, link := io.Pipe()
			t.Cleanup(func() { client.Close() })
			go func() {
				link.CloseWithError(p.SendReport(ctx, member, link, func(out io.Writer) error {
					_, err := io.WriteString(out, report)
					made <- member
					return err
				}))
			}()
			synctest.Wait()
			return client
		}
		const members = maxReportsBeingMade + 1
		for member := range int64(members) {
			ask(t.Context(), member)
		}
		second := ask(t.Context(), 0)
		impatient, giveUp := context.WithCancel(t.Context())
		third := ask(impatient, 0)
		if len(made) != members+1 {
			t.Errorf("%d reports are made while nobody reads, want %d", len(made), members+1)
		}
		giveUp()
		if _, err := io.ReadAll(third); !errors.Is(err, context.Canceled) {
			t.Errorf("the report that waited ends with %v", err)
		}
		if got, err := io.ReadAll(second); string(got) != report || err != nil {
			t.Errorf("got %d of %d bytes: %v", len(got), len(report), err)
		}
	})
}
