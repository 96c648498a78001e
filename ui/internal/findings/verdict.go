package findings

import (
	"cmp"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/ui/internal/kit/text"
)

// Unconfirmed stands for the verdict of a generation about which a probe could not tell.
const Unconfirmed = check.Verdict(sdk.Unconfirmed)

// Word returns a generation's verdict, or [Unconfirmed] if only unconfirmed clients keep it from being better.
func Word(c check.Client) check.Verdict {
	tally := c.Tally
	if tally.Unconfirmed > 0 && (tally.Reach == 0 || tally.Through+tally.Unconfirmed == tally.Total) {
		return Unconfirmed
	}
	return c.Verdict
}

// Outcome returns "0.3 ✓ works".
func Outcome(c check.Client) text.Line {
	word := Word(c)
	verdict := text.Good("✓ " + string(word))
	switch word {
	case Unconfirmed:
		verdict = text.Accent("? " + string(word))
	case check.Degraded:
		verdict = text.Warn("! " + string(word))
	case check.Fails:
		verdict = text.Bad("✗ " + string(word))
	}
	return text.Join(text.Strong(string(c.Generation)+" "), verdict)
}

// Particulars says where a generation's clients connect and how they authenticate, or why they cannot.
func Particulars(c check.Client) text.Line {
	if givesReason(c) {
		return text.Muted(c.Why)
	}
	return Endpoint(c.Binding, c.URL, c.Authentication)
}

// givesReason reports whether a verdict's particulars are a reason, and not an endpoint.
func givesReason(c check.Client) bool { return Word(c) == check.Fails || Word(c) == Unconfirmed }

// Briefly is the particulars in a given width, or nothing if that is too narrow for them to say anything.
func Briefly(c check.Client, width int) text.Line {
	const shortestReason, shortestEndpoint = 32, 10
	whole := Particulars(c)
	switch {
	case whole.Width() <= width:
		return whole
	case givesReason(c) && width >= shortestReason:
		return whole.Clip(width)
	case !givesReason(c) && width >= shortestEndpoint:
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
	share := max(room-address.Width(), shortestAuthentication)
	if auth.Width() > max(share, room/2) {
		if !strings.HasPrefix(authentication, "none") { // a scheme's name says what it is without the label
			auth = text.Plain(authentication)
		}
		auth = auth.Clip(share)
	}
	return text.Join(address.Clip(room-auth.Width()), separator, auth)
}

// notRun names the clients whose profiles come from their source alone.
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
