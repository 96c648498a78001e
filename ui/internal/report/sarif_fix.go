package report

import (
	"unicode/utf8"

	"github.com/a2a-cardscope/cardscope/decode/fix"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
)

type sarifFix struct {
	Description sarifText      `json:"description"`
	Changes     [1]sarifChange `json:"artifactChanges"`
	Properties  struct {
		Safe bool `json:"safe"`
	} `json:"properties"`
}

type sarifChange struct {
	Artifact struct {
		URI string `json:"uri"`
	} `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRange `json:"deletedRegion"`
	Inserted sarifText  `json:"insertedContent"`
}

type sarifRange struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

// Replacements holds the changes of text that repair each finding of a report, by the finding's index.
type Replacements map[int][]sarifReplacement

// ReplacementsFor works out the replacements for SARIF. It leaves out a repair whose text would have to be masked,
// since applying that would write the mask into the card. A card in YAML or in a string gets none.
func ReplacementsFor(card *model.Card, report *check.Report) Replacements {
	const most = 200 // Each repair walks the lists that it touches, so all of them would take quadratic time.
	all := Replacements{}
	for i, f := range report.Findings {
		if repair := f.Repair; repair != nil && card.Editable() && len(all) < most {
			all[i] = replacementsOf(card, repair)
		}
	}
	return all
}

func replacementsOf(card *model.Card, repair *check.Repair) (all []sarifReplacement) {
	for _, replacement := range fix.Splices(card, repair.Edits) {
		if model.AllSecrets.Mask(replacement.Text) != replacement.Text || !utf8.ValidString(replacement.Text) {
			return nil
		}
		start := card.Position(replacement.Start)
		end := card.Position(replacement.End)
		all = append(all, sarifReplacement{
			Deleted:  rangeBetween(start, end),
			Inserted: sarifText{replacement.Text},
		})
	}
	return all
}

// sarifFixes returns the one fix of a card's finding, or none.
func sarifFixes(c Checked, index int, uri string) []sarifFix {
	if len(c.Replacements[index]) == 0 {
		return nil
	}
	repair := c.Report.Findings[index].Repair
	description := describe(repair)
	doubt := repair.Doubt
	if doubt != "" {
		description += " (unsafe: " + doubt + ")"
	}
	out := sarifFix{Description: sarifMessage(description)}
	out.Properties.Safe = doubt == ""
	out.Changes[0].Artifact.URI = uri
	out.Changes[0].Replacements = c.Replacements[index]
	return []sarifFix{out}
}
