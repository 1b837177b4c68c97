package phrase

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles an expression at its first use, so that a command which needs none starts sooner.
func LazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
