package model

import (
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Layout is how a card is written. It follows from the fields, never from the label.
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

// MinorVersion returns a protocol version as major.minor: "v0.3.0" gives "0.3"
// and "1" gives "1.0". Text that is no version comes back as it is.
func MinorVersion(version string) string {
	numbers := strings.TrimLeft(strings.TrimSpace(version), "vV")
	major, rest, hasMinor := strings.Cut(numbers, ".")
	minor, _, _ := strings.Cut(rest, ".")
	switch {
	case !isNumber(major) || hasMinor && !isNumber(minor):
		return version
	case !hasMinor:
		return major + ".0"
	}
	return numbers[:len(major)+1+len(minor)]
}

func isNumber(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// ResemblesCard reports whether a JSON object is an attempt at an Agent Card, and not some other file.
func ResemblesCard(doc *Value) bool {
	has := func(keys ...string) bool {
		return slices.ContainsFunc(keys, func(key string) bool { return doc.Get(key) != nil })
	}
	switch {
	case has("supportedInterfaces", "supported_interfaces", "preferredTransport"),
		has("defaultInputModes", "default_input_modes"):
		return true
	case has("devDependencies", "scripts", "main"): // a package may list skills too
		return false
	case has("name", "url") && has("skills"):
		return true
	case doc.Get("capabilities").Get("tools") != nil && doc.Get("capabilities").Get("streaming") == nil: // an MCP server
		return false
	case has("dependencies", "license", "mcpServers", "manifest_version") && !has("capabilities", "protocolVersion"):
		return false
	}
	return has("name", "url") && has("capabilities") ||
		has("name") && has("url") && has("description", "protocolVersion", "version")
}

// A Card is one decoded input. It never changes once built.
type Card struct {
	Layout Layout
	// Doc is the card as JSON. For binary input it is what Wire.Writer reads,
	// in the dialect of that definition's generation.
	Doc   *Value
	Text  *Text    // what the origins in Doc refer to
	Wire  *Wire    // nil for JSON input
	Notes []string // what a reader should know about the input
	// ByteOrderMark is "UTF-8" or "UTF-16" if JSON input started with that mark, which Text leaves out.
	ByteOrderMark string
	// BigEndian gives the byte order of UTF-16 input.
	BigEndian bool
	// Container is nil for a card that is the whole of a JSON or protobuf input, or the result of a JSON-RPC reply.
	Container *Container
	// Wraps holds the pointers of the cards inside an object that is no card, but stands where clients expect one.
	Wraps []string
}

// Position returns where an offset of Text lies in the input: nowhere, for binary input.
func (c *Card) Position(offset int) Position {
	if c.Wire != nil {
		return Position{}
	}
	if c.Container != nil && c.Container.Locate != nil {
		offset = c.Container.Locate(offset)
	}
	return c.Source().Position(offset)
}

// A Wire is a card as protobuf bytes.
type Wire struct {
	Bytes []byte
	// Start and End enclose the message. What lies outside is gRPC framing.
	Start, End int
	// Writer is the definition that encoded the bytes, or that fits them best.
	Writer *schema.Definition
	// Fits lists every definition that fits as well as Writer does, Writer first.
	Fits []*schema.Definition
	// Lost lists what the step between JSON and these bytes could not carry, in either direction.
	Lost []*Problem
}
