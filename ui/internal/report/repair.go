package report

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

type repairJSON struct {
	Safe      bool       `json:"safe"`
	Doubt     string     `json:"doubt,omitzero"`
	Edits     []editJSON `json:"edits"`
	Reencodes bool       `json:"reencodes,omitzero"`
}

type editJSON struct {
	Kind  model.EditKind `json:"kind"`
	Path  string         `json:"path"`
	To    string         `json:"to,omitzero"`
	Value jsontext.Value `json:"value,omitzero"`
}

func repairOf(repair *check.Repair, doubt string) *repairJSON {
	out := &repairJSON{Safe: doubt == "", Doubt: doubt, Reencodes: repair.Reencodes}
	for _, edit := range repair.Edits {
		entry := editJSON{Kind: edit.Kind, Path: edit.Path, To: edit.To}
		if edit.Value != nil {
			entry.Value = raw(edit.Value)
		}
		out.Edits = append(out.Edits, entry)
	}
	return out
}

// describe tells a repair's first edits in words.
func describe(repair *check.Repair) string {
	const (
		mostEdits    = 3
		longestValue = 80
	)
	if repair.Reencodes {
		return "save it as UTF-8 without a byte order mark"
	}
	var words []string
	for _, edit := range repair.Edits[:min(len(repair.Edits), mostEdits)] {
		target := phrase.Shorten(edit.To, longestPath)
		if edit.Kind == model.EditSet {
			masked := text.MaskJSON(raw(edit.Value), model.AllSecrets)
			target = phrase.Shorten(string(masked), longestValue)
		}
		clause := string(edit.Kind) + " " + phrase.Shorten(edit.Path, longestPath)
		if target != "" {
			clause += " to " + target
		}
		words = append(words, clause)
	}
	if rest := len(repair.Edits) - mostEdits; rest > 0 {
		words = append(words, "and "+phrase.Count(rest, "more edit"))
	}
	return strings.Join(words, "; ")
}
