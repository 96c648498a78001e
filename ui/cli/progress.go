package cli

import (
	"fmt"
	"os"
	"strings"
	"time"
)

// progress shows a count on a terminal while results are slow to come.
type progress struct {
	*session
	done, total int
	ticks       <-chan time.Time
	drawn       bool
}

// await returns the next outcome, and draws the count while it waits.
func await[T any](p *progress, pending <-chan outcome[T]) outcome[T] {
	for {
		select {
		case result := <-pending:
			p.done++
			// Results on the same terminal need the line; a redirected run keeps it until the end.
			if p.drawn && (result.err != nil || p.done == p.total || p.sharesTerminal()) {
				p.draw("")
			}
			return result
		case <-p.ticks:
			if isTerminal(os.Stderr) {
				p.draw(fmt.Sprintf("checked %d of %d…", p.done, p.total))
			}
		}
	}
}

// sharesTerminal reports whether results are told where the count is. Beside a diff, they go to stderr.
func (p *progress) sharesTerminal() bool { return isTerminal(os.Stdout) || p.output == "diff" }

// draw replaces the line with the count. An empty line erases it.
func (p *progress) draw(line string) {
	_ = p.out().Flush() // Main reports a failure
	fmt.Fprint(os.Stderr, "\r"+strings.Repeat(" ", 40)+"\r"+line)
	p.drawn = line != ""
}
