// Package rpc makes requests that have no side effects, over any binding, as any client does.
//
// Start with request.go, which builds a [Request] for an operation at an interface. The methods in manner.go return
// changed copies of a request, do.go sends one, and show.go and curl.go print one without its secrets.
package rpc

import (
	"errors"
	"net"
	"net/url"
	"strings"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// The bindings.
const (
	JSONRPC = "JSONRPC"
	REST    = "HTTP+JSON"
	GRPC    = "GRPC"
)

// A Request is one call, ready to be made or shown.
type Request struct {
	binding string
	url     *url.URL // for gRPC, without a scheme while it is not known whether there is TLS
	version string   // "" is how 0.3 asks
	method  string   // of JSON-RPC or gRPC
	body    []byte
	limit   int
	route   string // the operation's path under an HTTP+JSON address

	httpMethod string // if not GET or POST
	header     map[string]string
	chunked    bool
	anonymous  bool
}

// smallReply bounds a reply that should be an error of a few lines.
const smallReply = 1 << 20

// An operation is one call in the words of each binding.
type operation struct {
	jsonRPC string
	params  []model.Member // nil to send none
	path    string
	grpc    string
	message []byte
}

func param(name, value string) model.Member {
	return model.Member{Key: name, Value: model.NewString(value)}
}

// stringField returns a protobuf field in wire format. The requests are so small that they need no generated code.
func stringField(number protowire.Number, value string) []byte {
	return protowire.AppendString(protowire.AppendTag(nil, number, protowire.BytesType), value)
}

// GetTask returns the request that looks a task up.
func GetTask(at model.Interface, g schema.Generation, id string) (*Request, error) {
	params := []model.Member{param("id", id)}
	if g == schema.Gen03 {
		return build(at, g, smallReply, operation{
			jsonRPC: "tasks/get",
			params:  params,
			path:    "/v1/tasks/" + id,
			grpc:    "/a2a.v1.A2AService/GetTask",
			message: stringField(1, "tasks/"+id),
		})
	}
	return build(at, g, smallReply, operation{
		jsonRPC: "GetTask",
		params:  params,
		path:    "/tasks/" + id,
		grpc:    "/lf.a2a.v1.A2AService/GetTask",
		message: stringField(2, id),
	})
}

// GetCard asks for the extended card.
func GetCard(at model.Interface, g schema.Generation) (*Request, error) {
	if g == schema.Gen03 {
		return build(at, g, model.MaxInput, operation{
			jsonRPC: "agent/getAuthenticatedExtendedCard",
			path:    "/v1/card",
			grpc:    "/a2a.v1.A2AService/GetAgentCard",
		})
	}
	return build(at, g, model.MaxInput, operation{
		jsonRPC: "GetExtendedAgentCard",
		params:  []model.Member{},
		path:    "/extendedAgentCard",
		grpc:    "/lf.a2a.v1.A2AService/GetExtendedAgentCard",
	})
}

// dialled returns the parts of an interface's address that go into a request, or nil if no client could dial it.
func dialled(at model.Interface) *url.URL {
	address := at.URL
	if at.Binding == GRPC {
		address, _ = model.GRPCTarget(address)
	}
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" {
		return nil
	}
	if at.Binding != GRPC {
		u.User = nil
		u.Fragment = ""
		return u
	}
	grpcSchemes := map[string]string{"": "", "http": "grpc", "grpc": "grpc", "https": "grpcs", "grpcs": "grpcs"}
	scheme, known := grpcSchemes[u.Scheme]
	if !known {
		return nil
	}
	if scheme == "" && u.Port() == "" { // gRPC's own default, with or without TLS
		u.Host = net.JoinHostPort(u.Hostname(), "443")
	}
	return &url.URL{Scheme: scheme, Host: u.Host}
}

// build returns the request for an operation in an interface's binding. The limit is on the size of the reply.
func build(at model.Interface, g schema.Generation, limit int, op operation) (*Request, error) {
	u := dialled(at)
	if u == nil {
		return nil, errors.New("its address is not one that a client can dial")
	}
	r := &Request{binding: at.Binding, url: u, limit: limit}
	if g == schema.Gen10 {
		r.version = string(g) // exactly "1.0": Go and JS refuse "1.0.1"
		if at.Tenant != "" {
			op.params = append(op.params, param("tenant", at.Tenant))
			op.path = "/" + url.PathEscape(at.Tenant) + op.path
			op.message = append(stringField(1, at.Tenant), op.message...)
		}
	}
	switch at.Binding {
	case JSONRPC:
		id := model.Member{Key: "id", Value: &model.Value{Kind: model.Number, Text: "1"}}
		call := model.NewObject(param("jsonrpc", "2.0"), id, param("method", op.jsonRPC))
		if op.params != nil {
			call = call.With("params", model.NewObject(op.params...))
		}
		r.method = op.jsonRPC
		r.body = []byte(call.JSON())
	case REST:
		r.route = op.path
		u.RawPath = strings.TrimRight(u.EscapedPath(), "/") + op.path
		u.Path, _ = url.PathUnescape(u.RawPath) // both parts were escaped here
	case GRPC:
		r.method = op.grpc
		r.body = op.message
	default:
		return nil, errors.New("no official client has the binding " + phrase.Quote(at.Binding))
	}
	return r, nil
}
