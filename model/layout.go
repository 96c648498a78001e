package model

import (
	"slices"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Layout is how a card is written. It follows from the card's fields, and not from the version that it declares.
type Layout string

// The layouts.
const (
	Layout03      Layout = "0.3"
	Layout10      Layout = "1.0"
	LayoutDual    Layout = "dual"   // both at once
	LayoutLegacy  Layout = "legacy" // 0.1 or 0.2
	LayoutUnknown Layout = "unknown"
)

// Addresses reports whether a card in this layout is written for the generation's clients.
func (l Layout) Addresses(g schema.Generation) bool {
	if g == schema.Gen10 {
		return l == Layout10 || l == LayoutDual
	}
	return l == Layout03 || l == LayoutLegacy || l == LayoutDual
}

// LayoutOf returns the layout of a JSON card.
func LayoutOf(doc *Value) Layout {
	hasList := doc.Get("supportedInterfaces").Set() || doc.Get("supported_interfaces").Set()
	hasURL := doc.Get("url").Set()
	version := doc.Get("protocolVersion")
	if !version.Set() {
		version = doc.Get("protocol_version")
	}
	switch {
	case hasList && hasURL:
		return LayoutDual
	case hasList:
		return Layout10
	case !hasURL:
		return LayoutUnknown
	case version.Set() && slices.Contains([]string{"0.1", "0.2"}, MinorVersion(version.Text)),
		!version.Set() && doc.Get("authentication") != nil:
		return LayoutLegacy
	}
	return Layout03
}
