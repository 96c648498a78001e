package cli

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/ui/internal/core/fleet"
)

// editInputs keeps together the sources that point into the same file, so that it gets one write and one diff.
type editInputs struct {
	firsts []fleet.Source                  // the first source of each input
	others map[fleet.Source][]fleet.Source // by that first source
	files  []string
}

// byInput groups the sources by the file that they point into, whatever name each gives it.
func byInput(sources []fleet.Source) editInputs {
	inputs := editInputs{others: map[fleet.Source][]fleet.Source{}}
	firstOf := map[string]fleet.Source{}
	for _, source := range sources {
		file := load.File(source.Address)
		key := source.Address
		if resolved, err := filepath.EvalSymlinks(file); err == nil && file != "" {
			key, _ = filepath.Abs(resolved) // reading the file will tell any failure
			inputs.files = append(inputs.files, file)
		}
		if first, known := firstOf[key]; known {
			inputs.others[first] = append(inputs.others[first], source)
			continue
		}
		firstOf[key] = source
		inputs.firsts = append(inputs.firsts, source)
	}
	return inputs
}

// load returns each card that was asked for in one input, once.
func (in editInputs) load(ctx context.Context, first fleet.Source, options load.Options) (entries []load.Entry) {
	seen := map[string]bool{}
	for _, source := range slices.Concat([]fleet.Source{first}, in.others[first]) {
		file := load.File(source.Address)
		for _, entry := range source.Load(ctx, options) {
			place := strings.TrimPrefix(entry.Source, file)
			if !seen[place] {
				seen[place] = true
				entries = append(entries, entry)
			}
		}
	}
	return entries
}
