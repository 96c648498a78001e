package rpc

import (
	"context"
	"errors"
	"maps"
	"net/http"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
)

// A Reply is an HTTP reply or a gRPC status.
type Reply struct {
	web.Reply
	Code, Message string   // gRPC's; Code is "" over HTTP
	Reason        string   // of a gRPC status's ErrorInfo
	Messages      [][]byte // of a gRPC reply; Body is the first
}

// Do makes the call and follows any redirects. The reply holds what was learned even with an error.
func (r *Request) Do(ctx context.Context, client *web.Client) (Reply, error) {
	return r.do(ctx, client, true)
}

// Once is [Request.Do] without following a redirect.
func (r *Request) Once(ctx context.Context, client *web.Client) (Reply, error) {
	return r.do(ctx, client, false)
}

func (r *Request) do(ctx context.Context, client *web.Client, follow bool) (Reply, error) {
	if r.binding == GRPC {
		return r.invoke(ctx, client)
	}
	header := http.Header{}
	for name, value := range r.headers() {
		header.Set(name, value)
	}
	reply, err := client.Do(ctx, web.Request{
		URL:       r.url,
		Method:    r.httpMethod,
		Body:      string(r.body),
		Chunked:   r.chunked,
		Header:    header,
		Follow:    follow,
		Limit:     r.limit,
		Anonymous: r.anonymous,
	})
	return Reply{Reply: reply}, err
}

// headers returns the request's own headers, with its version.
func (r *Request) headers() map[string]string {
	headers := map[string]string{}
	maps.Copy(headers, r.header)
	if r.version != "" {
		headers["A2A-Version"] = r.version
	}
	return headers
}

// invoke makes a gRPC call. If the address does not say whether there is TLS, it notes in the request what it found.
func (r *Request) invoke(ctx context.Context, client *web.Client) (Reply, error) {
	// Falling back to plain text is safe, because credentials never go from TLS to plain text.
	unsure := r.url.Scheme == ""
	if unsure {
		r.url.Scheme = "grpcs"
	}
	call := web.Call{
		Target:    r.url,
		Method:    r.method,
		Message:   r.body,
		Metadata:  r.headers(),
		Limit:     r.limit,
		Anonymous: r.anonymous,
	}
	status, err := client.Invoke(ctx, call)
	if unsure && errors.Is(err, web.ErrNoTLS) {
		r.url.Scheme = "grpc"
		status, err = client.Invoke(ctx, call)
	}
	reply := Reply{
		Reply:    web.Reply{Certificate: status.Certificate, Elapsed: status.Elapsed, Arrivals: status.Arrivals},
		Code:     status.Code,
		Message:  status.Message,
		Reason:   status.Reason,
		Messages: status.Messages,
	}
	if len(status.Messages) > 0 {
		reply.Body = status.Messages[0]
	}
	return reply, err
}
