package web

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/mem"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/encoding/protowire"

	"github.com/a2a-cardscope/cardscope/model"
)

// ErrNoTLS marks a gRPC handshake that failed before any certificate was seen.
var ErrNoTLS = errors.New("the server does not speak TLS")

// These mark a port that cannot take gRPC: one that answers in HTTP/1.1, and one whose TLS does not offer HTTP/2.
var (
	ErrNoHTTP2 = errors.New("this port speaks HTTP/1.1")
	ErrNoALPN  = errors.New("this port does not offer HTTP/2")
)

var errNoGRPC = errors.New("no gRPC answer")

// A Call is one gRPC call, whose reply may be a stream.
type Call struct {
	Target    *url.URL // grpc:// or grpcs://
	Method    string
	Message   []byte
	Metadata  map[string]string
	Anonymous bool // it leaves the user's credentials out
	Limit     int  // on the reply
}

// A Status is what a gRPC server answered. Like any reply, it may echo credentials.
type Status struct {
	Code, Message string   // Code is as in "NOT_FOUND"
	Reason        string   // of the status's ErrorInfo, if it has one
	Messages      [][]byte // exactly as they crossed the wire
	Arrivals      []time.Duration
	Certificate   *model.Certificate
	Elapsed       time.Duration
}

// Invoke makes the call within the time limit. An error means that no server answered.
func (c *Client) Invoke(ctx context.Context, call Call) (Status, error) {
	ctx, cancel := context.WithTimeout(ctx, c.Config.Timeout)
	defer cancel()
	started := time.Now()
	conn := &connection{client: c, host: call.Target.Hostname()}
	answer, err := conn.invoke(ctx, call)
	conn.mutex.Lock()
	defer conn.mutex.Unlock()
	switch {
	case err == nil:
	case conn.certificateAsked.Load() && errors.Is(err, errNoGRPC) && ctx.Err() == nil:
		err = fmt.Errorf("%w (%w)", ErrCertificateAsked, err)
	case conn.fault != nil:
		err = conn.fault
	}
	answer.Certificate = conn.certificate
	answer.Elapsed = time.Since(started)
	return answer, c.explain(ctx, err)
}

// A connection is one dial and handshake. It keeps the real cause of a failure, which grpc-go flattens to text.
type connection struct {
	credentials.TransportCredentials
	client *Client
	host   string

	certificateAsked atomic.Bool

	mutex       sync.Mutex
	fault       error
	certificate *model.Certificate
}

// invoke dials, makes the call and hangs up.
func (n *connection) invoke(ctx context.Context, call Call) (Status, error) {
	address := Address(call.Target)
	transport, headers := n.client.credentialsFor(call)
	security := insecure.NewCredentials()
	if secure(call.Target) {
		// The connection wraps the TLS credentials, so that it sees the handshake.
		n.TransportCredentials = credentials.NewTLS(n.noting(transport.TLSClientConfig))
		security = n
	}
	options := []grpc.DialOption{
		grpc.WithTransportCredentials(security),
		grpc.WithUserAgent("cardscope"),
		grpc.WithDisableRetry(),
	}
	headers.Delete("host")
	if host := n.client.hostFor(call.Target); host != "" {
		options = append(options, grpc.WithAuthority(host))
	}
	routed, err := n.client.gate.route(ctx, &url.URL{Scheme: "https", Host: address})
	if err != nil {
		return Status{}, err
	}
	if routed.Value(proxiedKey{}) == nil { // otherwise grpc-go dials the same proxy itself
		options = append(options, grpc.WithContextDialer(n.dial))
	}
	conn, err := grpc.NewClient("passthrough:///"+address, options...)
	if err != nil {
		return Status{}, err
	}
	defer conn.Close()
	return send(metadata.NewOutgoingContext(ctx, headers), conn, call)
}

// credentialsFor returns the transport whose TLS settings a call uses, and the call's metadata. Both hold the user's
// credentials only if those may go to the target.
func (c *Client) credentialsFor(call Call) (*http.Transport, metadata.MD) {
	transport := c.stranger
	headers := metadata.MD{}
	if c.Trusts(call.Target) && !call.Anonymous {
		transport = c.trusted
		for name, values := range c.secrets {
			headers.Append(name, values...)
		}
	}
	for name, value := range call.Metadata {
		headers.Set(name, value)
	}
	return transport, headers
}

