package model

import (
	"errors"
	"fmt"
	"strings"
)

// An Error is a failure, with all that a person needs to act on it.
type Error struct {
	Source   string // the file or URL, where known
	Position Position
	Message  string
	Excerpt  []SourceLine // ends with the line at fault
	Caret    int          // the byte at fault in that line's Text
	Details  []string     // what was tried, a line each
	Hint     string
	Blame    Blame
	Refused  bool // a server answered 401 or 403, so credentials may help
	// Unrelated says that the input has too little [Evidence] of a card, so a search of a folder may skip it.
	Unrelated bool
	// Several says that the source holds several cards where one was needed. Details names them.
	Several bool
	// Cut says that the input is only the start of a card.
	Cut bool
}

// Blame is whose fault an [Error] is.
type Blame uint8

// The zero Blame covers usage, missing files and the network.
const (
	BlameSetup Blame = iota
	BlameLimit       // the input is past one of cardscope's limits
	BlameInput       // the input is not a card
	BlameCard        // it is a card, but what was asked cannot be done to it
)

// A SourceLine is one numbered line of the input.
type SourceLine struct {
	Number int
	Text   string
}

// Error returns the message after as much of its place as is known, as in "card.json:39:1: a comma is missing".
// The details and the hint are left out, and secrets are masked.
func (e *Error) Error() string {
	place := e.Source
	if e.Position.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", e.Source, e.Position.Line, e.Position.Column)
		place = strings.TrimPrefix(place, ":")
	}
	if place == "" {
		return AllSecrets.Mask(e.Message)
	}
	return AllSecrets.Mask(place + ": " + e.Message)
}

// MessageOf returns the message of an [Error] without its place, and the whole text of any other error.
// It is for output that shows the place separately, or that quotes the error inside another message.
func MessageOf(err error) string {
	if failure, ok := errors.AsType[*Error](err); ok {
		return failure.Message
	}
	return err.Error()
}
