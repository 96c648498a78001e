package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/text"
)

// Outcome returns "0.3 ✓ works".
func Outcome(c check.Client) text.Line {
	verdict := text.Good("✓ " + string(c.Verdict))
	switch c.Verdict {
	case check.Degraded:
		verdict = text.Warn("! " + string(c.Verdict))
	case check.Fails:
		verdict = text.Bad("✗ " + string(c.Verdict))
	}
	return text.Join(text.Strong(string(c.Generation)+" "), verdict)
}

// Particulars says where a generation's clients connect and how they authenticate, or why they cannot.
func Particulars(c check.Client) text.Line {
	if c.Verdict == check.Fails {
		return text.Muted(c.Why)
	}
	return Endpoint(c.Binding, c.URL, c.Authentication)
}

// Briefly is the particulars in a given width, or nothing if that is too narrow for them to say anything.
func Briefly(c check.Client, width int) text.Line {
	const shortestReason, shortestEndpoint = 32, 10
	switch whole := Particulars(c); {
	case whole.Width() <= width:
		return whole
	case c.Verdict == check.Fails && width >= shortestReason:
		return whole.Clip(width)
	case c.Verdict != check.Fails && width >= shortestEndpoint:
		return ShortEndpoint(c.URL, c.Authentication, width)
	}
	return nil
}

// Endpoint returns "JSONRPC https://example.com/a2a · auth: bearer".
func Endpoint(binding, url, authentication string) text.Line {
	return text.Join(text.Plain(binding+" "+url), text.Muted(" · auth: "), text.Plain(authentication))
}

// ShortEndpoint is [Endpoint] for a width that cannot hold it. It keeps the start of the authentication,
// and gives the address the rest.
func ShortEndpoint(url, authentication string, width int) text.Line {
	const shortestAddress, shortestAuthentication = 12, 11
	_, rest, _ := strings.Cut(text.Safe(url), "://") // a secret is recognised only in a whole URL
	address := text.Plain(cmp.Or(rest, url))
	auth := text.Join(text.Muted("auth: "), text.Plain(authentication))
	separator := text.Muted(" · ")
	room := width - separator.Width()
	if room < shortestAddress+shortestAuthentication {
		return auth.Clip(width)
	}
	if share := max(room-address.Width(), shortestAuthentication); auth.Width() > max(share, room/2) {
		if !strings.HasPrefix(authentication, "none") { // a scheme's name says what it is without the label
			auth = text.Plain(authentication)
		}
		auth = auth.Clip(share)
	}
	return text.Join(address.Clip(room-auth.Width()), separator, auth)
}

var notRun = sdk.Names(slices.DeleteFunc(sdk.Clients(), func(c sdk.Client) bool { return c.Ran }))

// ClientName marks the name of a client that is known only from its source.
func ClientName(name string) string {
	if slices.Contains(notRun, name) {
		return name + " (not run)"
	}
	return name
}

// ClientNames lists clients for a person.
func ClientNames(names []string) string {
	marked := make([]string, len(names))
	for i, name := range names {
		marked[i] = ClientName(name)
	}
	return strings.Join(marked, ", ")
}
