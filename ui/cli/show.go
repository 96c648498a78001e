package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
)

func (s *session) show() *cobra.Command {
	var wire, bytes bool
	command := &cobra.Command{
		Use:   "show SOURCE",
		Short: "Print what each definition reads from a card",
		Example: `  cardscope show example:tide
  cardscope show example:tide --bytes
  cardscope show example:tide-grpc --right v1.0.0-rc -o json`,
		Args: s.orPipedCard(arguments(1, 1, "one source")),
		RunE: func(command *cobra.Command, sources []string) error {
			return s.runShow(command.Context(), orStdin(sources)[0], wire, bytes)
		},
	}
	command.Flags().BoolVar(&wire, "wire", false, "read a JSON card's protobuf bytes, by number")
	command.Flags().BoolVar(&bytes, "bytes", false, "list those bytes, with what each side takes them for")
	s.addOutput(command, "json")
	s.addPair(command)
	s.addSource(command)
	return command
}

func (s *session) runShow(ctx context.Context, source string, wire, bytes bool) error {
	card, err := s.analyse(ctx, source)
	if err != nil {
		return err
	}
	var readings analysis.Readings
	if !wire && !bytes && card.Card.Wire == nil {
		readings = card.JSON()
	} else if readings, err = card.Wire(card.Writer()); err != nil {
		return about(card.Name, err)
	}
	if s.output == "json" {
		s.mention(card.Result)
		return s.out().ShowJSON(card, readings, bytes)
	}
	s.out().Show(card, readings, bytes)
	return nil
}
