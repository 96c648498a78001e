package cli

import (
	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/ui/internal/clients"
	"github.com/a2a-cardscope/cardscope/ui/internal/deployment"
)

func (s *session) probe() *cobra.Command {
	command := &cobra.Command{
		Use:   "probe URL",
		Short: "Set what a live agent's card claims beside what the agent does",
		Long: `Set what a live agent's card claims beside what the agent does.

It asks for the card in each way that clients do, then asks each interface for a
task that does not exist, once as 0.3 and once as 1.0. It never sends a message.
Exit 1 means an error finding; 2 means that there was no card.`,
		Example: "  cardscope probe localhost:9999\n  cardscope probe https://agent.example.com/a2a --auth \"Bearer $TOKEN\" -o json",
		Args:    arguments(1, 1, "one URL"),
		RunE:    func(command *cobra.Command, sources []string) error { return s.runProbe(command, sources[0]) },
	}
	s.addOutput(command, "json")
	s.addSource(command)
	return command
}

func (s *session) runProbe(command *cobra.Command, source string) error {
	if load.Host(source) == "" {
		return &model.Error{Source: load.Name(source), Message: "probe needs the URL or host of a running agent", Hint: "for a file, use cardscope check"}
	}
	card, err := s.study(command.Context(), source)
	if err != nil {
		return err
	}
	input := card.Input()
	input.Survey = card.Survey(command.Context())
	input.Interfaces = probe.Declared(input.Survey.Trail)
	for update := range probe.Ask(command.Context(), card.Result, input.Interfaces) {
		input.Interfaces[update.Interface].Answers[update.Index] = update.Answer
	}
	report := check.Card(input)
	if s.output == "json" {
		s.out().ProbeJSON(input.Survey.Trail, input.Interfaces, report)
	} else {
		s.out().Lines(card.Caption())
		s.out().Lines(clients.Verdicts(report, s.out().Width)...)
		s.out().Lines(deployment.Text(input.Survey, input.Interfaces, report)...)
	}
	s.blame(report.Count(check.Error) > 0)
	return nil
}
