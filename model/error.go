package model

// An Error is a failure told so that a person can act on it.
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
	// Unrelated says that the input shows no sign of being meant as a card, so a search of a folder may skip it.
	Unrelated bool
	// Several says that the source holds several cards where one was needed. Details names them.
	Several bool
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

func (e *Error) Error() string { return e.Message }

// The limits on any input.
const (
	MaxInput  = 16 << 20 // bytes
	MaxDepth  = 100      // levels of nesting
	MaxValues = 500_000  // JSON values, as a ceiling: decoding stops at 400,000
	MaxFields = 200_000  // protobuf fields
	// MaxObjects is lower than MaxValues because each object can miss several required fields.
	MaxObjects = 100_000
	// MaxPaths bounds the bytes in the paths of all values together. Every problem
	// carries its path, so one huge key above many values would cost their product.
	// It is a ceiling: decoding stops at 24 MiB.
	MaxPaths = 64 << 20
)
