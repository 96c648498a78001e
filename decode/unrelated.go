package decode

import (
	"errors"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// A keyTally counts the words that stand as keys in a text, at any depth and whatever its syntax.
type keyTally struct {
	fields  shape // the keys that a card has at its top
	foreign int   // the number of other keys
}

// keysIn finds the words that a colon or an equals sign follows, perhaps after a closing quote.
func keysIn(content string) (keys keyTally) {
	for at := 0; at < len(content); at++ {
		start := at
		for at < len(content) && isWordByte(content[at]) {
			at++
		}
		if at == start {
			continue
		}
		rest := strings.TrimLeft(content[at:], `\"' `)
		if !startsWithAny(rest, ":", "=") || strings.HasPrefix(rest, "://") {
			continue
		}
		field := fieldNamed(content[start:at])
		keys.fields |= field
		if field == 0 && !isInnerField(content[start:at]) {
			keys.foreign++
		}
	}
	return keys
}

// isInnerField reports whether a key is one that most cards have below their top level.
func isInnerField(key string) bool {
	switch key {
	case "organization", "streaming", "pushNotifications", "stateTransitionHistory", "tags", "examples":
		return true
	}
	return false
}

// suggestCard reports whether a text with these keys was probably meant as a card, or to hold one.
func (k keyTally) suggestCard() bool {
	switch {
	case k.fields.hasAny(distinctive):
		return k.fields.count() >= 2
	case k.fields.hasAll(hasName | hasSkills):
		return k.fields.hasAny(hasURL | hasCapabilities | hasDescription)
	case k.fields.hasAll(hasName | hasDescription | hasCapabilities):
		return true
	}
	return k.fields.hasAll(hasName|hasURL) && k.fields.count() >= max(3, 2*k.foreign)
}

// markIfUnrelated marks the error of a text whose keys show that it is something other than a card.
// A text with no foreign key at all may be the stump of a card, or a download that went wrong.
func markIfUnrelated(err error, content string) error {
	keys := keysIn(content)
	isPage := strings.HasPrefix(content[skipSpace(content, 0):], "<")
	mayBeCard := keys.suggestCard() || keys.fields.hasAll(hasName|hasSkills) ||
		keys.fields.hasAll(hasName|hasDescription|hasCapabilities)
	return markUnrelated(err, keys.foreign > 0 && !mayBeCard && !isPage)
}

// markUnrelated sets [model.Error.Unrelated], which lets a search of a folder skip the file.
func markUnrelated(err error, unrelated bool) error {
	if failure, ok := errors.AsType[*model.Error](err); ok {
		failure.Unrelated = unrelated
	}
	return err
}
