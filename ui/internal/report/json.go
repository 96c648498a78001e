package report

import (
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/analysis"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// raw returns a value of a card as JSON, or null for no value.
func raw(v *model.Value) jsontext.Value {
	if v == nil {
		return jsontext.Value("null")
	}
	return jsontext.Value(v.JSON())
}

// textsOf returns notices as the "notes" of a JSON document have them.
func textsOf(notices []analysis.Notice) (texts []string) {
	for _, notice := range notices {
		texts = append(texts, notice.Text)
	}
	return texts
}

// A document is one of this package's JSON shapes.
type document interface {
	showJSON | cardJSON | fixedJSON | convertedJSON |
		[]sourceErrorJSON | diffJSON | probeJSON | probeFailureJSON | verifyJSON |
		summaryJSON | *baselineJSON | sarifTool | sarifResult | sarifInvocation
}

// A cardValue is the card itself, as JSON. It keeps the secrets in its own URLs.
type cardValue jsontext.Value

// hexBytes are bytes in hex, whose secrets were blanked before they were encoded.
type hexBytes string

// maskers hide the secrets in every string and raw value. The names of our members, and our
// enumerations, which have types of their own, stay whole whatever word the user's password is.
var maskers = json.JoinMarshalers(
	json.MarshalToFunc(func(out *jsontext.Encoder, value string) error {
		return out.WriteToken(jsontext.String(model.AllSecrets.Mask(value)))
	}),
	json.MarshalToFunc(func(out *jsontext.Encoder, value jsontext.Value) error {
		return out.WriteValue(text.MaskJSON(value, model.AllSecrets))
	}),
	json.MarshalToFunc(func(out *jsontext.Encoder, value cardValue) error {
		if len(value) == 0 {
			return out.WriteToken(jsontext.Null)
		}
		return out.WriteValue(text.MaskJSON(value, model.UserCredentials))
	}),
)

// marshal indents a value to stand at a depth, with every secret masked and every hidden character escaped.
func marshal[T document](value T, indent string) []byte {
	data, err := json.Marshal(value,
		json.Deterministic(true),
		json.WithMarshalers(maskers),
		jsontext.WithIndentPrefix(indent),
		jsontext.WithIndent("  "),
		jsontext.AllowInvalidUTF8(true),    // a card may have such text
		jsontext.AllowDuplicateNames(true), // and such keys
	)
	if err != nil {
		panic(err) // the shapes are ours, and each raw value was parsed or printed by us
	}
	return text.SafeJSON(data)
}

func printJSON[T document](p *Printer, value T) { p.Raw(append(marshal(value, ""), '\n')) }

// positive returns nil, which is null in JSON, for a number that is not known.
func positive(n int) *int {
	if n <= 0 {
		return nil
	}
	return &n
}
