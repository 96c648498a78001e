package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

type convertFlags struct {
	target, file          string
	speaks, only10        []string
	binary, steps, strict bool
	inPlace               bool

	server, extendedCard string
}

// convert returns the command that rewrites a card for another layout.
func (s *session) convert() *cobra.Command {
	var f convertFlags
	command := &cobra.Command{
		Use:   "convert SOURCE... --to 1.0|0.3|dual | --server SDK --write FOLDER",
		Short: "Rewrite a card for 1.0, for 0.3 or for both, naming every loss",
		Long: `Rewrite a card for 1.0, for 0.3 or for both. To repair a card, use cardscope fix.

A dual card has the keys of both versions, so both 0.3 and 1.0 clients can read
it. Converting a card does not change what the server speaks: say which versions
it speaks with --speaks.

One card goes to stdout. Losses, warnings and steps go to stderr.

For a folder or many cards, the command prints a diff that git apply takes, or
with --in-place writes the files. It then needs --speaks.

With --server, the command writes every card that a server built on that SDK
needs into a folder, all of them or none. cardscope explain SDK gives the code
that serves them.

Exit 1 means that a card was refused. That does not stop the others.`,
		Example: `  cardscope convert example:tide --to 1.0
  cardscope convert example:tide --to dual --speaks 1.0,0.3 --write card.json
  cardscope convert example:tide example:legacy --to dual --speaks 1.0,0.3
  cardscope convert example:legacy --to 1.0 --steps
  cardscope convert example:tide --server js --write cards`,
		Args: s.orPipedCard(arguments(1, noLimit, "one source or more")),
		RunE: func(command *cobra.Command, sources []string) error {
			sources = orStdin(sources)
			switch {
			case s.isForMany(sources, f):
				return s.convertMany(command, sources, f)
			case f.server != "":
				return s.convertForServer(command, sources[0], f)
			}
			err := s.runConvert(command, sources[0], f)
			failure, _ := errors.AsType[*model.Error](err)
			if failure != nil && failure.Several && f.speaks != nil && f.file == "" && isRegularFile(sources[0]) {
				return s.convertMany(command, sources, f)
			}
			return err
		},
	}
	targets := []string{string(model.Layout10), string(model.Layout03), string(model.LayoutDual)}
	addChoice(command, &f.target, "to", "", "the layout to write", targets...)
	command.Flags().StringSliceVar(&f.speaks, "speaks", nil,
		"the `versions` that the server speaks: 1.0, 0.3 or 1.0,0.3; or probe, to ask the server")
	complete(command, "speaks", func() []string { return append(generationLists(), speaksProbe) })
	command.Flags().StringSliceVar(&f.only10, "only-1.0", nil,
		"the `bindings` that 0.3 clients cannot use, such as HTTP+JSON, or extended-card")
	complete(command, "only-1.0", func() []string {
		return []string{"HTTP+JSON", "GRPC", "JSONRPC", convert.ExtendedCard}
	})
	s.addWrite(command, &f.file)
	addChoice(command, &f.server, "server", "",
		"write this SDK's files into the folder that --write names", recipe.Names()...)
	command.Flags().StringVar(&f.extendedCard, "extended-card", "", "with --server, the `source` of the extended card")
	command.Flags().BoolVar(&f.binary, "binary", false, "write protobuf; implied by a --write name ending in .binpb")
	command.Flags().BoolVar(&f.steps, "steps", false, "explain every step, as Markdown for a pull request")
	command.Flags().BoolVar(&f.strict, "strict", false, "refuse to lose a value or to assume a protocol version")
	command.Flags().BoolVar(&f.inPlace, "in-place", false, "convert the files, each whole or not at all")
	const outputUsage = "the format of the result for many cards (default diff; with --in-place, a report in words)"
	addChoice(command, &s.output, "output", "o", outputUsage, "diff", "markdown", "json")
	s.addExclude(command)
	s.addPair(command)
	s.addSource(command)
	return command
}

func (s *session) runConvert(command *cobra.Command, source string, f convertFlags) error {
	f.binary = f.binary || save.ForProtobuf(f.file)
	options, err := f.options(command)
	if err != nil {
		return err
	}
	card, err := s.analyse(command.Context(), source)
	if err != nil {
		return err
	}
	s.mention(card.Result)
	if wire := card.Card.Wire; wire != nil {
		s.tell(text.Muted("reading the bytes as " + wire.Writer.Name + ", which fits them best"))
	}
	if f.probes() {
		options, err = s.probeForOptions(command.Context(), card, options)
		if err != nil {
			return err
		}
	}
	migration := card.Convert(options)
	data, lost, err := migration.Output(f.binary)
	if err != nil {
		return about(card.Name, err)
	}
	if f.steps {
		s.tell(view.Walk(migration, lost)...)
	} else {
		s.tell(view.Account(migration, lost)...)
	}
	switch {
	case f.strict && len(lost) > 0:
		return strictLoss(card.Name, len(lost))
	case f.strict && migration.Assumed:
		return &model.Error{
			Source:  card.Name,
			Message: "--strict: it would assume a protocol version, so nothing was written",
			Hint:    "say what the server speaks with --speaks",
			Blame:   model.BlameCard,
		}
	}
	if err := s.deliver(command.Context(), f.file, card.Result, data, f.binary); err != nil {
		return err
	}
	if !toStdout(f.file) && !f.steps {
		steps := phrase.Count(len(migration.Edits), "step")
		s.tell(text.Muted("wrote " + f.file + ": " + migration.Route() + " in " + steps))
	}
	return nil
}

// probes reports whether --speaks leaves it to the server to say what it speaks.
func (f convertFlags) probes() bool { return slices.Equal(f.speaks, []string{speaksProbe}) }

// options checks the flags of a single conversion, and returns what they ask for.
func (f convertFlags) options(command *cobra.Command) (convert.Options, error) {
	options := convert.Options{Target: model.Layout(f.target), Only10: f.only10}
	if !f.probes() {
		speaks, err := parseGenerations(f.speaks)
		if err != nil {
			return options, usage(command, "--speaks: "+err.Error())
		}
		options.Speaks = speaks
	}
	switch {
	case f.extendedCard != "":
		return options, usage(command, "--extended-card needs --server")
	case f.target == "" && !f.probes():
		return options, usage(command, "say what to convert to: --to 1.0, --to 0.3 or --to dual")
	case f.binary && options.Target == model.LayoutDual:
		return options, analysis.ErrDualProtobuf
	case f.binary && toStdout(f.file) && isTerminal(os.Stdout):
		return options, &model.Error{
			Message: "refusing to write protobuf to a terminal",
			Hint:    "pass --write FILE, or redirect the output",
		}
	}
	return options, nil
}

// strictLoss is the refusal of --strict to lose a number of values.
func strictLoss(source string, lost int) error {
	message := "--strict: it would lose " + phrase.Count(lost, "value") + ", so nothing was written"
	return &model.Error{Source: source, Message: message, Blame: model.BlameCard}
}
