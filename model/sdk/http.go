package sdk

import (
	"mime"
	"net/url"
	"slices"

	"github.com/a2a-cardscope/cardscope/model/internal/profile"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// A Manner is how a client words one request. An empty string stands for a header that it does not send.
type Manner struct {
	Version   string // A2A-Version
	UserAgent string
	Accept    string
	Gzip      bool // it asks for gzip
	Upgrade   bool // over plain HTTP it offers Upgrade: h2c
	Chunked   bool // its body has no length

	OmitsTenant bool
	// These say what becomes of the query of an HTTP+JSON address. With neither, it follows the operation's path.
	DropsQuery, PathAfterQuery bool
}

// behavior returns how the client uses HTTP, or nil if its requests are not known.
func (c Client) behavior() *profile.HTTPBehavior {
	if i := slices.Index(clients, c); i >= 0 {
		return profile.Profiles[i].HTTP
	}
	return nil
}

// Walked reports whether the client's requests are known, so that a probe can make them.
// The other methods on HTTP give zero values for a client that is not walked.
func (c Client) Walked() bool { return c.behavior() != nil }

// CardRequest returns where and how the client asks for the card, given a base URL.
func (c Client) CardRequest(given *url.URL) (*url.URL, Manner) {
	h := c.behavior()
	if h == nil {
		return nil, Manner{}
	}
	manner := Manner{
		Version:   h.CardVersion,
		UserAgent: h.UserAgent,
		Accept:    h.CardAccept,
		Gzip:      h.Gzip,
		Upgrade:   h.Upgrades,
	}
	return h.CardURL(given), manner
}

// CallManner returns how the client words a call in a generation's protocol.
func (c Client) CallManner(spoken schema.Generation) Manner {
	h := c.behavior()
	if h == nil {
		return Manner{}
	}
	manner := Manner{
		Version:        h.Version03,
		UserAgent:      h.UserAgent,
		Accept:         h.CallAccept,
		Gzip:           h.Gzip,
		Upgrade:        h.Upgrades,
		Chunked:        h.Chunked,
		OmitsTenant:    h.OmitsTenant,
		DropsQuery:     h.DropsQuery,
		PathAfterQuery: !h.DropsQuery,
	}
	if spoken == schema.Gen10 {
		manner.Version = string(spoken)
	}
	return manner
}

// Follows reports whether the client follows one more redirect after a number of requests,
// and whether it then still sends its Authorization header.
func (c Client) Follows(requests int) (follows, authorized bool) {
	h := c.behavior()
	if h == nil {
		return false, false
	}
	return requests < h.MostRequests, !h.DropsAuthorization
}

// TakesCardStatus reports whether the client reads a card from a reply with this HTTP status.
func (c Client) TakesCardStatus(status int) bool {
	h := c.behavior()
	isSuccess := 200 <= status && status < 300
	return h != nil && isSuccess && (status == 200 || !h.OnlyStatus200)
}

// TakesReplyType reports whether the client reads a JSON-RPC reply with this Content-Type.
func (c Client) TakesReplyType(contentType string) bool {
	h := c.behavior()
	base, _, _ := mime.ParseMediaType(contentType)
	return h != nil && (!h.NeedsJSONType || base == "application/json")
}

// AsksForExtendedCard reports whether the client has a call for the extended card.
func (c Client) AsksForExtendedCard() bool {
	h := c.behavior()
	return h != nil && !h.NoExtendedCard
}
