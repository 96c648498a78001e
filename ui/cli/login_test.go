//go:build unix

package cli_test

import (
	"os/exec"
	"strings"
	"testing"

	"github.com/a2a-cardscope/cardscope/decode/load"
	"github.com/a2a-cardscope/cardscope/testdata/fixture"
)

func agentWithOAuth(t *testing.T) (agent *fixture.Agent, tokenHost string) {
	t.Helper()
	tokens := fixture.ServeTokens(t)
	card := fixture.Secured(fixture.OAuthScheme(tokens.URL))
	extended := strings.Replace(card, "Quay", "Inner Quay", 1)
	return fixture.Serve(t, map[string]string{"": card, "extended": extended}), load.Host(tokens.URL)
}

func TestLoggingInOnARealTerminal(t *testing.T) {
	agent, tokenHost := agentWithOAuth(t)
	term := launch(t, "", agent.URL).shows("Quay")
	term.types(":log in\r\r" + fixture.ClientID + "\r" + fixture.ClientSecret).shows("••••")
	term.types("\r").shows(tokenHost + "?").types("y").shows("Reloaded with your credentials")
	code, raw := term.types(":extended\r").shows("Inner Quay").types("q").ends()
	if code != 0 || strings.Contains(raw, "s3cret") || strings.Contains(raw, fixture.AccessToken) {
		t.Errorf("exit code %d, output %q", code, raw)
	}
}

func TestACommandLogsInAsAClient(t *testing.T) {
	agent, tokenHost := agentWithOAuth(t)
	for _, test := range []struct {
		secret, flags, want string
		code                int
	}{
		{fixture.ClientSecret, "--client-id quay --token-host " + tokenHost, "Inner Quay", 0},
		{fixture.ClientSecret, "--client-id quay", "pass --token-host " + tokenHost, 2},
		{fixture.ClientSecret, "--token-host " + tokenHost, "needs --client-id", 2},
		{"wr0ng-s3cret", "--client-id quay --token-host " + tokenHost, "invalid_client", 2},
		{"", "--client-id quay", "set CARDSCOPE_CLIENT_SECRET", 2},
	} {
		command := exec.Command(
			program,
			append([]string{"show", agent.URL, "--extended"}, strings.Fields(test.flags)...)...)
		command.Env = append(instrumentation(), "CARDSCOPE_CLIENT_SECRET="+test.secret)
		output, _ := command.CombinedOutput() // the code tells
		code := command.ProcessState.ExitCode()
		if code != test.code || !strings.Contains(string(output), test.want) ||
			strings.Contains(string(output), "s3cret") {
			t.Errorf("%s: exit code %d:\n%s", test.flags, code, output)
		}
	}
}
