package decode

import (
	"bytes"
	"encoding/base64"
	"encoding/hex"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/a2a-cardscope/cardscope/model"
)

// asUTF8 returns the input as UTF-8 without a byte order mark.
func asUTF8(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, notACard("the input is not text: "+err.Error(), "")
	}
	return text, nil
}

// recordByteOrder notes how the input was encoded, so that an edit can be written in the same way.
func recordByteOrder(card *model.Card, data []byte) {
	card.ByteOrderMark = byteOrderMark(data)
	card.BigEndian = bytes.HasPrefix(data, []byte("\xfe\xff"))
}

// byteOrderMark names the encoding whose mark the data starts with, or returns "".
func byteOrderMark(data []byte) string {
	switch {
	case bytes.HasPrefix(data, []byte("\ufeff")):
		return "UTF-8"
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return "UTF-16"
	}
	return ""
}

// recordEncoding notes in each container how its input was encoded, so that an edit can be written in the same way.
func recordEncoding(found []Found, data []byte) {
	var whole model.Card
	recordByteOrder(&whole, data)
	for _, each := range found {
		if each.Card != nil && each.Card.Container != nil {
			each.Card.Container.ByteOrderMark = whole.ByteOrderMark
			each.Card.Container.BigEndian = whole.BigEndian
		}
	}
}

// bytesFromText decodes hex or base64 as people paste it: with separators, in either alphabet, padded or not.
func bytesFromText(text string, encoding Encoding) ([]byte, error) {
	if encoding == Hex {
		text = strings.NewReplacer("0x", "", `\x`, "", ":", "", ",", "").Replace(text)
		return hex.DecodeString(strings.Join(strings.Fields(text), ""))
	}
	text = strings.NewReplacer("-", "+", "_", "/", "=", "").Replace(text)
	return base64.RawStdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
}
