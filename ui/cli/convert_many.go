package cli

import (
	"github.com/spf13/cobra"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/report"
)

// isForMany reports whether convert is to edit the files of its sources, and not to write one card.
func (s *session) isForMany(sources []string, f convertFlags) bool {
	return len(sources) > 1 || f.inPlace || s.output != "" || fleet.IsFolder(sources[0])
}

// convertMany converts every card of some sources where it stands. A card that is refused gives exit 1.
func (s *session) convertMany(command *cobra.Command, sources []string, f convertFlags) error {
	for _, name := range []string{"write", "force", "binary", "steps", "server", "extended-card"} {
		if command.Flags().Changed(name) {
			return usage(command, "--"+name+" is for one card; many are converted where they stand, with --in-place")
		}
	}
	if len(f.speaks) == 0 || f.probes() {
		return usage(command, "say what the servers speak, since for many cards that is never assumed: "+
			"--speaks 1.0,0.3, --speaks 1.0 or --speaks 0.3")
	}
	options, err := f.options(command)
	if err != nil {
		return err
	}
	r := rewriter{
		session:   s,
		inPlace:   f.inPlace,
		edit:      fleet.Converting(options, f.strict),
		writer:    func(p *report.Printer) report.EditWriter { return p.Conversions(s.output, options.Target) },
		isAtFault: func(card fleet.EditedCard) bool { return card.Account.IsRefused() },
	}
	return r.rewrite(command.Context(), sources)
}
