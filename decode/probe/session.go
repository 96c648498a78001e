package probe

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/a2a-cardscope/cardscope/decode/internal/rpc"
	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/decode/load"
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
	made    map[string]func() *reply // by the request's curl line, which holds all that makes it distinct
	started int
	trail   *model.Trail
}

func newSession(ctx context.Context, source *load.Result, progress func(*model.Exchange)) *session {
	trail := *source.Trail
	trail.Exchanges = slices.Clone(trail.Exchanges)
	return &session{
		trail:    &trail,
		ctx:      ctx,
		client:   source.Client,
		taskID:   randomID(),
		progress: progress,
		made:     map[string]func() *reply{},
	}
}

// A reply is what came of one request.
type reply struct {
	rpc.Reply
	err      error
	exchange *model.Exchange // nil if the request was not made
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
	exchange := request.Record(s.client, purpose, got, err)
	s.record(exchange)
	return &reply{Reply: got, err: err, exchange: exchange}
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
