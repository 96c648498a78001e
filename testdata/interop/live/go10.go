package live

import (
	"context"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"
	"github.com/a2aproject/a2a-go/v2/a2aclient/agentcard"
	"github.com/a2aproject/a2a-go/v2/a2acompat/a2av0"
	grpc03 "github.com/a2aproject/a2a-go/v2/a2agrpc/v0"
	grpc10 "github.com/a2aproject/a2a-go/v2/a2agrpc/v1"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

func runGo10(ctx context.Context, data []byte, compat bool) Observation {
	seen := Observation{Client: "go-2.7.0", Stage: sdk.Parse}
	resolver := agentcard.NewResolver(serving(data))
	options := []a2aclient.FactoryOption{
		a2aclient.WithJSONRPCTransport(seen.recordingHTTP("JSONRPC")),
		a2aclient.WithRESTTransport(seen.recordingHTTP("HTTP+JSON")),
		a2aclient.WithCallInterceptors(recorder10{seen: &seen}),
	}
	if compat {
		seen.Client += "+compat"
		resolver.CardParser = a2av0.NewAgentCardParser()
		options = append(options,
			a2av0.WithJSONRPCTransport(a2av0.JSONRPCTransportConfig{Client: seen.recordingHTTP("JSONRPC")}),
			a2av0.WithRESTTransport(a2av0.RESTTransportConfig{Client: seen.recordingHTTP("HTTP+JSON")}),
			grpc03.WithGRPCTransport(seen.recordingGRPC()...),
			grpc10.WithGRPCTransport(seen.recordingGRPC()...))
	}

	seen.attempt(func() error {
		card, err := resolver.Resolve(ctx, cardURL)
		if err != nil {
			return err
		}

		seen.Stage = sdk.Choose
		seen.setSecurity(interop.Security10(card))
		client, err := a2aclient.NewFromCard(ctx, card, options...)
		if err != nil {
			return err
		}
		defer client.Destroy() //nolint:errcheck // No connection was opened.

		seen.Stage = sdk.Call
		// A request sets the binding. Only the JSON-RPC transports accept an address of which no request can be made.
		seen.Binding = "JSONRPC"
		_, err = client.GetTask(ctx, &a2a.GetTaskRequest{ID: "task"})
		return err
	})
	return seen
}

// A recorder10 notes the address and the version that the factory chose, even if no request can be made.
type recorder10 struct {
	a2aclient.PassthroughInterceptor
	seen *Observation
}

func (r recorder10) Before(ctx context.Context, request *a2aclient.Request) (context.Context, any, error) {
	r.seen.URL = request.BaseURL
	r.seen.Version = strings.Join(request.ServiceParams[a2a.SvcParamVersion], ",")
	return ctx, nil, nil
}
