package cli

import (
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// mentionPractice says, after a command, that the addresses in its output have stopped working.
func (s *session) mentionPractice(command *cobra.Command, sources []string) {
	wasExplorer := !command.HasParent() && isTerminal(os.Stdout)
	if wasExplorer {
		return
	}
	var mentioned []string
	for _, source := range sources {
		if !load.IsPractice(source) || slices.Contains(mentioned, source) {
			continue
		}
		if host := load.Host(source); host != "" { // otherwise it could not start, and an error has said so
			mentioned = append(mentioned, source)
			s.practiceNote(source + " ran at " + host + ", and ends with this command.")
		}
	}
	if len(mentioned) > 0 {
		s.practiceNote("Its address, and any curl line with it, works only while it runs.")
		s.practiceNote("To keep it running, open the explorer: cardscope " + mentioned[0])
	}
}

// offerFreshToken tells how to cure the practice deployment that comes with an expired token.
func (s *session) offerFreshToken(source *load.Result) {
	if source.FreshToken != "" {
		s.practiceNote("To try a fresh token, add --auth 'Bearer " + source.FreshToken + "'.")
	}
}

func (s *session) practiceNote(note string) { s.tell(text.Muted("practice: " + note)) }

// mayBePractice is true of every example that is not a built-in card. Loading a misspelt one lists the right names.
func mayBePractice(source string) bool {
	isSource := func(card load.Example) bool { return card.Source == source }
	return strings.HasPrefix(source, "example:") && !slices.ContainsFunc(load.Examples(), isSource)
}
