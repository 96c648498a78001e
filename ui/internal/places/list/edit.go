package list

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// An edit is the new content of one file, which is ready to be written.
type edit struct {
	name  string
	plan  *save.Plan // nil if there is nothing to write
	data  []byte
	diff  diff.Lines
	cards int
	left  []text.Line // why each other card stays as it is
}

// fixAll tries the safe fixes of the cards that are shown, and shows what writing them would do.
func (l *List) fixAll() action.Request {
	switch {
	case l.loading:
		return action.Tell("Cards are still loading. Wait for them, or press esc and fix those that are shown.")
	case l.listing.summary.Fixable == 0:
		return action.Tell("No card that is shown has a safe fix.")
	}
	shown := l.listing.shown
	var done atomic.Int64
	job := func(ctx context.Context) action.Request {
		var sources []fleet.Source
		chosen := map[fleet.Source][]*card{}
		for _, c := range shown {
			if c.Fixes.Safe == 0 {
				continue
			}
			if chosen[c.source] == nil {
				sources = append(sources, c.source)
			}
			chosen[c.source] = append(chosen[c.source], c)
		}
		try := func(source fleet.Source) edit {
			defer done.Add(1)
			return l.try(ctx, chosen[source])
		}
		return l.preview(slices.Collect(fleet.Each(ctx, sources, try)))
	}
	progress := func() string { return phrase.Count(int(done.Load()), "file") }
	return action.Work{Doing: "trying the fixes", Job: job, Progress: progress}
}

// try fixes some cards of one source in memory.
func (l *List) try(ctx context.Context, cards []*card) edit {
	const saveACopy = "; open the card to fix it and save a copy"
	source := cards[0].source
	e := edit{name: load.Name(source.Address)}
	leave := func(name, why string) { e.left = append(e.left, text.Join(text.Plain(name), text.Muted(": "+why))) }
	if cards[0].kept != nil {
		leave(e.name, "only a file can be edited in place"+saveACopy)
		return e
	}
	wanted := map[string]bool{}
	for _, c := range cards {
		wanted[c.address] = true
	}
	entries := l.inventory.reread(ctx, source.Address)
	entries = slices.DeleteFunc(
		entries,
		func(entry load.Entry) bool { return entry.Err == nil && !wanted[entry.Source] },
	)
	file := fleet.FixFile(ctx, entries, fix.Options{})
	for _, fixed := range file.Cards {
		switch {
		case fixed.Err != nil:
			leave(cmp.Or(fixed.Name, e.name), model.MessageOf(fixed.Err))
		case fixed.Stranded():
			leave(fixed.Name, "it cannot be edited where it stands"+saveACopy)
		case fixed.Changed():
			e.cards++
		}
	}
	if file.New == nil {
		return e
	}
	plan, err := save.Prepare(file.Source.File, file.Source)
	if err != nil {
		leave(e.name, model.MessageOf(err))
		return e
	}
	e.plan = plan
	e.data = file.New
	e.diff = diff.OfEdit(file.Before, file.After)
	return e
}

// preview returns the page that says what the edits would do, and whose key writes them.
func (l *List) preview(edits []edit) action.Request {
	const mostDiffs = 500
	var left, diffs []text.Line
	var writable []edit
	cards := 0
	for _, e := range edits {
		left = append(left, e.left...)
		if e.plan == nil {
			continue
		}
		writable = append(writable, e)
		cards += e.cards
		diffs = append(diffs, nil, text.Strong(e.name))
		for _, caveat := range e.plan.Caveats {
			diffs = append(diffs, text.Warn("! "+caveat))
		}
		if len(writable) <= mostDiffs {
			diffs = append(diffs, e.diff.Draw()...)
		}
	}
	if left != nil {
		left = append([]text.Line{text.Warn("These stay as they are:")}, text.Indent(2, left...)...)
	}
	if writable == nil {
		return action.Read{Title: "There is nothing to write", Lines: left}
	}
	files := phrase.Count(len(writable), "file")
	write := action.Save.Does("Write "+files, action.All{action.Close{}, l.write(writable)}).Hinted("write " + files)
	return action.Read{
		Title:   "Fix " + phrase.Count(cards, "card") + "? Press s to write " + files,
		Lines:   append(left, diffs...),
		Actions: []action.Action{write},
	}
}

// write returns the work of writing the files. A file that has changed since the preview, or that cannot be written,
// is left alone and does not stop the others. The work ends by telling what happened, even if it is cancelled.
func (l *List) write(edits []edit) action.Request {
	var written atomic.Int64
	progress := func() string { return fmt.Sprintf("%d of %s", written.Load(), phrase.Count(len(edits), "file")) }
	job := func(ctx context.Context) action.Request {
		var failures []text.Line
		for _, e := range edits {
			if ctx.Err() != nil {
				break
			}
			if err := e.plan.Write(ctx, e.data); err != nil {
				failures = append(failures, text.Error(err)...)
				continue
			}
			written.Add(1)
		}
		outcome := action.Tell("Wrote " + progress() + ".")
		if failures != nil {
			outcome = action.Read{Title: "Wrote " + progress(), Lines: failures}
		}
		return action.All{action.Call(l.Resume), outcome}
	}
	return action.Work{Doing: "writing", Job: job, Progress: progress, Writes: true}
}
