package bundle

import (
	"bytes"

	"github.com/a2a-cardscope/cardscope/decode"
)

// indent lays out each file that is a single line, as a minifying server sends its card, so that the file can be
// reviewed in a repository. A file of several lines keeps the layout that its author chose.
func (b *Bundle) indent() error {
	for index, f := range b.files {
		if bytes.ContainsAny(bytes.TrimSpace(f.data), "\r\n") {
			continue
		}
		result, err := f.migration.Result()
		if err != nil {
			return err
		}
		b.files[index].data = decode.Indented(result.Card.Doc)
	}
	return nil
}