// send makes a call. grpc-go reports its own failures as statuses too, so send turns those back into errors.
func send(ctx context.Context, conn *grpc.ClientConn, call Call) (Status, error) {
	var got Status
	err := got.receive(ctx, conn, call)
	answer := status.Convert(err)
	tooBig := answer.Code() == codes.ResourceExhausted && strings.Contains(answer.Message(), "larger than max")
	switch {
	case answer.Code() == codes.DeadlineExceeded:
		<-ctx.Done() // the server's copy of the deadline can fire a moment before ours
		return got, err
	case tooBig, errors.Is(err, ErrTooLarge):
		return got, tooLarge(call.Limit)
	case answer.Code() == codes.Unavailable && strings.Contains(answer.Message(), "HTTP/1.1 header"):
		return got, fmt.Errorf("%w: %w", errNoGRPC, ErrNoHTTP2)
	case answer.Code() == codes.Unavailable, answer.Code() == codes.Canceled:
		return got, fmt.Errorf("%w: %s", errNoGRPC, answer.Message())
	}
	got.Code = code.Code(answer.Code()).String()
	got.Message = answer.Message()
	got.Reason = reasonOf(answer)
	return got, nil
}

// receive sends a call's message, and gathers those of the reply until it ends.
func (s *Status) receive(ctx context.Context, conn *grpc.ClientConn, call Call) error {
	const frameSize = 5
	started := time.Now()
	stream, err := conn.NewStream(ctx, &grpc.StreamDesc{ServerStreams: true}, call.Method,
		grpc.ForceCodecV2(passThrough{}), grpc.MaxCallRecvMsgSize(call.Limit))
	if err != nil {
		return err
	}
	_ = stream.SendMsg(&call.Message) // Receiving reports why this failed.
	_ = stream.CloseSend()
	for size := 0; size <= call.Limit; {
		var message []byte
		if err := stream.RecvMsg(&message); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		s.Messages = append(s.Messages, message)
		s.Arrivals = append(s.Arrivals, time.Since(started))
		size += frameSize + len(message)
	}
	return ErrTooLarge
}

// reasonOf reads the first field of a status's ErrorInfo, without linking every kind of error detail in.
func reasonOf(answer *status.Status) string {
	for _, detail := range answer.Proto().GetDetails() {
		number, kind, length := protowire.ConsumeTag(detail.GetValue())
		isErrorInfo := strings.HasSuffix(detail.GetTypeUrl(), "google.rpc.ErrorInfo")
		if isErrorInfo && number == 1 && kind == protowire.BytesType {
			reason, _ := protowire.ConsumeString(detail.GetValue()[length:])
			return reason
		}
	}
	return ""
}

// noting returns a TLS configuration that notes when the server asks for a client certificate. Over HTTP the context
// carries that note, but grpc-go's handshake does not get the call's context.
func (n *connection) noting(config *tls.Config) *tls.Config {
	noting := config.Clone()
	noting.GetClientCertificate = func(request *tls.CertificateRequestInfo) (*tls.Certificate, error) {
		n.certificateAsked.Store(true)
		return config.GetClientCertificate(request)
	}
	return noting
}

// dial connects through the gate, and keeps the error.
func (n *connection) dial(ctx context.Context, address string) (net.Conn, error) {
	conn, err := n.client.gate.dial(ctx, "tcp", address)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	n.fault = err
	return conn, err
}

// ClientHandshake makes the TLS handshake, and keeps the server's certificate and the cause of a failure.
func (n *connection) ClientHandshake(
	ctx context.Context, authority string, raw net.Conn,
) (net.Conn, credentials.AuthInfo, error) {
	conn, info, err := n.TransportCredentials.ClientHandshake(ctx, authority, raw)
	n.mutex.Lock()
	defer n.mutex.Unlock()
	operation, _ := errors.AsType[*net.OpError](err)
	refused, _ := errors.AsType[*tls.CertificateVerificationError](err)
	switch {
	case err == nil:
		n.certificate = n.client.inspect(info.(credentials.TLSInfo).State.PeerCertificates, n.host)
	case refused != nil:
		n.fault = err
		n.certificate = certificateOf(refused.UnverifiedCertificates, refused.Err)
	case strings.Contains(err.Error(), "ALPN"), strings.Contains(err.Error(), "no application protocol"):
		n.fault = fmt.Errorf("%w: %w", errNoGRPC, ErrNoALPN)
	case n.certificateAsked.Load(), operation != nil && operation.Op == "remote error":
		n.fault = err
	default:
		n.fault = ErrNoTLS
	}
	return conn, info, err
}

// passThrough is a codec for messages that are bytes already.
type passThrough struct{}

func (passThrough) Name() string { return "proto" }

func (passThrough) Marshal(message any) (mem.BufferSlice, error) {
	return mem.BufferSlice{mem.SliceBuffer(*message.(*[]byte))}, nil
}

func (passThrough) Unmarshal(data mem.BufferSlice, message any) error {
	*message.(*[]byte) = data.Materialize()
	return nil
}
