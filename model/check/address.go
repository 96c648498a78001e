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

// eachAddress turns a judgement of one address into a rule. A card often repeats an address or a host,
// which is reported once. An error leaves nothing for the later rules to say about the address.
func eachAddress(judge func(*inspection, endpoint) *fault) func(*inspection) []fault {
	return func(c *inspection) (faults []fault) {
		for _, e := range c.endpoints {
			if e.URL.Str() == "" {
				continue
			}
			if f := judge(c, e); f != nil {
				f.at = e.URL
				f.group = f.message
				if e.flaw != 0 || f.severity == Error {
					f.explains = []*model.Value{e.URL}
				}
				faults = append(faults, *f)
			}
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

// atOrigin returns corrected JSON with the address moved to the host that served the card, if one did.
func (c *inspection) atOrigin(e endpoint, path string) string {
	origin := c.origin()
	if origin == nil || e.BindingName() == meaning.GRPC || !strings.HasPrefix(origin.Scheme, "http") {
		return ""
	}
	return stringMember("url", origin.Scheme+"://"+origin.Host+path)
}

func wildcardAddress(c *inspection, e endpoint) *fault {
	if e.flaw != meaning.Wildcard {
		return nil
	}
	return &fault{
		message: model.Quote(e.shown()) + " is where the server listens, and not where clients can reach it",
		fix:     "write the address under which clients reach the agent",
		json:    c.atOrigin(e, e.parsed.EscapedPath()),
	}
}

func invalidAddress(c *inspection, e endpoint) *fault {
	if e.parsed != nil || e.BindingName() == "" {
		return nil
	}
	quoted := model.Quote(e.shown())
	address := e.URL.Text
	switch {
	case e.flaw == meaning.Placeholder:
		return &fault{message: quoted + " holds a placeholder", fix: "fill the template in before the card is served"}
	case e.BindingName() == meaning.GRPC:
		return &fault{message: quoted + " is neither host:port nor a URL", fix: "write host:port"}
	case strings.Contains(address, "://") && !strings.HasPrefix(address, "http"):
		return &fault{
			message: quoted + " is not http or https, which " + e.BindingName() + " needs",
			fix:     "correct the URL, or name the binding that it really has",
		}
	}
	f := &fault{message: quoted + " is not an absolute URL", fix: "write the whole URL, with its scheme and host"}
	if strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//") {
		f.json = c.atOrigin(e, e.published())
	}
	return f
}

func operationAddress(_ *inspection, e endpoint) *fault {
	if e.flaw == meaning.CardItself {
		return &fault{
			message: model.Quote(e.shown()) + " is the address of the card, and not of the agent",
			fix:     "write the URL at which the agent takes requests",
		}
	}
	if e.flaw != meaning.OneOperation {
		return nil
	}
	base := *e.parsed
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), meaning.Operation(e.parsed))
	base.RawPath = ""
	return &fault{
		message: model.Quote(e.shown()) + " is one operation, and clients use this address for all of them",
		fix:     "write the base address; clients name the operation themselves",
		json:    stringMember("url", strings.TrimPrefix(dissect(base.String()).clean, "//")),
	}
}

func addressQuery(_ *inspection, e endpoint) *fault {
	if e.parsed == nil || e.BindingName() != meaning.REST || e.parsed.RawQuery == "" {
		return nil
	}
	return &fault{
		message:  model.Quote(e.shown()) + " has a query, and HTTP+JSON adds each operation's path to the address",
		fix:      "move the parameter into the path, or into a header that a scheme declares",
		severity: Error,
	}
}

func privateAddress(c *inspection, e endpoint) *fault {
	switch {
	case e.flaw == meaning.PrivateFromAfar:
		return &fault{
			severity: Error,
			message:  "the card is public, but only its own machine or network can reach " + model.Quote(e.shown()),
			fix:      "write the public address, such as that of the proxy in front of the server",
			json:     c.atOrigin(e, e.parsed.EscapedPath()),
		}
	case e.parsed != nil && meaning.PrivateHost(e.parsed.Hostname()):
		return &fault{
			message: "only clients on the same machine or network can reach " + model.Quote(e.parsed.Hostname()),
			fix:     "write the public address before you publish the card",
		}
	}
	return nil
}

func unencrypted(address *url.URL) bool {
	return address != nil && address.Scheme == "http" && !meaning.PrivateHost(address.Hostname())
}

func plainHTTP(c *inspection, e endpoint) *fault {
	if !unencrypted(e.parsed) {
		return nil
	}
	f := &fault{
		message: "clients send messages and credentials to " + model.Quote(e.shown()) + " unencrypted",
		fix:     "use https",
		json:    stringMember("url", "https"+e.published()[len("http"):]),
	}
	origin := c.origin()
	if origin != nil && origin.Scheme == "https" && strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) {
		f.severity = Error
		f.message += ", although the card came from that host over https"
		f.fix = "use https; behind a TLS proxy, let the server trust X-Forwarded-Proto"
	}
	return f
}

func originOf(u *url.URL) string { return strings.TrimPrefix(u.Scheme+"://"+u.Host, "://") }

func portOf(u *url.URL) string {
	if u.Scheme == "http" || u.Scheme == "ws" {
		return cmp.Or(u.Port(), "80")
	}
	return cmp.Or(u.Port(), "443")
}

func otherOrigin(c *inspection, e endpoint) *fault {
	origin := c.origin()
	if origin == nil || e.parsed == nil || e.parsed.Host == "" {
		return nil
	}
	anyPort := e.BindingName() == meaning.GRPC || strings.HasPrefix(origin.Scheme, "grpc")
	if strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) && (anyPort || portOf(origin) == portOf(e.parsed)) {
		return nil
	}
	return &fault{
		message: "the card came from " + originOf(origin) + " and sends clients to " + model.Quote(originOf(e.parsed)) +
			", which a caller that checks origins refuses",
		fix: "serve the card and the agent from one origin, if the address is not simply wrong",
	}
}

func grpcURL(_ *inspection, e endpoint) *fault {
	if e.parsed == nil || e.BindingName() != meaning.GRPC || e.parsed.Scheme == "" {
		return nil
	}
	host := strings.TrimSuffix(e.parsed.Host, ":"+e.parsed.Port())
	return &fault{
		message: "a URL is allowed here, but gRPC libraries dial the address as it is, and expect host:port",
		fix:     "write host:port",
		json:    stringMember("url", host+":"+portOf(e.parsed)),
	}
}

func noEndpoint(c *inspection) []fault {
	if list := meaning.Get(c.doc, "supportedInterfaces"); list.Is(model.Array) && list.Empty() {
		f := fault{at: list, message: "supportedInterfaces is empty", fix: "list at least one interface"}
		f.strands = slices.DeleteFunc(schema.Generations(), c.offers)
		return []fault{f.explaining()}
	}
	if c.card.Layout != model.LayoutUnknown {
		return nil
	}
	f := fault{
		at:      c.doc,
		path:    "/supportedInterfaces",
		message: "the card has neither supportedInterfaces nor url",
		fix:     "add the agent's address",
		strands: schema.Generations(),
	}
	if c.addresses(schema.Gen03) {
		f.path = "/url"
	}
	for _, key := range []string{"endpoint", "endpoints", "serviceEndpoint", "baseUrl", "interfaces"} {
		if c.doc.Get(key) != nil {
			f.fix += "; no client reads " + model.Quote(key)
		}
	}
	return []fault{f.orMisspelling(c.doc, "url").orMisspelling(c.doc, "supportedInterfaces")}
}
