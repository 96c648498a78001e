package model

// A Format is the language of an input that holds cards.
type Format string

// The formats.
const (
	FormatJSON      Format = "JSON"
	FormatJSONLines Format = "JSON Lines"
	FormatYAML      Format = "YAML"
	FormatProtoText Format = "protobuf text"
)

// A Container is the input around a card that is not simply a JSON or protobuf file of its own.
type Container struct {
	Format Format
	// Pointer is the JSON Pointer of the card in the input. It is "" for a card at the top.
	Pointer string
	// Cards is the number of cards in the input.
	Cards int
	// Source is the text of the whole input. Where it is not the card's Text, that is JSON made from a part of it.
	Source *Text
	// Locate turns an offset of the card's Text into one of Source. It is nil where the two are the same text.
	Locate func(offset int) int
	// Signed says that an envelope around the card has a signature or a digest, which an edit of the card would void.
	Signed bool
}
