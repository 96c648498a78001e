package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// A session makes the requests of one probe. It makes each distinct request once, and no more than maxRequests in all.
// It is safe for concurrent use.
type session struct {
	ctx      context.Context
	client   *web.Client
	taskID   string // of a task that does not exist
	progress func(*model.Exchange)

	mutex   sync.Mutex
	made    map[string]func() *response // by the request's curl line, which holds all that makes it distinct
	started int
	trail   *model.Trail
}

// newSession returns a session whose requests follow those of a trail.
func newSession(ctx context.Context, client *web.Client, trail model.Trail, progress func(*model.Exchange)) *session {
	trail.Exchanges = slices.Clone(trail.Exchanges)
	return &session{
		trail:    &trail,
		ctx:      ctx,
		client:   client,
		taskID:   randomID(),
		progress: progress,
		made:     map[string]func() *response{},
	}
}

// A response is what came of one request.
type response struct {
	rpc.Reply
	err      error
	exchange *model.Exchange // nil if the request was not made
}

var errTooMany = fmt.Errorf("the probe has reached its limit of %d requests", maxRequests)

// wasWithheld reports whether our own rules kept the request from being made.
func (r *response) wasWithheld() bool {
	return errors.Is(r.err, errTooMany) || errors.Is(r.err, web.ErrPrivate)
}

// said returns what the server answered, fit to show.
func (r *response) said() string {
	if r == nil || r.exchange == nil {
		return ""
	}
	return r.exchange.Reply
}

// send makes a request, unless an equal one has been made.
func (s *session) send(request *rpc.Request, purpose string) *response {
	key := request.Command(s.client)
	s.mutex.Lock()
	if s.made[key] == nil {
		s.made[key] = sync.OnceValue(func() *response { return s.resend(request, purpose) })
	}
	once := s.made[key]
	s.mutex.Unlock()
	return once()
}

// resend makes a request whether or not it has been made before.
func (s *session) resend(request *rpc.Request, purpose string) *response {
	s.mutex.Lock()
	s.started++
	tooMany := s.started > maxRequests
	s.mutex.Unlock()
	if tooMany {
		return &response{err: errTooMany}
	}
	request = request.At(request.Target()) // a gRPC request notes whether there was TLS
	got, err := request.Once(s.ctx, s.client)
	exchange := request.Record(s.client, purpose, got, err)
	s.record(exchange)
	return &response{Reply: got, err: err, exchange: exchange}
}

// record adds an exchange to the trail.
func (s *session) record(exchange *model.Exchange) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.trail.Exchanges = append(s.trail.Exchanges, exchange)
	if s.progress != nil {
		s.progress(exchange)
	}
}

// timedOut reports whether the server gave no whole reply in time.
func (r *response) timedOut() bool {
	failure, ok := errors.AsType[*web.Failure](r.err)
	return ok && failure.TimedOut
}
