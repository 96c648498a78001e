package cli

import (
	"context"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/baseline"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// recordBaseline accepts today's findings, so they do not fail the run.
func (c *checker) recordBaseline(ctx context.Context, given []string) error {
	c.today = baseline.New(c.recordFile)
	if err := c.report(ctx, given); err != nil {
		return err
	}
	if len(c.totals.Failures) > 0 {
		return &model.Error{
			Source:  c.recordFile,
			Message: "the baseline was not written, because it would lack the sources that could not be loaded",
		}
	}
	caveats, err := c.today.Write(ctx, c.recordFile, text.SafeJSON)
	if err != nil {
		return err
	}
	for _, caveat := range caveats {
		c.warn(c.recordFile + ": " + caveat)
	}
	c.tell(text.Plain("recorded " + phrase.Count(c.today.Known, "finding") + " in " + c.recordFile))
	return nil
}
