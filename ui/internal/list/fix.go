package list

import (
	"context"
	"fmt"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// filesPerJob is how many files are fixed before the footer's count moves on.
const filesPerJob = 32

// fixAll tries the safe fixes of the cards that pass the filter, and shows what writing them would do.
func (s *Screen) fixAll() screen.Request {
	t := s.table
	if s.loading() {
		return screen.Say(text.Plain("cards are still loading: wait for them, or stop with esc and fix those shown"))
	}
	if t.totals.fixable == 0 {
		return screen.Say(text.Plain("no card that is shown has a safe fix"))
	}
	gather := func(context.Context) []*fileFix { return filesOf(t.shown) }
	return screen.Compute("trying the fixes", gather, func(files []*fileFix) screen.Request { return s.try(files, 0) })
}

// filesOf gathers the cards that have a safe fix by the file or reply that they are in.
func filesOf(cards []*card) (files []*fileFix) {
	bySource := map[fleet.Source]*fileFix{}
	for _, c := range cards {
		if c.Fixes.Safe == 0 {
			continue
		}
		file := bySource[c.source]
		if file == nil {
			file = &fileFix{source: c.source, cards: map[string]*card{}, isFile: c.kept == nil}
			bySource[c.source] = file
			files = append(files, file)
		}
		file.cards[c.address] = c
	}
	for i, file := range files {
		file.wantsDiff = i < mostDiffs
	}
	return files
}

// try returns the work of trying the fixes of the files from one on. It ends in the preview.
// Until then nothing but its jobs sees the files.
func (s *Screen) try(files []*fileFix, from int) screen.Request {
	to := min(from+filesPerJob, len(files))
	job := func(ctx context.Context) screen.Finish {
		inParallel(ctx, files[from:to], fileWorkers(), func(file *fileFix) { file.try(ctx, s.scanner) })
		if to < len(files) {
			return func() screen.Request { return s.try(files, to) }
		}
		return screen.Send(s.preview(files))
	}
	doing := fmt.Sprintf("trying the fixes: %d of %s", from, phrase.Count(len(files), "file"))
	return screen.Work{Doing: doing, Job: job}
}

// write returns the work of writing the files from one on. It ends by telling what happened, even if it is cancelled.
func (s *Screen) write(files []*fileFix, from int) screen.Request {
	to := min(from+filesPerJob, len(files))
	cancelled := false
	job := func(ctx context.Context) screen.Finish {
		inParallel(ctx, files[from:to], fileWorkers(), func(file *fileFix) {
			file.write(ctx, s.scanner)
			s.scanner.refresh(context.WithoutCancel(ctx), file.source)
		})
		return func() screen.Request {
			if to < len(files) && !cancelled {
				return s.write(files, to)
			}
			tell := func(context.Context) screen.Finish { return screen.Send(outcomeOf(files)) }
			return screen.All{s.rearrange(s.settings, nil, nil), screen.Work{Job: tell}}
		}
	}
	return screen.Work{
		Doing:     fmt.Sprintf("writing: %d of %s", from, phrase.Count(len(files), "file")),
		Job:       job,
		Writes:    true,
		Cancelled: func() { cancelled = true },
	}
}

// outcomeOf tells what was written: in the footer if everything was, and otherwise on a page.
func outcomeOf(files []*fileFix) screen.Request {
	var written []*fileFix
	var failures []text.Line
	untouched := 0
	for _, file := range files {
		switch {
		case file.written:
			written = append(written, file)
		case file.failure != nil:
			failures = append(failures, file.failure...)
		default:
			untouched++
		}
	}
	said := text.Join(text.Good("fixed "), text.Plain(extentOf(written)))
	if len(written) == 0 {
		said = text.Warn("no file was written")
	}
	if untouched > 0 {
		said = text.Join(said, text.Warn("; stopped before "+phrase.Count(untouched, "file")))
	}
	if failures == nil {
		return screen.Say(said)
	}
	title := fmt.Sprintf("Not written: %d of %s", len(files)-len(written), phrase.Count(len(files), "file"))
	return screen.Read{Title: title, Lines: append([]text.Line{said, nil}, failures...)}
}
