package sdk

import (
	"strings"
)

// isHTTP reports whether an address starts as an absolute http(s) URL does.
func isHTTP(url string) bool {
	scheme, rest, _ := strings.Cut(url, "://")
	return (strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")) && rest != "" && rest[0] != '/'
}

// isOrdinary reports whether an address has only characters on which all URL parsers agree.
func isOrdinary(url string) bool {
	return !strings.ContainsFunc(url, func(c rune) bool {
		return !isLetter(c) && (c < '-' || c > ':') // digits, and the punctuation "-./:"
	})
}

// splitURL returns the scheme of an address, if it has one, and what stands between "//" and the path.
func splitURL(url string) (scheme, authority string) {
	scheme, rest, found := strings.Cut(url, ":")
	if !found || scheme == "" || !isLetter(rune(scheme[0])) || strings.ContainsFunc(scheme, notInScheme) {
		return "", ""
	}
	rest, found = strings.CutPrefix(rest, "//")
	if !found {
		return scheme, ""
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		rest = rest[:end]
	}
	return scheme, rest
}

func isLetter(c rune) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }

func notInScheme(c rune) bool { return !isLetter(c) && !strings.ContainsRune("0123456789+-.", c) }

// hostAndPort splits an authority, and leaves out any user.
func hostAndPort(authority string) (host, port string) {
	host = authority[strings.LastIndexByte(authority, '@')+1:]
	colon := strings.LastIndexByte(host, ':')
	if colon > strings.LastIndexByte(host, ']') { // A colon inside brackets is part of an IPv6 address.
		return host[:colon], host[colon+1:]
	}
	return host, ""
}

// isPort reports whether the text after a host's colon is empty or a port number.
func isPort(port string) bool {
	number, isNumber := wholeNumber(port)
	return port == "" || isNumber && number < 1<<16
}

// wholeNumber reads text that has only digits.
func wholeNumber(digits string) (number int, ok bool) {
	const ceiling = 1 << 24 // larger numbers compare alike
	for _, digit := range []byte(digits) {
		if digit < '0' || digit > '9' {
			return 0, false
		}
		number = min(number*10+int(digit-'0'), ceiling)
	}
	return number, digits != ""
}
