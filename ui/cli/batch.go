package cli

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// eachSource is [fleet.Each] with a count on the terminal while the results are slow to come.
func eachSource[T any](
	ctx context.Context, s *session, sources []fleet.Source, work func(fleet.Source) T, use func(T),
) {
	const interval = 400 * time.Millisecond
	counts := isTerminal(os.Stderr)
	drawn := time.Now()
	done := 0
	for result := range fleet.Each(ctx, sources, work) {
		if s.progress != "" && isTerminal(os.Stdout) { // The result needs the line.
			s.showProgress("")
		}
		use(result)
		done++
		if counts && time.Since(drawn) > interval {
			s.flush()
			s.showProgress(fmt.Sprintf("checked %d of %d…", done, len(sources)))
			drawn = time.Now()
		}
	}
	s.showProgress("")
}

// showProgress replaces the count on the terminal. An empty one erases it.
func (s *session) showProgress(count string) {
	if s.progress != count {
		fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", len(s.progress))+"\r"+count)
		s.progress = count
	}
}

// expand replaces each folder by the cards under it, in the order of their names, and tells of those that fail.
func (s *session) expand(given []string) (sources []fleet.Source, failures []error) {
	sources, failures = fleet.Expand(given, s.excluded)
	for _, err := range failures {
		s.fail(err)
	}
	return sources, failures
}
