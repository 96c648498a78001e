package check

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/internal/edit"
	"github.com/a2a-cardscope/cardscope/model/internal/meaning"
	"github.com/a2a-cardscope/cardscope/model/phrase"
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

const addressPrompt = "At which address do clients reach the agent?"

// rewriting returns the fault with another address as its correction, which only the server's owner can confirm.
func (f fault) rewriting(e endpoint, address, doubt string) *fault {
	f.json = stringMember("url", address)
	f.repair = likely(doubt, replaceText(e.URL, address))
	return &f
}

// asking returns the fault of an address that only a person can correct. If the card was fetched and a path is
// known, that path on the card's own host is the likely answer.
func (c *inspection) asking(f fault, e endpoint, path *string) *fault {
	origin := c.origin()
	if path == nil || origin == nil || e.BindingName() == meaning.GRPC || !strings.HasPrefix(origin.Scheme, "http") {
		f.question = askAddress(addressPrompt, e.BindingName(), textFor(e.URL))
		return &f
	}
	guess := origin.Scheme + "://" + origin.Host + *path
	f.question = askAddress(addressPrompt, e.BindingName(), textFor(e.URL), guess)
	return f.rewriting(e, guess, "it assumes that the agent is on the host that served the card")
}

func wildcardAddress(c *inspection, e endpoint) *fault {
	if e.flaw != meaning.Wildcard {
		return nil
	}
	f := fault{
		message: phrase.Quote(e.shown()) + " is where the server listens, and not where clients can reach it",
		fix:     "write the address under which clients reach the agent",
	}
	return c.asking(f, e, new(e.parsed.EscapedPath()))
}

func invalidAddress(c *inspection, e endpoint) *fault {
	if e.parsed != nil || e.BindingName() == "" {
		return nil
	}
	quoted := phrase.Quote(e.shown())
	address := e.URL.Text
	f := fault{message: quoted + " is not an absolute URL", fix: "write the whole URL, with its scheme and host"}
	switch {
	case e.flaw == meaning.Placeholder:
		f = fault{message: quoted + " holds a placeholder", fix: "fill the template in before the card is served"}
	case e.BindingName() == meaning.GRPC:
		f = fault{message: quoted + " is neither host:port nor a URL", fix: "write host:port"}
	case strings.Contains(address, "://") && !strings.HasPrefix(address, "http"):
		f.message = quoted + " is not http or https, which " + e.BindingName() + " needs"
		f.fix = "correct the URL, or name the binding that it really has"
	case strings.HasPrefix(address, "/") && !strings.HasPrefix(address, "//"):
		return c.asking(f, e, new(e.published()))
	}
	return c.asking(f, e, nil)
}

func operationAddress(c *inspection, e endpoint) *fault {
	if e.flaw == meaning.CardItself {
		f := fault{
			message: phrase.Quote(e.shown()) + " is the address of the card, and not of the agent",
			fix:     "write the URL at which the agent takes requests",
		}
		return c.asking(f, e, nil)
	}
	if e.flaw != meaning.OneOperation {
		return nil
	}
	base := *e.parsed
	base.Path = strings.TrimSuffix(strings.TrimRight(base.Path, "/"), meaning.Operation(e.parsed))
	base.RawPath = ""
	f := fault{
		message: phrase.Quote(e.shown()) + " is one operation, and clients use this address for all of them",
		fix:     "write the base address; clients name the operation themselves",
	}
	address := strings.TrimPrefix(dissect(base.String()).clean, "//")
	return f.rewriting(e, address, "the server may answer only at the longer address")
}

func addressQuery(c *inspection, e endpoint) *fault {
	if e.parsed == nil || e.BindingName() != meaning.REST || e.parsed.RawQuery == "" {
		return nil
	}
	f := fault{
		message:  phrase.Quote(e.shown()) + " has a query, and HTTP+JSON adds each operation's path to the address",
		fix:      "move the parameter into the path, or into a header that a security scheme declares",
		severity: Error,
	}
	return c.asking(f, e, nil)
}

