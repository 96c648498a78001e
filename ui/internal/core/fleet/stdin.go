package fleet

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/load"
)

// IsStdin reports whether an address is standard input, or one card in it.
func IsStdin(address string) bool {
	return address == load.Stdin || strings.HasPrefix(address, load.Stdin+"#")
}
