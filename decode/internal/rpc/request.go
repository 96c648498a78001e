// Package rpc makes requests over any binding, as any client does. Only those in message.go have side effects.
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

// RequestID is the number in the "id" of every JSON-RPC request.
const RequestID = "1"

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

const (
	smallReply   = 1 << 20 // bounds a reply that should be an error of a few lines
	largestReply = 4 << 20 // bounds one that holds an agent's answer
)

// services holds the start of each generation's gRPC methods.
var services = map[schema.Generation]string{schema.Gen03: "/a2a.v1.A2AService/", schema.Gen10: "/lf.a2a.v1.A2AService/"}

// An operation is one call in the words of each binding.
type operation struct {
	jsonRPC string
	params  []model.Member // nil to send none
	path    string
	posts   bool // over HTTP+JSON, the params are the body of a POST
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

// A TaskCall is an operation on one task.
type TaskCall struct {
	name03, grpc03 string // over JSON-RPC and gRPC in 0.3
	name10         string // over both in 1.0
	route          string // follows the task's path
	posts          bool
}

// The operations on a task.
var (
	GetTask    = TaskCall{name03: "tasks/get", grpc03: "GetTask", name10: "GetTask"}
	CancelTask = TaskCall{"tasks/cancel", "CancelTask", "CancelTask", ":cancel", true}
	Subscribe  = TaskCall{"tasks/resubscribe", "TaskSubscription", "SubscribeToTask", ":subscribe", true}
	ListPushes = TaskCall{
		name03: "tasks/pushNotificationConfig/list",
		grpc03: "ListTaskPushNotificationConfig",
		name10: "ListTaskPushNotificationConfigs",
		route:  "/pushNotificationConfigs",
	}
)

// For returns the request for a task.
func (c TaskCall) For(at model.Interface, g schema.Generation, id string) (*Request, error) {
	op := operation{
		jsonRPC: c.name10,
		params:  []model.Member{param("id", id)},
		path:    "/tasks/" + url.PathEscape(id) + c.route,
		posts:   c.posts,
		grpc:    c.name10,
		message: stringField(2, id),
	}
	switch {
	case g == schema.Gen03:
		op.jsonRPC = c.name03
		op.path = "/v1" + op.path
		op.grpc = c.grpc03
		op.message = stringField(1, "tasks/"+id)
	case c == ListPushes && at.Binding == GRPC: // Unlike the other requests, it does not start with the tenant.
		op.message = append(stringField(1, id), stringField(4, at.Tenant)...)
		at.Tenant = ""
	case c == ListPushes:
		op.params[0].Key = "taskId"
	}
	if at.Binding == REST { // The path has the id.
		op.params = nil
	}
	return build(at, g, smallReply, op)
}

// GetCard asks for the extended card.
func GetCard(at model.Interface, g schema.Generation) (*Request, error) {
	if g == schema.Gen03 {
		return build(at, g, model.MaxInput, operation{
			jsonRPC: "agent/getAuthenticatedExtendedCard",
			path:    "/v1/card",
			grpc:    "GetAgentCard",
		})
	}
	return build(at, g, model.MaxInput, operation{
		jsonRPC: "GetExtendedAgentCard",
		params:  []model.Member{},
		path:    "/extendedAgentCard",
		grpc:    "GetExtendedAgentCard",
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
		id := model.Member{Key: "id", Value: &model.Value{Kind: model.Number, Text: RequestID}}
		call := model.NewObject(param("jsonrpc", "2.0"), id, param("method", op.jsonRPC))
		if op.params != nil {
			call = call.With("params", model.NewObject(op.params...))
		}
		r.method = op.jsonRPC
		r.body = []byte(call.JSON())
	case REST:
		r.route = op.path
		if op.posts {
			r.body = []byte(model.NewObject(op.params...).Without("tenant").JSON())
		}
		u.RawPath = strings.TrimRight(u.EscapedPath(), "/") + op.path
		u.Path, _ = url.PathUnescape(u.RawPath) // both parts were escaped here
	case GRPC:
		r.method = services[g] + op.grpc
		r.body = op.message
	default:
		return nil, errors.New("no official client has the binding " + phrase.Quote(at.Binding))
	}
	return r, nil
}
