package signatures

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/signature"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

const (
	formsTitle       = "What each form signs (the same letter, the same bytes)"
	differencesTitle = "Where the forms differ (! marks what clients use)"
)

// These are the lengths at which texts from a card are cut.
const (
	longestAlgorithm = 20
	longestKeyID     = 80
	longestPath      = 200
	longestHeader    = 2000
	longestPathList  = 4000
)

// A row is some columns, and prose that the screen may wrap beside them. A command prints the row on one line.
type row struct{ columns, prose text.Line }

func (r row) line() text.Line { return text.Join(r.columns, text.Space(2), r.prose) }

func formNames(forms []signature.Form) string {
	words := make([]string, len(forms))
	for i, form := range forms {
		words[i] = string(form)
	}
	return strings.Join(words, ", ")
}

func labelled(label string, line text.Line) text.Line {
	const labelWidth = 13
	return text.Join(text.Muted(label).Pad(labelWidth), line)
}

// resultRow gives a signature's status, its key and algorithm, and how the status came about.
func resultRow(r signature.Result) row {
	const statusWidth = 11
	status := text.Bad("✗ invalid")
	outcome := r.Why
	switch {
	case r.Status == signature.NoKey:
		status = text.Accent("? no-key")
	case r.Status == signature.Valid && r.Key.NamedByCard:
		status = text.Warn("✓ valid")
		outcome = "matches its own jku, as " + formNames(r.Forms)
	case r.Status == signature.Valid:
		status = text.Good("✓ valid")
		outcome = "verified with your key, as " + formNames(r.Forms)
	}
	key := text.Strong(phrase.Shorten(cmp.Or(r.KeyID, "no kid"), longestKeyID))
	algorithm := text.Muted(" " + phrase.Shorten(r.Algorithm, longestAlgorithm))
	return row{columns: text.Join(status.Pad(statusWidth), key, algorithm), prose: text.Plain(outcome)}
}

// resultDetail says what a valid signature proves, and gives the signature's headers.
func resultDetail(r signature.Result) (lines []text.Line) {
	if r.Status == signature.Valid {
		accepting := cmp.Or(strings.Join(r.AcceptedBy, ", "), "none of the SDKs")
		lines = []text.Line{
			labelled("good for", text.Plain(accepting)),
			labelled("uncovered", uncovered(r.Uncovered)),
			labelled("key", text.Plain(r.Key.String())),
		}
	}
	if r.Header != "" {
		lines = append(lines, labelled("header", text.Plain(phrase.Shorten(r.Header, longestHeader))))
	}
	if header := r.Value.Get("header"); header != nil {
		lines = append(lines, labelled("unprotected", text.Plain(phrase.Shorten(header.JSON(), longestHeader))))
	}
	return lines
}

// uncovered lists the values that clients use and that a signature does not protect.
func uncovered(paths []string) text.Line {
	if len(paths) == 0 {
		return text.Good("nothing that clients use")
	}
	return text.Warn(phrase.Shorten(strings.Join(paths, ", "), longestPathList))
}

// overall judges the card as a whole: an SDK accepts the card if it accepts any one signature.
func overall(set *signature.Set, results []signature.Result) (headline text.Line, detail []text.Line) {
	valid := validOnes(results)
	count := fmt.Sprintf("verified: %d of %s", len(valid), phrase.Count(len(results), "signature"))
	if len(valid) == 0 {
		return text.Bad(count), nil
	}
	var accepting []string
	for _, r := range valid {
		accepting = append(accepting, r.AcceptedBy...)
	}
	detail = acceptance(set, func(v signature.Verifier) bool { return slices.Contains(accepting, v.Name) })
	if parts := set.Unprotected(results); parts != nil {
		why := "not verified: no valid signature protects " + phrase.Shorten(phrase.Enumerate(parts), longestPathList)
		advice := text.Plain("Anyone could have changed where clients call or how they log in. Check those values, " +
			"and sign the card with cardscope sign.")
		return text.Bad(why), append([]text.Line{advice}, detail...)
	}
	if len(valid) < len(results) {
		return text.Warn(count), detail
	}
	return text.Good(count), detail
}

// acceptance names the SDKs that accept a card, and those that reject it. A release that rejects it for a fault
// that is mended since gets only a note.
func acceptance(set *signature.Set, accepts func(signature.Verifier) bool) []text.Line {
	var accepting, rejecting []string
	var notes []text.Line
	for _, verifier := range set.Verifiers() {
		if verifier.Obstacle == "" && accepts(verifier) {
			accepting = append(accepting, verifier.Name)
		} else {
			rejecting = append(rejecting, verifier.Name)
		}
	}
	for _, old := range set.Verifiers() {
		if old.MendedIn == "" {
			continue
		}
		note := old.MendedIn + " follows RFC 8785 (read in its source; the first such release is not known)"
		if i := slices.Index(rejecting, old.Name); i >= 0 && slices.Contains(accepting, old.MendedIn) {
			rejecting = slices.Delete(rejecting, i, i+1)
			note = "the older " + old.Name + " rejects it, but " + note
		}
		notes = append(notes, labelled("note", text.Muted(note)))
	}
	accepted := cmp.Or(strings.Join(accepting, ", "), "no SDK")
	lines := []text.Line{labelled("accepted by", text.Good(accepted))}
	if len(rejecting) > 0 {
		lines = append(lines, labelled("rejected by", text.Bad(strings.Join(rejecting, ", "))))
	}
	return append(lines, notes...)
}

// payloadRows names each distinct payload with a letter, so that equal payloads are seen at a glance.
func payloadRows(set *signature.Set) (rows []row) {
	const formWidth = 18
	var distinct []signature.Form // the first form that has each payload
	for _, payload := range set.Payloads {
		first := set.Equal(payload.Bytes)[0]
		if first == payload.Form {
			distinct = append(distinct, first)
		}
		columns := text.Join(
			text.Accent(fmt.Sprintf("%c ", 'A'+slices.Index(distinct, first))),
			text.Plain(string(payload.Form)).Pad(formWidth),
			text.Muted(fmt.Sprintf("%5d bytes", len(payload.Bytes))),
		)
		rows = append(rows, row{columns: columns, prose: text.Muted(payload.Form.About())})
	}
	return rows
}

// differenceRow gives a value that some forms leave out or change, the reason, and those forms.
func differenceRow(d signature.Difference) row {
	const pathWidth = 32
	mark := text.Space(2)
	if d.Used {
		mark = text.Warn("! ")
	}
	path := text.Plain(phrase.Shorten(d.Path, longestPath)).Pad(pathWidth)
	return row{
		columns: text.Join(mark, path),
		prose:   text.Join(text.Plain(d.Reason), text.Muted(" · "+formNames(d.Forms))),
	}
}
