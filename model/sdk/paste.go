package sdk

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
)

// A Paste is a message, a log or a traceback, made ready for finding errors in it. Logs wrap, escape, quote and colour
// an error, so a template is compared with the text by their bare words alone.
type Paste struct {
	squeezed string // the text after [squeeze], from which the details of an error are read
	words    string // its letters, digits and brackets, in lower case
	offsets  []int  // in squeezed, of each byte of words
	text     string
}

// NewPaste prepares a text.
func NewPaste(text string) Paste {
	p := Paste{squeezed: squeeze(text), text: text}
	var words strings.Builder
	for offset, c := range p.squeezed {
		// Brackets stay, because they tell where a list or an object starts and ends.
		if unicode.IsLetter(c) || unicode.IsDigit(c) || strings.ContainsRune("[]{}", c) {
			words.WriteRune(unicode.ToLower(c))
		}
		for len(p.offsets) < words.Len() {
			p.offsets = append(p.offsets, offset)
		}
	}
	p.words = words.String()
	return p
}

// decoration matches colour codes, raw or escaped, and the escapes that a JSON log makes of spaces and quotes.
var decoration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\x1b|\\u001[bB])\[[0-9;]*[a-zA-Z]|\\[nrt]|\\u00(22|27|60)|&(quot|#34|#39);`)
})

// squeeze drops what wrapping, quoting and framing add to an error or take from it.
func squeeze(text string) string {
	text = strings.ReplaceAll(decoration().ReplaceAllString(text, ""), `\u002B`, "+")
	return strings.Map(func(r rune) rune {
		boxDrawing := r >= '─' && r <= '╿'
		if unicode.IsSpace(r) || unicode.IsControl(r) || boxDrawing || strings.ContainsRune("'\"`\\‘’“”", r) {
			return -1
		}
		return r
	}, text)
}

// PointsToA2A reports whether the text names something that other protocols and programs do not have.
func (p Paste) PointsToA2A() bool { return a2aNames().MatchString(p.text) }

// a2aNames matches those names. The letters "a2a" do not count inside a hexadecimal id.
var a2aNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(^|[^\da-f])a2a\D|a2a([^\da-f]|$)|agent.?card|known/agent|` +
		`message[/:](send|stream)|tasks/(get|cancel)|` +
		`(for|found:) sendmessage|sendstreamingmessage|\.(security|skills)\.|securityScheme`)
})

// mentionsCardNear reports whether the text around an offset in squeezed is about a card, and so not about a call.
func (p Paste) mentionsCardNear(offset int) bool {
	const reach = 250
	near := strings.ToLower(p.squeezed[max(0, offset-reach):min(len(p.squeezed), offset+reach)])
	if _, later, found := strings.Cut(near, "200ok"); found { // A log shows that the card came.
		near = later
	}
	return cardNames().MatchString(near)
}

var cardNames = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`agent[-_]?card|well-known|card(request|parsing|resolver)`)
})

// Holds reports whether the text has the whole of an error. In the template, "…" stands for a name or a short list.
func (p Paste) Holds(template string) bool {
	found, ok := p.find(phrasesOf(strings.Split(template, "…")))
	return ok && found.missing == 0
}

// phrasesOf returns the bare words of each piece of a template that has any.
func phrasesOf(pieces []string) (phrases []string) {
	for _, piece := range pieces {
		if phrase := NewPaste(piece).words; phrase != "" {
			phrases = append(phrases, phrase)
		}
	}
	return phrases
}

// A sighting is one place at which a text has the first phrase of a template.
type sighting struct {
	at      int      // in the bare words
	found   []string // that phrase, and the others that follow it there
	missing int      // the number of phrases that do not
}

// find returns the place at which the most phrases follow the first. Among equals it returns the last, since a
// traceback ends with the error, and may quote the line that raised it before that.
func (p Paste) find(phrases []string) (best sighting, ok bool) {
	if !strings.Contains(p.words, phrases[0]) { // This is much faster than searching backwards.
		return best, false
	}
	for end := len(p.words); !ok || best.missing > 0; {
		at := strings.LastIndex(p.words[:end], phrases[0])
		if at < 0 {
			break
		}
		if here := p.follow(phrases, at); !ok || here.missing < best.missing {
			best, ok = here, true
		}
		end = at
	}
	return best, ok
}

// follow looks for each phrase in turn, from an offset. What stands between two phrases is short, and ends no list.
func (p Paste) follow(phrases []string, at int) sighting {
	const longestGap = 200
	here := sighting{at: at}
	rest := p.words[at:]
	for _, phrase := range phrases {
		gap, _, found := strings.Cut(rest[:min(len(rest), longestGap+len(phrase))], phrase)
		if !found || strings.Contains(gap, "]") {
			here.missing++
			continue
		}
		here.found = append(here.found, phrase)
		rest = rest[len(gap)+len(phrase):]
	}
	return here
}
