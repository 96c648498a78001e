//go:build unix

package cli_test

import (
	"io"
	"net/http"
	"regexp"
	"strings"
	"testing"
)

func TestAPracticeAgentAnswersWhileTheExplorerIsOpen(t *testing.T) {
	const message = `{"jsonrpc":"2.0","id":1,"method":"message/send","params":{"message":{"messageId":"m"}}}`
	explorer := launch(t, t.TempDir(), "example:live-proxy").shows("until you quit")
	explorer.types("p").shows("forward the A2A-Version header")
	screen, _ := explorer.state()
	address := regexp.MustCompile(`http://127\.0\.0\.1:\d+`).FindString(screen)

	reply, err := http.Post(address+"/a2a", "application/json", strings.NewReader(message))
	must(t, err)
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	must(t, err)
	if !strings.Contains(string(body), "High water") {
		t.Errorf("the agent answers %s", body)
	}
	if code, raw := explorer.types("q").ends(); code != 0 || strings.Contains(raw, "practice:") {
		t.Errorf("the explorer exits %d, or speaks of a command:\n%s", code, raw)
	}
}
