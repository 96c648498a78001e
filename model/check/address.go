package check

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// addressRule turns a judgement of one address into a rule. A card often repeats an
// address, so each is reported once, and by the first rule that has something to say.
// An error makes the address unusable wherever it stands.
func addressRule(judge func(*inspection, *endpoint) *advice) func(*inspection) {
	return func(c *inspection) {
		var order []string
		places := map[string][]*endpoint{}
		for _, e := range c.endpoints {
			if e.URL.Str() == "" || c.claimed[e.URL] || judge(c, e) == nil {
				continue
			}
			if places[e.URL.Text] == nil {
				order = append(order, e.URL.Text)
			}
			places[e.URL.Text] = append(places[e.URL.Text], e)
		}
		for _, address := range order {
			first := places[address][0]
			a := judge(c, first)
			severity := cmp.Or(a.severity, c.rule.Severity)
			for _, e := range places[address] {
				c.claimed[e.URL] = severity == Error
				if severity == Error {
					e.unusable, a.degrades = a.message, append(a.degrades, e.affects()...)
				}
			}
			c.report(first.URL, *a)
		}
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

// atOrigin returns corrected JSON with the address moved to the host that served the card, if one did.
func (c *inspection) atOrigin(e *endpoint, path string) string {
	origin := c.origin()
	if origin == nil || e.BindingName() == meaning.GRPC || !strings.HasPrefix(origin.Scheme, "http") {
		return ""
	}
	return stringMember("url", origin.Scheme+"://"+origin.Host+path)
}

func wildcardAddress(c *inspection, e *endpoint) *advice {
	if e.parsed == nil || !wildcard(e.parsed.Hostname()) {
		return nil
	}
	return &advice{
		message: "clients dial " + model.Quote(e.shown()) + ", the address that the server listens on, and reach their own machine or nothing",
		fix:     "write the address under which clients reach the agent", json: c.atOrigin(e, e.parsed.EscapedPath()),
	}
}

func invalidAddress(c *inspection, e *endpoint) *advice {
	if e.parsed != nil || e.BindingName() == "" {
		return nil
	}
	a := &advice{message: "clients cannot dial " + model.Quote(e.shown()) + ": it is not an absolute URL", fix: "write the whole URL, with its scheme and host"}
	switch address := e.URL.Text; {
	case strings.ContainsAny(address, "{<$"):
		a.message, a.fix = "clients cannot dial "+model.Quote(e.shown())+": it holds a placeholder", "fill the template in before the card is served"
	case strings.HasPrefix(address, "/"):
		a.json = c.atOrigin(e, address)
	case strings.Contains(address, "://") && !strings.HasPrefix(address, "http"):
		a.message, a.fix = e.BindingName()+" clients cannot dial "+model.Quote(e.shown())+": they need http or https", "correct the URL, or name the binding that it really has"
	}
	return a
}

var operations = []string{
	"/v1/message:send", "/v1/message:stream", "/message:send", "/message:stream", "/message/send", "/message/stream",
	"/tasks/send", "/tasks/sendSubscribe", "/tasks/get", "/SendMessage", "/SendStreamingMessage",
}

func operationAddress(c *inspection, e *endpoint) *advice {
	if e.parsed == nil {
		return nil
	}
	path := strings.TrimRight(e.parsed.Path, "/")
	itself := c.Trail != nil && strings.HasSuffix(path, ".json") && e.URL.Text == c.Trail.Found.FinalURL()
	if itself || strings.HasSuffix(path, model.WellKnown) || strings.HasSuffix(path, model.OldWellKnown) {
		return &advice{message: "clients send their requests to " + model.Quote(e.shown()) + ", which is the card and not the agent", fix: "write the URL at which the agent takes requests"}
	}
	i := slices.IndexFunc(operations, func(operation string) bool { return strings.HasSuffix(path, operation) })
	if i < 0 {
		return nil
	}
	base := *e.parsed
	base.Path, base.RawPath = strings.TrimSuffix(path, operations[i]), ""
	return &advice{
		message: model.Quote(e.shown()) + " is one operation, and clients use this address for all of them",
		fix:     "write the base address; clients name the operation themselves", json: stringMember("url", model.RedactedURL(&base)),
	}
}

func privateAddress(c *inspection, e *endpoint) *advice {
	if e.parsed == nil || e.parsed.Hostname() == "" || !private(e.parsed.Hostname()) {
		return nil
	}
	if c.Trail != nil && c.Trail.Public {
		return &advice{
			severity: Error, message: "the card is public, but clients are sent to " + model.Quote(e.shown()) + ", which only its own machine or network can reach",
			fix: "write the public address, such as that of the proxy in front of the server", json: c.atOrigin(e, e.parsed.EscapedPath()),
		}
	}
	return &advice{message: "only clients on the same machine or network can reach " + model.Quote(e.parsed.Hostname()), fix: "write the public address before you publish the card"}
}

func plainHTTP(c *inspection, e *endpoint) *advice {
	if e.parsed == nil || e.parsed.Scheme != "http" || private(e.parsed.Hostname()) {
		return nil
	}
	a := &advice{
		message: "clients send messages and credentials to " + model.Quote(e.shown()) + " unencrypted",
		fix:     "use https", json: stringMember("url", "https"+e.shown()[len("http"):]),
	}
	if origin := c.origin(); origin != nil && origin.Scheme == "https" && strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) {
		a.severity, a.fix = Error, "use https; behind a TLS proxy, let the server trust X-Forwarded-Proto"
		a.message += ", although the card came from that host over https"
	}
	return a
}

func otherOrigin(c *inspection, e *endpoint) *advice {
	origin := c.origin()
	if origin == nil || e.parsed == nil {
		return nil
	}
	port := func(u *url.URL) string {
		return cmp.Or(u.Port(), map[string]string{"http": "80", "https": "443"}[u.Scheme])
	}
	anyPort := e.BindingName() == meaning.GRPC || strings.HasPrefix(origin.Scheme, "grpc")
	if strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) && (anyPort || port(origin) == port(e.parsed)) {
		return nil
	}
	return &advice{
		message: "the card came from " + origin.Host + " and sends clients to " + model.Quote(e.parsed.Host) + "; Google's ADK refuses another origin",
		fix:     "serve the card and the agent from one origin, if the address is not simply wrong",
	}
}

