package model

import "fmt"

// The limits on any input.
const (
	MaxInput  = 16 << 20 // bytes
	MaxDepth  = 100      // levels of nesting
	MaxFields = 200_000  // protobuf fields
	// MaxObjects is lower than the limit on JSON values, because each object can miss several required fields.
	MaxObjects = 100_000
)

// MaxCollection takes the place of [MaxInput] for a file or a reply that holds cards in JSON or JSON Lines.
const MaxCollection = 32 << 20

// MaxPaths bounds the bytes in the paths of all values together. Every problem carries its path, so one huge key
// above many values would otherwise cost their product.
const MaxPaths = 24 << 20

// OverLimit returns the error for input that is past a limit. The format has one %d, for that limit.
func OverLimit(format string, limit int) error {
	return &Error{Message: fmt.Sprintf(format, limit), Blame: BlameLimit}
}

// TooDeep returns the error for input that is past [MaxDepth].
func TooDeep() error {
	return OverLimit("the input is nested deeper than the limit of %d levels", MaxDepth)
}

// PathsTooLong returns the error for input that is past [MaxPaths].
func PathsTooLong() error {
	return OverLimit("the paths to the input's values add up to more than the limit of %d MiB", MaxPaths>>20)
}
