package signatures

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/screen"
)

// topic is what explain is asked about for any row.
const topic = "signing"

// titleOf counts the signatures and the keys that they were checked with.
func titleOf(v *analysis.Verification) text.Line {
	count := phrase.Count(len(v.Results), "signature")
	switch {
	case v.Err != nil:
		return text.Bad("nothing can be verified")
	case len(v.Keys) == 0:
		return text.Join(text.Plain(count+", not checked: "), text.Key("K"), text.Plain(" takes your keys"))
	}
	return text.Plain(count + ", checked with " + phrase.Count(len(v.Keys), "key"))
}

// entriesOf returns the screen's rows. They are incomplete once the context is cancelled.
func entriesOf(ctx context.Context, v *analysis.Verification) []screen.Entry {
	switch {
	case v.Err != nil:
		lines := text.Error(v.Err)
		return []screen.Entry{{Line: lines[0], Focus: screen.Focus{Detail: screen.Details(lines...)}}}
	case !v.Signed():
		return nil
	}
	return slices.Concat(resultEntries(v), formEntries(v.Set), differenceEntries(ctx, v.Set))
}

// plainEntry returns a row that leads nowhere.
func plainEntry(r row, detail ...text.Line) screen.Entry {
	focus := screen.Focus{Topic: topic, Detail: screen.Details(detail...)}
	return screen.Entry{Line: r.columns, Prose: r.prose, Focus: focus}
}

// fieldEntry returns a row that leads to a field of the card.
func fieldEntry(path string, r row, detail ...text.Line) screen.Entry {
	entry := plainEntry(r, detail...)
	entry.Enter = screen.Send(screen.ShowField(path))
	entry.Focus.Path = path
	return entry
}

// resultEntries returns the rows for the card as a whole, for each signature and for each warning.
func resultEntries(v *analysis.Verification) (entries []screen.Entry) {
	if len(v.Keys) > 0 {
		headline, detail := overall(v.Set, v.Results)
		entries = append(entries, plainEntry(row{columns: headline}, detail...))
	}
	for _, result := range v.Results {
		entry := fieldEntry(result.Value.Path(), resultRow(result), resultDetail(result)...)
		entry.Focus.Value = func() string { return result.Header }
		entries = append(entries, entry)
	}
	for _, warning := range Warnings(v.Set, v.Results) {
		r := row{columns: text.Warn("! "), prose: text.Warn(warning)}
		entries = append(entries, plainEntry(r, text.Plain(warning)))
	}
	return entries
}

func formEntries(set *signature.Set) []screen.Entry {
	entries := []screen.Entry{screen.Heading(nil), screen.Heading(text.Strong(formsTitle))}
	for i, r := range payloadRows(set) {
		payload := set.Payloads[i]
		entries = append(entries, formEntry(r, payload.Form, payload.Bytes))
	}
	return entries
}

// formEntry returns the row of a canonical form. Opening or copying it gives the bytes that the form signs.
func formEntry(r row, form signature.Form, payload []byte) screen.Entry {
	const mostBytesInPane = 2000
	detail := func(whole bool) []text.Line {
		shown := payload
		if !whole {
			shown = shown[:min(len(shown), mostBytesInPane)]
		}
		return []text.Line{text.Plain(form.About() + "."), text.Muted(string(shown))}
	}
	read := func(context.Context) screen.Finish {
		return screen.Send(screen.Read{Title: "The " + string(form) + " payload", Lines: detail(true)})
	}
	return screen.Entry{
		Line:  r.columns,
		Prose: r.prose,
		Focus: screen.Focus{Topic: topic, Detail: detail, Value: func() string { return string(payload) }},
		Enter: screen.Send(screen.Work{Doing: "opening the payload", Job: read}),
	}
}

// differenceEntries lists the values that the canonical forms treat differently.
func differenceEntries(ctx context.Context, set *signature.Set) []screen.Entry {
	differences := set.Differences()
	if len(differences) == 0 {
		return nil
	}
	entries := []screen.Entry{screen.Heading(nil), screen.Heading(text.Strong(differencesTitle))}
	for _, d := range differences {
		if ctx.Err() != nil {
			break
		}
		reason := text.Plain(phrase.Shorten(d.Path, longestPath) + " is " + d.Reason + ".")
		forms := text.Muted("By " + formNames(d.Forms) + ".")
		entries = append(entries, fieldEntry(d.Path, differenceRow(d), reason, forms))
	}
	return entries
}
