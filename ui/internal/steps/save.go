package steps

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/ui/internal/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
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

// isExtended reports whether the card is one that its agent gives only to callers who log in.
func (w walk) isExtended() bool { return w.migration.From.Public != nil }

func (w walk) suggestedPath() string {
	base := "agent-card"
	if w.isExtended() {
		base = "extended-card"
	}
	if file := w.migration.From.File; file != "" {
		base = strings.TrimSuffix(file, filepath.Ext(file))
	}
	return base + "-" + string(w.migration.Options.Target) + ".json"
}

func (s *Screen) prepareToSave(w walk, path string) screen.Request {
	prepare := func(ctx context.Context) screen.Finish {
		out, err := w.output(ctx, path)
		if err != nil {
			return screen.Send(screen.Fail(notSaved, err))
		}
		write := askBeforeWriting(out.plan, s.write(out))
		if w.isExtended() {
			const question = "this is the extended card, which must not be published: save it?"
			return screen.Send(screen.Confirm{Question: question, Then: screen.Send(write)})
		}
		return screen.Send(write)
	}
	return screen.Work{Doing: saving, Job: prepare}
}

func (w walk) output(ctx context.Context, path string) (output, error) {
	data, lost, err := w.migration.Output(save.ForProtobuf(path))
	if err != nil {
		return output{}, err
	}
	if err := text.RefuseCredential(data); err != nil {
		return output{}, err
	}
	walked := w.turnedTo(ctx, w.last())
	plan, err := save.Prepare(path, w.migration.From.Result)
	if err != nil {
		return output{}, err
	}
	return output{plan: plan, data: data, lost: lost, walked: walked}, nil
}

// askBeforeWriting returns the write, behind the questions that its plan calls for. The default answer is always no.
func askBeforeWriting(plan *save.Plan, write screen.Request) screen.Request {
	name := filepath.Base(plan.Path)
	next := write
	switch {
	case len(plan.Caveats) > 0: // a menu has the room for them, which the footer has not
		caveats := text.Warn(strings.Join(plan.Caveats, " "))
		next = screen.Choose{
			Title: "Replace " + name + "?",
			Entries: []screen.Entry{
				{Line: text.Plain("No   "), Prose: text.Plain("Leave the file as it is."), Enter: screen.Send(nil)},
				{Line: text.Plain("Yes  "), Prose: caveats, Enter: screen.Send(write)},
			},
		}
	case plan.Exists && !plan.Changed:
		next = screen.Confirm{Question: "replace " + name + "?", Then: screen.Send(write)}
	}
	if !plan.Changed {
		return next
	}
	question := "the file has changed since it was read: replace it and lose that edit?"
	if !plan.Exists {
		question = "the file has been removed since it was read: write it anyway?"
	}
	return screen.Confirm{Question: question, Then: screen.Send(next)}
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

func (out output) saved() screen.Say {
	if len(out.lost) == 0 {
		return screen.Say(text.Join(text.Good("saved "), text.Plain(out.plan.Path)))
	}
	losses := text.Warn(", with " + model.Count(len(out.lost), "value") + " lost")
	return screen.Say(text.Join(text.Good("saved"), losses, text.Plain(": "+out.plan.Path)))
}
