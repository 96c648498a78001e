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

// addressRule turns a judgement of one address into a rule. A card often repeats an address or
// a host, which is reported once. An error makes the address unusable wherever it stands, and
// leaves nothing for the later rules to say about it.
func addressRule(judge func(*inspection, *endpoint) *advice) func(*inspection) {
	return func(c *inspection) {
		var messages distinct
		reports, places := map[string]*advice{}, map[string]*model.Value{}
		for _, e := range c.endpoints {
			if e.URL.Str() == "" || c.claimed[e.URL] {
				continue
			}
			a := judge(c, e)
			if a == nil {
				continue
			}
			if messages.add(a.message) {
				reports[a.message], places[a.message] = a, e.URL
			}
			if first := reports[a.message]; cmp.Or(a.severity, c.rule.Severity) == Error {
				c.claimed[e.URL], e.unusable, first.degrades = true, a.message, append(first.degrades, e.affects()...)
			}
		}
		for _, message := range messages.words {
			c.report(places[message], *reports[message])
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
	if e.parsed == nil || !wildcard(e.parsed) {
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
	case e.BindingName() == meaning.GRPC:
		a.message, a.fix = "clients cannot dial "+model.Quote(e.shown())+": it is neither host:port nor a URL", "write host:port"
	case strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//"):
		a.json = c.atOrigin(e, e.published())
	case strings.Contains(address, "://") && !strings.HasPrefix(address, "http"):
		a.message, a.fix = e.BindingName()+" clients cannot dial "+model.Quote(e.shown())+": they need http or https", "correct the URL, or name the binding that it really has"
	}
	return a
}

var operations = []string{
	"/v1/message:send", "/v1/message:stream", "/message:send", "/message:stream", "/message/send", "/message/stream",
	"/tasks/send", "/tasks/sendSubscribe", "/tasks/get", "/tasks/cancel", "/SendMessage", "/SendStreamingMessage",
}

func operationAddress(c *inspection, e *endpoint) *advice {
	if e.parsed == nil {
		return nil
	}
	path := strings.TrimRight(e.parsed.Path, "/")
	itself := c.Trail != nil && strings.HasSuffix(path, ".json") && e.URL.Text == c.Trail.Found.FinalURL()
	if itself || strings.HasSuffix(path, "/agent-card.json") || strings.HasSuffix(path, "/agent.json") || strings.HasSuffix(path, "/v1/card") {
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
		fix:     "write the base address; clients name the operation themselves", json: stringMember("url", strings.TrimPrefix(dissect(base.String()).clean, "//")),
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
		fix:     "use https", json: stringMember("url", "https"+e.published()[len("http"):]),
	}
	if origin := c.origin(); origin != nil && origin.Scheme == "https" && strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) {
		a.severity, a.fix = Error, "use https; behind a TLS proxy, let the server trust X-Forwarded-Proto"
		a.message += ", although the card came from that host over https"
	}
	return a
}

func originOf(u *url.URL) string { return strings.TrimPrefix(u.Scheme+"://"+u.Host, "://") }

func portOf(u *url.URL) string {
	if u.Scheme == "http" || u.Scheme == "ws" {
		return cmp.Or(u.Port(), "80")
	}
	return cmp.Or(u.Port(), "443")
}

func otherOrigin(c *inspection, e *endpoint) *advice {
	origin := c.origin()
	if origin == nil || e.parsed == nil || e.parsed.Host == "" {
		return nil
	}
	anyPort := e.BindingName() == meaning.GRPC || strings.HasPrefix(origin.Scheme, "grpc")
	if strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) && (anyPort || portOf(origin) == portOf(e.parsed)) {
		return nil
	}
	return &advice{
		message: "the card came from " + originOf(origin) + " and sends clients to " + model.Quote(originOf(e.parsed)) + "; Google's ADK refuses another origin",
		fix:     "serve the card and the agent from one origin, if the address is not simply wrong",
	}
}

func grpcURL(_ *inspection, e *endpoint) *advice {
	if e.parsed == nil || e.BindingName() != meaning.GRPC || e.parsed.Scheme == "" {
		return nil
	}
	host := strings.TrimSuffix(e.parsed.Host, ":"+e.parsed.Port())
	return &advice{
		message: "a URL is allowed here, but the SDKs' gRPC clients dial the address as it is, and expect host:port",
		fix:     "write host:port", json: stringMember("url", host+":"+portOf(e.parsed)),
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
		for _, key := range []string{"url", "supportedInterfaces"} {
			if slip := c.slipFor(key, c.doc); slip != "" {
				a.fix = slip
			}
		}
		c.report(c.doc, a)
	case list.Is(model.Array) && list.Empty():
		c.explain(list, advice{message: "1.0 clients have nowhere to connect: supportedInterfaces is empty", fix: "list at least one interface"})
	}
}
