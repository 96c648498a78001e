package web

import (
	"compress/gzip"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/a2a-cardscope/cardscope/model"
)

func parsedURL(t *testing.T, text string) *url.URL {
	t.Helper()
	u, err := url.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return u
}

func clientFor(t *testing.T, config Config, typed string) *Client {
	t.Helper()
	client, err := New(config, parsedURL(t, typed))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func fetch(t *testing.T, client *Client, target string) (Reply, error) {
	t.Helper()
	return client.Do(t.Context(), Request{URL: parsedURL(t, target), Follow: true})
}

func failureIn(t *testing.T, err error) *Failure {
	t.Helper()
	failure, ok := errors.AsType[*Failure](err)
	if !ok {
		t.Fatalf("want a failure, got %v", err)
	}
	return failure
}

func plainServer(t *testing.T, handler http.HandlerFunc) string {
	t.Helper()
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

// redirectOrEcho redirects to the parameter "to", and otherwise answers with the credentials that it got.
func redirectOrEcho(w http.ResponseWriter, r *http.Request) {
	if to := r.URL.Query().Get("to"); to != "" {
		http.Redirect(w, r, to, http.StatusFound)
		return
	}
	_, _ = io.WriteString(w, r.Header.Get("Authorization")+r.Header.Get("X-Key"))
	if r.TLS != nil && len(r.TLS.PeerCertificates) > 0 {
		_, _ = io.WriteString(w, "certificate")
	}
}

func via(base, to string) string { return base + "/?to=" + url.QueryEscape(to) }

func TestCredentialsStayOnTheTypedHost(t *testing.T) {
	home, away := plainServer(t, redirectOrEcho), plainServer(t, redirectOrEcho)
	for _, test := range []struct{ fact, target, want string }{
		{"they are sent", home, "Bearer tk"},
		{"they follow a redirect on the host", via(home, "/card"), "Bearer tk"},
		{"they do not follow one away", via(home, away), ""},
		{"nor come back with one", via(home, via(away, home)), ""},
		{"another host gets none", away, ""},
	} {
		t.Run(test.fact, func(t *testing.T) {
			reply, err := fetch(
				t,
				clientFor(t, Config{Auth: "Bearer t", Headers: []string{"X-Key: k"}}, home),
				test.target,
			)
			if err != nil || string(reply.Body) != test.want {
				t.Errorf("the server got %q (%v), want %q", reply.Body, err, test.want)
			}
		})
	}
}

func TestAUserInTheURLIsSentAsBasicUnlessAnonymous(t *testing.T) {
	typed := strings.Replace(plainServer(t, redirectOrEcho), "://", "://me:pw@", 1)
	for anonymous, want := range map[bool]string{false: "Basic bWU6cHc=", true: ""} {
		reply, err := clientFor(t, Config{}, typed).Do(
			t.Context(),
			Request{URL: parsedURL(t, typed), Anonymous: anonymous},
		)
		if err != nil || string(reply.Body) != want {
			t.Errorf("the server got %q (%v), want %q", reply.Body, err, want)
		}
	}
}

func TestTenRedirectsAreFollowedAndNoMore(t *testing.T) {
	base := plainServer(t, func(w http.ResponseWriter, r *http.Request) {
		if left, _ := strconv.Atoi(r.URL.Path[1:]); left > 0 {
			http.Redirect(w, r, "/"+strconv.Itoa(left-1), http.StatusTemporaryRedirect)
		}
	})
	client := clientFor(t, Config{}, base)
	if reply, err := fetch(t, client, base+"/10"); err != nil || len(reply.Redirects) != 10 ||
		reply.Redirects[9] != (model.Redirect{Status: 307, To: base + "/0"}) {
		t.Errorf("got %v, %v", reply.Redirects, err)
	}
	if _, err := fetch(t, client, base+"/11"); !strings.Contains(failureIn(t, err).Message, "limit of 10") {
		t.Errorf("got %v", err)
	}
	if reply, err := client.Do(t.Context(), Request{URL: parsedURL(t, base+"/2")}); err != nil || reply.Status != http.StatusTemporaryRedirect ||
		len(reply.Redirects) != 1 {
		t.Errorf("told not to follow, it got %d, %v, %v", reply.Status, reply.Redirects, err)
	}
}

func TestAFailedHopKeepsNothingOfTheOneBefore(t *testing.T) {
	base := plainServer(t, redirectOrEcho)
	reply, err := fetch(t, clientFor(t, Config{}, base), via(base, "file:///card.json"))
	if err == nil || reply.Status != 0 || len(reply.Header) > 0 || len(reply.Redirects) != 1 {
		t.Errorf("got %+v, %v", reply, err)
	}
}

func writeForever(w io.Writer) {
	for block := make([]byte, 1<<16); ; {
		if _, err := w.Write(block); err != nil {
			return
		}
	}
}

func TestAReplyPastTheLimitIsCutOff(t *testing.T) {
	for name, handler := range map[string]http.HandlerFunc{
		"one byte too long": func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, model.MaxInput+1)) },
		"endless":           func(w http.ResponseWriter, _ *http.Request) { writeForever(w) },
		"small until unpacked": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Encoding", "gzip")
			packer, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
			_, _ = packer.Write(make([]byte, 2*model.MaxInput))
			packer.Close()
		},
	} {
		t.Run(name, func(t *testing.T) {
			base := plainServer(t, handler)
			reply, err := fetch(t, clientFor(t, Config{Timeout: time.Minute}, base), base)
			if !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "16 MiB") || reply.Body != nil {
				t.Errorf("got %d bytes, %v", len(reply.Body), err)
			}
		})
	}
}

func TestASmallLimitIsNamedInBytes(t *testing.T) {
	if data, err := ReadAll(strings.NewReader("abc"), 3); err != nil || string(data) != "abc" {
		t.Errorf("at the limit: %q, %v", data, err)
	}
	if _, err := ReadAll(strings.NewReader("abcd"), 3); err == nil ||
		err.Error() != "it is larger than the limit of 3 bytes" {
		t.Errorf("past the limit: %v", err)
	}
}

func TestTheBodyOfARedirectIsNotWaitedFor(t *testing.T) {
	base := plainServer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.Redirect(w, r, "/card", http.StatusFound)
			writeForever(w)
		}
	})
	if reply, err := fetch(t, clientFor(t, Config{}, base), base); err != nil || reply.Status != http.StatusOK {
		t.Errorf("got %d, %v", reply.Status, err)
	}
}

func TestAServerThatStallsMeetsTheTimeLimit(t *testing.T) {
	base := plainServer(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/in-the-body" {
			_, _ = io.WriteString(w, "{")
			http.NewResponseController(w).Flush()
		}
		<-r.Context().Done()
	})
	for _, path := range []string{"/before-the-headers", "/in-the-body"} {
		_, err := fetch(t, clientFor(t, Config{Timeout: 50 * time.Millisecond}, base), base+path)
		if failure := failureIn(t, err); !strings.Contains(failure.Message, "limit of 50ms") ||
			!strings.Contains(failure.Hint, "--timeout") {
			t.Errorf("%s: got %+v", path, failure)
		}
	}
}

func TestARequestCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	base := plainServer(t, func(_ http.ResponseWriter, r *http.Request) {
		cancel()
		<-r.Context().Done()
	})
	if _, err := clientFor(t, Config{}, base).Do(ctx, Request{URL: parsedURL(t, base)}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
