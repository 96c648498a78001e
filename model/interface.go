package model

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An Interface is one address that a card declares, and what it answered.
type Interface struct {
	URL, Binding, Tenant string
	Shown                string   // the URL without any credentials in it
	Path                 string   // of its URL in the card
	Declared             []string // versions, as major.minor
	Skip                 string   // why it is not worth asking; "" if it is
	Answers              [2]Answer
}

// Claims reports whether the interface declares a version of the generation.
// Version 0.2 counts as 0.3, because both look a task up in the same way.
func (i Interface) Claims(g schema.Generation) bool {
	major := string(g[:2]) // "0." or "1."
	return slices.ContainsFunc(i.Declared, func(version string) bool { return strings.HasPrefix(version, major) })
}

// Spoken returns the generations that the interface was seen to speak, newest first.
func (i Interface) Spoken() (generations []schema.Generation) {
	for _, answer := range slices.Backward(i.Answers[:]) {
		if answer.Speaks == Yes {
			generations = append(generations, answer.Generation)
		}
	}
	return generations
}

// Speech is whether an interface speaks a generation.
type Speech string

// The zero Speech means that the answer has not come yet.
const (
	Yes    Speech = "yes"
	No     Speech = "no"
	Unsure Speech = "unknown"
)

// An Answer is the result of looking up a task that does not exist.
// An [Interface] has one for each of [schema.Generations], in that order.
type Answer struct {
	Generation schema.Generation
	Speaks     Speech
	Why        string
	Exchange   // zero if the lookup was not made
}
