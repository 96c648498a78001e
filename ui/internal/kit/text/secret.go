package text

import (
	"bytes"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
)

// MaskJSON masks the secrets in the keys, strings and numbers of valid JSON, which stays valid and keeps its spacing.
func MaskJSON(data []byte, secrets model.Secrets) []byte {
	tokens := jsontext.NewDecoder(bytes.NewBuffer(data),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	var out []byte
	copied := 0 // out holds the data up to this offset
	for {
		start := int(tokens.InputOffset())
		token, err := tokens.ReadToken()
		if err != nil { // valid JSON fails only at its end
			break
		}
		if kind := token.Kind(); kind != '"' && kind != '0' {
			continue
		}
		content := token.String()
		masked := secrets.Mask(content)
		if masked == content {
			continue
		}
		// The offset was the end of the token before, so skip the punctuation between the two.
		fromToken := bytes.TrimLeft(data[start:], " \t\r\n,:")
		start = len(data) - len(fromToken)
		out = append(out, data[copied:start]...)
		out = model.AppendQuoted(out, masked)
		copied = int(tokens.InputOffset())
	}
	if out == nil {
		return data
	}
	return append(out, data[copied:]...)
}
