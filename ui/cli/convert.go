package cli

import (
	"errors"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/convertscreen"
	"github.com/a2a-cardscope/cardscope/ui/internal/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

type convertFlags struct {
	target, file          string
	speaks, only10        []string
	binary, steps, strict bool

	server, extendedCard string
	force                bool
}

func (s *session) convert() *cobra.Command {
	var f convertFlags
	command := &cobra.Command{
		Use:   "convert SOURCE --to 1.0|0.3|dual | --server SDK --write FOLDER",
		Short: "Rewrite a card for 1.0, for 0.3 or for both, naming every loss",
		Long: `Rewrite a card for 1.0, for 0.3 or for both. To repair a card, use cardscope fix.

The card goes to stdout; losses, warnings and steps go to stderr.
With --server, it writes every file that the SDK's recipe reads into a folder,
all or none. cardscope explain SDK gives the recipe.

Exit 1 means that the conversion was refused, and nothing was written.`,
		Example: `  cardscope convert example:tide --to 1.0
  cardscope convert example:tide --to dual --speaks 1.0,0.3 --write card.json
  cardscope convert example:legacy --to 1.0 --steps
  cardscope convert example:tide --server js --write cards`,
		Args: s.orPipedCard(arguments(1, 1, "one source")),
		RunE: func(command *cobra.Command, sources []string) error {
			if f.server != "" {
				return s.convertForServer(command, orStdin(sources)[0], f)
			}
			return s.runConvert(command, orStdin(sources)[0], f)
		},
	}
	addChoice(command, &f.target, "to", "", "the layout to write", string(model.Layout10), string(model.Layout03), string(model.LayoutDual))
	command.Flags().StringSliceVar(&f.speaks, "speaks", nil,
		"the `versions` that the server speaks: 1.0, 0.3 or 1.0,0.3; probe asks it")
	complete(command, "speaks", func() []string { return append(generationLists(), speaksProbe) })
	command.Flags().StringSliceVar(&f.only10, "only-1.0", nil,
		"the `bindings`, or extended-card, that 0.3 clients cannot use")
	complete(command, "only-1.0", func() []string {
		return []string{"HTTP+JSON", "GRPC", "JSONRPC", convert.ExtendedCard}
	})
	command.Flags().StringVar(&f.file, "write", "", writeUsage)
	addChoice(command, &f.server, "server", "",
		"write this SDK's files into the folder that --write names", recipe.Names()...)
	command.Flags().StringVar(&f.extendedCard, "extended-card", "", "with --server, the `source` of the extended card")
	command.Flags().BoolVar(&f.force, "force", false, "with --server, replace files that hold something else")
	command.Flags().BoolVar(&f.binary, "binary", false, "write protobuf; a --write name that ends in .binpb says so too")
	command.Flags().BoolVar(&f.steps, "steps", false, "tell every step, as Markdown for a pull request")
	command.Flags().BoolVar(&f.strict, "strict", false, "refuse any loss, and any assumed protocol version")
	s.addPair(command)
	s.addSource(command)
	return command
}

func (s *session) runConvert(command *cobra.Command, source string, f convertFlags) error {
	probing := slices.Equal(f.speaks, []string{speaksProbe})
	if probing {
		f.speaks = nil
	}
	speaks, err := parseGenerations(f.speaks)
	f.binary = f.binary || save.ForProtobuf(f.file)
	switch {
	case err != nil:
		return usage(command, "--speaks: "+err.Error())
	case f.extendedCard != "" || f.force:
		return usage(command, "--extended-card and --force need --server")
	case f.target == "" && !probing:
		return usage(command, "say what to convert to: --to 1.0, --to 0.3 or --to dual")
	case f.binary && f.target == string(model.LayoutDual):
		return analysis.ErrDualProtobuf
	case f.binary && toStdout(f.file) && isTerminal(os.Stdout):
		return &model.Error{Message: "refusing to write protobuf to a terminal", Hint: "pass --write FILE, or redirect the output"}
	}
	card, err := s.analyse(command.Context(), source)
	if err != nil {
		return err
	}
	s.mention(card.Result)
	if wire := card.Card.Wire; wire != nil {
		s.tell(text.Muted("reading the bytes as " + wire.Writer.Name + ", which fits them best"))
	}
	options := convert.Options{Target: model.Layout(f.target), Speaks: speaks, Only10: f.only10}
	if probing {
		if options, err = s.probeForOptions(command.Context(), card, options); err != nil {
			return err
		}
	}
	migration := card.Convert(options)
	data, lost, err := migration.Output(f.binary)
	if err != nil {
		return about(card.Name, err)
	}
	if f.steps {
		s.tell(convertscreen.Walk(migration, lost)...)
	} else {
		s.account(migration, lost)
	}
	switch {
	case f.strict && len(lost) > 0:
		return strictLoss(card.Name, len(lost))
	case f.strict && migration.Assumed:
		return &model.Error{Source: card.Name, Message: "--strict: it would assume a protocol version, so nothing was written", Hint: "say what the server speaks with --speaks", Blame: model.BlameCard}
	}
	if err := s.deliver(command.Context(), f.file, card.Result, data, f.binary); err != nil || toStdout(f.file) || f.steps {
		return err
	}
	s.tell(text.Muted("wrote " + f.file + ": " + migration.Route() + " in " + phrase.Count(len(migration.Edits), "step")))
	return nil
}

// strictLoss is the refusal of --strict to lose a number of values.
func strictLoss(source string, lost int) error {
	message := "--strict: it would lose " + phrase.Count(lost, "value") + ", so nothing was written"
	return &model.Error{Source: source, Message: message, Blame: model.BlameCard}
}

func (s *session) account(migration *analysis.Migration, lost []convert.Note) {
	var lines []text.Line
	for _, note := range slices.Concat(lost, migration.Notes(convert.Warning), migration.Notes(convert.Server)) {
		lines = append(lines, convertscreen.Note(note))
	}
	for _, line := range convertscreen.ToSupply(migration) {
		lines = append(lines, text.Join(text.Bad("still to supply: "), line))
	}
	s.tell(lines...)
}

// about names the source in an error that does not know it.
func about(source string, err error) error {
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Source == "" {
		failure.Source = source
	}
	return err
}