func grpcURL(_ *inspection, e *endpoint) *advice {
	if e.parsed == nil || e.BindingName() != meaning.GRPC || e.parsed.Scheme == "" {
		return nil
	}
	port := cmp.Or(e.parsed.Port(), map[bool]string{true: "80", false: "443"}[e.parsed.Scheme == "http"])
	host := strings.TrimSuffix(e.parsed.Host, ":"+port)
	return &advice{
		message: "a URL is allowed here, but the SDKs' gRPC clients dial the address as it is, and expect host:port",
		fix:     "write host:port", json: stringMember("url", host+":"+port),
	}
}

func noEndpoint(c *inspection) {
	list := meaning.Get(c.doc, "supportedInterfaces")
	switch {
	case c.card.Layout == model.LayoutUnknown:
		a := advice{message: "no client has anywhere to connect: the card has neither supportedInterfaces nor url", fix: "add the agent's address", path: "/supportedInterfaces"}
		if c.addresses(schema.Gen03) {
			a.path = "/url"
		}
		for _, key := range []string{"endpoint", "endpoints", "serviceEndpoint", "baseUrl", "interfaces"} {
			if c.doc.Get(key) != nil {
				a.fix += "; no client reads " + model.Quote(key)
			}
		}
		c.report(c.doc, a)
	case list.Is(model.Array) && list.Empty():
		c.explain(list, advice{message: "1.0 clients have nowhere to connect: supportedInterfaces is empty", fix: "list at least one interface"})
	}
}
