package notify

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"strconv"
	"strings"
	"time"
)

const (
	postTimeout = 10 * time.Second
	// The pause after a failure doubles from firstPause up to longestPause.
	firstPause, longestPause = 5 * time.Second, 30 * time.Minute
	// retryPeriod is how long a message is tried, and the longest Retry-After that is honoured.
	retryPeriod = 24 * time.Hour
)

// request is a message as one service takes it.
type request struct {
	header http.Header
	body   []byte
}

// postFailure is why a post failed. It is worded here, since both the errors of net/http and what a receiver answers may hold the URL.
type postFailure struct {
	reason     string
	retryAfter time.Duration
}

// backoff returns how long to wait, after so many earlier failures in a row.
func (r *postFailure) backoff(failures int) time.Duration {
	return max(min(firstPause<<min(max(failures, 0), 20), longestPause), r.retryAfter)
}

// post returns nil if the receiver took the request.
func post(ctx context.Context, address string, r request, now func() time.Time) *postFailure {
	outgoing, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(r.body))
	if err != nil {
		return &postFailure{reason: "its URL cannot be used"}
	}
	outgoing.Header, outgoing.Close = r.header, true
	outgoing.Header.Set("User-Agent", "tmge")
	client := http.Client{Timeout: postTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	answer, err := client.Do(outgoing)
	if err != nil {
		return &postFailure{reason: connectionFailure(err)}
	}
	answer.Body.Close()
	if answer.StatusCode/100 == 2 {
		return nil
	}
	reason := strings.TrimSpace(fmt.Sprint("it answered ", answer.StatusCode, " ", http.StatusText(answer.StatusCode)))
	switch {
	case answer.StatusCode/100 == 3:
		reason += ", and redirects are not followed"
	case answer.StatusCode == http.StatusBadRequest:
		reason += "; --as may name the wrong service"
	}
	return &postFailure{reason, retryAfter(answer.Header.Get("Retry-After"), now())}
}

// retryAfter reads a number of seconds or a date. Anything else asks for no wait.
func retryAfter(header string, now time.Time) time.Duration {
	if seconds, err := strconv.ParseFloat(header, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, retryPeriod.Seconds()) * float64(time.Second))
	} else if at, err := http.ParseTime(header); err == nil {
		return min(at.Sub(now), retryPeriod)
	}
	return 0
}

func connectionFailure(err error) string {
	if _, is := errors.AsType[*net.DNSError](err); is {
		return "its host was not found"
	} else if _, is := errors.AsType[*tls.CertificateVerificationError](err); is {
		return "its certificate is not trusted"
	} else if system, is := errors.AsType[*os.SyscallError](err); is {
		return system.Err.Error() // such as "connection refused"
	} else if errors.Is(err, http.ErrSchemeMismatch) {
		return "it speaks http, and not https"
	} else if os.IsTimeout(err) {
		return fmt.Sprintf("it did not answer in %.0f seconds", postTimeout.Seconds())
	}
	return "the connection broke off, or the answer was not HTTP"
}
