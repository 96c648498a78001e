package secret

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

const (
	// A shorter credential is hidden only with its context, as in "Bearer x".
	// Hiding "1" everywhere would ruin the text.
	shortestAlone = 3
	// A shorter credential is hidden only as a whole word, so that the password "test" leaves "latest" alone.
	shortestInsideWord = 6
	// So much of a credential is hidden where text was cut in the middle of it.
	shortestPiece = 4
	// So much of a credential is hidden wherever it stands.
	longPiece = 12
)

// known holds the registered credentials in all their spellings.
type known struct {
	whole  []string
	pieces map[string]bool // every run of longPiece bytes in them
}

// The registry is replaced, never changed, so that readers need no lock.
var (
	registry    atomic.Pointer[known]
	registering sync.Mutex
)

func registered() known {
	if credentials := registry.Load(); credentials != nil {
		return *credentials
	}
	return known{}
}

// Register makes [Find] find a credential from now on, with those parts of it that a server may repeat alone.
func Register(value string) {
	registering.Lock()
	defer registering.Unlock()
	credentials := slices.Clone(registered().whole)
	for _, part := range partsOf(strings.TrimSpace(value)) {
		for _, spelling := range spellingsOf(part) {
			if len(part) >= shortestAlone && !isCommonWord(part) && !slices.Contains(credentials, spelling) {
				credentials = append(credentials, spelling)
			}
		}
	}
	pieces := map[string]bool{}
	for _, credential := range credentials {
		for end := longPiece; end <= len(credential); end++ {
			pieces[credential[end-longPiece:end]] = true
		}
	}
	registry.Store(&known{whole: credentials, pieces: pieces})
}

var schemes = []string{"bearer", "basic", "digest", "token", "apikey", "api-key", "negotiate", "ntlm", "dpop", "oauth"}

// IsScheme reports whether a word names a way to authenticate, and so is no credential itself.
func IsScheme(word string) bool { return slices.Contains(schemes, strings.ToLower(word)) }

// isCommonWord reports whether hiding a word would ruin ordinary text, even if the user gave it as a credential.
func isCommonWord(word string) bool {
	return IsScheme(word) || slices.Contains([]string{"true", "false", "null", Hidden}, word)
}

// partsOf returns what is secret in a value such as "TOKEN", "Bearer TOKEN" or "Basic dTpwdw==".
func partsOf(value string) []string {
	scheme, rest, _ := strings.Cut(value, " ")
	rest = strings.TrimSpace(rest)
	if IsScheme(scheme) && len(rest) >= shortestAlone {
		value = rest
	}
	parts := []string{value}
	pair, err := base64.StdEncoding.DecodeString(rest)
	if err == nil && strings.EqualFold(scheme, "basic") {
		user, password, _ := strings.Cut(string(pair), ":")
		parts = append(parts, string(pair), password)
		if password == "" { // a user with no password is a token
			parts = append(parts, user)
		}
	}
	isSeparator := func(r rune) bool { return strings.ContainsRune(` ,;="`, r) }
	for word := range strings.FieldsFuncSeq(value, isSeparator) {
		if looksRandom(word) {
			parts = append(parts, word)
		}
	}
	return parts
}

// looksRandom tells the words of a longer value that are worth hiding alone from those that any text may hold.
func looksRandom(word string) bool {
	const longerThanMostWords = 12
	hasDigit := strings.ContainsAny(word, "0123456789")
	return len(word) >= longerThanMostWords || len(word) >= shortestInsideWord && hasDigit
}

var pointerEscapes = strings.NewReplacer("~", "~0", "/", "~1")

// spellingsOf adds the spellings that no escaping undoes: in a form, in a JSON pointer, in a host name,
// in hex and in base64.
func spellingsOf(credential string) []string {
	spellings := []string{credential, strings.ReplaceAll(credential, " ", "+"), pointerEscapes.Replace(credential)}
	if looksRandom(credential) {
		spellings = append(spellings, strings.ToLower(credential))
	}
	if len(credential) >= shortestInsideWord {
		spellings = append(spellings, hex.EncodeToString([]byte(credential)))
		spellings = append(spellings, inBase64(credential, base64.RawStdEncoding)...)
		spellings = append(spellings, inBase64(credential, base64.RawURLEncoding)...)
	}
	return spellings
}

// inBase64 returns the letters that a credential gives inside any longer text that is encoded.
// They depend on its place in a group of three bytes, and the letters at either end depend on its neighbours.
func inBase64(credential string, encoding *base64.Encoding) (spellings []string) {
	const bitsPerByte, bitsPerLetter = 8, 6
	for before := range 3 {
		encoded := encoding.EncodeToString(append(make([]byte, before), credential...))
		end := (before + len(credential)) * bitsPerByte / bitsPerLetter
		spellings = append(spellings, encoded[encoding.EncodedLen(before):end])
	}
	return spellings
}

// appendLongPieces finds each long piece of a credential, as when a server repeats the start of a token.
func appendLongPieces(spans []Span, text string, credentials known) []Span {
	for end := longPiece; end <= len(text) && len(credentials.pieces) > 0; end++ {
		if credentials.pieces[text[end-longPiece:end]] {
			spans = append(spans, Span{end - longPiece, end})
		}
	}
	return spans
}

// appendCredential finds each place where the text holds one credential, whole or cut off.
func appendCredential(spans []Span, text, credential string) []Span {
	for from := 0; ; {
		i := strings.Index(text[from:], credential)
		if i < 0 {
			break
		}
		span := Span{from + i, from + i + len(credential)}
		if len(credential) >= shortestInsideWord || !inWord(text, span.Start-1) && !inWord(text, span.End) {
			spans = append(spans, span)
		}
		from = span.End
	}
	return appendPieces(spans, text, credential)
}

// inWord reports whether the text has a letter or a digit at an offset, which may lie outside it.
func inWord(text string, at int) bool {
	return at >= 0 && at < len(text) && (isLetter(text[at]) || isDigit(text[at]))
}

// appendPieces finds the start of a credential before a cut, and its end after one.
func appendPieces(spans []Span, text, credential string) []Span {
	if len(credential) <= shortestPiece || !strings.Contains(text, cutMark) {
		return spans
	}
	start := 0
	for piece := range strings.SplitSeq(text, cutMark) {
		end := start + len(piece)
		if start > 0 {
			if size := overlap(credential, piece); size > 0 {
				spans = append(spans, Span{start, start + size})
			}
		}
		if end < len(text) {
			whole := withoutCutEscape(piece)
			if size := overlap(piece, credential); size > 0 {
				spans = append(spans, Span{end - size, end})
			} else if size := overlap(whole, credential); size > 0 {
				spans = append(spans, Span{start + len(whole) - size, end})
			}
		}
		start = end + len(cutMark)
	}
	return spans
}

// overlap returns the size of the longest piece that ends one text and starts the other, or 0.
func overlap(first, second string) int {
	for size := min(len(first), len(second)); size >= shortestPiece; size-- {
		if strings.HasSuffix(first, second[:size]) {
			return size
		}
	}
	return 0
}

// withoutCutEscape drops what may be the first half of an escape from the end of a text.
func withoutCutEscape(text string) string {
	tail := max(0, len(text)-len(`\u002`))
	if i := strings.LastIndexAny(text[tail:], `\&%`); i >= 0 {
		return text[:tail+i]
	}
	return text
}
