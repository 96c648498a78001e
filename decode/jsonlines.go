package decode

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// isJSONLines reports whether text that is not one JSON value has one on each line.
// Some lines may be broken, so it goes by how the lines begin and end.
func isJSONLines(content string) bool {
	var lines, opened, whole int
	for _, line := range filledLines(content) {
		line = strings.Trim(line, whitespace+"\ufeff")
		opens := startsWithAny(line, "{", "[", `"{`) && !isPlaceholder(line)
		if lines == 0 && !opens || startsWithAny(line, "}", "]") {
			return false
		}
		lines++
		if opens {
			opened++
		}
		if opens && strings.ContainsAny(line[len(line)-1:], `}]"`) {
			whole++
		}
	}
	return opened >= 2 && 2*whole >= lines
}

// searchLines searches JSON Lines as a list. A line that cannot be read keeps its place in the list, as an error.
func (in input) searchLines() ([]Found, error) {
	content := in.source.Content
	s := searcher{
		source: in.source,
		wanted: in.wanted,
		format: model.FormatJSONLines,
		broken: map[*model.Value]error{},
	}
	list := &model.Value{Kind: model.Array}
	var lines parser
	for start, line := range filledLines(content) {
		end := start + len(line)
		line = strings.TrimPrefix(line, "\ufeff") // files that were joined each bring their own mark
		start = end - len(line)
		v, err := lines.document([]byte(line), content, start)
		if isOverLimit(err) {
			return nil, unreadable(err, content)
		}
		if err != nil {
			v = &model.Value{}
			text := brokenJSON{Text: model.NewText(line), linesAbove: in.source.Position(start).Line - 1}
			s.broken[v] = text.explain(err)
		}
		if len(s.broken) > maxCards {
			err := model.OverLimit("the input holds more than the limit of %d broken lines", maxCards)
			return nil, unreadable(err, content)
		}
		list.Members = append(list.Members, model.Member{Value: v})
	}
	if err := s.search(list); err != nil {
		return nil, err
	}
	switch {
	case len(s.hits) == 0:
		return nil, unrelated(notACard("these JSON Lines hold no Agent Card", model.CardHint))
	case !slices.ContainsFunc(s.hits, func(h hit) bool { return h.err == nil }):
		return nil, unreadable(s.hits[0].err, content)
	}
	return s.results()
}
