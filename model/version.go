package model

import "strings"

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
