package decode

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"

	"github.com/a2a-cardscope/cardscope/model"
)

// maxYAMLMarks bounds the characters that can start a YAML value. The library builds a whole document
// before anything in it can be counted, and each such character may cost two of its nodes.
const maxYAMLMarks = 2 * maxValues

// maxTagDirectives bounds the bytes in %TAG directives, which the library searches and copies for every tag.
const maxTagDirectives = 512

// startsLikeYAML reports whether the first line that is no comment opens a YAML document, a map or a list.
// Flow style does not count, so that JSON with a mistake in it never passes as YAML.
func startsLikeYAML(content string) bool {
	for _, line := range filledLines(content) {
		line = strings.TrimLeft(line, whitespace)
		if line[0] == '#' {
			continue
		}
		if line == "-" || startsWithAny(line, "---", "%YAML", "%TAG", "- ", "&", "!") || isPlaceholder(line) {
			return true
		}
		if line[0] == '\'' && strings.Contains(line, "': ") { // A key in single quotes may hold anything.
			return true
		}
		key, rest, found := strings.Cut(line, ":")
		key = strings.Trim(key, `"' `)
		isWord := key != "" && !strings.ContainsAny(key, " {[(<=\"'`") && !strings.HasPrefix(key, "//")
		inJSON := line[0] == '"' && strings.HasSuffix(strings.TrimRight(rest, whitespace), ",")
		return found && isWord && !inJSON && (rest == "" || startsWithAny(rest, " ", "\t", noBreakSpace))
	}
	return false
}

// continuesLikeYAML reports whether a text is a card in YAML with a mistake in its first line.
func continuesLikeYAML(content string) bool {
	start := skipSpace(content, 0)
	if start == len(content) || !isWordByte(content[start]) || strings.Contains(content, "\n{") {
		return false
	}
	return startsLikeYAML(content[nextLine(content, start):]) && mayHoldCard(content)
}

// searchYAML returns the cards in YAML. notJSON is the error for a text that turns out not to be meant as YAML.
func (in input) searchYAML(notJSON error) ([]Found, error) {
	content := in.source.Content
	doc, err := in.parseYAML()
	switch {
	case err == nil:
	case isTemplate(content):
		return nil, unreadable(templateError(in.source), content)
	case isSourceCode(content) && mayHoldCard(content):
		return nil, sourceCodeError()
	default:
		return nil, unreadable(err, content)
	}
	s := searcher{source: in.source, wanted: in.wanted, format: model.FormatYAML}
	if err := s.search(doc); err != nil {
		return nil, unreadable(err, content)
	}
	if len(s.hits) == 0 && model.Weigh(doc, model.AgentCard).IsCard() { // The name of its file may make it one.
		s.add(hit{at: &place{}, value: doc})
	}
	if len(s.hits) > 0 {
		return s.results()
	}
	if strings.Count(strings.TrimSpace(content), "\n") == 0 && doc.Kind == model.Object {
		return nil, unrelated(notJSON) // a message such as "error: not found" is YAML only by accident
	}
	return nil, unrelated(notACard("this YAML holds no Agent Card", model.CardHint))
}

// parseYAML returns the input as one value, in which several documents make a list. The origins are offsets in the
// YAML, and have no parents, since the aliases of an anchor share what lies below it.
func (in input) parseYAML() (*model.Value, error) {
	if tooManyYAMLMarks([]byte(in.source.Content)) {
		return nil, model.OverLimit("the input holds more than the limit of %d YAML separators", maxYAMLMarks)
	}
	if tagDirectiveBytes(in.source.Content) > maxTagDirectives {
		const message = "the input holds more than the limit of %d bytes of %%TAG directives"
		return nil, model.OverLimit(message, maxTagDirectives)
	}
	builder := newYAMLBuilder(in.source)
	decoder := yaml.NewDecoder(strings.NewReader(in.source.Content))
	documents := &model.Value{Kind: model.Array}
	for {
		var node yaml.Node
		err := decoder.Decode(&node)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return nil, diagnoseYAML(in.source, err)
		}
		for _, root := range node.Content {
			builder.forKubernetes = isKubernetesObject(root)
			doc, err := builder.value(root, 1)
			if err != nil {
				return nil, err
			}
			documents.Members = append(documents.Members, model.Member{Value: doc})
		}
	}
	// A "---" at the end of a file is not meant as another document.
	for last := len(documents.Members) - 1; last > 0 && !documents.Members[last].Value.Set(); last-- {
		documents.Members = documents.Members[:last]
	}
	if len(documents.Members) == 1 {
		return documents.Members[0].Value, nil
	}
	return documents, nil
}

func isKubernetesObject(root *yaml.Node) bool {
	has := func(key string) bool {
		return slices.ContainsFunc(root.Content, func(node *yaml.Node) bool { return node.Value == key })
	}
	return root.Kind == yaml.MappingNode && has("apiVersion") && has("kind")
}

// tooManyYAMLMarks reports whether the data is past [maxYAMLMarks].
func tooManyYAMLMarks(data []byte) bool {
	count := 0
	for i, c := range data {
		switch c {
		case ',', '[', '{', '#', '?':
			count++
		case ':', '-':
			if i+1 == len(data) || data[i+1] <= ' ' || data[i+1] > '~' {
				count++
			}
		}
	}
	return count > maxYAMLMarks
}

// tagDirectiveBytes counts the bytes in %TAG lines, and stops once they are past the limit.
func tagDirectiveBytes(content string) (size int) {
	for size <= maxTagDirectives {
		before, after, found := strings.Cut(content, "%TAG")
		if !found {
			break
		}
		previous, _ := utf8.DecodeLastRuneInString(before)
		if before == "" || previous == '\ufeff' || isYAMLBreak(previous) {
			size += len("%TAG") + lineEnd(after, 0)
		}
		content = after
	}
	return size
}
