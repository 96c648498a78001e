package convertscreen

import (
	"context"

	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

const (
	saving   = "saving"
	notSaved = "Not saved"
)

// An output is a conversion's result that is ready to be written.
type output struct {
	plan   *save.Plan
	data   []byte
	lost   []convert.Note
	walked walk // at its result
}

// askWhereToSave asks for a path, unless the conversion has no result to save.
func (s *Screen) askWhereToSave() screen.Request {
	w := s.walk
	findResult := func(context.Context) error {
		_, err := w.migration.Result()
		return err
	}
	return screen.Compute(converting, findResult, func(err error) screen.Request {
		if err != nil {
			return screen.Fail("Nothing to save", err)
		}
		return screen.AskPath("save as", w.suggestedPath(), func(path string) screen.Request {
			return s.prepareToSave(w, path)
		})
	})
}

func (w walk) suggestedPath() string {
	return screen.FileStem(w.migration.From.Result) + "-" + string(w.migration.Options.Target) + ".json"
}

// prepareToSave encodes the result, and asks first if writing it would replace a file.
func (s *Screen) prepareToSave(w walk, path string) screen.Request {
	prepare := func(ctx context.Context) screen.Finish {
		out, err := w.output(ctx, path)
		if err != nil {
			return screen.Send(screen.Fail(notSaved, err))
		}
		pending := screen.Saving{Plan: out.plan, Source: w.migration.From.Result, Write: s.write(out)}
		return screen.Send(pending.Ask())
	}
	return screen.Work{Doing: saving, Job: prepare}
}

// output encodes the result as protobuf or as JSON, according to the path's extension.
func (w walk) output(ctx context.Context, path string) (output, error) {
	data, lost, err := w.migration.Output(save.ForProtobuf(path))
	if err != nil {
		return output{}, err
	}
	if err := text.RefuseCredential(data); err != nil {
		return output{}, err
	}
	walked := w.turnedTo(ctx, w.last())
	plan, err := save.PrepareCard(ctx, path, w.migration.From.Result, false)
	if err != nil {
		return output{}, err
	}
	return output{plan: plan, data: data, lost: lost, walked: walked}, nil
}

// write returns the work of writing an output. Only the work's Finish touches the screen.
func (s *Screen) write(out output) screen.Request {
	m := out.walked.migration
	job := func(ctx context.Context) screen.Finish {
		if err := out.plan.Write(ctx, out.data); err != nil {
			return screen.Send(screen.Fail(notSaved, err))
		}
		if len(out.lost) > len(m.Notes(convert.Lost)) { // protobuf has losses that no step has shown
			return screen.Send(screen.Read{Title: "Saved " + out.plan.Path, Lines: summary(m, out.lost)})
		}
		return func() screen.Request {
			if s.migration != m { // the card was reloaded in the meantime
				return out.saved()
			}
			return screen.All{s.take(out.walked), out.saved()}
		}
	}
	return screen.Work{Doing: saving, Job: job, Writes: true}
}

// saved returns the message for the footer, which counts any losses.
func (out output) saved() screen.Say {
	if len(out.lost) == 0 {
		return screen.Say(text.Join(text.Good("saved "), text.Plain(out.plan.Path)))
	}
	losses := text.Warn(", with " + phrase.Count(len(out.lost), "value") + " lost")
	return screen.Say(text.Join(text.Good("saved"), losses, text.Plain(": "+out.plan.Path)))
}
