package signature

import (
	"encoding/hex"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// canonical returns a value in the form of RFC 8785.
func canonical(v *model.Value) []byte {
	data := jsontext.Value(v.JSON())
	_ = data.Canonicalize() // it fails only on a repeated key, which has been refused by now
	return data
}

// refusal returns the error for a value that leaves the card without a canonical form.
func refusal(card *model.Card, at *model.Value, message, hint string) error {
	return &model.Error{
		Message:  message,
		Hint:     hint,
		Position: card.Position(int(at.Origin.KeyStart)),
		Blame:    model.BlameCard,
	}
}

// canonicalizable refuses what two parsers could read differently under one signature.
func canonicalizable(card *model.Card, v *model.Value) error {
	if v.Kind == model.Number && !fitsDouble(v.Text) {
		number := phrase.Shorten(v.Text, 40) + " at " + phrase.Shorten(v.Path(), 200)
		message := "RFC 8785 cannot hold the number " + number + ", so a signature would cover another number"
		return refusal(card, v, message, "write it as a string")
	}
	seen := map[string]bool{}
	for _, m := range v.Members {
		if v.Kind == model.Object {
			if seen[m.Key] {
				message := "the duplicate key " + phrase.Quote(m.Key) + " leaves the card without a canonical form"
				return refusal(card, m.Value, message, "keep one of the two")
			}
			seen[m.Key] = true
		}
		if err := canonicalizable(card, m.Value); err != nil {
			return err
		}
	}
	return nil
}

// fitsDouble reports whether a number keeps its value as a float64, which is all that RFC 8785 can hold.
func fitsDouble(number string) bool {
	const roundTripDigits = 17 // what printf needs to write any double
	f, err := strconv.ParseFloat(number, 64)
	if err != nil {
		return false
	}
	digits := model.Digits(number)
	if digits == model.Digits(strconv.FormatFloat(f, 'e', -1, 64)) {
		return true
	}
	// A fraction such as 0.10000000000000001 is a double that was printed with all its digits.
	whole := !strings.ContainsAny(number, ".eE")
	return !whole && f != 0 && len(digits) <= roundTripDigits
}

// appendPython writes what Python's json.dumps does with sorted keys and no spacing.
// With floats it writes every number as a float, as the 1.x SDK does after the card has been through protobuf.
func appendPython(out []byte, v *model.Value, floats bool) []byte {
	switch v.Kind {
	case model.String:
		return appendASCII(out, v.Text)
	case model.Number:
		if !floats && !strings.ContainsAny(v.Text, ".eE") {
			return append(out, v.Text...)
		}
		return append(out, pythonFloat(v.Text)...)
	case model.Null, model.Bool:
		return append(out, v.Text...)
	}
	opening, closing := v.Brackets()
	out = append(out, opening...)
	byKey := func(a, b model.Member) int { return strings.Compare(a.Key, b.Key) }
	for i, m := range slices.SortedStableFunc(slices.Values(v.Members), byKey) {
		if i > 0 {
			out = append(out, ',')
		}
		if v.Kind == model.Object {
			out = appendASCII(out, m.Key)
			out = append(out, ':')
		}
		out = appendPython(out, m.Value, floats)
	}
	return append(out, closing...)
}

// appendASCII writes a JSON string with every character beyond printable ASCII escaped.
func appendASCII(out []byte, text string) []byte {
	for _, r := range string(model.AppendQuoted(nil, text)) {
		if r <= '~' {
			out = append(out, byte(r))
			continue
		}
		for _, unit := range utf16.AppendRune(nil, r) {
			out = append(out, `\u`...)
			out = hex.AppendEncode(out, []byte{byte(unit >> 8), byte(unit)})
		}
	}
	return out
}

// pythonFloat writes a number as Python's repr writes a float.
func pythonFloat(number string) string {
	f, _ := strconv.ParseFloat(number, 64) // canonicalizable has checked it
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		return strconv.FormatFloat(f, 'e', -1, 64)
	}
	if f == math.Trunc(f) {
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}
