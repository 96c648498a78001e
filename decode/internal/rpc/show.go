package rpc

import (
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
)

// URL returns where the request goes, without any secret.
func (r *Request) URL() string {
	if r.binding == GRPC {
		return model.RedactedURL(r.url) + r.method
	}
	return model.RedactedURL(r.url)
}

// Version returns the A2A-Version that the request carries, or "".
func (r *Request) Version() string { return r.version }

// String tells the request in one line.
func (r *Request) String() string {
	line := map[string]string{JSONRPC: "POST ", REST: "GET "}[r.binding] + r.URL()
	if r.version != "" {
		line += " (A2A-Version: " + r.version + ")"
	}
	if r.binding == JSONRPC {
		line += " " + string(r.body)
	}
	return line
}

// Command returns a curl line that repeats the request. Each credential is a shell variable.
func (r *Request) Command(client *web.Client) string {
	words, target := []string{"curl", "-sSig"}, model.RedactedURL(r.url)
	add := func(flag, value string) {
		if value != "" {
			words = append(words, flag, model.ShellWord(value))
		}
	}
	headers := map[string]string{"Accept": "application/json"}
	switch r.binding {
	case JSONRPC:
		headers["Content-Type"] = "application/json"
		add("--data-raw", string(r.body))
	case GRPC: // grpcurl would need the protos, or reflection
		words = append([]string{"printf", "'" + printfFrame(r.body) + "'", "|"}, append(words, "--http2-prior-knowledge", "--data-binary", "@-")...)
		headers = map[string]string{"Content-Type": "application/grpc", "TE": "trailers"}
		target = strings.Replace(target, "grpc", "http", 1) + r.method
	}
	if r.version != "" {
		headers["A2A-Version"] = r.version
	}
	maps.Copy(headers, client.Headers(r.url))
	for _, name := range slices.Sorted(maps.Keys(headers)) {
		if headers[name] == model.Hidden {
			words = append(words, "-H", model.ShellWord(name+": ")+`"$`+variableFor(name)+`"`)
		} else {
			add("-H", name+": "+headers[name])
		}
	}
	if strings.HasPrefix(target, "https") {
		add("--cacert", client.Config.CACert)
		if client.Trusts(r.url) {
			add("--cert", client.Config.Cert)
			add("--key", client.Config.CertKey)
		}
		if client.Config.SkipTLSVerify {
			words = append(words, "-k")
		}
	}
	return strings.Join(append(words, model.ShellWord(target)), " ")
}

// variableFor turns X-Api-Key into X_API_KEY.
func variableFor(header string) string {
	name := []byte(strings.ToUpper(header))
	for i, c := range name {
		if letter, digit := c >= 'A' && c <= 'Z', c >= '0' && c <= '9'; !letter && (!digit || i == 0) {
			name[i] = '_'
		}
	}
	return string(name)
}

// printfFrame returns a printf format that writes the message with its gRPC framing.
func printfFrame(message []byte) string {
	var format strings.Builder
	for _, b := range append(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message))), message...) {
		if b >= 'a' && b <= 'z' || b >= '-' && b <= '9' {
			format.WriteByte(b)
		} else {
			fmt.Fprintf(&format, `\%03o`, b)
		}
	}
	return format.String()
}
