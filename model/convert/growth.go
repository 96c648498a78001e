package convert

import (
	"fmt"

	"github.com/a2a-cardscope/cardscope/model"
)

const (
	// maxGrowth bounds the bytes of all the copies that one conversion makes by multiplying:
	// schemes and requirements by flows, and interfaces by versions.
	maxGrowth = 4 << 20
	// valueWeight is what a value weighs apart from its text: about the rest of an indented line.
	valueWeight = 16
)

// mayCopy reports whether there is room for this many more copies of a value, and refuses the conversion if not.
// A step that multiplies must ask before it builds anything.
func (c *conversion) mayCopy(v *model.Value, copies int, wayOut string) bool {
	if copies == 0 {
		return true
	}
	if c.growth <= maxGrowth {
		c.growth += int64(copies) * weight(v)
	}
	if c.growth > maxGrowth {
		const why = "the copies that it needs would add more than the limit of %d MiB to the card"
		c.refuse(inputOf(v), fmt.Sprintf(why, maxGrowth>>20), wayOut)
		return false
	}
	return true
}

// weight estimates the bytes that a value takes when it is printed. A value of the input keeps its spacing.
func weight(v *model.Value) int64 {
	total := int64(valueWeight + len(v.Text))
	for _, m := range v.Members {
		total += int64(len(m.Key)) + weight(m.Value)
	}
	return max(total, int64(v.Origin.End-v.Origin.Start))
}
