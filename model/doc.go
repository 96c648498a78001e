// Package model holds the types that the rest of cardscope passes around. It does no I/O.
//
// A [Card] is one decoded input, and card.go is the file to read first. The card's document is a tree of [Value]s,
// each of which remembers where it stood in the input. That is how every finding and every loss gets a path and a
// line. Values never change: the methods in derive.go return edited copies that share what they did not touch.
//
// A [Reading] is what one definition makes of a card. A [Trail] records what a server did.
// An [Error] is a failure with its place and a hint. [Secrets]
// masks credentials in any output.
//
// Package decode makes cards and readings. A program that uses cardscope as a library starts at decode/agentcard.
package model
