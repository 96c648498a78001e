package cli

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/ui/internal/explain"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

func (s *session) explain() *cobra.Command {
	var markdown bool
	command := &cobra.Command{
		Use:   "explain [TOPIC]",
		Short: "Tell the history of a field number, field, message, rule or step",
		Long: `Tell the history of a field number, a field in either spelling, a message, a
definition, a rule or a step. With no topic, print the table of changes.`,
		Example: `  cardscope explain 13
  cardscope explain preferredTransport
  cardscope explain AgentCapabilities.4
  cardscope explain -o markdown`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return explain.Topics(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(command *cobra.Command, words []string) error {
			pair, err := s.pair()
			if err != nil {
				return err
			}
			var lines []text.Line
			markdown = markdown || s.output == "markdown"
			switch {
			case markdown && len(words) > 0:
				return usage(command, "only the table of changes comes as Markdown")
			case markdown:
				s.out().Lines(explain.Markdown(pair)...)
				return nil
			case len(words) == 0:
				lines = explain.Overview(pair)
			default:
				if lines, err = explain.Topic(strings.Join(words, " "), pair); err != nil {
					return err
				}
			}
			s.out().Lines(text.Wrap(lines, min(s.out().Width, 110))...)
			return nil
		},
	}
	s.addOutput(command, "markdown")
	command.Flags().BoolVar(&markdown, "markdown", false, "the same as -o markdown")
	s.addPair(command)
	return command
}
