package model

// The limits on any input.
const (
	MaxInput  = 16 << 20 // bytes
	MaxDepth  = 100      // levels of nesting
	MaxFields = 200_000  // protobuf fields
	// MaxObjects is lower than the limit on JSON values, because each object can miss several required fields.
	MaxObjects = 100_000
)
