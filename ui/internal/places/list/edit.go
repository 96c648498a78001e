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
	"github.com/a2a-cardscope/cardscope/model/convert"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/action"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
	"github.com/a2a-cardscope/cardscope/ui/internal/view/diff"
)

// An edit is the new content of one file, which is ready to be written.
type edit struct {
	name      string
	plan      *save.Plan // nil if there is nothing to write
	old, data []byte
	diff      diff.Lines
	changed   int
	accounts  []fleet.EditedCard // of its cards, without their sources
}

const stillLoading = "Cards are still loading. Wait for them, or press esc and go on with those that are shown."

// fixAll tries the safe fixes of the cards that are shown.
func (l *List) fixAll() action.Request {
	if !l.loading && l.listing.summary.Fixable == 0 {
		return action.Tell("No card that is shown has a safe fix.")
	}
	return l.editAll("Fix", fleet.Fixing(fix.Options{}), func(c *card) bool { return c.Fixes.Safe > 0 })
}

// convertAll asks what the servers speak, which decides the layout, and tries that conversion on the cards shown.
func (l *List) convertAll() action.Request {
	offer := func(speaks, about string, target model.Layout, generations ...schema.Generation) action.Choice {
		editor := fleet.Converting(convert.Options{Target: target, Speaks: generations}, false)
		try := func() action.Request { return l.editAll("Convert", editor, func(*card) bool { return true }) }
		return action.Option(speaks, about, action.Call(try))
	}
	return action.Prompt{
		Question: "What do the servers of " + phrase.Count(len(l.listing.shown), "card") + " speak?",
		Detail:   []text.Line{text.Muted("Converting a card does not upgrade its server. You see the changes first.")},
		Choices: []action.Choice{
			offer("1.0 and 0.3", "Write dual cards, for both.", model.LayoutDual, schema.Gen10, schema.Gen03),
			offer("only 1.0", "Write 1.0 cards, and retire 0.3.", model.Layout10, schema.Gen10),
			offer("only 0.3", "Write 0.3 cards.", model.Layout03, schema.Gen03),
		},
	}
}

// editAll tries an editor on those of the cards shown that pass a test, and shows what writing them would do.
func (l *List) editAll(verb string, editor fleet.Editor, needsIt func(*card) bool) action.Request {
	if l.loading {
		return action.Tell(stillLoading)
	}
	shown := l.listing.shown
	var done atomic.Int64
	job := func(ctx context.Context) action.Request {
		var sources []fleet.Source
		chosen := map[fleet.Source][]*card{}
		for _, c := range shown {
			if !needsIt(c) {
				continue
			}
			if chosen[c.source] == nil {
				sources = append(sources, c.source)
			}
			chosen[c.source] = append(chosen[c.source], c)
		}
		try := func(source fleet.Source) edit {
			defer done.Add(1)
			return l.try(ctx, chosen[source], editor)
		}
		return l.preview(verb, slices.Collect(fleet.Each(ctx, sources, try)))
	}
	progress := func() string { return phrase.Count(int(done.Load()), "file") }
	return action.Work{Doing: "trying the changes", Job: job, Progress: progress}
}

