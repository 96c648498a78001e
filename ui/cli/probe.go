package cli

import (
	"context"
	"fmt"
	"net/url"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
)

type probeFlags struct {
	gate
	origin  string
	message string
	verbose bool
}

// probe returns the command that follows each client to a live agent.
func (s *session) probe() *cobra.Command {
	var f probeFlags
	command := &cobra.Command{
		Use:   "probe URL...",
		Short: "Follow each client to a live agent, and name the cause where one fails",
		Long: `Follow each client to a live agent, and name the cause where one fails.

The command asks for the card as each client does, takes the interface that the
client would take, and looks up a task that does not exist. That shows who
reaches the agent, and changes nothing.

Only --send shows that the agent works. It sends a message, and a streamed one
if the card claims streaming, for each generation and interface that a client
chose: eight at most. Each is real work for the agent, and may take 30 s.

--for names generations and clients, as in check. It is an error if the probe
cannot confirm that each of them gets through.
With several URLs, -o json prints one object on each line.

To practise, probe example:live, or a broken one: example:live-old, -proxy,
-cache, -path, -token, -hidden or -executor. Each runs until the command ends.

Exit 0 means that the agent answered some client's call, or its message.
Exit 1 means that a finding is at least as severe as --fail-on.
Exit 2 means that a URL gave no card, or that no client could be confirmed.`,
		Example: `  cardscope probe example:live-proxy
  cardscope probe localhost:9999 --send "When is high water?"
  cardscope probe localhost:9999 agent.example.com --for 1.0 --fail-on warning
  cardscope probe https://agent.example.com/a2a --auth "Bearer $TOKEN" --verbose`,
		Args: arguments(1, noLimit, "one URL or more"),
		RunE: func(command *cobra.Command, sources []string) (err error) {
			if err := f.parse(); err != nil {
				return err
			}
			if command.Flags().Changed("send") && strings.TrimSpace(f.message) == "" {
				return usage(command, "--send needs the text of a message")
			}
			if command.Flags().Changed("origin") {
				if f.origin, err = parseOrigin(f.origin); err != nil {
					return err
				}
			}
			return s.runProbe(command.Context(), sources, f)
		},
	}
	addGate(command, &f.gate)
	command.Flags().StringVar(&f.origin, "origin", "", "the `origin` of a web page that must be able to call the agent")
	command.Flags().StringVar(&f.message, "send", "", "send the agent this `text`, or this JSON object as a data part")
	command.Flags().BoolVar(&f.verbose, "verbose", false,
		"also print the notes, and each request with its reply and a curl command")
	s.addOutput(command, "json")
	s.addSource(command)
	return command
}

// parseOrigin returns an origin as a browser writes it in the Origin header.
func parseOrigin(given string) (string, error) {
	defaultPorts := map[string]string{"http": ":80", "https": ":443"}
	lower := strings.ToLower(given)
	parsed, err := url.Parse(lower)
	if err == nil && defaultPorts[parsed.Scheme] != "" && parsed.Hostname() != "" {
		origin := parsed.Scheme + "://" + parsed.Host
		if origin == strings.TrimSuffix(lower, "/") && !strings.ContainsAny(origin, "*,") {
			return strings.TrimSuffix(origin, defaultPorts[parsed.Scheme]), nil
		}
	}
	return "", &model.Error{
		Message: fmt.Sprintf("--origin: %q is not an origin", given),
		Hint:    "give one page's scheme, host and any port, without a path, as in https://studio.example",
	}
}

func (s *session) runProbe(ctx context.Context, sources []string, f probeFlags) error {
	// Credentials that could be meant for either of two hosts are refused before any request.
	if _, _, err := s.loadOptions(sources...); err != nil {
		return err
	}
	several := len(sources) > 1
	for i, source := range sources {
		if i > 0 && s.output != "json" {
			s.out().Lines(nil)
		}
		card, result, err := s.probeOne(ctx, source, f)
		if err != nil {
			if several && s.output == "json" {
				s.out().ProbeFailureJSON(load.Name(source), err)
			}
			s.fail(err)
			continue
		}
		if s.output == "json" {
			s.out().ProbeJSON(load.Name(source), result, several)
		} else {
			s.out().ProbeText(card, result, f.verbose)
		}
		s.offerFreshToken(card.Result)
		if f.stops(result.Report.Count) {
			s.blame(true)
		} else if err := result.Inconclusive(); err != nil {
			s.fail(about(card.Name, err))
		}
		_ = s.out().Flush() // the next agent may be slow; Main reports a failure
	}
	return nil
}

// probeOne loads an agent's card and probes the agent.
func (s *session) probeOne(
	ctx context.Context, source string, f probeFlags,
) (*analysis.Analysis, *probe.Result, error) {
	if load.Host(source) == "" && !mayBePractice(source) {
		return nil, nil, &model.Error{
			Source:  load.Name(source),
			Message: "probe needs the URL or host of a running agent",
			Hint:    "for a file, use cardscope check; to try a probe, give example:live",
		}
	}
	card, err := s.analyse(ctx, source)
	if err != nil {
		return nil, nil, err
	}
	result, err := probe.Run(ctx, card.Result, probe.Options{Origin: f.origin})
	if err == nil && f.message != "" {
		result, err = result.Send(ctx, f.message, nil)
	}
	if err != nil {
		return nil, nil, err
	}
	result.Report = f.apply(result.Report)
	return card, result, nil
}
