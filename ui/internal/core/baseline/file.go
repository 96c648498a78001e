package baseline

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/save"
)

// version is the format that this release writes. A later release must still read it, places included.
const version = 1

type file struct {
	Version int     `json:"cardscopeBaseline"`
	Entries []Entry `json:"entries"`
}

// Read opens a baseline.
func Read(path string) (*Baseline, error) {
	data, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &model.Error{
			Source:  path,
			Message: "there is no such baseline",
			Hint:    "make it with --write-baseline",
		}
	}
	if err != nil {
		return nil, err
	}
	entries, failure := parse(data)
	if failure != nil {
		failure.Source = path
		return nil, failure
	}
	b := New(path)
	for _, entry := range entries {
		b.unused[entry]++
	}
	return b, nil
}

// readText returns a file as UTF-8, even if an editor saved it with a byte order mark or as UTF-16.
func readText(path string) ([]byte, error) {
	data, err := os.ReadFile(path)
	return []byte(model.DecodeText(data).Content), err
}

func parse(data []byte) ([]Entry, *model.Error) {
	var content file
	err := json.Unmarshal(data, &content)
	switch {
	case content.Version > version:
		const tooNew = "this baseline has format %d, and this cardscope reads only %d"
		return nil, &model.Error{
			Message: fmt.Sprintf(tooNew, content.Version, version),
			Hint:    "use the newer cardscope that wrote it",
		}
	case err != nil:
		return nil, damaged(data, err)
	case content.Version != version:
		return nil, &model.Error{Message: "this file is not a baseline", Hint: "make one with --write-baseline"}
	}
	return content.Entries, nil
}

// damaged says what is wrong with a baseline that cannot be decoded, and where.
func damaged(data []byte, err error) *model.Error {
	failure := &model.Error{
		Message: "this baseline has a value of the wrong type",
		Hint:    "mend it, or make it again with --write-baseline",
	}
	var offset int64
	if semantic, ok := errors.AsType[*json.SemanticError](err); ok {
		offset = semantic.ByteOffset
	}
	if syntactic, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset = syntactic.ByteOffset
		failure.Message = "this baseline is not valid JSON: " + syntactic.Err.Error()
	}
	failure.Position = model.NewText(string(data)).Position(int(offset))
	return failure
}

// Write saves the baseline, with the file's entries for the sources that were not checked.
// It replaces a damaged baseline, as after a merge conflict, but no other file.
// The content goes through escape first, which makes it safe to show.
func (b *Baseline) Write(ctx context.Context, path string, escape func([]byte) []byte) (caveats []string, err error) {
	plan, err := save.Prepare(path, nil)
	if err != nil {
		return nil, err
	}
	if err := refuseOtherFile(path); err != nil {
		return nil, err
	}
	if earlier, err := Read(path); err == nil {
		for entry, count := range earlier.unused {
			if b.knowsNothingOf(entry) {
				b.unused[entry] = count
			}
		}
	}
	return plan.Caveats, plan.Write(ctx, escape(b.content()))
}

// refuseOtherFile protects a card whose name was typed where that of the baseline belongs.
func refuseOtherFile(path string) error {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil //nolint:nilerr // there is nothing to lose
	}
	data, err := readText(path)
	if err != nil || bytes.Contains(data, []byte(`"cardscopeBaseline"`)) {
		return err
	}
	return &model.Error{
		Source:  path,
		Message: "this file is not a baseline, so it was not overwritten",
		Hint:    "the name of the baseline comes right after --write-baseline",
	}
}

// content has one entry on each line, so that a diff shows what was accepted and what was mended.
func (b *Baseline) content() []byte {
	out := fmt.Appendf(nil, "{\n  \"cardscopeBaseline\": %d,\n  \"entries\": [", version)
	separator := ""
	for _, entry := range b.entries() {
		// This cannot fail, since asStored has made the entry's text valid.
		line, _ := json.Marshal(entry, jsontext.SpaceAfterColon(true), jsontext.SpaceAfterComma(true))
		out = fmt.Appendf(out, "%s\n    %s", separator, line)
		separator = ","
	}
	return append(out, "\n  ]\n}\n"...)
}
