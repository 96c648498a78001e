package check

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// eachAddress makes a rule from a function that judges one address. A card often repeats an address or a host,
// so faults with the same message become one finding. After an error, later rules say nothing about the address.
func eachAddress(judge func(*inspection, endpoint) *Finding) func(*inspection) []Finding {
	return func(c *inspection) (faults []Finding) {
		for _, e := range c.endpoints {
			if e.URL.Str() == "" {
				continue
			}
			f := judge(c, e)
			if f == nil {
				continue
			}
			f.at = e.URL
			f.group = f.Message
			if e.flaw != 0 || f.Severity == Error {
				f.explains = []*model.Value{e.URL}
			}
			faults = append(faults, *f)
		}
		return faults
	}
}

// origin returns the URL that the card came from, or nil.
func (c *inspection) origin() *url.URL {
	if c.Trail == nil {
		return nil
	}
	u, _ := url.Parse(c.Trail.Found.FinalURL())
	return u
}

const addressPrompt = "At which address do clients reach the agent?"

// rewriting returns the fault with another address as its correction, which only the server's owner can confirm.
func (f Finding) rewriting(e endpoint, address, doubt string) *Finding {
	f.JSON = stringMember("url", address)
	f.Repair = likely(doubt, replaceText(e.URL, address))
	return &f
}

// withAddressQuestion returns the fault with a question for the agent's real address.
func (f Finding) withAddressQuestion(e endpoint, suggestions ...string) *Finding {
	f.Question = askAddress(addressPrompt, e.BindingName(), textFor(e.URL), suggestions...)
	return &f
}

// withGuessedAddress asks for the agent's real address too. If the card was fetched over HTTP, it suggests the given
// path on the host that served the card.
func (c *inspection) withGuessedAddress(f Finding, e endpoint, path string) *Finding {
	origin := c.origin()
	if origin == nil || e.BindingName() == meaning.GRPC || !strings.HasPrefix(origin.Scheme, "http") {
		return f.withAddressQuestion(e)
	}
	const doubt = "it assumes that the agent is on the host that served the card"
	guess := origin.Scheme + "://" + origin.Host + path
	return f.withAddressQuestion(e, guess).rewriting(e, guess, doubt)
}

// wildcardAddress finds a listening address, such as 0.0.0.0, that was copied into the card.
func wildcardAddress(c *inspection, e endpoint) *Finding {
	if e.flaw != meaning.Wildcard {
		return nil
	}
	f := Finding{
		Message: phrase.Quote(e.shown()) + " is where the server listens, and not where clients can reach it",
		Fix:     "write the address under which clients reach the agent",
	}
	return c.withGuessedAddress(f, e, e.parsed.EscapedPath())
}

// invalidAddress finds an address that no client can dial, and names the likeliest reason.
func invalidAddress(c *inspection, e endpoint) *Finding {
	if e.parsed != nil || e.BindingName() == "" {
		return nil
	}
	quoted := phrase.Quote(e.shown())
	address := e.URL.Text
	f := Finding{Message: quoted + " is not an absolute URL", Fix: "write the whole URL, with its scheme and host"}
	switch {
	case e.flaw == meaning.Placeholder:
		f = Finding{Message: quoted + " holds a placeholder", Fix: "fill the template in before the card is served"}
	case e.BindingName() == meaning.GRPC:
		f = Finding{Message: quoted + " is neither host:port nor a URL", Fix: "write host:port"}
	case strings.Contains(address, "://") && !strings.HasPrefix(address, "http"):
		f.Message = quoted + " is not http or https, which " + e.BindingName() + " needs"
		f.Fix = "correct the URL, or name the binding that it really has"
	case strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//"):
		return c.withGuessedAddress(f, e, e.published())
	}
	return f.withAddressQuestion(e)
}

// operationAddress finds an address that is the card's own URL, or that ends in an operation such as /message/send.
func operationAddress(_ *inspection, e endpoint) *Finding {
	if e.flaw == meaning.CardItself {
		f := Finding{
			Message: phrase.Quote(e.shown()) + " is the address of the card, and not of the agent",
			Fix:     "write the URL at which the agent takes requests",
		}
		return f.withAddressQuestion(e)
	}
	if e.flaw != meaning.OneOperation {
		return nil
	}
	base := *e.parsed
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), meaning.Operation(e.parsed))
	base.RawPath = ""
	f := Finding{
		Message: phrase.Quote(e.shown()) + " is one operation, and clients use this address for all of them",
		Fix:     "write the base address; clients name the operation themselves",
	}
	address := strings.TrimPrefix(cleanAddress(base.String()).clean, "//")
	return f.rewriting(e, address, "the server may answer only at the longer address")
}

// addressQuery finds an HTTP+JSON address with a query, after which no operation's path can follow.
func addressQuery(_ *inspection, e endpoint) *Finding {
	if e.parsed == nil || e.BindingName() != meaning.REST || e.parsed.RawQuery == "" {
		return nil
	}
	f := Finding{
		Message:  phrase.Quote(e.shown()) + " has a query, and HTTP+JSON adds each operation's path to the address",
		Fix:      "move the parameter into the path, or into a header that a security scheme declares",
		Severity: Error,
	}
	return f.withAddressQuestion(e)
}

