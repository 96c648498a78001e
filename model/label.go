package model

import (
	"path"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// A Label is what the place of a value says about it: the key above it, the name of its file, or the user's word.
type Label uint8

// The labels.
const (
	Unlabelled  Label = iota
	SomeCard          // such as "card", which may be any kind of card
	BesideCards       // it stands where the other entries of a list have a card
	AgentCard         // such as "agentCard" or "agent-card.json"
	Chosen            // the user pointed at it, or an agent gave it as its card
)

// LabelOf returns what a key, or the name of a file, says about the value under it.
func LabelOf(name string) Label {
	const longest = 64
	if len(name) > longest {
		return Unlabelled
	}
	folded := phrase.Fold(strings.TrimSuffix(name, path.Ext(name)))
	switch {
	case strings.HasSuffix(folded, "ref"), strings.HasSuffix(folded, "source"), strings.HasSuffix(folded, "schema"):
		return Unlabelled // It says where a card is, or what a card may hold.
	case strings.Contains(folded, "agentcard"), strings.Contains(folded, "a2acard"):
		return AgentCard
	case strings.HasSuffix(strings.TrimSuffix(folded, "json"), "card"), folded == "cards", name == "agent.json":
		return SomeCard
	}
	return Unlabelled
}
