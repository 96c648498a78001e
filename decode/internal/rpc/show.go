package rpc

import "github.com/a2a-cardscope/cardscope/model"

// URL returns where the request goes, without any secret.
func (r *Request) URL() string {
	if r.binding == GRPC {
		return model.RedactedURL(r.url) + r.method
	}
	return model.RedactedURL(r.url)
}

// String tells the request in one line.
func (r *Request) String() string {
	line := map[string]string{JSONRPC: "POST ", REST: "GET "}[r.binding] + r.URL()
	if r.httpMethod != "" {
		line = r.httpMethod + " " + r.URL()
	}
	if r.version != "" {
		line += " (A2A-Version: " + r.version + ")"
	}
	if r.binding == JSONRPC {
		line += " " + string(r.body)
	}
	return line
}
