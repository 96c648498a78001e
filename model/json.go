package model

import (
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// JSON returns v as JSON without any spacing, and "" for a value that is not there.
func (v *Value) JSON() string {
	if v == nil {
		return ""
	}
	return string(v.appendJSON(nil))
}

func (v *Value) appendJSON(out []byte) []byte {
	switch v.Kind {
	case String:
		return AppendQuoted(out, v.Text)
	case Array, Object:
		opening, closing := v.Brackets()
		out = append(out, opening...)
		for i, m := range v.Members {
			if i > 0 {
				out = append(out, ',')
			}
			if v.Kind == Object {
				out = append(AppendQuoted(out, m.Key), ':')
			}
			out = m.Value.appendJSON(out)
		}
		return append(out, closing...)
	default:
		return append(out, v.Text...)
	}
}

// Brackets returns what opens and closes a list or an object.
func (v *Value) Brackets() (opening, closing string) {
	if v.Kind == Array {
		return "[", "]"
	}
	return "{", "}"
}

// AppendQuoted appends text as a JSON string. Bytes that are not UTF-8 become U+FFFD.
func AppendQuoted(out []byte, text string) []byte {
	out, _ = jsontext.AppendQuote(out, text) // the error only reports that replacement
	return out
}

// Digits returns the significant digits of a JSON number: "0.0150e3" gives "15".
func Digits(number string) string {
	mantissa, _, _ := strings.Cut(strings.ToLower(number), "e")
	return strings.Trim(strings.Replace(mantissa, ".", "", 1), "-0")
}
