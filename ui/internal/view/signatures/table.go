package signatures

import (
	"context"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/table"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
	"github.com/a2a-cardscope/cardscope/ui/internal/view"
)

// topic is what explains any row.
const topic = "signing"

// Sentence says whether the card is verified.
func Sentence(v *analysis.Verification) text.Line {
	switch {
	case v.Err != nil:
		return view.Marked(view.Fails, "Nothing can be verified")
	case len(v.Keys) == 0:
		return view.Marked(view.Unconfirmed, "Nobody has checked its "+phrase.Count(len(v.Results), "signature"))
	}
	headline, _ := overall(v.Set, v.Results)
	return headline
}

// Table lists the signatures, what they do not prove, and the canonical forms.
func Table(v *analysis.Verification) table.Table {
	title := text.Strong(phrase.Count(len(v.Results), "signature"))
	t := table.Table{Columns: []table.Column{{Title: title, Share: 1}}, DetailLines: 4}
	if v.Err != nil {
		t.Rows = []table.Row{entry(row{prose: text.Error(v.Err)[0]}, "", text.Error(v.Err)...)}
		return t
	}
	_, acceptance := overall(v.Set, v.Results)
	for _, result := range v.Results {
		signature := entry(resultRow(result), result.Value.Path(), slices.Concat(resultDetail(result), acceptance)...)
		signature.About.Value = func() string { return result.Header }
		t.Rows = append(t.Rows, signature)
	}
	for _, warning := range Warnings(v.Set, v.Results) {
		t.Rows = append(t.Rows, entry(row{columns: view.Degraded, prose: text.Plain(warning)}, ""))
	}
	var forms, differences []table.Row
	for i, r := range payloadRows(v.Set) {
		payload := v.Set.Payloads[i]
		form := entry(r, "", text.Plain(payload.Form.About()+"."))
		form.Is.Wraps = false
		form.About.Value = func() string { return string(payload.Bytes) }
		form.About.More = func(context.Context) []text.Line { return []text.Line{text.Muted(string(payload.Bytes))} }
		forms = append(forms, form)
	}
	for _, d := range v.Set.Differences() {
		difference := entry(
			differenceRow(d), d.Path, text.Plain(view.Sentence(d.Reason)), text.Muted("By "+formNames(d.Forms)+"."),
		)
		difference.Is.Wraps = false
		differences = append(differences, difference)
	}
	t.Rows = append(t.Rows, section(formsTitle, forms))
	if differences != nil {
		t.Rows = append(t.Rows, section(differencesTitle, differences))
	}
	return t
}

func entry(r row, path string, detail ...text.Line) *table.Entry {
	e := table.Across(r.columns, r.prose)
	e.About = table.Focus{Path: path, Topic: topic, Detail: detail}
	return e
}

func section(title string, rows []table.Row) *table.Entry {
	group := table.Group(title, text.Strong(title), rows)
	group.Is = table.Traits{Opens: table.Always, Heading: true}
	group.About.Topic = topic
	return group
}