// try edits some cards of one source in memory.
func (l *List) try(ctx context.Context, cards []*card, editor fleet.Editor) edit {
	const saveACopy = "; open the card to change it and save a copy"
	source := cards[0].source
	e := edit{name: cmp.Or(load.Name(source.Address), cards[0].Name)}
	tell := func(name string, account *fleet.Account) {
		e.accounts = append(e.accounts, fleet.EditedCard{Name: name, Edit: fleet.Edit{Account: account}})
	}
	leave := func(name, why string) { tell(name, fleet.Remarking(fleet.Refused, why, "")) }
	if cards[0].kept != nil {
		leave(e.name, "only a file can be edited in place"+saveACopy)
		return e
	}
	wanted := map[string]bool{}
	for _, c := range cards {
		wanted[c.address] = true
	}
	isUnwanted := func(entry load.Entry) bool { return entry.Err == nil && !wanted[entry.Source] }
	file := fleet.EditFile(ctx, slices.DeleteFunc(l.inventory.reread(ctx, source.Address), isUnwanted), editor)
	if file.New != nil {
		plan, err := save.Prepare(file.Source.File, file.Source)
		if err != nil {
			leave(e.name, model.MessageOf(err))
			return e
		}
		e.plan = plan
		e.old = file.Old
		e.data = file.New
		e.diff = diff.OfEdit(file.Before, file.After)
	}
	for _, edited := range file.Cards {
		if edited.Change != nil {
			e.changed++
		}
		switch {
		case edited.Err != nil:
			leave(cmp.Or(edited.Name, e.name), model.MessageOf(edited.Err))
		case edited.Stranded:
			leave(edited.Name, "it cannot be edited where it stands"+saveACopy)
		case edited.Account != nil:
			tell(edited.Name, edited.Account)
		case edited.Change != nil && edited.Fixes.Fixed[0].Doubt != "":
			tell(edited.Name, fleet.Remarking(fleet.Caution, edited.Fixes.Fixed[0].Doubt, ""))
		}
	}
	return e
}

// preview returns the page that says what the edits would do, and whose key writes them.
func (l *List) preview(verb string, edits []edit) action.Request {
	const mostDiffs = 500
	var diffs []text.Line
	var accounts fleet.Accounts
	var writable []edit
	cards := 0
	for _, e := range edits {
		for _, card := range e.accounts {
			accounts.Add(card)
		}
		if e.plan == nil {
			continue
		}
		writable = append(writable, e)
		cards += e.changed
		diffs = append(diffs, nil, text.Strong(e.name))
		for _, caveat := range e.plan.Caveats {
			diffs = append(diffs, text.Warn("! "+caveat))
		}
		if len(writable) <= mostDiffs {
			diffs = append(diffs, e.diff.Draw()...)
		}
	}
	lines := append(view.Accounts(&accounts), diffs...)
	if writable == nil {
		return action.Read{Title: "There is nothing to write", Lines: lines}
	}
	files := phrase.Count(len(writable), "file")
	write := action.Save.Does("Write "+files, action.All{action.Close{}, l.write(writable, false)})
	return action.Read{
		Title:   verb + " " + phrase.Count(cards, "card") + "? Press s to write " + files,
		Lines:   lines,
		Actions: []action.Action{write.Hinted("write " + files)},
	}
}

// write returns the work of writing the files. A file that has changed in the meantime, or that cannot be written,
// is left alone and does not stop the others. The work ends by telling what happened, even if it is cancelled.
func (l *List) write(edits []edit, isUndo bool) action.Request {
	var written atomic.Int64
	progress := func() string { return fmt.Sprintf("%d of %s", written.Load(), phrase.Count(len(edits), "file")) }
	job := func(ctx context.Context) action.Request {
		var failures []text.Line
		var reversed, untried []edit
		for _, e := range edits {
			err := e.plan.Write(ctx, e.data)
			if err == nil {
				written.Add(1)
				reversed = append(reversed, edit{plan: e.plan.After(e.data), data: e.old})
				continue
			}
			if ctx.Err() != nil {
				untried = append(untried, e)
			} else {
				failures = append(failures, text.Error(err)...)
			}
		}
		said := "Wrote " + progress() + ". Press u to undo that."
		if isUndo {
			said = "Put back " + progress() + "."
			reversed = untried
		}
		outcome := action.Tell(said)
		if failures != nil {
			outcome = action.Read{Title: said, Lines: failures}
		}
		remember := func() {
			if isUndo {
				l.undo = l.undo[:len(l.undo)-1]
			}
			if reversed != nil {
				l.undo = append(l.undo, reversed)
			}
		}
		return action.All{action.Change(remember), action.Call(l.Resume), outcome}
	}
	return action.Work{Doing: "writing", Job: job, Progress: progress, Writes: true}
}
