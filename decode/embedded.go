package decode

import (
	"errors"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// A layer is the content of a string that holds JSON.
type layer struct {
	text   *model.Text
	depth  int                  // 1 for a string of the input itself
	locate func(offset int) int // turns an offset of text into one of the input
	// verbatim says that the lines of text stand in the input as they are, as in a literal block of YAML.
	verbatim bool
}

// startsLikeJSON reports whether a string may hold an object, perhaps in lists or in another such string.
func startsLikeJSON(content string) bool {
	return startsWithAny(strings.TrimLeft(content, whitespace+"\ufeff[\"\\"), "{")
}

// visitString searches the JSON in a string. expected says that the string stands where other entries have a card.
func (s *searcher) visitString(v *model.Value, at *place, expected bool) {
	if !startsLikeJSON(v.Text) || at.layer != nil && at.layer.depth == maxLayers {
		return
	}
	content := strings.TrimPrefix(v.Text, "\ufeff")
	labelled := at.label != model.Unlabelled
	if !expected && !labelled && !mentionsCardField(content) {
		return
	}
	doc, err := s.strings.document([]byte(content), content, 0)
	if isOverLimit(err) {
		s.err = err
		return
	}
	inside := *at
	inside.layer = s.layerOf(v, content, at.layer)
	switch {
	case err == nil && expected:
		s.addIfPeer(doc, &inside)
	case err == nil:
		s.visit(doc, &inside)
	case isPlaceholder(content):
	case at.label == model.AgentCard || expected && labelled || model.WeighText(content, at.label).IsCard():
		s.add(hit{at: at, err: s.explainIn(inside.layer, err)})
	}
}

// mentionsCardField spares the search most strings that hold other JSON.
func mentionsCardField(content string) bool {
	// The words without a first letter match both spellings, as in "Modes" and "_modes".
	for _, word := range []string{"name", "url", "skills", "odes", "nterfaces"} {
		if strings.Contains(content, word) {
			return true
		}
	}
	return false
}

// isPlaceholder reports whether a string is left for a template engine to fill.
func isPlaceholder(content string) bool {
	return startsWithAny(strings.TrimLeft(content, whitespace), "{{", "{%")
}

// layerOf returns the layer for a string's content. Inside an escaped string, every offset is located at the string's
// start. Only the YAML styles that have no escapes can be followed exactly.
func (s *searcher) layerOf(v *model.Value, content string, outer *layer) *layer {
	inner := &layer{text: model.NewText(content), depth: 1}
	start := int(v.Origin.Start)
	if outer != nil {
		inner.depth = outer.depth + 1
		inner.locate = func(int) int { return outer.locate(start) }
		return inner
	}
	inner.locate = func(int) int { return start }
	if source := s.source.Content; s.format == model.FormatYAML && startsWithAny(source[start:], "|", ">", "'") {
		inner.locate = scalarLocator(source, start, content)
		inner.verbatim = source[start] == '|'
	}
	return inner
}

// explainIn words a syntax error in a string's content, with its place in the input.
func (s *searcher) explainIn(in *layer, err error) error {
	text := brokenJSON{Text: in.text, isEscaped: !in.verbatim}
	if in.verbatim {
		first := skipSpace(in.text.Content, 0)
		text.linesAbove = s.source.Position(in.locate(first)).Line - in.text.Position(first).Line
	}
	err = text.explain(err)
	failure, ok := errors.AsType[*model.Error](err)
	if !ok {
		return err
	}
	failure.Position.Line -= text.linesAbove
	failure.Position = s.source.Position(in.locate(offsetOf(in.text.Content, failure.Position)))
	if last := len(failure.Excerpt) - 1; last >= 0 && text.isEscaped {
		failure.Message = "in the JSON that this string holds, " + failure.Message
		failure.Excerpt = []model.SourceLine{{Number: failure.Position.Line, Text: failure.Excerpt[last].Text}}
	}
	return failure
}
