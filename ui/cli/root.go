package cli

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui"
	"github.com/a2a-cardscope/cardscope/ui/internal/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/theme"
)

func (s *session) root() *cobra.Command {
	var options ui.Options
	var keys string
	root := &cobra.Command{
		Use:   "cardscope [SOURCE...]",
		Short: "Explore an A2A Agent Card under protocol 0.3 and 1.0, side by side",
		Long: `Explore an A2A Agent Card under protocol 0.3 and 1.0, side by side.

A SOURCE is a file, - for standard input, a URL, a bare host, grpc:// or
grpcs:// with host and port, or example:NAME. Two sources are compared.
A folder, a source that holds several cards, or three or more sources open
as a list; SOURCE#/pointer picks one card. When the output is not a terminal,
this prints what show, diff or check --summary would.

Exit codes: 0 nothing to report, 1 the card or agent is at fault, 2 could not run.`,
		Example: `  cardscope example:tide
  cardscope agent.example.com
  cardscope --watch card.json
  cardscope .`,
		Version: currentVersion(), Args: cobra.ArbitraryArgs, SilenceErrors: true, SilenceUsage: true,
		RunE: func(command *cobra.Command, sources []string) error {
			return s.explore(command, sources, options, keys)
		},
	}
	s.theme = theme.Names()[0]
	root.PersistentFlags().Var(choice{&s.theme, theme.Names()}, "theme", "colours: auto reads on any background")
	complete(root, "theme", theme.Names)
	root.Flags().BoolVar(&options.Watch, "watch", false, "follow a file or a folder as it changes, or poll a URL")
	root.Flags().BoolVar(&options.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
	root.Flags().StringVar(&keys, "keys", "", "verify signatures with the keys in this `file` or URL")
	s.addPair(root)
	s.addSource(root)
	root.SetFlagErrorFunc(flagError)
	root.AddCommand(s.show(), s.convert(), s.check(), s.fix(), s.diff(), s.probe(), s.verify(), s.sign())
	root.AddCommand(s.explain(), s.learn())
	return root
}

func usage(command *cobra.Command, message string) error {
	return &model.Error{Message: message, Hint: "see " + command.CommandPath() + " --help"}
}

func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, given []string) error {
		if len(given) < least || most >= 0 && len(given) > most {
			return usage(command, fmt.Sprintf("%s takes %s, and got %d", command.Name(), wanted, len(given)))
		}
		return nil
	}
}

func (s *session) explore(command *cobra.Command, sources []string, options ui.Options, keys string) (err error) {
	if err := mistypedCommand(command, sources); err != nil {
		return err
	}
	if len(sources) == 0 && stdinIsPiped() {
		sources = []string{load.Stdin}
	}
	switch {
	case isTerminal(os.Stdout):
	case options.Watch:
		return usage(command, "--watch needs a terminal")
	case keys != "":
		return usage(command, "--keys needs a terminal; without one, use cardscope verify")
	case len(sources) > 2 || slices.ContainsFunc(sources, fleet.IsFolder):
		return s.runSummary(command.Context(), sources)
	case len(sources) == 1:
		return s.showOrSummarize(command.Context(), sources[0])
	case len(sources) == 2:
		return s.runDiff(command.Context(), sources)
	default:
		return usage(command, "there is no source to show, and no terminal to ask for one")
	}
	options.Sources, options.Theme = sources, s.theme
	if options.Load, options.Pair, err = s.loadOptions(sources...); err != nil {
		return err
	}
	if keys != "" {
		if options.Keys, err = load.Keys(command.Context(), keys, s.network); err != nil {
			return err
		}
	}
	return ui.Run(command.Context(), options)
}

// showOrSummarize prints a source's card or, if it has several, their summary.
func (s *session) showOrSummarize(ctx context.Context, source string) error {
	var piped bytes.Buffer
	s.stdin = bufio.NewReader(io.TeeReader(s.stdin, &piped))
	err := s.runShow(ctx, source, false, false)
	if failure, ok := errors.AsType[*model.Error](err); !ok || !failure.Several {
		return err
	}
	if info, missing := os.Stat(source); missing == nil && !info.Mode().IsRegular() { // a pipe is empty by now
		return err
	}
	s.stdin = bufio.NewReader(&piped)
	return s.runSummary(ctx, []string{source})
}

// mistypedCommand catches "cardscope chek card.json", which would otherwise be a comparison with a missing file.
func mistypedCommand(root *cobra.Command, sources []string) error {
	if len(sources) == 0 || strings.ContainsAny(sources[0], "./:-") {
		return nil
	}
	root.SuggestionsMinimumDistance = 2
	if _, err := os.Stat(sources[0]); err != nil && len(root.SuggestionsFor(sources[0])) > 0 {
		return &model.Error{Message: fmt.Sprintf("%q is neither a command nor a file", sources[0]), Hint: "did you mean " + root.SuggestionsFor(sources[0])[0] + "?"}
	}
	return nil
}
