package secret

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// No list of whole names is complete, so a parameter is judged by the parts of its name and by the look of its value.
var (
	// A name is secret if one of its parts ends like this, as "accesstoken" does.
	secretEndings = []string{
		"token", "secret", "password", "passwd", "passphrase", "credential", "credentials", "signature", "jwt",
		"bearer", "apikey", "accesskey", "authkey", "privatekey", "secretkey", "subscriptionkey", "sessionid",
	}
	secretParts = []string{"key", "pwd", "pw", "pass", "passcode", "sig", "auth", "authorization", "hmac", "otp", "sas"}
	// These parts make a name describe a secret, or name another kind of key.
	harmlessParts = []string{
		"type", "name", "url", "uri", "mode", "method", "scheme", "version", "format", "endpoint", "limit", "id",
		"public", "sort", "partition", "cache", "idempotency",
	}
)

// IsParameter reports whether a query parameter's name or value suggests a credential.
func IsParameter(name, value string) bool {
	parts := partsOfName(unescaped(name))
	whole := strings.Join(parts, "")
	switch {
	case whole == "code" || endsLikeSecret(whole):
		return true
	case slices.ContainsFunc(parts, func(part string) bool { return slices.Contains(harmlessParts, part) }):
		return false
	}
	isSecret := func(part string) bool { return slices.Contains(secretParts, part) || endsLikeSecret(part) }
	return slices.ContainsFunc(parts, isSecret) || looksGenerated(unescaped(value))
}

func endsLikeSecret(word string) bool {
	return slices.ContainsFunc(secretEndings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

var namePart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+`) })

// partsOfName splits "X-Auth_key" or "authKey" into its words, in lower case.
func partsOfName(name string) []string {
	parts := namePart().FindAllString(name, -1)
	for i, part := range parts {
		parts[i] = strings.ToLower(part)
	}
	return parts
}

// looksGenerated reports whether a value is a long run of hex, or of digits and letters in both cases.
// A UUID does not count, since it names an agent far more often than it protects one.
func looksGenerated(value string) bool {
	const shortest = 24
	isForeign := func(r rune) bool { return r > unicode.MaxASCII || !inKey(byte(r)) && !strings.ContainsRune("+/=", r) }
	if len(value) < shortest || strings.ContainsFunc(value, isForeign) || !strings.ContainsAny(value, digits) {
		return false
	}
	isHex := strings.Trim(value, digits+"abcdef") == ""
	return isHex || value != strings.ToLower(value) && value != strings.ToUpper(value) && hasRandomRun(value)
}

const digits = "0123456789"

// keyPrefixes start the keys that well-known services issue. "eyJ" starts a JWT.
var keyPrefixes = []string{
	"sk-", "sk_", "rk_", "pat_", "key-", "key_", "tok_", "token-", "token_", "secret-", "secret_",
	"ghp_", "gho_", "ghs_", "ghu_", "github_pat_", "glpat-", "xoxb-", "xoxp-", "hf_", "gsk_",
	"ya29.", "AIza", "AKIA", "eyJ",
}

func inKey(c byte) bool { return isLetter(c) || isDigit(c) || c == '-' || c == '_' || c == '.' }

// appendKeys finds each word that has the look of an issued key, wherever it stands.
func appendKeys(spans []Span, text string) []Span {
	const shortest = 12
	for start := 0; start < len(text); start++ {
		end := start
		for end < len(text) && inKey(text[end]) {
			end++
		}
		if word := strings.TrimRight(text[start:end], "."); len(word) >= shortest && isKey(word) {
			spans = append(spans, Span{start, start + len(word)})
		}
		start = end
	}
	return spans
}

// HoldsKey reports whether a text has a word with the look of an issued key.
func HoldsKey(text string) bool { return appendKeys(nil, text) != nil }

func isKey(word string) bool {
	for _, prefix := range keyPrefixes {
		rest, found := strings.CutPrefix(word, prefix)
		switch {
		case !found:
		case prefix == "eyJ": // A signature's protected header starts alike, and has no dots.
			return strings.Count(rest, ".") >= 2
		default:
			return hasRandomRun(rest)
		}
	}
	return false
}

// hasRandomRun tells a key from words with dashes between them, as in "sk-learn-tutorial-101".
func hasRandomRun(word string) bool {
	const withDigits, lettersOnly = 8, 16
	for run := range strings.FieldsFuncSeq(word, func(r rune) bool { return strings.ContainsRune("-_./", r) }) {
		if len(run) >= lettersOnly || len(run) >= withDigits && strings.ContainsAny(run, digits) {
			return true
		}
	}
	return false
}
