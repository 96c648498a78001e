package rpc

import (
	"context"
	"errors"
	"net/http"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
)

// A Reply is an HTTP reply or a gRPC status.
type Reply struct {
	web.Reply
	Code, Message string // gRPC's; Code is "" over HTTP
}

// Do makes the call. The reply holds what was learned even with an error.
func (r *Request) Do(ctx context.Context, client *web.Client) (Reply, error) {
	if r.binding != GRPC {
		header := http.Header{}
		if r.version != "" {
			header.Set("A2A-Version", r.version)
		}
		reply, err := client.Do(ctx, web.Request{URL: r.url, Body: string(r.body), Header: header, Follow: true, Limit: r.limit})
		return Reply{Reply: reply}, err
	}
	// host:port does not say whether there is TLS. Falling back is safe: credentials never go from TLS to plain text.
	unsure := r.url.Scheme == ""
	if unsure {
		r.url.Scheme = "grpcs"
	}
	call := web.Call{Target: r.url, Method: r.method, Message: r.body, Version: r.version, Limit: r.limit}
	status, err := client.Invoke(ctx, call)
	if unsure && errors.Is(err, web.ErrNoTLS) {
		r.url.Scheme = "grpc"
		status, err = client.Invoke(ctx, call)
	}
	return Reply{web.Reply{Body: status.Body, Certificate: status.Certificate, Elapsed: status.Elapsed}, status.Code, status.Message}, err
}
