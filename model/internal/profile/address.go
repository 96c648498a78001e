package profile

import (
	"strings"

	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// An address is a URL that some client chose, with what is wrong with it for every client.
type address struct {
	url, binding string
	fault        meaning.AddressFault
}

func (c *subject) judge(url, binding string) meaning.AddressFault {
	for _, known := range c.addresses {
		if known.url == url && known.binding == binding {
			return known.fault
		}
	}
	fault := meaning.JudgeAddress(url, binding, c.trail)
	c.addresses = append(c.addresses, address{url, binding, fault})
	return fault
}

// checkAddress records a harm if the client cannot reach the agent at the address that it chose.
func (r *run) checkAddress(chosen *endpoint, binding string) {
	url := chosen.url.text
	fault := r.judge(url, binding)
	if r.profile.chooser.ignoresBinding && meaning.Binding(chosen.binding.text) == grpc &&
		fault == meaning.NotDialable {
		if outcome, _ := r.profile.chooser.dials(url); outcome != NoClient {
			return // the address is right for its binding, and the binding is the fault
		}
	}
	harm := Harm{Outcome: BadURL}
	refused := binding != grpc && !isHTTP(url)
	if dials := r.profile.chooser.dials; dials != nil && binding != grpc && (fault != 0 || !isOrdinary(url)) {
		if outcome, printed := dials(url); outcome != "" {
			refused = true
			harm = Harm{Outcome: outcome, Error: printed}
		}
	}
	if !r.parser.fillsDefaults && harm.Error == jsBadURL.with("") {
		harm.Error = jsBadURL.with(jsString(chosen.url.node))
	}
	switch {
	case url == "" && (refused || r.refines):
		harm.Why = `finds no address in "url"`
	case fault != 0 && (refused || r.refines):
		harm.Why = "dials " + phrase.Quote(url) + ", which is " + fault.String() + r.passedOver(chosen)
	case refused:
		harm.Why = "cannot parse the address " + phrase.Quote(url)
	case r.refines && binding == rest && strings.Contains(url, "?") && r.profile.chooser.opens != nil:
		harm.Why = "drops the query of an HTTP+JSON address"
	case r.refines && binding == rest && strings.Contains(url, "?"):
		harm.Why = "puts the path of each operation after the query of an HTTP+JSON address"
	default:
		return
	}
	harm.Path = chosen.url.path()
	r.harm(harm)
}

// passedOver returns a clause that says why the client did not take an earlier address of the same binding and version.
func (r *run) passedOver(chosen *endpoint) string {
	for i := range r.endpoints {
		e := &r.endpoints[i]
		if e == chosen {
			break
		}
		if e.url.text != chosen.url.text && r.bindingOf(e) == r.bindingOf(chosen) && r.rankOf(e) == r.rankOf(chosen) {
			return "; it takes the last address of a binding"
		}
	}
	return ""
}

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
	if rest, found = strings.CutPrefix(rest, "//"); !found {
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
	if colon := strings.LastIndexByte(host, ':'); colon > strings.LastIndexByte(host, ']') {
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
