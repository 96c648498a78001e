// Package mock holds the agents, certificates and in-memory network that the tests of
// loading and probing share. It is no part of the product.
package mock

import (
	"cmp"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/schema"
)

// An Agent serves its card faultlessly, JSON-RPC at /rpc, HTTP+JSON under /rest, and gRPC, all on one port.
// In its JSON cards "{url}" and "{host}" stand for where it was reached.
type Agent struct {
	Card     string
	Speaks   string // as in "0.3 1.0"
	Extended string // "" if it has none
	Wire     []byte // the extended card over gRPC
	// Intercept sees each request first, and reports whether it has answered.
	Intercept func(http.ResponseWriter, *http.Request) bool
}

// IsCall reports whether a request goes to an interface, rather than for the card.
func IsCall(r *http.Request) bool {
	return r.Method == http.MethodPost || strings.HasPrefix(r.URL.Path, "/rest")
}

// IsGRPC reports whether a request is a gRPC call.
func IsGRPC(r *http.Request) bool {
	return strings.HasPrefix(r.Header.Get("Content-Type"), "application/grpc")
}

func (a Agent) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	switch {
	case a.Intercept != nil && a.Intercept(w, r):
	case r.URL.Path == model.WellKnown:
		ServeCard(w, r, a.Card)
	case IsGRPC(r):
		a.serveGRPC(w, r)
	case r.URL.Path == "/rpc":
		a.serveJSONRPC(w, r)
	case strings.HasPrefix(r.URL.Path, "/rest/"):
		a.serveREST(w, r)
	default:
		http.NotFound(w, r)
	}
}

// ServeCard sends a card with every header that it should have, unless that is set already.
func ServeCard(w http.ResponseWriter, r *http.Request, card string) {
	headers := map[string]string{
		"Content-Type":                "application/json",
		"Etag":                        `"1"`,
		"Cache-Control":               "max-age=60",
		"Access-Control-Allow-Origin": "*",
	}
	for name, value := range headers {
		if _, set := w.Header()[name]; !set {
			w.Header().Set(name, value)
		}
	}
	_, _ = io.WriteString(w, placed(card, r))
}

// placed fills in a card's {url} and {host} from the request.
func placed(card string, r *http.Request) string {
	scheme := "http://"
	if r.TLS != nil {
		scheme = "https://"
	}
	return strings.NewReplacer("{url}", scheme+r.Host, "{host}", r.Host).Replace(card)
}

// understands reports whether the agent speaks a call's generation, and the header names the same.
func (a Agent) understands(r *http.Request, is03 bool) bool {
	g := string(schema.Gen10)
	if is03 {
		g = string(schema.Gen03)
	}
	return slices.Contains(strings.Fields(a.Speaks), g) && cmp.Or(r.Header.Get("A2A-Version"), "0.3") == g
}

func (a Agent) serveJSONRPC(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	calls := func(method string) bool {
		is03 := strings.Contains(method, "/")
		return strings.Contains(string(body), `"method":"`+method+`"`) && a.understands(r, is03)
	}
	outcome := `"error":{"code":-32601,"message":"no such method"}`
	switch {
	case calls("tasks/get"), calls("GetTask"):
		outcome = `"error":{"code":-32001,"message":"task not found"}`
	case a.Extended != "" && (calls("agent/getAuthenticatedExtendedCard") || calls("GetExtendedAgentCard")):
		outcome = `"result":` + placed(a.Extended, r)
	}
	w.Header().Set("Content-Type", "application/json")
	fmt.Fprintf(w, `{"jsonrpc":"2.0","id":1,%s}`, outcome)
}

func (a Agent) serveREST(w http.ResponseWriter, r *http.Request) {
	route := r.URL.Path
	understood := a.understands(r, strings.HasPrefix(route, "/rest/v1/"))
	switch {
	case understood && path.Base(path.Dir(route)) == "tasks":
		http.Error(w, `{"message":"task not found"}`, http.StatusNotFound)
	case understood && a.Extended != "" && (route == "/rest/v1/card" || path.Base(route) == "extendedAgentCard"):
		_, _ = io.WriteString(w, placed(a.Extended, r))
	default:
		http.NotFound(w, r)
	}
}

func (a Agent) serveGRPC(w http.ResponseWriter, r *http.Request) {
	service, method := path.Split(r.URL.Path)
	understood := a.understands(r, service == "/a2a.v1.A2AService/")
	switch {
	case understood && method == "GetTask":
		Fail(w, codes.NotFound, "task not found")
	case understood && a.Wire != nil:
		w.Header().Set("Content-Type", "application/grpc")
		w.Header().Set(http.TrailerPrefix+"Grpc-Status", "0")
		frameHeader := binary.BigEndian.AppendUint32([]byte{0}, uint32(len(a.Wire)))
		_, _ = w.Write(append(frameHeader, a.Wire...))
	default:
		Fail(w, codes.Unimplemented, "no such method")
	}
}

// Fail answers a gRPC call with a status.
func Fail(w http.ResponseWriter, code codes.Code, message string) {
	w.Header().Set("Content-Type", "application/grpc")
	w.Header().Set("Grpc-Status", strconv.Itoa(int(code)))
	w.Header().Set("Grpc-Message", message)
}

// FailWithReason is [Fail] with the ErrorInfo that 1.0 servers add, unless the reason is empty.
func FailWithReason(w http.ResponseWriter, code codes.Code, message, reason string) {
	Fail(w, code, message)
	if reason == "" {
		return
	}
	// Neither call can fail, given a status other than OK and valid text.
	info := &errdetails.ErrorInfo{Reason: reason, Domain: "a2a-protocol.org"}
	detailed, _ := status.New(code, message).WithDetails(info)
	details, _ := proto.Marshal(detailed.Proto())
	w.Header().Set("Grpc-Status-Details-Bin", base64.RawStdEncoding.EncodeToString(details))
}
