package decode

import (
	"slices"
	"strconv"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// Pick returns the object at a JSON Pointer as a card, whether or not [Search] would take it for one.
// It reports false if the input has no object there.
func Pick(data []byte, encoding Encoding, pointer string) (Found, bool) {
	found, _ := search(data, encoding, &pointer, nil) // an input that cannot be read has nothing there
	if len(found) != 1 || found[0].Pointer != pointer {
		return Found{}, false
	}
	if found[0].Card != nil {
		found[0].Card.Label = model.Chosen
	}
	return found[0], true
}

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// follow makes the only hit of the object at a pointer. The pointer goes on through strings that hold JSON.
func (s *searcher) follow(v *model.Value, pointer string) {
	at := &place{}
	for _, token := range strings.Split(pointer, "/")[1:] {
		v = s.enter(v, at)
		index := indexOfToken(v, token)
		if index < 0 {
			return
		}
		at = at.child(v, index)
		v = v.Members[index].Value
	}
	if v = s.enter(v, at); v.Kind == model.Object {
		s.add(hit{at: at, value: v})
	}
}

// enter returns the JSON that a string holds, and moves the place into that string.
// It returns other values as they are.
func (s *searcher) enter(v *model.Value, at *place) *model.Value {
	for startsLikeJSON(v.Str()) && (at.layer == nil || at.layer.depth < maxLayers) {
		content := strings.TrimPrefix(v.Text, "\ufeff")
		doc, err := s.strings.document([]byte(content), content, 0)
		if err != nil {
			break
		}
		at.layer = s.layerOf(v, content, at.layer)
		v = doc
	}
	return v
}

// indexOfToken returns the index of the member that one token of a pointer names, or -1.
func indexOfToken(v *model.Value, token string) int {
	if index, err := strconv.Atoi(token); err == nil && v.Kind == model.Array && index < len(v.Members) {
		return index
	}
	key := pointerEscapes.Replace(token)
	for i, m := range slices.Backward(v.Entries()) {
		if m.Key == key {
			return i
		}
	}
	return -1
}