func privateAddress(c *inspection, e endpoint) *fault {
	switch {
	case e.flaw == meaning.PrivateFromAfar:
		f := fault{
			severity: Error,
			message:  "the card is public, but only its own machine or network can reach " + phrase.Quote(e.shown()),
			fix:      "write the public address, such as that of the proxy in front of the server",
		}
		return c.asking(f, e, new(e.parsed.EscapedPath()))
	case e.parsed != nil && meaning.PrivateHost(e.parsed.Hostname()):
		const prompt = "Which public origin replaces it, as in https://agent.example.com?"
		return &fault{
			message:  "only clients on the same machine or network can reach " + phrase.Quote(e.parsed.Hostname()),
			fix:      "write the public address before you publish the card",
			question: askAddress(prompt, meaning.JSONRPC, e.originFor),
		}
	}
	return nil
}

// originFor moves the endpoint to another origin. It keeps its path, unless the answer has one, and gRPC its port.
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

func unencrypted(address *url.URL) bool {
	return address != nil && address.Scheme == "http" && !meaning.PrivateHost(address.Hostname())
}

func plainHTTP(c *inspection, e endpoint) *fault {
	if !unencrypted(e.parsed) {
		return nil
	}
	f := &fault{
		message: "clients send messages and credentials to " + phrase.Quote(e.shown()) + " unencrypted",
		fix:     "use https",
		json:    stringMember("url", "https"+e.published()[len("http"):]),
		repair:  toHTTPS(e.URL),
	}
	origin := c.origin()
	if origin != nil && origin.Scheme == "https" && strings.EqualFold(origin.Hostname(), e.parsed.Hostname()) {
		f.severity = Error
		f.message += ", although the card came from that host over https"
		f.fix = "use https; behind a TLS proxy, let the server trust X-Forwarded-Proto"
	}
	return f
}

func toHTTPS(address *model.Value) *Repair {
	secure := "https" + strings.TrimSpace(address.Text)[len("http"):]
	return likely("the server may not offer https there", replaceText(address, secure))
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
		message: "the card came from " + originOf(origin) + " and sends clients to " + phrase.Quote(originOf(e.parsed)) +
			", which a caller that checks origins refuses",
		fix: "correct the address if it is wrong, or serve the card and the agent from one origin",
	}
}

func grpcURL(_ *inspection, e endpoint) *fault {
	if e.parsed == nil || e.BindingName() != meaning.GRPC || e.parsed.Scheme == "" {
		return nil
	}
	host := strings.TrimSuffix(e.parsed.Host, ":"+e.parsed.Port())
	address := host + ":" + portOf(e.parsed)
	f := fault{
		message: "a URL is allowed here, but gRPC libraries dial the address as it is, and expect host:port",
		fix:     "write host:port",
	}
	return f.rewriting(e, address, "some callers may take the URL's scheme to say whether to use TLS")
}

func noEndpoint(c *inspection) []fault {
	if list := meaning.Get(c.doc, "supportedInterfaces"); list.Is(model.Array) && list.Empty() {
		f := fault{at: list, message: "supportedInterfaces is empty", fix: "list at least one interface"}
		f.strands = slices.DeleteFunc(schema.Generations(), c.offers)
		f.question = c.askForInterface(list.InputKey())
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
	f.question = c.askForInterface("supportedInterfaces")
	if c.addresses(schema.Gen03) {
		f.path = "/url"
		f.question = askAddress(addressPrompt, meaning.JSONRPC, textAt(c.doc, "url", "description", "name"))
	}
	for _, key := range []string{"endpoint", "endpoints", "serviceEndpoint", "baseUrl", "interfaces"} {
		if c.doc.Get(key) != nil {
			f.fix += "; no client reads " + phrase.Quote(key)
		}
	}
	return []fault{f.orMisspelling(c.doc, "url").orMisspelling(c.doc, "supportedInterfaces")}
}

// askForInterface asks for the first entry of a card's list of interfaces.
func (c *inspection) askForInterface(key string) *Question {
	place := func(answer string) ([]model.Edit, error) {
		entry := model.NewObject().
			With("url", model.NewString(answer)).
			With("protocolBinding", model.NewString(meaning.JSONRPC)).
			With("protocolVersion", model.NewString(string(schema.Gen10)))
		return []model.Edit{edit.Set(c.doc, key, model.NewArray(entry), "description", "name")}, nil
	}
	return askAddress("At which address does the agent speak A2A 1.0 over JSON-RPC?", meaning.JSONRPC, place)
}
