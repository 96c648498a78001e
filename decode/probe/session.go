package probe

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/sdk"
)

// A session makes the requests of one probe: each distinct one once, and no more than the limit. It is safe for concurrent use.
type session struct {
	ctx      context.Context
	client   *web.Client
	taskID   string // of a task that does not exist
	progress func(*Exchange)

	mutex     sync.Mutex
	made      map[string]func() *reply
	started   int
	exchanges []*Exchange
}

func newSession(ctx context.Context, source *load.Result, progress func(*Exchange)) *session {
	return &session{
		ctx:      ctx,
		client:   web.ClientOf(source.Link),
		taskID:   randomID(),
		progress: progress,
		made:     map[string]func() *reply{},
	}
}

// A reply is what came of one request.
type reply struct {
	rpc.Reply
	err      error
	exchange *Exchange // nil if the request was not made
}

var errTooMany = fmt.Errorf("the probe has reached its limit of %d requests", maxRequests)

// wasWithheld reports whether our own rules kept the request from being made.
func (r *reply) wasWithheld() bool {
	return errors.Is(r.err, errTooMany) || errors.Is(r.err, web.ErrPrivate)
}

// said returns what the server answered, fit to show.
func (r *reply) said() string {
	if r == nil || r.exchange == nil {
		return ""
	}
	return r.exchange.Reply
}

// send makes a request, unless an equal one has been made.
func (s *session) send(request *rpc.Request, purpose string) *reply {
	key := request.Command(s.client)
	s.mutex.Lock()
	if s.made[key] == nil {
		s.made[key] = sync.OnceValue(func() *reply { return s.resend(request, purpose) })
	}
	once := s.made[key]
	s.mutex.Unlock()
	return once()
}

// resend makes a request whether or not it has been made before.
func (s *session) resend(request *rpc.Request, purpose string) *reply {
	s.mutex.Lock()
	s.started++
	tooMany := s.started > maxRequests
	s.mutex.Unlock()
	if tooMany {
		return &reply{err: errTooMany}
	}
	request = request.At(request.Target()) // a gRPC request notes whether there was TLS
	got, err := request.Once(s.ctx, s.client)
	exchange := &Exchange{
		Purpose: purpose,
		URL:     request.URL(),
		Request: model.AllSecrets.Mask(request.String()),
		Command: request.Command(s.client),
		Status:  statusOf(got),
		Reply:   model.AllSecrets.Mask(describe(got, err)),
		Elapsed: got.Elapsed,
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.exchanges = append(s.exchanges, exchange)
	if s.progress != nil {
		s.progress(exchange)
	}
	return &reply{Reply: got, err: err, exchange: exchange}
}

var telltaleHeaders = []string{"WWW-Authenticate", "Location", "Allow", "Age", "Retry-After", "Content-Encoding"}

// describe tells a reply in one line: its status, the start of its body, and the headers that tell causes apart.
func describe(got rpc.Reply, err error) string {
	if err != nil {
		return err.Error()
	}
	const most = 300
	line := phrase.Shorten(strings.Join(strings.Fields(excerpt(got)), " "), most)
	if isPage(got) && got.Code == "" {
		line = fmt.Sprintf("%d %s", got.Status, phrase.Shorten(textOfPage(got.Body), most))
	}
	for _, name := range telltaleHeaders {
		if value := got.Header.Get(name); value != "" {
			line += " (" + name + ": " + phrase.Shorten(value, most) + ")"
		}
	}
	return line
}

// textOfPage returns the words at the start of a web page, without its tags.
func textOfPage(body []byte) string {
	var words []string
	for part := range strings.SplitSeq(string(body[:min(len(body), 4096)]), "<") {
		if tag, text, closed := strings.Cut(part, ">"); closed && !strings.HasPrefix(tag, "style") && !strings.HasPrefix(tag, "script") {
			words = append(words, strings.Fields(text)...)
		}
	}
	return "a web page: " + strings.Join(words, " ")
}

// A journey is a request with the redirects that were followed.
type journey struct {
	*reply                  // the last one
	first  *reply           // the same, if there was no redirect
	hops   []model.Redirect // the last of which may not have been followed
	// stop says why a redirect was not followed, as a clause. It is "" if the last reply is no redirect.
	stop string
}

const (
	stopLoop      = "in a loop"
	stopLosesBody = "which turns a POST into a GET"
	stopUnwilling = "which not every client follows"
)

// travel sends a request and follows its redirects as a client does. For the zero Client it follows all that it safely can.
func (s *session) travel(request *rpc.Request, client sdk.Client, purpose string) journey {
	j := journey{reply: s.send(request, purpose)}
	j.first = j.reply
	visited := []string{request.Target().String()}
	for j.err == nil && len(j.Redirects) > 0 {
		j.hops = append(j.hops, j.Redirects[0])
		next, _ := request.Target().Parse(j.Header.Get("Location")) // package web has parsed it before
		follows, authorized := client.Follows(len(visited))
		if !client.Walked() {
			follows, authorized = true, true
		}
		switch {
		case slices.Contains(visited, next.String()) || len(visited) > maxRedirects:
			j.stop = stopLoop
		case request.IsPost() && j.Status != http.StatusTemporaryRedirect && j.Status != http.StatusPermanentRedirect:
			j.stop = stopLosesBody
		case !follows:
			j.stop = stopUnwilling
		}
		if j.stop != "" {
			break
		}
		// Once a redirect has left the user's host, credentials stay behind for good.
		if !authorized && s.client.Config.Auth != "" || !s.client.Trusts(next) {
			request = request.Anonymously()
		}
		request = request.At(next)
		visited = append(visited, next.String())
		j.reply = s.send(request, purpose+", redirected")
	}
	return j
}
