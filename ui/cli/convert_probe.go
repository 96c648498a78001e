package cli

import (
	"cmp"
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/probe"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// speaksProbe is the value of --speaks that asks the server.
const speaksProbe = "probe"

// probeForOptions probes the card's agent, and adds what it speaks to the options that the user gave.
func (s *session) probeForOptions(
	ctx context.Context, card *analysis.Analysis, given convert.Options,
) (convert.Options, error) {
	public := cmp.Or(card.Public, card.Result)
	if public.Trail == nil {
		return given, &model.Error{
			Source:  card.Name,
			Message: "--speaks probe needs the URL of a running agent as the source",
			Hint:    "for a file, state the versions, as in --speaks 1.0,0.3",
		}
	}
	result, err := probe.Run(ctx, public, probe.Options{})
	if err != nil {
		return given, err
	}
	probed := &analysis.Probe{Result: result}
	if len(probed.Spoken()) == 0 {
		return given, &model.Error{
			Source:  card.Name,
			Message: "no interface answered the probe in either generation, so what the server speaks is not known",
			Hint:    "run cardscope probe to see why; the server may need credentials, as with --auth",
			Blame:   model.BlameCard,
		}
	}
	s.tell(text.Join(text.Accent("probed: "), text.Plain(probed.Seen(card.Card))))
	options := probed.Conversion()
	options.Target = cmp.Or(given.Target, options.Target)
	options.Only10 = slices.Concat(options.Only10, given.Only10)
	return options, nil
}
