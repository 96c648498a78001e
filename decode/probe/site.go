package probe

import (
	"errors"
	"net/http"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/check"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A site is one address with its binding, and the lookups that were made there.
type site struct {
	*session
	at         model.Interface
	extensions []string // that the card requires
	declared   bool     // a card lists it; otherwise some client only takes it to be there

	rulings map[schema.Generation]ruling // on our own lookups
	remarks []*check.Diagnosis
}

func (s *site) name() string {
	name := s.at.Binding + " at " + s.at.Shown
	if s.at.Tenant != "" {
		name += " for tenant " + phrase.Quote(s.at.Tenant)
	}
	return name
}

// A lookup is a request for a task that does not exist, and what its reply shows.
type lookup struct {
	journey
	shows evidence
	why   string
}

func (s *site) request(g schema.Generation, manner sdk.Manner) (*rpc.Request, error) {
	if s.at.Skip != "" {
		return nil, errors.New(s.at.Skip)
	}
	at := s.at
	if manner.OmitsTenant {
		at.Tenant = ""
	}
	request, err := rpc.GetTask(at, g, s.taskID)
	if err != nil {
		return nil, err
	}
	return request.In(manner).Activating(s.extensions), nil
}

// plainLookup is the lookup in our own manner, with which every other one is compared.
func (s *site) plainLookup(g schema.Generation) lookup {
	return s.lookUp(g, rpc.Plain(g), sdk.Client{}, "a "+string(g)+" lookup")
}

func (s *site) lookUp(g schema.Generation, manner sdk.Manner, client sdk.Client, purpose string) lookup {
	request, err := s.request(g, manner)
	if err != nil {
		return lookup{journey: journey{reply: &reply{err: err}}, why: "not tried: " + err.Error()}
	}
	return s.read(s.travel(request, client, purpose))
}

// control makes a request that sets causes apart, and reads its reply as that of a lookup.
func (s *site) control(request *rpc.Request, err error) lookup {
	if err != nil {
		return lookup{journey: journey{reply: &reply{err: err}}}
	}
	return s.read(s.travel(request.Activating(s.extensions), sdk.Client{}, "a control request"))
}

// elsewhere returns the site at another URL, for a control request.
func (s *site) elsewhere(address string) *site {
	moved := *s
	moved.at.URL = address
	return &moved
}

func (s *site) read(j journey) lookup {
	l := lookup{journey: j}
	switch {
	case j.wasWithheld():
		l.why = "not tried: " + j.err.Error()
	case errors.Is(j.err, web.ErrCertificateAsked): // that is a refusal, not silence
		l.shows = denied
		l.why = "it wants a client certificate that it trusts (--cert and --cert-key)"
	case errors.Is(j.err, web.ErrTooLarge):
		l.shows = otherContent
		l.why = j.err.Error()
	case j.err != nil:
		l.shows = unreachable
		l.why = j.err.Error()
	case j.stop != "":
		l.shows = redirected
		l.why = "it redirects, " + j.stop
	default:
		l.shows, l.why = evidenceIn(l.whole())
	}
	// Credentials are hidden only now, since a header's value may be a word that the evidence rests on.
	l.why = model.AllSecrets.Mask(l.why)
	return l
}

// whole returns the last reply with every redirect that led to it.
func (l lookup) whole() rpc.Reply {
	whole := l.Reply
	whole.Redirects = l.hops
	return whole
}

func (l lookup) distrusted() bool {
	return l.err != nil && l.Certificate != nil && l.Certificate.Fault != ""
}

// answer returns the lookup as one cell of the table of interfaces.
func (l lookup) answer(g schema.Generation) model.Answer {
	answer := model.Answer{Generation: g, Speaks: l.shows.speech(l.whole()), Why: l.why}
	if l.exchange == nil {
		return answer
	}
	answer.Request = l.first.exchange.Request
	answer.Command = l.first.exchange.Command
	answer.Certificate = l.Certificate
	answer.Elapsed = l.Elapsed
	answer.Status = l.exchange.Status
	answer.Unreachable = l.shows == unreachable && !l.distrusted()
	if len(l.hops) > 0 {
		answer.Redirect = l.hops[0].To
	}
	if l.err == nil {
		answer.Reply = model.AllSecrets.Mask(excerpt(l.Reply))
		answer.Challenge = model.AllSecrets.Mask(l.Header.Get("WWW-Authenticate"))
	} else if l.shows == denied {
		answer.Status = http.StatusUnauthorized
	}
	return answer
}
