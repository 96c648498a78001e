package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model/compare"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// diff returns the command that compares two cards.
func (s *session) diff() *cobra.Command {
	command := &cobra.Command{
		Use:   "diff OLD NEW",
		Short: "List how two cards differ in meaning; exit 1 on a breaking change",
		Long: `List how two cards differ in meaning, whatever their layouts and encodings.

Each difference is rated for the clients of the old card, as breaking, risky or
compatible. With --extended, the extended card is fetched for NEW only.

Exit 1 means that a difference is breaking.`,
		Example: `  cardscope diff example:tide example:tide-dual
  cardscope diff example:tide-dual example:tide-1.0 -o json`,
		Args: arguments(2, 2, "two sources"),
		RunE: func(command *cobra.Command, sources []string) error {
			return s.runDiff(command.Context(), sources)
		},
	}
	s.addOutput(command, "json")
	s.addSource(command)
	return command
}

func (s *session) runDiff(ctx context.Context, sources []string) error {
	options, _, err := s.loadOptions(sources...)
	if err != nil {
		return err
	}
	var cards [2]*load.Result
	for i, source := range sources {
		own := options
		own.Extended = options.Extended && i == 1 // so that "diff URL URL --extended" shows what logging in adds
		result, err := load.Card(ctx, source, own)
		if err != nil {
			return err
		}
		s.mention(result)
		cards[i] = result
	}
	comparison := view.Compare(cards[0].Card, cards[1].Card)
	differences := comparison.Differences
	if s.output == "json" {
		s.out().DiffJSON(differences)
	} else {
		s.out().Lines(comparison.Lines()...)
	}
	// The worst difference comes first.
	s.blame(len(differences) > 0 && differences[0].Impact == compare.Breaking)
	return nil
}
