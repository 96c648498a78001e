package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

type showFlags struct{ wire, bytes bool }

// show returns the command that prints the explorer's Fields or Bytes screen.
func (s *session) show() *cobra.Command {
	var f showFlags
	command := &cobra.Command{
		Use:   "show SOURCE",
		Short: "Print what protocol 0.3 and 1.0 each read from a card",
		Long: `Print what protocol 0.3 and 1.0 each read from a card, side by side.

Each side reads the card with a definition: the list of fields in one release
of the protocol. --left and --right choose other definitions.

A JSON card is read by its keys. Over gRPC a card travels as protobuf, which has
field numbers instead of keys. --wire shows how each side reads those numbers.`,
		Example: `  cardscope show example:tide
  cardscope show example:tide --bytes
  cardscope show example:tide -o markdown
  cardscope show example:tide-grpc --right v1.0.0-rc -o json`,
		Args: s.orPipedCard(arguments(1, 1, "one source")),
		RunE: func(command *cobra.Command, sources []string) error {
			if f.bytes && s.output == "markdown" {
				return usage(command, "-o markdown prints the fields, and so does not go with --bytes")
			}
			return s.runShow(command.Context(), orStdin(sources)[0], f)
		},
	}
	command.Flags().BoolVar(&f.wire, "wire", false, "encode a JSON card as protobuf, and read it by field number")
	command.Flags().BoolVar(&f.bytes, "bytes", false, "list the protobuf bytes, and what each side takes them for")
	s.addOutput(command, "json", "markdown")
	s.addPair(command)
	s.addSource(command)
	return command
}

func (s *session) runShow(ctx context.Context, source string, f showFlags) error {
	s.takesTraffic = true
	card, err := s.analyse(ctx, source)
	if err != nil {
		return err
	}
	var readings analysis.Readings
	if f.wire || f.bytes || card.Card.Wire != nil {
		readings, err = card.Wire(card.Writer())
	} else {
		readings = card.JSON()
	}
	if err != nil {
		return about(card.Name, err)
	}
	switch s.output {
	case "json":
		s.mention(card.Result)
		return s.out().ShowJSON(card, readings, f.bytes)
	case "markdown":
		s.mention(card.Result)
		s.out().ShowMarkdown(card, readings)
	default:
		s.out().Show(card, readings, f.bytes)
	}
	return nil
}
