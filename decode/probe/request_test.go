package probe

import (
	"crypto/tls"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/decode/testdata/mock"
)

var uuid = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}`)

func TestTheRequestsAreExactlyTheseAndNoOthers(t *testing.T) {
	const call = `POST /rpc {"jsonrpc":"2.0","id":1,"method":`
	asked03 := map[string]string{
		"JSONRPC":   `[] ` + call + `"tasks/get","params":{"id":"ID"}}`,
		"HTTP+JSON": "[] GET /rest/v1/tasks/ID ",
		"GRPC":      "[] POST /a2a.v1.A2AService/GetTask \x00\x00\x00\x00\x2c\x0a\x2atasks/ID",
	}
	for _, test := range []struct{ binding, tenant, asked10 string }{
		{"JSONRPC", "", call + `"GetTask","params":{"id":"ID"}}`},
		{"JSONRPC", "a b", call + `"GetTask","params":{"id":"ID","tenant":"a b"}}`},
		{"HTTP+JSON", "", "GET /rest/tasks/ID "},
		{"HTTP+JSON", "a b", "GET /rest/a%20b/tasks/ID "},
		{"GRPC", "", "POST /lf.a2a.v1.A2AService/GetTask \x00\x00\x00\x00\x26\x12\x24ID"},
		{"GRPC", "a b", "POST /lf.a2a.v1.A2AService/GetTask \x00\x00\x00\x00\x2b\x0a\x03a b\x12\x24ID"},
	} {
		t.Run(test.binding+" "+test.tenant, func(t *testing.T) {
			entry := mock.With(
				mock.Interface(test.binding, mock.Addresses()[test.binding], "1.0.1"),
				fmt.Sprintf(`"tenant":%q`, test.tenant),
			)
			server := mock.Start(t, mock.Agent{Card: mock.Card10(entry), Speaks: "0.3 1.0"})
			o := run(t, server.URL, load.Network{})
			var got []string
			for _, r := range server.Calls() {
				got = append(
					got,
					uuid.ReplaceAllString(
						fmt.Sprint(r.Header.Values("A2A-Version"), " ", r.Method, " ", r.URI, " ", r.Body),
						"ID",
					),
				)
			}
			want := []string{"[1.0] " + test.asked10, asked03[test.binding]}
			if test.tenant != "" && test.binding != "GRPC" { // One client leaves the tenant out.
				withoutTenant := strings.NewReplacer(`,"tenant":"a b"`, "", "/a%20b", "")
				want = append(want, withoutTenant.Replace(want[0]))
			}
			slices.Sort(got)
			slices.Sort(want)
			if got = slices.Compact(got); !slices.Equal(got, want) || o.speech() != "yes/yes" {
				t.Errorf("%s after %q", o.speech(), got)
			}
		})
	}
}

func TestARESTAddressKeepsItsQueryAndEscapes(t *testing.T) {
	server := mock.Start(
		t,
		mock.Agent{Card: mock.Card10(mock.Interface("HTTP+JSON", "{url}/rest/a%2Fb/?v=2#top", "1.0")), Speaks: "1.0"},
	)
	answer := run(t, server.URL, load.Network{}).interfaces[0].Answers[1]
	want := "/rest/a%2Fb/tasks/" + uuid.FindString(answer.Request) + "?v=2"
	if !slices.ContainsFunc(server.Calls(), func(r mock.Request) bool { return r.URI == want }) {
		t.Errorf("got %+v", server.Calls())
	}
}

// gist is what of a request can change the answer.
func gist(r mock.Request) string {
	parts := []string{r.Method, r.Host, r.URI, r.Body, fmt.Sprint(r.Certificate)}
	for _, name := range []string{"A2A-Version", "Content-Type", "Authorization", "X-Key2", "Accept-Language"} {
		parts = append(parts, strings.TrimSuffix(r.Header.Get(name), "+proto"))
	}
	if !strings.Contains(r.URI, "A2AService") {
		parts = append(parts, r.Header.Get("Accept"))
	}
	return strings.Join(parts, " | ")
}

func TestTheCurlLinesRepeatTheRequests(t *testing.T) {
	if version, err := exec.Command("sh", "-c", "curl --version").Output(); err != nil ||
		!strings.Contains(string(version), "HTTP2") {
		t.Skip("this needs sh, and curl with HTTP/2")
	}
	var entries []string
	for _, entry := range mock.Interfaces("1.0") {
		entries = append(entries, mock.With(entry, `"tenant":"it's $HOME 100%s\\n"`))
	}
	certificate := mock.NewCertificate(t, mock.Year)
	for name, config := range map[string]*tls.Config{"plain": nil, "TLS": certificate.Config(tls.RequireAnyClientCert)} {
		t.Run(name, func(t *testing.T) {
			server := mock.StartTLS(t, mock.Agent{Card: mock.Card10(entries...), Speaks: "0.3 1.0"}, config)
			network := load.Network{
				Auth:    "Bearer s3cret",
				Headers: []string{"X-Key2: k3y-two", "Accept-Language: cy"},
				CACert:  certificate.File,
				Cert:    certificate.File,
			}
			answers := run(t, server.URL, network).answers()
			probed := server.Calls()
			for _, answer := range answers {
				command := exec.CommandContext(t.Context(), "sh", "-c", answer.Command)
				command.Env = append(command.Environ(), "AUTHORIZATION=Bearer s3cret", "X_KEY2=k3y-two", "no_proxy=*")
				output, err := command.CombinedOutput()
				calls := server.Calls()
				repeated := calls[len(calls)-1]
				wasProbed := slices.ContainsFunc(probed, func(r mock.Request) bool { return gist(r) == gist(repeated) })
				if err != nil || !wasProbed || !strings.Contains(string(output), "task not found") {
					t.Errorf("%s\ngives %s (%v)\nafter %+v", answer.Command, output, err, repeated)
				}
			}
		})
	}
}
