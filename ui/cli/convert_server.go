package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/bundle"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/recipe"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// convertForServer writes every file that a server's recipe reads.
func (s *session) convertForServer(command *cobra.Command, source string, f convertFlags) error {
	for _, name := range []string{"to", "speaks", "binary", "steps"} {
		if command.Flags().Changed(name) {
			return usage(command, "--"+name+" is for a single conversion, and --server makes several")
		}
	}
	switch {
	case f.file == "" || f.file == "-":
		return usage(command, "--server writes several files: name their folder with --write, as in --write .")
	case s.extended && f.extendedCard != "":
		return usage(command, "--extended fetches the extended card and --extended-card reads it: give only one")
	}
	order, err := s.loadOrder(command.Context(), source, f)
	if err != nil {
		return err
	}
	files, err := bundle.Make(order)
	if err != nil {
		return err
	}
	s.tell(view.BundleAccount(files)...)
	if lost := files.Lost(); f.strict && len(lost) > 0 {
		return strictLoss(order.Public.Name, len(lost))
	}
	folder, err := files.Prepare(command.Context(), f.file)
	if err != nil {
		return err
	}
	if err := s.writeFolder(command.Context(), folder, s.force); err != nil {
		return err
	}
	s.tellWhatFollows(files, folder)
	return nil
}

// loadOrder loads the public card, and the extended one if the flags ask for it.
func (s *session) loadOrder(ctx context.Context, source string, f convertFlags) (bundle.Order, error) {
	order := bundle.Order{Only10: f.only10}
	order.Recipe, _ = recipe.Lookup(f.server) // the flag takes only recipes that exist
	if _, _, err := s.loadOptions(source, f.extendedCard); err != nil {
		return order, err
	}
	card, err := s.analyse(ctx, source)
	if err != nil {
		return order, err
	}
	order.Public = card
	switch {
	case card.Public != nil:
		order.Public = analysis.New(card.Public, card.Pair)
		order.Extended = card
	case s.extended:
		return order, &model.Error{
			Source:  card.Name,
			Message: "this source gives only the extended card, which must not be served as the public one",
			Hint:    "give the public card as the source, and this one with --extended-card",
		}
	case f.extendedCard != "":
		if order.Extended, err = s.analyse(ctx, f.extendedCard); err != nil {
			return order, err
		}
	}
	s.mention(order.Public.Result)
	if order.Extended != nil {
		s.tellNotices(order.Extended.Name, analysis.NoticesBesideFindings(order.Extended.Result))
	}
	return order, nil
}

// writeFolder writes files that the user has not named one by one, so it replaces none without being told to.
func (s *session) writeFolder(ctx context.Context, folder *save.Folder, force bool) error {
	switch {
	case len(folder.Changed) > 0:
		return &model.Error{
			Source:  folder.Path,
			Message: phrase.Enumerate(folder.Changed) + " changed after being read, so nothing was written",
			Hint:    "run the command again to work from what is there now",
		}
	case len(folder.Replaced) > 0 && !force:
		return &model.Error{
			Source: folder.Path,
			Message: "it would replace other content in " + phrase.Enumerate(folder.Replaced) +
				", so nothing was written",
			Hint: "add --force to replace it, or write to another folder",
		}
	}
	for _, caveat := range folder.Caveats {
		s.warn(caveat)
	}
	return folder.Write(ctx)
}

// tellWhatFollows names the files that were written, and what the user has to do next.
func (s *session) tellWhatFollows(files *bundle.Bundle, folder *save.Folder) {
	if files.LacksExtended() {
		how := "--extended-card FILE"
		if load.Host(files.Public.Source) != "" {
			how = "--extended and your credentials, or with --extended-card FILE"
		}
		s.warn("the card announces an extended card, and the server needs that too: run this again with " + how)
	}
	for _, reminder := range files.Reminders() {
		s.tell(text.Warn(reminder))
	}
	s.tell(text.Plain("wrote " + phrase.Enumerate(files.Names()) + " in " + model.ShellWord(folder.Path) +
		"; next: cardscope explain " + files.Recipe.Name))
}
