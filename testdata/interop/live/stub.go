package live

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"
)

// cardURL is what the resolvers are given. Only a stub sees it.
const cardURL = "https://card.invalid"

const notSent = "the request was recorded and not sent"

var errNotSent = errors.New(notSent)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(request *http.Request) (*http.Response, error) { return f(request) }

// serving returns an HTTP client that answers every request with the card.
func serving(card []byte) *http.Client {
	return &http.Client{Transport: roundTripper(func(*http.Request) (*http.Response, error) {
		return &http.Response{StatusCode: http.StatusOK, Body: io.NopCloser(bytes.NewReader(card))}, nil
	})}
}

// neverDials fails as the default transport does on an address that it cannot use, and otherwise in place of dialling.
var neverDials = &http.Transport{
	DialContext: func(context.Context, string, string) (net.Conn, error) { return nil, errNotSent },
}

// recordingHTTP returns the HTTP client for one binding.
func (o *Observation) recordingHTTP(binding string) *http.Client {
	return &http.Client{Transport: roundTripper(func(request *http.Request) (*http.Response, error) {
		o.Binding = binding
		o.Request = &Request{Method: request.Method, URL: request.URL.String()}
		if request.Body != nil {
			body, err := io.ReadAll(request.Body)
			if err != nil {
				return nil, err
			}
			o.Request.Body = string(body)
		}
		return neverDials.RoundTrip(request)
	})}
}

// recordingGRPC returns options under which a connection stays idle: it resolves and dials only when a call gets
// past the interceptor, and none does.
func (o *Observation) recordingGRPC() []grpc.DialOption {
	record := func(_ context.Context, method string, _, _ any, conn *grpc.ClientConn, _ grpc.UnaryInvoker,
		_ ...grpc.CallOption,
	) error {
		o.Binding = "GRPC"
		o.Request = &Request{Method: method, URL: conn.Target()}
		return errNotSent
	}
	return []grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithUnaryInterceptor(record),
	}
}

// attempt runs a client, and records the error or the panic that stops it.
func (o *Observation) attempt(run func() error) {
	defer func() {
		if cause := recover(); cause != nil {
			o.Error = fmt.Sprint("panic: ", cause)
		}
	}()
	// The gRPC transports keep only the text of an error.
	if err := run(); err != nil && !strings.Contains(err.Error(), notSent) {
		o.Error = err.Error()
	}
}
