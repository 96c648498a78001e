package secret

import (
	"encoding/base64"
	"net/url"
	"slices"
	"strings"
)

// endsURL reports whether a byte cannot be part of a URL that stands in other text.
func endsURL(c byte) bool { return c <= ' ' || c == '"' }

// appendParameters finds the value of each secret parameter of a query or a fragment.
func appendParameters(spans []Span, text string) []Span {
	for equals := indexFrom(text, 0, '='); equals >= 0; {
		name := equals
		for name > 0 && (inWord(text, name-1) || strings.IndexByte("_-.%[]$", text[name-1]) >= 0) {
			name--
		}
		end := equals + 1
		if name > 0 && strings.IndexByte("?&#", text[name-1]) >= 0 {
			isNamed := IsParameter(text[name:equals], "")
			for end < len(text) && !endsURL(text[end]) && text[end] != '&' && text[end] != '#' {
				if !isNamed && text[end] == '?' { // Another URL starts its parameters here.
					break
				}
				end++
			}
			const punctuation = `'.,:;)\` + "`" // at the end, these belong to the sentence around the URL
			value := strings.TrimRight(text[equals+1:end], punctuation)
			if value != "" && !isTemplate(value) && IsParameter(text[name:equals], value) {
				spans = append(spans, Span{equals + 1, equals + 1 + len(value)})
			}
		}
		equals = indexFrom(text, end, '=')
	}
	return spans
}

// isTemplate reports whether a value is like {token} or <token>, which only shows where a secret goes.
func isTemplate(value string) bool {
	value = strings.TrimPrefix(value, "$")
	return strings.HasPrefix(value, "{") && strings.HasSuffix(value, "}") ||
		strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">")
}

// appendUsers finds each "user:password" that stands before the "@" of an address.
func appendUsers(spans []Span, text string) []Span {
	from := 0
	afterUser := false
	for at := indexFrom(text, 0, '@'); at >= 0; at = indexFrom(text, from, '@') {
		before := text[from:at]
		if afterUser && !strings.ContainsAny(before, "/?#\", \n") { // the last "@" was part of the password
			spans[len(spans)-1].End = at
		} else {
			size := userSize(before, text[at+1:])
			afterUser = size > 0
			if afterUser {
				spans = append(spans, Span{at - size, at})
			}
		}
		from = at + 1
	}
	return spans
}

// userSize returns how many bytes at the end of the text before an "@" are a user and a password.
func userSize(before, after string) int {
	before = before[strings.LastIndexAny(before, "\"\n")+1:]
	if slashes := strings.LastIndex(before, "://"); slashes >= 0 {
		scheme := before[:slashes]
		user := before[slashes+len("://"):]
		if isUser(scheme, user) {
			return len(user)
		}
	}
	// A gRPC address has no scheme.
	word := before[strings.LastIndexAny(before, " \t/'`(<,")+1:]
	name, password, _ := strings.Cut(word, ":")
	notUsers := []string{"mailto", "sip", "sips", "xmpp", "acct", "urn", "did", "npm"}
	if password == "" || slices.Contains(notUsers, strings.ToLower(name)) || strings.HasPrefix(after, "sha256:") {
		return 0
	}
	return len(word)
}

// isUser reports whether what stands between a URL's "://" and an "@" is a user, and not a host with a path.
func isUser(scheme, user string) bool {
	end := strings.IndexAny(user, "/?# ")
	if end < 0 {
		return strings.Contains(user, ":") || !strings.HasSuffix(scheme, "ssh") && !isTemplate(user)
	}
	if strings.Contains(user, " ") && strings.Contains(scheme, " ") { // in a sentence, a space ends the URL
		return false
	}
	// An unescaped "/" in a password ends the host early, and leaves it with a port that is no number.
	_, port, _ := strings.Cut(user[:end], ":")
	return user[0] != '[' && strings.Trim(port, "0123456789.,;)") != "" && !isTemplate(port)
}

// SafeCut moves a cut that would fall inside a URL's user or password to the start of them.
// Without the "@" that follows, nothing could tell them from a host.
func SafeCut(text string, cut int) int {
	const longestPassword = 8 << 10
	at := indexFrom(text[:min(len(text), cut+longestPassword)], cut, '@')
	if at < 0 {
		return cut
	}
	for _, span := range Find(text[:at+1], true) {
		if span.Start < cut && cut <= span.End {
			return span.Start
		}
	}
	return cut
}

// CutUser splits a text that is known to be one address around its "user:password@".
func CutUser(address string) (scheme, user, rest string) {
	start := 0
	if i := strings.Index(address, "//"); i >= 0 && !strings.ContainsAny(address[:i], "/?#@") {
		start = i + len("//")
	}
	scheme = address[:start]
	rest = address[start:]
	authority := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		// An unescaped "/" in a password ends the authority early, and leaves it with a port that is no number.
		if _, err := url.Parse("//" + rest[:end]); err == nil || !strings.Contains(rest[:end], ":") {
			authority = rest[:end]
		}
	}
	at := strings.LastIndexByte(authority, '@')
	return scheme, rest[:max(at, 0)], rest[at+1:]
}

// MaskAddress returns a text that is known to be one address without its user, and with every other secret hidden.
func MaskAddress(address string) string {
	if strings.Contains(address, "@") {
		scheme, _, rest := CutUser(address)
		address = scheme + rest
	}
	return Replace(address, Find(address, true))
}

// RegisterAddress registers the credentials in an address that the user typed, even one that is not a valid URL.
func RegisterAddress(address string) {
	_, user, rest := CutUser(address)
	if strings.Contains(user, ":") || user != "" && strings.Contains(address, "://") {
		name, password, _ := strings.Cut(user, ":")
		Register(basic(name, password))
		Register(basic(unescaped(name), unescaped(password)))
	}
	for _, span := range appendKeys(appendParameters(nil, rest), rest) {
		value := rest[span.Start:span.End]
		Register(value)
		Register(unescaped(value))
		Register(unescaped(strings.ReplaceAll(value, "+", " ")))
	}
}

// basic returns the Authorization header that a URL's user and password become.
func basic(user, password string) string {
	return "Basic " + base64.StdEncoding.EncodeToString([]byte(user+":"+password))
}

func unescaped(text string) string {
	plain, _ := escaping{'%', readPercent}.undo(text)
	return plain
}
