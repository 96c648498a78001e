package probe

import (
	"errors"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// An endpoint is one address with its binding, and the lookups that were made there.
type endpoint struct {
	*session
	at         model.Interface
	extensions []string // that the card requires
	declared   bool     // a card lists it; otherwise some client only takes it to be there

	rulings map[schema.Generation]ruling // on our own lookups
	remarks []*check.Finding
}

// name returns the endpoint as messages call it, as in "JSONRPC at https://agent.example".
func (e *endpoint) name() string {
	name := e.at.Binding + " at " + e.at.Shown
	if e.at.Tenant != "" {
		name += " for tenant " + phrase.Quote(e.at.Tenant)
	}
	return name
}

// A lookup is a request for a task that does not exist, and what its reply shows.
type lookup struct {
	redirectChain
	shows evidence
	why   string // the reply in a few words
}

// unsentLookup returns a lookup whose request could not be built.
func unsentLookup(err error) lookup {
	return lookup{redirectChain: redirectChain{response: &response{err: err}}}
}

// ending completes a clause about a client, such as "calls URL", with what came of the lookup.
func (l lookup) ending() string {
	if l.err != nil || strings.HasPrefix(l.why, "it ") { // then why is a clause, and not the name of a reply
		return ", which fails: " + l.why
	}
	return " and gets " + l.why
}

// request builds the lookup for this endpoint, worded in some manner.
func (e *endpoint) request(g schema.Generation, manner sdk.Manner) (*rpc.Request, error) {
	if e.at.Skip != "" {
		return nil, errors.New(e.at.Skip)
	}
	at := e.at
	if manner.OmitsTenant {
		at.Tenant = ""
	}
	request, err := rpc.GetTask.For(at, g, e.taskID)
	if err != nil {
		return nil, err
	}
	return request.In(manner).Activating(e.extensions), nil
}

// plainLookup is the lookup in our own manner, with which every other one is compared.
func (e *endpoint) plainLookup(g schema.Generation) lookup {
	return e.lookUp(g, rpc.Plain(g), sdk.Client{}, "a "+string(g)+" lookup")
}

// lookUp makes a lookup, and follows redirects as the client does.
func (e *endpoint) lookUp(g schema.Generation, manner sdk.Manner, client sdk.Client, purpose string) lookup {
	request, err := e.request(g, manner)
	if err != nil {
		unsent := unsentLookup(err)
		unsent.why = "not tried: " + err.Error()
		return unsent
	}
	return e.read(e.sendAndFollow(request, client, purpose))
}

// control makes a request that tells causes apart, and reads its reply as that of a lookup. It takes both results of a
// function that builds a request.
func (e *endpoint) control(request *rpc.Request, err error) lookup {
	if err != nil {
		return unsentLookup(err)
	}
	return e.read(e.sendAndFollow(request.Activating(e.extensions), sdk.Client{}, "a control request"))
}

// elsewhere returns the endpoint at another URL, for a control request.
func (e *endpoint) elsewhere(address string) *endpoint {
	moved := *e
	moved.at.URL = address
	return &moved
}

// read works out what the reply to a lookup shows.
func (e *endpoint) read(chain redirectChain) lookup {
	l := lookup{redirectChain: chain}
	switch {
	case chain.wasWithheld():
		l.why = "not tried: " + chain.err.Error()
	case errors.Is(chain.err, web.ErrCertificateAsked): // that is a refusal, not silence
		l.shows = denied
		l.why = "it wants a client certificate that it trusts (--cert and --cert-key)"
	case errors.Is(chain.err, web.ErrTooLarge):
		l.shows = otherContent
		l.why = chain.err.Error()
	case chain.err != nil:
		l.shows = unreachable
		l.why = chain.err.Error()
	case chain.stop != "":
		l.shows = redirected
		l.why = "it redirects, " + chain.stop
	default:
		l.shows, l.why = evidenceIn(l.whole())
	}
	l.why = model.AllSecrets.Mask(l.why) // The result holds it, and a program may print that as it is.
	return l
}

// whole returns the last reply with every redirect that led to it.
func (l lookup) whole() rpc.Reply {
	whole := l.Reply
	whole.Redirects = l.hops
	return whole
}

// distrusted reports whether the lookup failed because the server's certificate does not verify.
func (l lookup) distrusted() bool {
	return l.err != nil && l.Certificate != nil && l.Certificate.Fault != ""
}

// answer returns the lookup as one cell of the table of interfaces.
func (l lookup) answer(g schema.Generation) model.Answer {
	answer := model.Answer{Generation: g, Speaks: l.shows.speech(l.whole()), Why: l.why}
	if l.exchange != nil {
		answer.Exchange = *l.first.exchange
	}
	return answer
}
