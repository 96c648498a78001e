package rpc

import (
	"bytes"
	"fmt"
	"net/http"
	"strings"

	"github.com/go-json-experiment/json"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/a2a-cardscope/cardscope/decode/internal/web"
	"github.com/a2a-cardscope/cardscope/model"
	"github.com/a2a-cardscope/cardscope/model/phrase"
)

// statusOf returns a reply's HTTP status, or the status that matches a gRPC refusal.
func statusOf(reply Reply) int {
	switch reply.Code {
	case "UNAUTHENTICATED":
		return http.StatusUnauthorized
	case "PERMISSION_DENIED":
		return http.StatusForbidden
	}
	return reply.Status
}

// excerpt returns the start of a reply. JSON loses its needless escapes, which would disguise an echoed credential.
func excerpt(reply Reply) string {
	const most = 2000
	if reply.Code != "" {
		return reply.Code + " " + phrase.Shorten(reply.Message, most)
	}
	body := jsontext.Value(reply.Body).Clone()
	// A body that is not JSON stays as it is.
	_ = body.Format(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	return fmt.Sprintf("%d %s", reply.Status, phrase.Shorten(strings.TrimSpace(string(body)), most))
}

// telltaleHeaders are the headers that help to tell causes apart, and so are shown with a reply.
var telltaleHeaders = []string{"WWW-Authenticate", "Location", "Allow", "Age", "Retry-After", "Content-Encoding"}

// describe tells a reply in one line: its status, the start of its body, and the headers that tell causes apart.
func describe(got Reply, err error) string {
	if err != nil {
		return err.Error()
	}
	const most = 300
	line := phrase.Shorten(strings.Join(strings.Fields(excerpt(got)), " "), most)
	if got.IsPage() && got.Code == "" {
		line = fmt.Sprintf("%d %s", got.Status, phrase.Shorten(textOfPage(got.Body), most))
	}
	for _, name := range telltaleHeaders {
		if value := got.Header.Get(name); value != "" {
			line += " (" + name + ": " + phrase.Shorten(value, most) + ")"
		}
	}
	return line
}

// textOfPage returns the words at the start of a web page, without its tags.
func textOfPage(body []byte) string {
	const mostRead = 4096
	start := string(body[:min(len(body), mostRead)])
	var words []string
	for part := range strings.SplitSeq(start, "<") {
		tag, text, closed := strings.Cut(part, ">")
		if closed && !strings.HasPrefix(tag, "style") && !strings.HasPrefix(tag, "script") {
			words = append(words, strings.Fields(text)...)
		}
	}
	return "a web page: " + strings.Join(words, " ")
}

// IsPage reports whether a reply is a web page. Over gRPC that shows only in the text of the error.
func (reply Reply) IsPage() bool {
	if reply.Code != "" {
		return reply.Code == "UNKNOWN" && strings.Contains(reply.Message, `unexpected content-type "text/html`)
	}
	labelled := strings.Contains(reply.Header.Get("Content-Type"), "html") && !jsontext.Value(reply.Body).IsValid()
	return labelled || bytes.HasPrefix(bytes.TrimSpace(reply.Body), []byte("<"))
}

// cardHeaders are the headers of a reply that an exchange keeps, for the rules about how a card is served.
var cardHeaders = []string{
	"Content-Type", "Vary", "Etag", "Last-Modified", "Cache-Control", "Access-Control-Allow-Origin", "Www-Authenticate",
}

// Record returns a request and what came of it as an entry of a trail. A program may print that as it is,
// so its secrets are masked.
func (r *Request) Record(client *web.Client, purpose string, reply Reply, err error) *model.Exchange {
	mask := model.AllSecrets.Mask
	exchange := &model.Exchange{
		Purpose:     purpose,
		URL:         r.URL(),
		Version:     r.version,
		Request:     mask(r.String()),
		Command:     r.Command(client),
		Status:      statusOf(reply),
		Reply:       mask(describe(reply, err)),
		Redirects:   reply.Redirects,
		Header:      map[string]string{},
		Certificate: reply.Certificate,
		Elapsed:     reply.Elapsed,
	}
	for _, name := range cardHeaders {
		if values := reply.Header.Values(name); len(values) > 0 {
			exchange.Header[name] = mask(strings.Join(values, ", "))
		}
	}
	return exchange
}

// ErrorIn reads an error in the shapes of JSON-RPC, of google.rpc.Status, and of 0.3's REST servers.
func ErrorIn(body []byte) (code, message string) {
	var reply struct {
		Error   jsontext.Value `json:"error"`
		Code    jsontext.Value `json:"code"`
		Message string         `json:"message"`
	}
	if json.Unmarshal(body, &reply) != nil {
		return "", ""
	}
	// A nested error has the same members, so it is read over the outer ones.
	if reply.Error.Kind() == '{' && json.Unmarshal(reply.Error.Clone(), &reply) != nil {
		return "", ""
	}
	return string(reply.Code), reply.Message
}
