// Package schema describes each release of the card's protobuf messages, and
// computes what happened to every field number between any two of them.
package schema

import (
	"slices"
	"strings"
	"sync"

	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	"github.com/a2a-cardscope/cardscope/gen/v0_2_6"
	"github.com/a2a-cardscope/cardscope/gen/v0_3_0"
	"github.com/a2a-cardscope/cardscope/gen/v0_3_sdk"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_0_rc"
	"github.com/a2a-cardscope/cardscope/gen/v1_0_1"
)

// A Generation is a family of clients and servers that understand each other.
type Generation string

// The generations, spelled as the A2A-Version header spells them.
const (
	Gen03 Generation = "0.3"
	Gen10 Generation = "1.0"
)

// Generations lists the generations, oldest first.
func Generations() []Generation { return []Generation{Gen03, Gen10} }

// A Definition is one release of the card's messages. It never changes once built.
type Definition struct {
	Name       string
	Generation Generation
	About      string     // one line for a list of definitions
	Card       *Message   // AgentCard
	Messages   []*Message // every message that a card reaches, Card first

	cardType protoreflect.MessageType
}

// NewCard returns an empty AgentCard of this definition.
func (d *Definition) NewCard() protoreflect.Message { return d.cardType.New() }

// Message returns the message that has, or once had, this name, or nil.
func (d *Definition) Message(name string) *Message {
	for _, m := range d.Messages {
		if m.Role == role(name) {
			return m
		}
	}
	return nil
}

type release struct {
	names      []string // its own, then aliases
	definition func() *Definition
}

func newRelease(card proto.Message, generation Generation, about string, names ...string) release {
	return release{names, sync.OnceValue(func() *Definition {
		return describe(names[0], generation, about, card.ProtoReflect().Type())
	})}
}

// Oldest first. Each is built on first use, so a release that nobody asks for costs nothing.
var releases = []release{
	newRelease((*v0_2_6.AgentCard)(nil), Gen03, "before signatures, mTLS and skill security", "v0.2.6"),
	newRelease((*v0_3_0.AgentCard)(nil), Gen03, "the 0.3 release, July 2025", "v0.3.0"),
	newRelease((*v0_3_sdk.AgentCard)(nil), Gen03, "what a2a-go 0.3.15 ships: v0.3.0 and two more fields", "v0.3-sdk"),
	newRelease((*v1_0_0_rc.AgentCard)(nil), Gen10, "the release candidate, which reserved most old numbers, and reused only 13", "v1.0.0-rc"),
	newRelease((*v1_0_1.AgentCard)(nil), Gen10, "the 1.0 release, renumbered; v1.0.0 is the same", "v1.0.1", "v1.0.0"),
}

// All returns the built-in definitions, oldest first.
func All() []*Definition {
	all := make([]*Definition, len(releases))
	for i, r := range releases {
		all[i] = r.definition()
	}
	return all
}

// Lookup returns the built-in definition of this name, with or without its "v", or nil.
func Lookup(name string) *Definition {
	for _, r := range releases {
		if slices.Contains(r.names, "v"+strings.TrimPrefix(name, "v")) {
			return r.definition()
		}
	}
	return nil
}

// Definition returns the definition that stands for the generation.
func (g Generation) Definition() *Definition {
	if g == Gen03 {
		return Lookup("v0.3.0")
	}
	return Lookup("v1.0.1")
}

// A Pair is two definitions side by side, left then right.
type Pair [2]*Definition

// DefaultPair returns v0.3.0 beside v1.0.1.
func DefaultPair() Pair { return Pair{Gen03.Definition(), Gen10.Definition()} }
