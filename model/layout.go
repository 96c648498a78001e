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

// ResemblesCard reports whether a JSON object is an attempt at an Agent Card, and not some other file.
func ResemblesCard(doc *Value) bool {
	hasAny := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return doc.Get(key) != nil })
	}
	capabilities := doc.Get("capabilities")
	isMCPServer := capabilities.Get("tools") != nil && capabilities.Get("streaming") == nil
	switch {
	case hasAny("supportedInterfaces", "supported_interfaces", "preferredTransport"),
		hasAny("defaultInputModes", "default_input_modes"):
		return true
	case hasAny("devDependencies", "scripts", "main"): // an npm package, which may list skills too
		return false
	case hasAny("name", "url") && hasAny("skills"):
		return true
	case isMCPServer:
		return false
	case hasAny("dependencies", "license", "mcpServers", "manifest_version") &&
		!hasAny("capabilities", "protocolVersion"):
		return false
	}
	return hasAny("name", "url") && hasAny("capabilities") ||
		hasAny("name") && hasAny("url") && hasAny("description", "protocolVersion", "version")
}
