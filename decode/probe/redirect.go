package probe

import (
	"net/http"
	"slices"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// These clauses say what is wrong with a redirect. Each follows "redirects with 302 to URL, ".
const (
	stopLoop             = "in a loop"
	stopLosesBody        = "which turns a POST into a GET"
	stopUnwilling        = "which not every client follows"
	stopDropsCredentials = "and some clients drop their credentials at a redirect"
)

// A redirectChain is a request with the redirects that were followed.
type redirectChain struct {
	*response                  // the last one
	first     *response        // the same, if there was no redirect
	hops      []model.Redirect // the last of which may not have been followed
	// stop says why a redirect was not followed, as a clause. It is "" if the last reply is no redirect.
	stop string
}

// sendAndFollow sends a request and follows its redirects as a client does. For the zero Client it follows every
// redirect that is safe to follow.
func (s *session) sendAndFollow(request *rpc.Request, client sdk.Client, purpose string) redirectChain {
	chain := redirectChain{response: s.send(request, purpose)}
	chain.first = chain.response
	visited := []string{request.Target().String()}
	for chain.err == nil && len(chain.Redirects) > 0 {
		chain.hops = append(chain.hops, chain.Redirects[0])
		next, _ := request.Target().Parse(chain.Header.Get("Location")) // package web has parsed it before
		follows, authorized := client.Follows(len(visited))
		if !client.Walked() {
			follows = true
			authorized = true
		}
		keepsBody := chain.Status == http.StatusTemporaryRedirect || chain.Status == http.StatusPermanentRedirect
		switch {
		case slices.Contains(visited, next.String()) || len(visited) > maxRedirects:
			chain.stop = stopLoop
		case request.IsPost() && !keepsBody:
			chain.stop = stopLosesBody
		case !follows:
			chain.stop = stopUnwilling
		}
		if chain.stop != "" {
			break
		}
		// Once a redirect has left the user's host, credentials stay behind for good.
		if !authorized && s.client.Config.Auth != "" || !s.client.Trusts(next) {
			request = request.Anonymously()
		}
		request = request.At(next)
		visited = append(visited, next.String())
		chain.response = s.send(request, purpose+", redirected")
	}
	return chain
}
