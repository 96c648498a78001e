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
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// explore opens the sources in the explorer, or prints them if there is no terminal.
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
	default:
		return s.printInstead(command, sources)
	}
	options.Sources = sources
	options.Exclude = s.excluded
	options.Theme = s.theme
	options.Load, options.Pair, err = s.loadOptions(sources...)
	if err != nil {
		return err
	}
	if keys != "" {
		options.Keys, err = load.Keys(command.Context(), keys, s.network)
		if err != nil {
			return err
		}
	}
	return ui.Run(command.Context(), options)
}

// printInstead runs the command that comes closest to what the explorer would show for these sources.
func (s *session) printInstead(command *cobra.Command, sources []string) error {
	switch {
	case len(sources) > 2 || slices.ContainsFunc(sources, fleet.IsFolder):
		return s.runSummary(command.Context(), sources)
	case len(sources) == 1:
		return s.showOrSummarize(command.Context(), sources[0])
	case len(sources) == 2:
		return s.runDiff(command.Context(), sources)
	}
	return usage(command, "there is no source to show, and no terminal to ask for one")
}

// showOrSummarize prints a source's card or, if it has several, their summary.
func (s *session) showOrSummarize(ctx context.Context, source string) error {
	var piped bytes.Buffer // a copy of standard input, which the summary has to read a second time
	s.stdin = bufio.NewReader(io.TeeReader(s.stdin, &piped))
	err := s.runShow(ctx, source, showFlags{})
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
	suggestions := root.SuggestionsFor(sources[0])
	if _, err := os.Stat(sources[0]); err != nil && len(suggestions) > 0 {
		return &model.Error{
			Message: fmt.Sprintf("%q is neither a command nor a file", sources[0]),
			Hint:    "did you mean " + suggestions[0] + "?",
		}
	}
	return nil
}
