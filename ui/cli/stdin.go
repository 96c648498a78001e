package cli

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
)

// stdinIsPiped reports whether standard input is a pipe, a socket or a file, and not a terminal or the null device.
func stdinIsPiped() bool {
	info, err := os.Stdin.Stat()
	return err == nil && (info.Mode()&(os.ModeNamedPipe|os.ModeSocket) != 0 || info.Mode().IsRegular())
}

// orPipedCard lets a command run without arguments when something is piped in. An empty pipe does not count,
// so that a script whose list of cards came out empty is told so, and is not told of a broken card.
func (f *flags) orPipedCard(check cobra.PositionalArgs) cobra.PositionalArgs {
	return func(command *cobra.Command, given []string) error {
		if len(given) == 0 && stdinIsPiped() {
			if _, err := f.stdin.Peek(1); err == nil {
				return nil
			}
		}
		return check(command, given)
	}
}

// orStdin returns the sources that were given, or else standard input.
func orStdin(given []string) []string {
	if len(given) == 0 {
		return []string{load.Stdin}
	}
	return given
}