// privateAddress finds a host that only nearby clients can reach. That is an error only in a card that is public.
func privateAddress(c *inspection, e endpoint) *Finding {
	switch {
	case e.flaw == meaning.PrivateFromAfar:
		f := Finding{
			Severity: Error,
			Message:  "the card is public, but only its own machine or network can reach " + phrase.Quote(e.shown()),
			Fix:      "write the public address, such as that of the proxy in front of the server",
		}
		return c.withGuessedAddress(f, e, e.parsed.EscapedPath())
	case e.parsed != nil && meaning.PrivateHost(e.parsed.Hostname()):
		prompt := "Which public origin replaces " + phrase.Quote(e.parsed.Host) + ", as in https://agent.example.com?"
		return &Finding{
			Message:  "only clients on the same machine or network can reach " + phrase.Quote(e.parsed.Hostname()),
			Fix:      "write the public address before you publish the card",
			Idle:     c.Trail != nil, // The card is served from a private address too.
			Question: askAddress(prompt, meaning.JSONRPC, e.originFor),
		}
	}
	return nil
}

// originFor returns the edit that moves the endpoint to the origin in an answer. An HTTP endpoint keeps its path,
// unless the answer has one. A gRPC endpoint keeps its port.
func (e endpoint) originFor(answer string) ([]model.Edit, error) {
	moved := *meaning.ParseAddress(answer, meaning.JSONRPC)
	if e.BindingName() == meaning.GRPC {
		host := strings.TrimSuffix(moved.Host, ":"+moved.Port())
		return textFor(e.URL)(host + ":" + portOf(e.parsed))
	}
	if strings.Trim(moved.Path, "/") == "" {
		moved.Path = e.parsed.Path
		moved.RawQuery = e.parsed.RawQuery
	}
	return textFor(e.URL)(moved.String())
}

// unencrypted reports whether an address is plain http on a public host. The address may be nil.
func unencrypted(address *url.URL) bool {
	return address != nil && address.Scheme == "http" && !meaning.PrivateHost(address.Hostname())
}

// plainHTTP finds http on a public host. If the card itself came over https, a TLS proxy is the likely cause.
func plainHTTP(c *inspection, e endpoint) *Finding {
	if !unencrypted(e.parsed) {
		return nil
	}
	f := &Finding{
		Message: "clients send messages and credentials to " + phrase.Quote(e.shown()) + " unencrypted",
		Fix:     "use https",
		JSON:    stringMember("url", "https"+e.published()[len("http"):]),
		Repair:  toHTTPS(e.URL),
	}
	origin := c.origin()
	if origin != nil && origin.Scheme == "https" && strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) {
		f.Severity = Error
		f.Message += ", although the card came from that host over https"
		f.Fix = "use https; behind a TLS proxy, let the server trust X-Forwarded-Proto"
	}
	return f
}

// toHTTPS returns the repair that turns an http address into an https one.
func toHTTPS(address *model.Value) *Repair {
	secure := "https" + strings.TrimSpace(address.Text)[len("http"):]
	return likely("the server may not offer https there", replaceText(address, secure))
}

// originOf returns an address's scheme and host, or the host alone if there is no scheme.
func originOf(u *url.URL) string { return strings.TrimPrefix(u.Scheme+"://"+u.Host, "://") }

// portOf returns an address's port, or else the default port of its scheme.
func portOf(u *url.URL) string {
	if u.Scheme == "http" || u.Scheme == "ws" {
		return cmp.Or(u.Port(), "80")
	}
	return cmp.Or(u.Port(), "443")
}

// otherOrigin finds an address on another host or port than the one that served the card.
func otherOrigin(c *inspection, e endpoint) *Finding {
	origin := c.origin()
	if origin == nil || e.parsed == nil || e.parsed.Host == "" {
		return nil
	}
	sameHost := strings.EqualFold(origin.Hostname(), e.parsed.Hostname())
	samePort := portOf(origin) == portOf(e.parsed)
	// gRPC usually has a port of its own, so its port is not compared.
	usesGRPC := e.BindingName() == meaning.GRPC || strings.HasPrefix(origin.Scheme, "grpc")
	if sameHost && (samePort || usesGRPC) {
		return nil
	}
	return &Finding{
		Message: "the card came from " + originOf(origin) + " and sends clients to " +
			phrase.Quote(originOf(e.parsed)) + ", which a caller that checks origins refuses",
		Fix: "correct the address if it is wrong, or serve the card and the agent from one origin",
	}
}

// grpcURL finds a gRPC address that has a scheme.
func grpcURL(_ *inspection, e endpoint) *Finding {
	if e.parsed == nil || e.BindingName() != meaning.GRPC || e.parsed.Scheme == "" {
		return nil
	}
	host := strings.TrimSuffix(e.parsed.Host, ":"+e.parsed.Port())
	address := host + ":" + portOf(e.parsed)
	f := Finding{
		Message: "a URL is allowed here, but gRPC libraries dial the address as it is, and expect host:port",
		Fix:     "write host:port",
	}
	return f.rewriting(e, address, "some callers may take the URL's scheme to say whether to use TLS")
}

// brokenLink finds a link for people that is relative, or is still a template.
func brokenLink(c *inspection) (faults []Finding) {
	links := []*model.Value{c.doc.Get("documentationUrl"), c.doc.Get("iconUrl"), c.doc.Get("provider").Get("url")}
	for _, link := range links {
		address := link.Str()
		isWhole := strings.Contains(address, ":") && !strings.Contains(address, "${")
		if address == "" || isWhole {
			continue
		}
		faults = append(faults, Finding{
			at: link,
			Message: phrase.Quote(showAddress(address)) +
				" is not a whole URL, so clients that show the link cannot follow it",
			Fix:      "write the whole URL, with its scheme and host",
			Question: askAddress("What is the whole URL?", meaning.REST, textFor(link)),
		})
	}
	return faults
}
