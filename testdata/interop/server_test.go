package interop_test

import (
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"

	a2a03 "github.com/a2aproject/a2a-go/a2a"
	grpc03 "github.com/a2aproject/a2a-go/a2agrpc"
	server03 "github.com/a2aproject/a2a-go/a2asrv"
	a2a10 "github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	grpcCompat "github.com/a2aproject/a2a-go/v2/a2agrpc/v0"
	grpc10 "github.com/a2aproject/a2a-go/v2/a2agrpc/v1"
	server10 "github.com/a2aproject/a2a-go/v2/a2asrv"
	"google.golang.org/grpc"

	"github.com/a2a-cardscope/cardscope/model"
)

const extendedName = "Tide, extended"

// A deployment is a real SDK server on loopback. A message fails the test, unless the test has allowed work.
type deployment struct {
	url, grpcAddress string

	agent    *agent
	mux      *http.ServeMux
	grpc     *grpc.Server
	listener net.Listener
}

func newDeployment(t *testing.T) *deployment {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	d := &deployment{
		agent:       &agent{t: t},
		mux:         http.NewServeMux(),
		grpc:        grpc.NewServer(),
		listener:    listener,
		grpcAddress: listener.Addr().String(),
	}
	server := httptest.NewServer(d.mux)
	t.Cleanup(server.Close)
	t.Cleanup(d.grpc.Stop)
	d.url = server.URL
	return d
}

func (d *deployment) mount(prefix string, handler http.Handler) {
	d.mux.Handle(prefix+"/", http.StripPrefix(prefix, handler))
}

func (d *deployment) serveGRPC() {
	go func() { _ = d.grpc.Serve(d.listener) }() // it ends with the test
}

// address returns a path's URL, or for "" the gRPC address.
func (d *deployment) address(path string) string {
	if path == "" {
		return d.grpcAddress
	}
	return d.url + path
}

// An offer is one interface in a server's card.
type offer struct{ binding, path, version, tenant string }

// start03 runs a2a-go 0.3.15, which has no HTTP+JSON.
func start03(t *testing.T, offers ...offer) *deployment {
	t.Helper()
	d := newDeployment(t)
	card := a2a03.AgentCard{
		Name:                              "Tide",
		Description:                       "Answers tide questions",
		Version:                           "1",
		ProtocolVersion:                   "0.3.0",
		URL:                               d.address(offers[0].path),
		PreferredTransport:                a2a03.TransportProtocol(offers[0].binding),
		SupportsAuthenticatedExtendedCard: true,
		Capabilities:                      a2a03.AgentCapabilities{Streaming: true},
		DefaultInputModes:                 []string{"text/plain"},
		DefaultOutputModes:                []string{"text/plain"},
		Skills: []a2a03.AgentSkill{
			{ID: "tide", Name: "Tide", Description: "Gives the tide", Tags: []string{"sea"}},
		},
	}
	for _, o := range offers[1:] {
		card.AdditionalInterfaces = append(
			card.AdditionalInterfaces,
			a2a03.AgentInterface{URL: d.address(o.path), Transport: a2a03.TransportProtocol(o.binding)},
		)
	}
	extended := card
	extended.Name = extendedName
	handler := server03.NewHandler(
		executor03{d.agent},
		server03.WithExtendedAgentCard(&extended),
		server03.WithLogger(slog.New(slog.DiscardHandler)),
	)
	d.mux.Handle(model.WellKnown, server03.NewStaticAgentCardHandler(&card))
	d.mux.Handle("/rpc", server03.NewJSONRPCHandler(handler))
	grpc03.NewHandler(handler).RegisterWith(d.grpc)
	d.serveGRPC()
	return d
}

func start10(t *testing.T, offers ...offer) *deployment {
	t.Helper()
	d := newDeployment(t)
	card, _ := d.mount10(offers)
	d.mux.Handle(model.WellKnown, server10.NewStaticAgentCardHandler(card))
	d.serveGRPC()
	return d
}

// startCompat runs a2a-go 2.7.0 with its layer for 0.3, which needs paths of its own but shares the gRPC port.
func startCompat(t *testing.T, offers ...offer) *deployment {
	t.Helper()
	d := newDeployment(t)
	card, handler := d.mount10(offers)
	d.mux.Handle(model.WellKnown, server10.NewAgentCardHandler(a2av0.NewStaticAgentCardProducer(card)))
	d.mux.Handle("/rpc03", a2av0.NewJSONRPCHandler(handler))
	d.mount("/rest03", a2av0.NewRESTHandler(handler))
	grpcCompat.NewHandler(handler).RegisterWith(d.grpc)
	d.serveGRPC()
	return d
}

func (d *deployment) mount10(offers []offer) (*a2a10.AgentCard, server10.RequestHandler) {
	card := a2a10.AgentCard{
		Name:               "Tide",
		Description:        "Answers tide questions",
		Version:            "1",
		Capabilities:       a2a10.AgentCapabilities{ExtendedAgentCard: true, Streaming: true},
		DefaultInputModes:  []string{"text/plain"},
		DefaultOutputModes: []string{"text/plain"},
		Skills: []a2a10.AgentSkill{
			{ID: "tide", Name: "Tide", Description: "Gives the tide", Tags: []string{"sea"}},
		},
	}
	for _, o := range offers {
		card.SupportedInterfaces = append(card.SupportedInterfaces, &a2a10.AgentInterface{
			URL:             d.address(o.path),
			ProtocolBinding: a2a10.TransportProtocol(o.binding),
			ProtocolVersion: a2a10.ProtocolVersion(o.version),
			Tenant:          o.tenant,
		})
	}
	extended := card
	extended.Name = extendedName
	handler := server10.NewHandler(
		executor10{d.agent},
		server10.WithExtendedAgentCard(&extended),
		server10.WithLogger(slog.New(slog.DiscardHandler)),
	)
	d.mux.Handle("/rpc", server10.NewJSONRPCHandler(handler))
	d.mount("/rest", server10.NewRESTHandler(handler))
	d.mount("/tenants", server10.NewTenantRESTHandler("/{*}", handler))
	grpc10.NewHandler(handler).RegisterWith(d.grpc)
	return &card, handler
}
