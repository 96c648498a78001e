package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/theme"
)

func (s *session) root() *cobra.Command {
	var options ui.Options
	var keys string
	root := &cobra.Command{
		Use:   "cardscope [SOURCE...]",
		Short: "Explore an A2A Agent Card under protocol 0.3 and 1.0, side by side",
		Long: `Explore an A2A Agent Card under protocol 0.3 and 1.0, side by side.

A SOURCE is a file, a URL, a bare host, grpc:// or grpcs:// with a host and a
port, example:NAME for a built-in card, or - for standard input.

One source opens in the explorer, and two are compared. A folder, a source that
holds several cards, or three or more sources open as a list. To pick one card
out of several, add its JSON Pointer, as in cards.json#/0. When the output is
not a terminal, this prints what show, diff or check --summary would print.

The exit code is 0 if there is nothing to report, 1 if the card or the agent is
at fault, and 2 if the command could not run.`,
		Example: `  cardscope example:tide
  cardscope agent.example.com
  cardscope --watch card.json
  cardscope .`,
		Version:       currentVersion(),
		Args:          cobra.ArbitraryArgs,
		SilenceErrors: true, // Main prints them
		SilenceUsage:  true,
		RunE: func(command *cobra.Command, sources []string) error {
			return s.explore(command, sources, options, keys)
		},
	}
	s.theme = theme.Names()[0]
	themes := choice{value: &s.theme, allowed: theme.Names()}
	root.PersistentFlags().Var(themes, "theme", "the colours; auto suits any background")
	complete(root, "theme", theme.Names)
	root.Flags().BoolVar(&options.Watch, "watch", false, "follow a file or a folder as it changes, or poll a URL")
	root.Flags().BoolVar(&options.NoMouse, "no-mouse", false, "leave the mouse to the terminal, for selecting text")
	root.Flags().StringVar(&keys, "keys", "", "verify signatures with the keys in this `file` or URL")
	s.addExclude(root)
	s.addPair(root)
	s.addSource(root)
	root.SetFlagErrorFunc(flagError)
	root.SetUsageFunc(withNetworkGroup(root.UsageFunc()))
	root.AddCommand(s.show(), s.convert(), s.check(), s.fix(), s.diff(), s.probe(), s.verify(), s.sign())
	root.AddCommand(s.explain(), s.learn())
	return root
}

// usage returns the error for a command line that makes no sense.
func usage(command *cobra.Command, message string) error {
	return &model.Error{Message: message, Hint: "see " + command.CommandPath() + " --help"}
}

// noLimit lets [arguments] take any number.
const noLimit = -1

// arguments checks how many arguments a command got. The error says what is wanted, such as "two sources".
func arguments(least, most int, wanted string) cobra.PositionalArgs {
	return func(command *cobra.Command, given []string) error {
		if len(given) < least || most != noLimit && len(given) > most {
			return usage(command, fmt.Sprintf("%s takes %s, and got %d", command.Name(), wanted, len(given)))
		}
		return nil
	}
}
