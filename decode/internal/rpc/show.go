package rpc

import (
	"cmp"
	"net/http"

	"github.com/a2a-cardscope/cardscope/model"
)

// URL returns where the request goes, without any secret.
func (r *Request) URL() string {
	if r.binding == GRPC {
		return model.RedactedURL(r.url) + r.method
	}
	return model.RedactedURL(r.url)
}

// String tells the request in one line.
func (r *Request) String() string {
	line := r.URL()
	switch {
	case r.IsPost():
		line = "POST " + line
	case r.binding != GRPC:
		line = cmp.Or(r.httpMethod, http.MethodGet) + " " + line
	}
	if r.version != "" {
		line += " (A2A-Version: " + r.version + ")"
	}
	if r.IsPost() {
		line += " " + string(r.body)
	}
	return line
}
