package live

import (
	"context"

	"github.com/a2aproject/a2a-go/a2a"
	"github.com/a2aproject/a2a-go/a2aclient"
	"github.com/a2aproject/a2a-go/a2aclient/agentcard"

	"github.com/a2a-cardscope/cardscope/model/sdk"
	"github.com/a2a-cardscope/cardscope/testdata/interop"
)

func runGo03(ctx context.Context, data []byte) Observation {
	seen := Observation{Client: "go-0.3.15", Stage: sdk.Parse}
	seen.attempt(func() error {
		card, err := agentcard.NewResolver(serving(data)).Resolve(ctx, cardURL)
		if err != nil {
			return err
		}

		seen.Stage = sdk.Choose
		seen.setSecurity(interop.Security03(card))
		// The default gRPC transport stays. It has no credentials, so it fails before it has a connection.
		client, err := a2aclient.NewFromCard(ctx, card,
			a2aclient.WithJSONRPCTransport(seen.recordingHTTP("JSONRPC")),
			a2aclient.WithInterceptors(recorder03{seen: &seen}))
		if err != nil {
			return err
		}
		defer client.Destroy() //nolint:errcheck // No connection was opened.

		seen.Stage = sdk.Call
		seen.Binding = "JSONRPC"
		seen.Version = "0.3"
		_, err = client.GetTask(ctx, &a2a.TaskQueryParams{ID: "task"})
		return err
	})
	return seen
}

// A recorder03 notes the address that the factory chose, even if no request can be made of it.
type recorder03 struct {
	a2aclient.PassthroughInterceptor
	seen *Observation
}

func (r recorder03) Before(ctx context.Context, request *a2aclient.Request) (context.Context, error) {
	r.seen.URL = request.BaseURL
	return ctx, nil
}
