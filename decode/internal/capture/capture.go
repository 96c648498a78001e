// Package capture takes off what people's tools put around a card: a dump, a literal, a log line, a frame.
//
// Each [Wrapper] undoes one layer, and knows nothing of cards. Package decode applies them again and again, and keeps
// what turns out to be a card. To add one, list it here, and write its function in the file of its kind: encoding.go
// for bytes that are spelled as text, frames.go for binary layers, and log.go for the text around a value.
package capture

// A Wrapper is one layer that may be around a card.
type Wrapper struct {
	Name string
	// Undo returns what is inside the layer, and nothing if the data has no such layer.
	Undo func(data []byte) []Part
	// Picks says that the parts are only likely places in a longer text, so finding some proves nothing.
	Picks bool
	// ForJSON says that the wrapper looks only for JSON, which a string in other JSON may merely quote.
	ForJSON bool
}

// A Part is one thing that was inside a wrapper.
type Part struct {
	Data   []byte
	Status int  // of the HTTP reply whose body it is
	Cut    bool // the wrapper shows that more should have followed
}

const surroundings = "the text around it"

// Wrappers lists the layers, the more distinctive ones first.
var Wrappers = []Wrapper{
	{Name: "gzip", Undo: gunzip},
	{Name: "HTTP/2 frames", Undo: http2Bodies},
	{Name: "a gRPC frame", Undo: grpcMessages},
	{Name: "HTTP headers", Undo: httpBody},
	{Name: "HTTP chunks", Undo: joinChunks},
	{Name: "a hex dump", Undo: undump},
	{Name: "hex", Undo: asWhole(Hex)},
	{Name: "a Node buffer", Undo: nodeBuffer},
	{Name: "a list of bytes", Undo: byteList},
	{Name: "base64", Undo: asWhole(Base64)},
	{Name: "a string literal", Undo: literal},
	{Name: "curl's log", Undo: curlLog, ForJSON: true},
	{Name: "grpcurl's log", Undo: jsonAfter("Response contents:"), ForJSON: true},
	{Name: surroundings, Undo: jsonAfter(""), Picks: true, ForJSON: true},
	{Name: surroundings, Undo: encodedValues, Picks: true},
}

// MaxParts bounds the parts that are looked into in one input.
const MaxParts = 20_000

// shortest is the fewest bytes that are taken for a capture. Fewer may be a word that happens to fit an alphabet.
const shortest = 8

// one returns some bytes as the only part, unless they are too few.
func one(data []byte, cut bool) []Part {
	if len(data) < shortest {
		return nil
	}
	return []Part{{Data: data, Cut: cut}}
}
