package practice

import (
	"io"
	"net/http"
	"strings"
	"testing"
)

func TestListingStartsNothingAndAServerStartsOnce(t *testing.T) {
	before := len(running.hosts)
	deployment := Lookup("live-hidden")
	if len(All()) == 0 || len(running.hosts) != before {
		t.Fatalf("these run: %v", running.hosts)
	}
	first, err := deployment.URL()
	if err != nil {
		t.Fatal(err)
	}
	second, err := Lookup("live-hidden").URL()
	if err != nil || *first != *second || first.Hostname() != "127.0.0.1" {
		t.Errorf("it is at %v, and then at %v (%v)", first, second, err)
	}
}

func TestTheAgentAnswers(t *testing.T) {
	const message = `{"message":{"messageId":"m","contextId":"c","role":"user","parts":[{"text":"Tide?"}]}}`
	rpc := func(method, params string) string {
		return `{"jsonrpc":"2.0","id":"x","method":"` + method + `","params":` + params + `}`
	}
	for _, c := range []struct {
		deployment, path, version, body string
		status                          int
		want                            string
	}{
		{"live", "/a2a", "1.0", rpc("SendMessage", message), 200, `"c","role":"ROLE_AGENT","parts":[{"text":"High`},
		{"live", "/a2a", "", rpc("message/send", message), 200, `"id":"x","result":{"kind":"message"`},
		{"live", "/a2a", "0.3", rpc("message/send", message), 200, `"parts":[{"kind":"text","text":"High`},
		{"live", "/rest/message:send", "1.0", message, 200, `"parts":[{"text":"High`},
		{"live", "/rest/v1/message:send", "", message, 200, `"content":[{"text":"High`},
		{"live", "/a2a", "1.0", rpc("SendMessage", "{}"), 200, "-32602"},
		{"live", "/a2a", "1.0", rpc("SendMessage", "[1]"), 200, "-32602"},
		{"live", "/a2a", "1.0", rpc("SendStreamingMessage", message), 200, "UNSUPPORTED_OPERATION"},
		{"live", "/a2a", "2.0", rpc("SendMessage", message), 200, "-32009"},
		{"live", "/a2a", "1.0", "{", 200, `"id":null,"error":{"code":-32700`},
		{"live", "/a2a", "1.0", "[]", 200, "-32600"},
		{"live", "/rest/message:send", "1.0", "{", 400, "INVALID_ARGUMENT"},
		{"live", "/rest/tasks/7:cancel", "1.0", "{}", 404, "TASK_NOT_FOUND"},
		{"live", "/rest/extendedAgentCard", "1.0", "{}", 405, "not allowed"},
		{"live", "/a2a", "1.0", rpc("GetExtendedAgentCard", "{}"), 401, "token is required"},
		{"live-old", "/a2a", "", rpc("agent/getAuthenticatedExtendedCard", "{}"), 200, "-32007"},
		{"live-old", "/rest/message:send", "1.0", message, 404, "page not found"},
		{"live-proxy", "/a2a", "1.0", rpc("SendMessage", message), 200, "-32601"},
		{"live-token", "/a2a", "1.0", rpc("SendMessage", message), 401, "token is required"},
		{"live-token", "/token", "", "grant_type=client_credentials&client_id=a&client_secret=b", 200, `"fresh-`},
		{"live-token", "/token", "", "grant_type=client_credentials", 401, "invalid_client"},
		{"live-token", "/token", "", "grant_type=password&client_id=a&client_secret=b", 400, "unsupported_grant"},
	} {
		base, err := Lookup(c.deployment).URL()
		if err != nil {
			t.Fatal(err)
		}
		target := base.String() + c.path
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, target, strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set(versionHeader, c.version)
		request.Header.Set("Content-Type", "application/x-www-form-urlencoded") // as curl -d sends
		reply, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		body, _ := io.ReadAll(reply.Body)
		reply.Body.Close()
		if reply.StatusCode != c.status || !strings.Contains(string(body), c.want) {
			t.Errorf("%s%s answers %s with %d %s", c.deployment, c.path, c.body, reply.StatusCode, body)
		}
	}
}
