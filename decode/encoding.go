package decode

import (
	"encoding/base64"
	"encoding/hex"
	"strings"
)

// bytesFromText decodes hex or base64 as people paste it: with separators, in either alphabet, padded or not.
func bytesFromText(text string, encoding Encoding) ([]byte, error) {
	if encoding == Hex {
		text = strings.NewReplacer("0x", "", `\x`, "", ":", "", ",", "").Replace(text)
		return hex.DecodeString(strings.Join(strings.Fields(text), ""))
	}
	text = strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text)
	return base64.RawStdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}
