package sdk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
)

// parseDictCoerces takes a string, or a list of strings, for a record.
// The parser loops over them as keys that it does not know.
func parseDictCoerces(n *node, want *shape) bool {
	if want.kind != aRecord && want.kind != aScheme {
		return false
	}
	return n.Kind == model.String || n.Kind == model.Array && pythonKnownKey(n, want) == nil
}

// pythonKnownKey returns the first item of a list that is not an unknown key of a record.
func pythonKnownKey(list *node, record *shape) *node {
	for item := range list.each {
		f, how := record.match(item.Text)
		if item.Kind != model.String || f != nil && f.only != in03 && how != anyCase {
			return item
		}
	}
	return nil
}

// pythonRank prefers exactly "1.0", then anything above it, then anything from 0.3 up, then no version.
func pythonRank(version string) int {
	switch version {
	case "1.0":
		return 4
	case "":
		return 1
	}
	parsed, ok := parsePythonVersion(version)
	switch {
	case ok && parsed.compare(1, 0) > 0:
		return 3
	case ok && parsed.compare(0, 3) >= 0:
		return 2
	}
	return 0
}

// pythonSpeaks03 is true of the versions from 0.3 up to, but not including, 1.0.
func pythonSpeaks03(version string) bool {
	parsed, ok := parsePythonVersion(version)
	return ok && parsed.compare(0, 3) >= 0 && parsed.compare(1, 0) < 0
}

// A pythonVersion is as much of a version, by the rules of PEP 440, as a comparison with major.minor needs.
type pythonVersion struct {
	major, minor int
	beyond       int // 1 for a later patch, and -1 for a pre-release
}

func (v pythonVersion) compare(major, minor int) int {
	return cmp.Or(cmp.Compare(v.major, major), cmp.Compare(v.minor, minor), v.beyond)
}

// parsePythonVersion reads a version as Python's packaging library does. It reports false where that library would
// refuse it.
func parsePythonVersion(version string) (parsed pythonVersion, ok bool) {
	version = strings.TrimPrefix(strings.ToLower(strings.TrimSpace(version)), "v")
	suffix := strings.TrimLeft(version, "0123456789.")
	release := version[:len(version)-len(suffix)]
	if suffix != "" {
		release = strings.TrimSuffix(release, ".")
		word := strings.Trim(suffix, "-_.0123456789")
		switch {
		case slices.Contains([]string{"a", "alpha", "b", "beta", "c", "rc", "pre", "preview", "dev"}, word):
			parsed.beyond = -1
		case suffix[0] == '+', word == "post", word == "rev", word == "r", word == "" && suffix != "-":
			parsed.beyond = 1
		default:
			return parsed, false
		}
	}
	position := 0
	for part := range strings.SplitSeq(release, ".") {
		number, isNumber := wholeNumber(part)
		switch {
		case !isNumber:
			return parsed, false
		case position == 0:
			parsed.major = number
		case position == 1:
			parsed.minor = number
		case number > 0:
			parsed.beyond = 1
		}
		position++
	}
	return parsed, true
}
