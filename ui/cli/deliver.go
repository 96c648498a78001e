package cli

import (
	"bytes"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// addWrite adds the flags that send a card to a file.
func (s *session) addWrite(command *cobra.Command, file *string) {
	command.Flags().StringVar(file, "write", "", "write this `file`, whole or not at all; it may be the source")
	command.Flags().BoolVar(&s.force, "force", false, "let --write replace something else than a lone card")
}

// deliver writes a card that was made from the source to a file, or else to stdout.
func (s *session) deliver(ctx context.Context, file string, source *load.Result, data []byte, binary bool) error {
	if err := save.RefuseCredential(data); err != nil {
		return about(source.Name, err)
	}
	if toStdout(file) {
		s.printCard(data, binary)
		return nil
	}
	plan, err := save.PrepareCard(ctx, file, source, s.force)
	if err != nil {
		return err
	}
	return s.writeFile(ctx, plan, data)
}

// writeFile writes a file, unless it is the source and has changed since it was read.
func (s *session) writeFile(ctx context.Context, plan *save.Plan, data []byte) error {
	if plan.Changed {
		return &model.Error{
			Source:  plan.Path,
			Message: "the file has changed since it was read, so it was not overwritten",
			Hint:    "run the command again to work from what the file holds now",
		}
	}
	for _, caveat := range plan.Caveats {
		s.warn(plan.Path + ": " + caveat)
	}
	return plan.Write(ctx, data)
}

// printCard writes a card to stdout. The card keeps its exact bytes unless a terminal would act on them.
func (s *session) printCard(data []byte, binary bool) {
	if isTerminal(os.Stdout) && !binary {
		data = append(bytes.TrimRight(text.SafeJSON(data), "\n"), '\n')
	}
	s.out().Raw(data)
}

// toStdout reports whether --write means standard output. It also knows stdout by another name, such as /dev/stdout.
// Replacing that file would lose what stdout has been appending to.
func toStdout(file string) bool {
	if file == "" || file == "-" {
		return true
	}
	named, _ := os.Lstat(file)
	target, _ := os.Stat(file)
	stdout, _ := os.Stdout.Stat()
	return os.SameFile(target, stdout) && !named.Mode().IsRegular()
}
