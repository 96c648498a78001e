package conversion

import (
	"context"

	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screens"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

const notSaved = "Not saved"

// askWhereToSave asks for a path, unless the conversion has no result to save.
func (c conversion) askWhereToSave() action.Request {
	if _, err := c.Result(); err != nil {
		return action.Fail("There is nothing to save", err)
	}
	suggested := screens.FileStem(c.From.Result) + "-" + string(c.Options.Target) + ".json"
	return action.AskPath("Save as (a name that ends in .binpb gives protobuf)", suggested, c.prepareToSave)
}

// prepareToSave encodes the result, and asks first if writing it would risk anything.
func (c conversion) prepareToSave(path string) action.Request {
	return action.Slow("saving", func(ctx context.Context) action.Request {
		data, lost, err := c.Output(save.ForProtobuf(path))
		if err != nil {
			return action.Fail(notSaved, err)
		}
		plan, err := save.PrepareCard(ctx, path, c.From.Result, false)
		if err != nil {
			return action.Fail(notSaved, err)
		}
		write := func(ctx context.Context) action.Request {
			if err := plan.Write(ctx, data); err != nil {
				return action.Fail(notSaved, err)
			}
			if len(lost) > 0 {
				return action.Read{Title: "Saved " + plan.Path + ", with losses", Lines: view.Notes(lost)}
			}
			return action.Say(text.Join(text.Good("Saved "), text.Plain(plan.Path)))
		}
		return screens.ConfirmWrite(plan, c.From.Result, false, action.Work{Doing: "saving", Job: write, Writes: true})
	})
}
