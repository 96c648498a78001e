package list

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// usualParts matches what the names of many cards have, and so tells nothing: a scheme, and a usual ending.
var usualParts = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\w+://|([/\\]\.well-known)?[/\\._-]agent([-_]?card)?\.json(#|$)|\.json(#|$)`)
})

// labelsOf gives each card the shortest end of its name that tells it from the others, as an editor does for its tabs.
// Of a long end, only the first and the last part are kept, since the first is what differs.
func labelsOf(cards []*card) map[*card]string {
	parts := map[*card][]string{}
	for _, c := range cards {
		file, pointer, _ := strings.Cut(filepath.ToSlash(text.Safe(c.Name)), "#")
		own := strings.Split(usualParts().ReplaceAllString(file, ""), "/")
		if pointer != "" {
			own[len(own)-1] += " " + path.Base(strings.TrimSuffix(strings.TrimSuffix(pointer, "/data"), "/card"))
		}
		parts[c] = own
	}
	labels := map[*card]string{}
	for length := 1; len(parts) > 0; length++ {
		endOf := func(c *card) []string { return parts[c][max(0, len(parts[c])-length):] }
		uses := map[string]int{}
		for c := range parts {
			uses[strings.Join(endOf(c), "/")]++
		}
		for c := range parts {
			end := endOf(c)
			if uses[strings.Join(end, "/")] > 1 && length < len(parts[c]) {
				continue
			}
			if len(end) > 2 {
				end = []string{end[0], "…", end[len(end)-1]}
			}
			labels[c] = strings.Join(end, "/")
			delete(parts, c)
		}
	}
	return withoutSharedStart(labels)
}

// withoutSharedStart takes off the words that every label starts with.
func withoutSharedStart(labels map[*card]string) map[*card]string {
	sorted := slices.Sorted(maps.Values(labels))
	if len(sorted) < 2 {
		return labels
	}
	shared := sorted[0]
	for !strings.HasPrefix(sorted[len(sorted)-1], shared) {
		shared = shared[:len(shared)-1]
	}
	if shared = shared[:strings.LastIndexAny(shared, "-_")+1]; shared == "" {
		return labels
	}
	for c, label := range labels {
		labels[c] = "…" + label[len(shared):]
	}
	return labels
}
